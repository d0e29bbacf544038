#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/bits.h"
#include "support/fixtures.h"

static void append_le16(Buffer *buffer, size_t value)
{
    buffer_append(buffer, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

/* ---- Zip ---- */

/* A zlib stream is a deflate stream between two bytes of header and four of checksum. */
static Buffer deflated(const Fixture *file)
{
    Buffer stream = {0}, data = {0};
    uLongf size = compressBound(file->size);
    compress(buffer_extend(&stream, size), &size, file->bytes, file->size);
    buffer_append(&data, stream.bytes + 2, size - 6);
    buffer_free(&stream);
    return data;
}

static Buffer acorn_field(const Fixture *file, unsigned style)
{
    Buffer field = {0};
    if (style & (ZIP_ACORN_FIELD | ZIP_LONG_FIELD)) {
        append_le16(&field, 0x4341);
        append_le16(&field, style & ZIP_LONG_FIELD ? 24 : 20);
        buffer_append_text(&field, "ARC0");
        buffer_append_le32(&field, file->load);
        buffer_append_le32(&field, file->exec);
        buffer_append_le32(&field, 3);
        buffer_append_le32(&field, 0);
    }
    return field;
}

/* What the local header and the central record have in common. */
static void append_zip_fields(Buffer *out, const Fixture *file, unsigned style, size_t packed_size,
                              size_t field_size)
{
    append_le16(out, 20);
    append_le16(out, 0);
    append_le16(out, style & ZIP_DEFLATED ? 8 : 0);
    buffer_append_le32(out, 0x0EC10000); /* 1 June 1987 */
    buffer_append_le32(out, (uint32_t)crc32(0, file->bytes, (uInt)file->size));
    buffer_append_le32(out, (uint32_t)packed_size);
    buffer_append_le32(out, (uint32_t)file->size);
    append_le16(out, strlen(file->path));
    append_le16(out, field_size);
}

static void append_zip_member(Buffer *zip, Buffer *directory, const Fixture *file, unsigned style)
{
    Buffer data = {0}, field = acorn_field(file, style);
    if (style & ZIP_DEFLATED) {
        data = deflated(file);
    } else {
        buffer_append(&data, file->bytes, file->size);
    }
    buffer_append(directory, "PK\1\2\24\0", 6);
    append_zip_fields(directory, file, style, data.size, field.size);
    buffer_extend(directory, 10);
    buffer_append_le32(directory, (uint32_t)zip->size);
    buffer_append_text(directory, file->path);
    buffer_append(directory, field.bytes, field.size);

    buffer_append_text(zip, "PK\3\4");
    append_zip_fields(zip, file, style, data.size, field.size);
    buffer_append_text(zip, file->path);
    buffer_append(zip, field.bytes, field.size);
    buffer_append(zip, data.bytes, data.size);
    buffer_free(&data);
    buffer_free(&field);
}

Buffer fixture_zip(const Fixture *files, unsigned style)
{
    Buffer zip = {0}, directory = {0};
    size_t count = fixture_count(files);
    for (size_t i = 0; i < count; i++) {
        append_zip_member(&zip, &directory, &files[i], style);
    }
    size_t start = zip.size;
    buffer_append(&zip, directory.bytes, directory.size);
    buffer_append(&zip, "PK\5\6\0\0\0\0", 8);
    append_le16(&zip, count);
    append_le16(&zip, count);
    buffer_append_le32(&zip, (uint32_t)directory.size);
    buffer_append_le32(&zip, (uint32_t)start);
    append_le16(&zip, 0);
    buffer_free(&directory);
    return zip;
}

/* ---- Spark ---- */

typedef struct {
    Buffer *out;
    size_t bit_count;
    unsigned width, codes_at_width;
    bool is_zoo; /* opens with a clear code, closes with an end code, and never pads */
} CodeWriter;

static void put_code(CodeWriter *writer, unsigned code)
{
    for (unsigned i = 0; i < writer->width; i++, writer->bit_count++) {
        if (writer->bit_count % 8 == 0) {
            buffer_append_byte(writer->out, 0);
        }
        writer->out->bytes[writer->out->size - 1] |=
            (uint8_t)(bit(code, i) << writer->bit_count % 8);
    }
    writer->codes_at_width++;
}

static void set_width(CodeWriter *writer, unsigned width)
{
    while (!writer->is_zoo && writer->codes_at_width % 8 != 0) {
        put_code(writer, 0);
    }
    writer->width = width;
}

/* Clears the dictionary as soon as it is full. */
static void append_lzw(Buffer *out, const uint8_t *bytes, size_t size, unsigned widest, bool is_zoo)
{
    uint16_t(*longer)[256] = calloc((size_t)1 << widest, sizeof *longer);
    CodeWriter writer = {.out = out, .width = 9, .is_zoo = is_zoo};
    unsigned next = 257 + is_zoo;
    if (is_zoo) {
        put_code(&writer, 256);
    }
    for (size_t at = 0; longer && at < size;) {
        unsigned code = bytes[at++];
        while (at < size && longer[code][bytes[at]] != 0) {
            code = longer[code][bytes[at++]];
        }
        put_code(&writer, code);
        if (at < size && next == 1U << widest) {
            put_code(&writer, 256);
            set_width(&writer, 9);
            memset(longer, 0, sizeof *longer << widest);
            next = 257 + is_zoo;
        } else if (at < size) {
            if (next == 1U << writer.width) {
                set_width(&writer, writer.width + 1);
            }
            longer[code][bytes[at]] = (uint16_t)next++;
        }
    }
    if (is_zoo) {
        put_code(&writer, 257);
    }
    free(longer);
}

static void append_runs(Buffer *out, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0, run; at < size; at += run) {
        run = 1;
        while (bytes[at] != 0x90 && at + run < size && run < 255 && bytes[at + run] == bytes[at]) {
            run++;
        }
        buffer_append_byte(out, bytes[at]);
        if (bytes[at] == 0x90) {
            buffer_append_byte(out, 0);
        } else if (run > 1) {
            buffer_append(out, (uint8_t[]){0x90, (uint8_t)run}, 2);
        }
    }
}

/* Any tree will do. In this one node n has 2n + 1 and 2n + 2 below it, and those from 256 on stand
 * for the bytes and then the end. */
static void append_huffman(Buffer *out, const Buffer *bytes)
{
    append_le16(out, 256);
    for (size_t child = 1; child <= 512; child++) {
        append_le16(out, child < 256 ? child : ~(child - 256));
    }
    CodeWriter writer = {.out = out, .width = 1};
    for (size_t at = 0; at <= bytes->size; at++) {
        /* The way down is spelt by the bits of n + 1, after its highest. */
        unsigned way = 256U + (at < bytes->size ? bytes->bytes[at] : 256) + 1;
        for (unsigned step = way >= 512 ? 9 : 8; step-- > 0;) {
            put_code(&writer, bit(way, step));
        }
    }
}

static Buffer spark_packed(const Fixture *file, SparkMethod method)
{
    Buffer data = {0}, runs = {0};
    switch (method) {
    case SPARK_STORED: buffer_append(&data, file->bytes, file->size); break;
    case SPARK_PACKED: append_runs(&data, file->bytes, file->size); break;
    case SPARK_SQUASHED: append_lzw(&data, file->bytes, file->size, 13, false); break;
    case SPARK_SQUEEZED:
        append_runs(&runs, file->bytes, file->size);
        append_huffman(&data, &runs);
        break;
    case SPARK_CRUNCHED:
        append_runs(&runs, file->bytes, file->size);
        buffer_append_byte(&data, 12);
        append_lzw(&data, runs.bytes, runs.size, 12, false);
        break;
    case SPARK_COMPRESSED:
        buffer_append_byte(&data, 12);
        append_lzw(&data, file->bytes, file->size, 12, false);
        break;
    }
    buffer_free(&runs);
    return data;
}

/* CRC-16/ARC, a bit of the message at a time. */
static unsigned arc_crc(const uint8_t *bytes, size_t size)
{
    unsigned crc = 0;
    for (size_t i = 0; i < 8 * size; i++) {
        crc = crc >> 1 ^ (bit(crc, 0) != bit(bytes[i / 8], i % 8) ? 0xA001 : 0);
    }
    return crc;
}

static void append_spark_member(Buffer *archive, const Fixture *file, SparkMethod method)
{
    Buffer data = spark_packed(file, method);
    buffer_append(archive, (uint8_t[]){0x1A, (uint8_t)(0x80 | method)}, 2);
    memcpy(buffer_extend(archive, 13), file->path, MIN(strcspn(file->path, "/"), 12));
    buffer_append_le32(archive, (uint32_t)data.size);
    buffer_append_le32(archive, 0);
    append_le16(archive, arc_crc(file->bytes, file->size));
    buffer_append_le32(archive, (uint32_t)file->size);
    buffer_append_le32(archive, file->load);
    buffer_append_le32(archive, file->exec);
    buffer_append_le32(archive, 3);
    buffer_append(archive, data.bytes, data.size);
    buffer_free(&data);
}

static Buffer spark_folder(const Fixture *files, size_t count, size_t offset, SparkMethod method)
{
    Buffer archive = {0};
    for (size_t i = 0, inside; i < count; i += MAX(inside, 1)) {
        Fixture member = files[i];
        member.path += offset;
        inside = fixture_folder_size(files + i, count - i, offset);
        if (inside == 0) {
            append_spark_member(&archive, &member, method);
            continue;
        }
        Buffer folder =
            spark_folder(files + i, inside, offset + strcspn(member.path, "/") + 1, method);
        member = (Fixture){member.path, folder.bytes, folder.size, TYPE(0xDDC), 0};
        append_spark_member(&archive, &member, SPARK_STORED);
        buffer_free(&folder);
    }
    buffer_append(&archive, "\x1A\x80", 2);
    return archive;
}

Buffer fixture_spark(const Fixture *files, SparkMethod method)
{
    return spark_folder(files, fixture_count(files), 0, method);
}

/* ---- ArcFS ---- */

static void append_arcfs_row(Buffer *table, unsigned kind, const Fixture *file, uint32_t attributes,
                             size_t packed_size, size_t place)
{
    buffer_append_byte(table, (uint8_t)kind);
    memcpy(buffer_extend(table, 11), file->path, MIN(strcspn(file->path, "/"), 10));
    const uint32_t words[] = {(uint32_t)file->size,  file->load,     file->exec, attributes,
                              (uint32_t)packed_size, (uint32_t)place};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        buffer_append_le32(table, words[i]);
    }
}

static void append_arcfs_folder(Buffer *table, Buffer *data, const Fixture *files, size_t count,
                                size_t offset, SparkMethod method)
{
    for (size_t i = 0, inside; i < count; i += MAX(inside, 1)) {
        Fixture file = files[i];
        file.path += offset;
        inside = fixture_folder_size(files + i, count - i, offset);
        if (inside > 0) {
            file.size = UINT32_MAX;
            append_arcfs_row(table, 0x82, &file, 3, UINT32_MAX, 0x80000000);
            append_arcfs_folder(table, data, files + i, inside,
                                offset + strcspn(file.path, "/") + 1, method);
            continue;
        }
        /* The width of the codes is in the row, not the data. */
        Buffer packed = spark_packed(&file, method);
        size_t skip = method == SPARK_CRUNCHED || method == SPARK_COMPRESSED;
        uint32_t attributes = arc_crc(file.bytes, file.size) << 16 | 12 << 8 | 3;
        append_arcfs_row(table, 1, &file, attributes, 0, 0);
        append_arcfs_row(table, 0x80 | method, &file, attributes, packed.size - skip, data->size);
        buffer_append(data, packed.bytes + skip, packed.size - skip);
        buffer_free(&packed);
    }
    buffer_extend(table, 36);
}

Buffer fixture_arcfs(const Fixture *files, SparkMethod method)
{
    Buffer archive = {0}, data = {0};
    memcpy(buffer_extend(&archive, 96), "Archive", 8);
    append_arcfs_folder(&archive, &data, files, fixture_count(files), 0, method);
    write_le32(archive.bytes + 8, (uint32_t)archive.size - 96);
    write_le32(archive.bytes + 12, (uint32_t)archive.size);
    buffer_append(&archive, data.bytes, data.size);
    buffer_free(&data);
    return archive;
}

/* ---- PackDir and Squash ---- */

/* With `inside` files, it is a directory. */
static void append_packdir_object(Buffer *archive, const Fixture *files, size_t inside,
                                  size_t offset, unsigned widest)
{
    size_t name_length = strcspn(files->path + offset, "/");
    buffer_append(archive, files->path + offset, name_length);
    buffer_append_byte(archive, 0);
    buffer_append_le32(archive, files->load);
    buffer_append_le32(archive, files->exec);
    size_t size_at = archive->size, size = inside > 0 ? 0 : files->size;
    buffer_extend(archive, 8);
    if (offset > 0) {
        buffer_append_le32(archive, inside > 0);
    }
    if (inside == 0) {
        Buffer data = {0};
        append_lzw(&data, files->bytes, size, widest, true);
        buffer_append_le32(archive, size < 10 ? UINT32_MAX : (uint32_t)data.size);
        buffer_append(archive, size < 10 ? files->bytes : data.bytes, size < 10 ? size : data.size);
        buffer_free(&data);
    }
    offset += name_length + 1;
    for (size_t i = 0, deeper; i < inside; i += MAX(deeper, 1), size++) {
        deeper = fixture_folder_size(files + i, inside - i, offset);
        append_packdir_object(archive, files + i, deeper, offset, widest);
    }
    write_le32(archive->bytes + size_at, (uint32_t)size);
}

Buffer fixture_packdir(const Fixture *files, unsigned widest_code)
{
    Buffer archive = {0};
    buffer_append(&archive, "PACK", 5);
    buffer_append_le32(&archive, widest_code - 12);
    buffer_append_text(&archive, "ADFS::4.$.");
    append_packdir_object(&archive, files, fixture_count(files), 0, widest_code);
    return archive;
}

Buffer fixture_squash(const Fixture *file)
{
    Buffer squash = {0};
    buffer_append_text(&squash, "SQSH");
    buffer_append_le32(&squash, (uint32_t)file->size);
    buffer_append_le32(&squash, file->load);
    buffer_append_le32(&squash, file->exec);
    buffer_append(&squash, "\0\0\0\0\x1F\x9D\x8C", 7);
    append_lzw(&squash, file->bytes, file->size, 12, false);
    return squash;
}

/* ---- tar and gzip ---- */

Buffer fixture_tar(const Fixture *files)
{
    Buffer tar = {0};
    for (; files->path; files++) {
        char *header = buffer_extend(&tar, 512);
        snprintf(header, 100, "%s", files->path);
        snprintf(header + 124, 12, "%011o", (unsigned)files->size);
        memcpy(header + 148, "        0", 10);
        memcpy(header + 257, "ustar\00000", 9);
        unsigned sum = 0;
        for (size_t i = 0; i < 512; i++) {
            sum += (uint8_t)header[i];
        }
        snprintf(header + 148, 7, "%06o", sum & 0x3FFFF);
        buffer_append(&tar, files->bytes, files->size);
        buffer_extend(&tar, -files->size % 512);
    }
    buffer_extend(&tar, 1024);
    return tar;
}

Buffer fixture_gzip(const void *bytes, size_t size)
{
    Buffer gzip = {0};
    z_stream stream = {.next_in = (Bytef *)bytes, .avail_in = (uInt)size};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    stream.next_out = buffer_extend(&gzip, stream.avail_out);
    deflate(&stream, Z_FINISH);
    buffer_truncate(&gzip, stream.total_out);
    deflateEnd(&stream);
    return gzip;
}
