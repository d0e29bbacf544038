"""apply_bps.py PATCH SOURCE: prints the target. A second reading of the BPS specification."""

import io
import struct
import sys
import zlib
from pathlib import Path


def number(stream):
    value, scale = 0, 1
    while True:
        (byte,) = stream.read(1)
        value += (byte & 127) * scale
        if byte & 128:
            return value
        scale *= 128
        value += scale


def apply(patch, source):
    stream = io.BytesIO(patch)
    assert stream.read(4) == b"BPS1"
    assert number(stream) == len(source)
    size = number(stream)
    stream.read(number(stream))
    target = bytearray()
    cursors = {2: 0, 3: 0}
    while stream.tell() < len(patch) - 12:
        length, kind = divmod(number(stream) + 4, 4)
        if kind == 0:
            target += source[len(target) : len(target) + length]
        elif kind == 1:
            target += stream.read(length)
        else:
            distance, is_back = divmod(number(stream), 2)
            cursors[kind] += -distance if is_back else distance
            for _ in range(length):
                target.append((source if kind == 2 else target)[cursors[kind]])
                cursors[kind] += 1
    assert len(target) == size
    assert struct.unpack("<3I", stream.read()) == tuple(
        zlib.crc32(part) for part in (source, target, patch[:-4])
    )
    return target


sys.stdout.buffer.write(apply(*(Path(name).read_bytes() for name in sys.argv[1:])))
