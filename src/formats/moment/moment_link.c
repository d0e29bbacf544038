#include "formats/moment/moment_link.h"

#include <string.h>
#include <zlib.h>

#include "formats/moment/moment_file.h"

#define BLANKS " \t\r\n"

static const char mark[] = "#moment=";
static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

bool moment_is_link(const char *text)
{
    text += strspn(text, BLANKS);
    const char *found = strstr(text, mark);
    return found && found < text + strcspn(text, BLANKS);
}

bool moment_link_encode(const Buffer *text, Buffer *link, ArcError *error)
{
    LOCAL_BUFFER packed = {0};
    uLongf size = compressBound((uLong)text->size);
    bool ok =
        buffer_extend(&packed, size) &&
        compress2(packed.bytes, &size, text->bytes, (uLong)text->size, Z_BEST_COMPRESSION) == Z_OK;
    buffer_append_text(link, mark);
    for (size_t at = 0; ok && at < 8 * (size_t)size; at += 6) {
        size_t byte = at / 8;
        unsigned pair =
            (unsigned)packed.bytes[byte] << 8 | (byte + 1 < size ? packed.bytes[byte + 1] : 0U);
        buffer_append_byte(link, (uint8_t)digits[pair >> (10 - at % 8) & 63]);
    }
    return (ok && !link->failed) || arc_fail(error, "not enough memory");
}

/* Mail may have folded the link into lines, or put a bracket after it. */
static void decode_digits(const char *link, Buffer *bytes)
{
    unsigned held = 0, count = 0;
    for (; *link && (strchr(digits, *link) || strchr(BLANKS, *link)); link++) {
        const char *digit = strchr(digits, *link);
        if (digit) {
            held = (held << 6 | (unsigned)(digit - digits)) & 0xFFFF;
            count += 6;
        }
        if (count >= 8) {
            count -= 8;
            buffer_append_byte(bytes, (uint8_t)(held >> count));
        }
    }
}

static int unpack(const Buffer *packed, Buffer *text)
{
    z_stream stream = {.next_in = packed->bytes, .avail_in = (uInt)packed->size};
    int status = inflateInit(&stream);
    while (status == Z_OK && text->size <= MOMENT_MAX_SIZE && !text->failed) {
        uint8_t piece[4096];
        stream.next_out = piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_append(text, piece, sizeof piece - stream.avail_out);
    }
    inflateEnd(&stream);
    return status;
}

bool moment_link_decode(const char *link, const char *name, Buffer *text, ArcError *error)
{
    const char *start = strstr(link, mark);
    LOCAL_BUFFER packed = {0};
    decode_digits(start ? start + strlen(mark) : "", &packed);
    int status = unpack(&packed, text);
    const char *cause = text->size > MOMENT_MAX_SIZE || text->failed ? "is too large"
                        : status == Z_BUF_ERROR                      ? "has been cut short"
                        : status != Z_STREAM_END                     ? "is damaged"
                                                                     : NULL;
    return !cause || arc_fail(error, "%s: its moment %s", safe_text(name).text, cause);
}
