// Zip files, for what is downloaded as several files. The browser's gzip does the packing and the CRC.

/** @typedef {import("./sources.js").Incoming} Incoming */

const [LOCAL, CENTRAL, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [STORED, DEFLATED, UTF8_NAMES, VERSION] = [0, 8, 0x800, 20];
const GZIP_HEADER = new Uint8Array([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255]);

/** @param {number[]} values */
const shorts = (...values) => new Uint16Array(values);
/** @param {number[]} values */
const words = (...values) => new Uint32Array(values);

/** @param {Date} date */
const dosTime = (date) => [
  (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1),
  ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate(),
];

/** @param {Incoming[]} files @param {string} comment in ASCII */
export async function zip(files, comment) {
  const [bodies, directory] = /** @type {Blob[][]} */ ([[], []]);
  let offset = 0;
  for (const { name, bytes } of files) {
    const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
    const gzip = await new Response(stream).blob();
    const [packed, label] = [gzip.slice(GZIP_HEADER.length, -8), new Blob([name])];
    const header = [
      shorts(VERSION, UTF8_NAMES, DEFLATED, ...dosTime(new Date())),
      gzip.slice(-8, -4),
      words(packed.size, bytes.length),
      shorts(label.size, 0),
    ];
    const place = [shorts(0, 0, 0), words(0, offset)];
    directory.push(new Blob([words(CENTRAL), shorts(VERSION), ...header, ...place, label]));
    bodies.push(new Blob([words(LOCAL), ...header, label, packed]));
    offset += bodies[bodies.length - 1].size;
  }
  const list = new Blob(directory);
  const end = [words(END), shorts(0, 0, files.length, files.length), words(list.size, offset)];
  return new Blob([...bodies, list, ...end, shorts(comment.length), comment]);
}

/** Stops at the stated size, so that a small file cannot fill the memory. @param {Blob} gzip @param {number} size */
async function gunzip(gzip, size) {
  const bytes = new Uint8Array(size);
  const reader = gzip.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let done = 0, part; (part = (await reader.read()).value); done += part.length)
    bytes.set(part, done);
  return bytes;
}

/**
 * A zip's comment and files; or null if this is no zip, or not one of the plain sort.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function listZip(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  /** @param {number} at */
  const short = (at) => view.getUint16(at, true);
  /** @param {number} at */
  const word = (at) => view.getUint32(at, true);
  /** @param {number} at @param {number} length */
  const text = (at, length) => new TextDecoder().decode(bytes.subarray(at, at + length));
  try {
    if (word(0) !== LOCAL) return null;
    let end = bytes.length - 22;
    while (word(end) !== END) end--;
    const entries = [];
    for (let at = word(end + 16); word(at) === CENTRAL;) {
      const [method, crc, size, local] = [
        short(at + 10),
        word(at + 16),
        word(at + 24),
        word(at + 42),
      ];
      if (method !== STORED && method !== DEFLATED) return null;
      const start = local + 30 + short(local + 26) + short(local + 28);
      const packed = bytes.subarray(start, start + word(at + 20));
      const unpack = async () =>
        method === STORED
          ? packed.slice(0, size)
          : gunzip(new Blob([GZIP_HEADER, packed, words(crc, size)]), size);
      entries.push({ name: text(at + 46, short(at + 28)), size, unpack });
      at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    }
    return {
      comment: text(end + 22, short(end + 20)),
      entries: entries.filter(({ name }) => !name.endsWith("/")),
    };
  } catch (error) {
    if (error instanceof RangeError) return null; // the program will say what is wrong with it
    throw error;
  }
}
