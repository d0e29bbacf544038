#include "formats/program/content.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "assembler/tokens.h"
#include "base/bits.h"
#include "base/text.h"
#include "formats/archive/foreign.h"
#include "formats/disc/adfs.h"
#include "formats/program/containers.h"
#include "formats/rom/rom_image.h"

static const char unpack[] = "Unpack it first, and open what comes out";
static const char download[] = "The download went wrong: fetch the file itself, not the page about "
                               "it (on GitHub, use \"Download raw file\")";
static const char other_computer[] = "It is for another computer, not the Acorn Archimedes";
static const char convert[] = "It records tracks, not sectors. Convert it to an .adf with the HxC "
                              "Floppy Emulator software, or find an .adf or a zip of the program";
static const char protected_disc[] = "It keeps a disc's copy protection, which needs an emulator "
                                     "such as Arculator. Here, use an .adf or a zip of the program";
static const char damaged[] = "It may be unformatted, damaged or cut off: get another copy";
static const char give_as_rom[] = "Give it to --rom";

typedef struct {
    size_t offset;
    const char *bytes;
    size_t length;
    Content content;
} Signature;

static const Signature signatures[] = {
    {0, "7z\xBC\xAF\x27\x1C", 6, {CONTENT_FOREIGN_ARCHIVE, "a 7-Zip archive", NULL}},
    {257, "ustar", 6, {CONTENT_FOREIGN_ARCHIVE, "a tar archive", NULL}},
    {257, "ustar  ", 8, {CONTENT_FOREIGN_ARCHIVE, "a tar archive", NULL}},
    {0, "\3757zXZ", 6, {CONTENT_FOREIGN_STREAM, "an xz file", NULL}},
    {0, "Rar!\x1A\x07", 6, {CONTENT_SEALED, "a RAR archive", unpack}},
    {4, "1AY&SY", 6, {CONTENT_SEALED, "a bzip2 file", unpack}},
    {0, "\x28\xB5\x2F\xFD", 4, {CONTENT_SEALED, "a Zstandard file", unpack}},
    {0, "\x1F\x9D\x90", 3, {CONTENT_SEALED, "a file from Unix compress", unpack}},
    {2, "-lh5-", 5, {CONTENT_SEALED, "an LHA archive", unpack}},
    {0, "HXCPICFE", 8, {CONTENT_SEALED, "an HFE disc image", convert}},
    {0, "HXCHFEV3", 8, {CONTENT_SEALED, "an HFE disc image", convert}},
    {0, "CAPS\0\0\0\x0C", 8, {CONTENT_SEALED, "an IPF disc image", convert}},
    {0, "Formatted Disk Image file", 25, {CONTENT_SEALED, "an FDI disc image", protected_disc}},
    {0, "APDX0001", 8, {CONTENT_SEALED, "an APD disc image", protected_disc}},
    {0, "JFDI", 4, {CONTENT_SEALED, "a JFD disc image", protected_disc}},
    {0, "UEF File!", 9, {CONTENT_OTHER, "a BBC Micro or Electron tape", other_computer}},
    {0, "\0\0\x03\xF3", 4, {CONTENT_OTHER, "an Amiga program", other_computer}},
    {0,
     "\177ELF",
     4,
     {CONTENT_OTHER, "an ELF file", "Make a flat image of it with objcopy -O binary"}},
    {0, "MZ\x90", 4, {CONTENT_OTHER, "a Windows program", other_computer}},
    {0, "\x89PNG", 4, {CONTENT_OTHER, "a PNG picture", NULL}},
    {0, "\xFF\xD8\xFF\xE0", 4, {CONTENT_OTHER, "a JPEG picture", NULL}},
    {0, "%PDF-", 5, {CONTENT_OTHER, "a PDF document", NULL}},
    {0, "\0\x05\x16\x07", 4, {CONTENT_OTHER, "macOS's notes on another file", NULL}},
    {0, "version https://git-lfs", 23, {CONTENT_OTHER, "a Git LFS pointer", download}},
};

enum { AMIGA_DISC_SIZE = 901120, F_FORMAT_SIZE = 1638400, SMALLEST_ROM = 256 * 1024 };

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

static bool is_rom(const uint8_t *bytes, size_t size)
{
    return size >= SMALLEST_ROM && size % SMALLEST_ROM == 0 && rom_image_is_acorns(bytes, size);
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

static Content sealed(const char *name, const char *advice)
{
    return (Content){CONTENT_SEALED, name, advice};
}

/* A boot sector opens with a jump, and gives 512 bytes a sector and the number of sectors. */
static bool is_dos_disc(const uint8_t *bytes, size_t size)
{
    return size >= 0x200 && (bytes[0] == 0xEB || bytes[0] == 0xE9) &&
           read_le16(bytes + 11) == 0x200 && read_le16(bytes + 19) * (size_t)0x200 == size;
}

static Content identify_by_shape(const uint8_t *bytes, size_t size)
{
    if (size == AMIGA_DISC_SIZE || (has(bytes, size, 0, "DOS", 3) && size > 3 && bytes[3] < 8)) {
        return sealed("an Amiga disc", other_computer);
    }
    if (tokens_recognise(bytes, size)) {
        return other("a BASIC program", "It lacks the type FFB, so it may be for the BBC Micro. "
                                        "Given --rom and --disc, BASIC can CHAIN it");
    }
    if (is_rom(bytes, size)) {
        return other("a RISC OS or Arthur ROM", give_as_rom);
    }
    if (is_absolute(bytes, size)) {
        return (Content){CONTENT_ABSOLUTE, "an absolute program", NULL};
    }
    if (size == F_FORMAT_SIZE) {
        return sealed("an F format disc with no boot block", damaged);
    }
    if (has(bytes, size, 0x201, "Hugo", 4) && memchr(bytes, 0, 0x200)) {
        return sealed("a damaged disc in S, M or L format, or a BBC Micro's hard disc",
                      "Get another copy, or put its files in a folder");
    }
    if (is_dos_disc(bytes, size)) {
        return sealed("an MS-DOS disc", "Copy its files to a folder, as mtools or 7-Zip can");
    }
    if (is_dfs_disc(bytes, size)) {
        return sealed("a BBC Micro DFS disc", other_computer);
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

static const Content *find_signature(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const Signature *signature = &signatures[i];
        if (has(bytes, size, signature->offset, signature->bytes, signature->length)) {
            return &signature->content;
        }
    }
    return NULL;
}

static Content if_openable(Content content)
{
    bool is_foreign =
        content.kind == CONTENT_FOREIGN_ARCHIVE || content.kind == CONTENT_FOREIGN_STREAM;
    return is_foreign && !foreign_can_open() ? sealed(content.name, unpack) : content;
}

/* APD and JFD images and UEF tapes are gzip files as a rule, and unpacking them is no help. */
static Content identify_gzip(const uint8_t *bytes, size_t size)
{
    enum { GZIP_WINDOW = MAX_WBITS + 16, MOST_INPUT = 0x20000 };
    uint8_t start[32];
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)MIN(size, MOST_INPUT),
                       .next_out = start,
                       .avail_out = sizeof start};
    bool is_broken = inflateInit2(&stream, GZIP_WINDOW) == Z_OK &&
                     inflate(&stream, Z_SYNC_FLUSH) == Z_DATA_ERROR;
    inflateEnd(&stream);
    if (is_broken) {
        return sealed("a gzip file", "Unpack it first if you can, or get another copy: its start "
                                     "is damaged");
    }
    const Content *inner = find_signature(start, sizeof start - stream.avail_out);
    return inner && (inner->advice == protected_disc || inner->advice == other_computer)
               ? *inner
               : if_openable((Content){CONTENT_FOREIGN_STREAM, "a gzip file", NULL});
}

static bool zip_recognise(const uint8_t *bytes, size_t size)
{
    return has(bytes, size, 0, "PK\3\4", 4) || has(bytes, size, 0, "PK\5\6", 4) ||
           has(bytes, size, 0, "PK00PK", 6);
}

/* An archive may hold a disc as it is, where a disc's own marks would be, so archives come first.
 */
Content content_identify(const uint8_t *bytes, size_t size)
{
    static const struct {
        bool (*recognise)(const uint8_t *bytes, size_t size);
        Content content;
    } archives[] = {
        {zip_recognise, {CONTENT_ZIP, "a zip", NULL}},
        {spark_recognise, {CONTENT_SPARK, "a Spark archive", NULL}},
        {arcfs_recognise, {CONTENT_ARCFS, "an ArcFS archive", NULL}},
        {packdir_recognise, {CONTENT_PACKDIR, "a PackDir archive", NULL}},
        {squash_recognise, {CONTENT_SQUASH, "a Squash file", NULL}},
    };
    if (size == 0) {
        return other("empty", "If it was downloaded or copied, do that again");
    }
    for (size_t i = 0; i < COUNT_OF(archives); i++) {
        if (archives[i].recognise(bytes, size)) {
            return archives[i].content;
        }
    }
    const Content *marked = find_signature(bytes, size);
    AdfsFormat format = adfs_recognise(bytes, size);
    if (format != ADFS_NONE && !(marked && marked->kind == CONTENT_FOREIGN_ARCHIVE)) {
        return (Content){CONTENT_DISC, adfs_format_name(format), NULL};
    }
    if (marked) {
        return if_openable(*marked);
    }
    return has(bytes, size, 0, "\x1F\x8B\x08", 3) ? identify_gzip(bytes, size)
                                                  : identify_by_shape(bytes, size);
}

Content content_by_name(const char *path)
{
    static const struct {
        const char *ending;
        Content content;
    } endings[] = {
        {".adf", {CONTENT_SEALED, "a disc image with no ADFS directory on it", damaged}},
        {".adl", {CONTENT_SEALED, "a disc image with no ADFS directory on it", damaged}},
        {".hdf", {CONTENT_SEALED, "a hard disc image with no RISC OS boot block", damaged}},
        {".hfe", {CONTENT_SEALED, "an HFE disc image", convert}},
        {".scp", {CONTENT_SEALED, "a SuperCard Pro disc image", convert}},
        {".apd", {CONTENT_SEALED, "an APD disc image", protected_disc}},
        {".jfd", {CONTENT_SEALED, "a JFD disc image", protected_disc}},
        {".iso", {CONTENT_SEALED, "a CD image", "Copy its files to a folder, as 7-Zip can"}},
        {".rom", {CONTENT_OTHER, "a ROM, or one of its chips", give_as_rom}},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_with(path, endings[i].ending)) {
            return endings[i].content;
        }
    }
    return (Content){CONTENT_UNKNOWN, NULL, NULL};
}

bool content_is_failed_download(Content content)
{
    return content.advice == download;
}
