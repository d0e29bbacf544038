#include "formats/program/content.h"

#include <string.h>

#include "base/bits.h"
#include "base/text.h"
#include "formats/disc/adfs.h"
#include "formats/program/containers.h"

static const char unpack[] = "Unpack it first, and open what comes out";
static const char download[] = "The download went wrong: fetch the file itself, not the page about "
                               "it (on GitHub, use \"Download raw file\")";
static const char other_computer[] = "It is for another computer, not the Acorn Archimedes";
static const char convert[] = "Only 800 K ADFS discs (.adf, D or E format) can be opened";

typedef struct {
    size_t offset;
    const char *bytes;
    size_t length;
    const char *name, *advice;
} Signature;

static const Signature signatures[] = {
    {0, "Archive", 8, "an ArcFS archive", unpack},
    {0, "PACK", 5, "a PackDir archive", unpack},
    {0, "SQSH", 4, "a Squash file", unpack},
    {0, "\x1F\x8B\x08", 3, "a gzip file", unpack},
    {0, "7z\xBC\xAF\x27\x1C", 6, "a 7-Zip archive", unpack},
    {0, "Rar!\x1A\x07", 6, "a RAR archive", unpack},
    {0, "\3757zXZ", 6, "an xz file", unpack},
    {4, "1AY&SY", 6, "a bzip2 file", unpack},
    {257, "ustar", 5, "a tar archive", unpack},
    {0, "HXCPICFE", 8, "an HFE disc image", convert},
    {0, "APDX0001", 8, "an APD disc image", convert},
    {0, "JFDI", 4, "a JFD disc image", convert},
    {0x201, "Hugo", 4, "an ADFS disc in the BBC Micro's S, M or L format", convert},
    {0x804, "SBPr", 4, "an ADFS disc in E+ format", convert},
    {0, "UEF File!", 9, "a BBC Micro or Electron tape", other_computer},
    {0, "\0\0\x03\xF3", 4, "an Amiga program", other_computer},
    {0, "\177ELF", 4, "an ELF file", "Make a flat image of it with objcopy -O binary"},
    {0, "MZ\x90", 4, "a Windows program", other_computer},
    {0, "\x89PNG", 4, "a PNG picture", NULL},
    {0, "\xFF\xD8\xFF\xE0", 4, "a JPEG picture", NULL},
    {0, "%PDF-", 5, "a PDF document", NULL},
    {0, "\0\x05\x16\x07", 4, "macOS's notes on another file", NULL},
    {0, "version https://git-lfs", 23, "a Git LFS pointer", download},
};

enum { AMIGA_DISC_SIZE = 901120, F_FORMAT_SIZE = 1638400, SMALLEST_ROM = 512 * 1024 };

static bool has(const uint8_t *bytes, size_t size, size_t offset, const char *text, size_t length)
{
    return size >= offset + length && memcmp(bytes + offset, text, length) == 0;
}

/* Ignores case. `text` is in lower case. */
static bool contains(const uint8_t *bytes, size_t size, const char *text)
{
    for (size_t at = 0; at < size; at++) {
        size_t i = 0;
        while (text[i] != '\0' && at + i < size && text_lower((char)bytes[at + i]) == text[i]) {
            i++;
        }
        if (text[i] == '\0') {
            return true;
        }
    }
    return false;
}

/* A line is CR, two bytes of line number and its length. CR and 0xFF end the program. */
static bool is_basic(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    while (at + 3 < size && bytes[at] == '\r' && bytes[at + 1] != 0xFF && bytes[at + 3] >= 4) {
        at += bytes[at + 3];
    }
    return at > 0 && has(bytes, size, at, "\r\xFF", 2);
}

static bool is_rom(const uint8_t *bytes, size_t size)
{
    return size >= SMALLEST_ROM && size % SMALLEST_ROM == 0 &&
           contains(bytes, SMALLEST_ROM, "utilitymodule");
}

/* The catalogue gives eight times the number of files, and the sectors on 40 or 80 tracks. */
static bool is_dfs_disc(const uint8_t *bytes, size_t size)
{
    if (size < 0x200 || size % 0x100 != 0 || bytes[0x105] % 8 != 0) {
        return false;
    }
    unsigned sectors = (bytes[0x106] & 0xCFU) << 8 | bytes[0x107];
    return sectors == 400 || sectors == 800;
}

/* An AIF header has OS_Exit as its fifth word. A squeezed program branches to its unpacker, and
 * ends with the name of the squeezer. */
static bool is_absolute(const uint8_t *bytes, size_t size)
{
    if (size < 128) {
        return false;
    }
    bool starts_with_branch = (bytes[3] & 0xFE) == 0xEA;
    return (read_le32(bytes + 0x10) == 0xEF000011 && bytes[0x0F] == 0xEB) ||
           (starts_with_branch && contains(bytes + size - 16, 16, "rcc "));
}

static bool is_text(const uint8_t *bytes, size_t size)
{
    size_t high = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] < '\t' || (bytes[i] > '\r' && bytes[i] < ' ')) {
            return false;
        }
        high += bytes[i] >> 7;
    }
    return high < size / 4 + 1;
}

static Content other(const char *name, const char *advice)
{
    return (Content){CONTENT_OTHER, name, advice};
}

static Content identify_by_shape(const uint8_t *bytes, size_t size)
{
    if (size == AMIGA_DISC_SIZE || (has(bytes, size, 0, "DOS", 3) && size > 3 && bytes[3] < 8)) {
        return other("an Amiga disc", other_computer);
    }
    if (is_basic(bytes, size)) {
        return other("a BASIC program",
                     "Only machine code can be run; if this starts a game, open the folder that "
                     "holds them both");
    }
    if (is_rom(bytes, size)) {
        return other("a RISC OS or Arthur ROM", "Give it to --rom");
    }
    if (is_absolute(bytes, size)) {
        return (Content){CONTENT_ABSOLUTE, "an absolute program", NULL};
    }
    if (size == F_FORMAT_SIZE) {
        return other("an ADFS disc in the 1600 K F format", convert);
    }
    if (is_dfs_disc(bytes, size)) {
        return other("a BBC Micro DFS disc", other_computer);
    }
    size_t head = MIN(size, 1024);
    if (!is_text(bytes, head)) {
        return (Content){CONTENT_UNKNOWN, NULL, NULL};
    }
    if (contains(bytes, head, "<!doctype html") || contains(bytes, head, "<html")) {
        return other("a web page", download);
    }
    return (Content){CONTENT_TEXT, "text", NULL};
}

Content content_identify(const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return other("empty", "If it was downloaded or copied, do that again");
    }
    if (has(bytes, size, 0, "PK\3\4", 4) || has(bytes, size, 0, "PK\5\6", 4) ||
        has(bytes, size, 0, "PK00PK", 6)) {
        return (Content){CONTENT_ZIP, "a zip", NULL};
    }
    if (spark_recognise(bytes, size)) {
        return (Content){CONTENT_SPARK, "a Spark archive", NULL};
    }
    AdfsFormat format = adfs_recognise(bytes, size);
    if (format != ADFS_NONE) {
        static const char *const names[] = {[ADFS_D] = "an ADFS D disc",
                                            [ADFS_E] = "an ADFS E disc",
                                            [ADFS_F] = "an ADFS F disc",
                                            [ADFS_HARD] = "an ADFS hard disc"};
        return (Content){CONTENT_DISC, names[format], NULL};
    }
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const Signature *signature = &signatures[i];
        if (has(bytes, size, signature->offset, signature->bytes, signature->length)) {
            return other(signature->name, signature->advice);
        }
    }
    return identify_by_shape(bytes, size);
}
