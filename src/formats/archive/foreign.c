#include "formats/archive/foreign.h"

#if HAS_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>
#include <string.h>
#include <zlib.h>

#include "base/bits.h"
#include "base/safe_text.h"
#include "formats/program/containers.h"
#include "host/utf8.h"

typedef struct archive Reader;
typedef struct archive_entry Member;

bool foreign_can_open(void)
{
    return true;
}

static SafeText complaint(Reader *reader)
{
    const char *text = reader ? archive_error_string(reader) : "out of memory";
    return safe_text(text ? text : "it ends too soon");
}

/* archive_read_has_encrypted_entries crashes if no format was found, so this goes by the words. */
static bool fail_to_unpack(Reader *reader, ArcError *error)
{
    if (strstr(complaint(reader).text, "encrypted")) {
        return arc_fail(error, "needs a password. Unpack it first");
    }
    return arc_fail(error,
                    "is damaged or cut off, or packed in a way that is not known here (%s). "
                    "Download it again, or unpack it first",
                    complaint(reader).text);
}

/* Stops once it has more than `limit` bytes. */
static bool read_data(Reader *reader, size_t limit, Buffer *out)
{
    uint8_t block[0x4000];
    while (out->size <= limit && !out->failed) {
        la_ssize_t size = archive_read_data(reader, block, sizeof block);
        if (size <= 0) {
            return size == 0;
        }
        buffer_append(out, block, (size_t)size);
    }
    return !out->failed;
}

/* ---- Archives ---- */

static const char *path_of(Member *member)
{
    const char *path = archive_entry_pathname_utf8(member);
    path = path ? path : archive_entry_pathname(member);
    while (path && (path[0] == '/' || (path[0] == '.' && path[1] == '/'))) {
        path++;
    }
    return path ? path : "Unnamed";
}

/* What is passed over may still have to be unpacked, to reach what follows it. */
static bool add_member(Collector *collector, Reader *reader, Member *member, ArcError *error)
{
    const char *path = path_of(member);
    uint64_t size = (uint64_t)archive_entry_size(member);
    if (archive_entry_filetype(member) != AE_IFREG || archive_entry_hardlink(member) ||
        container_is_litter(path)) {
        return container_spend(collector, 1, size, error);
    }
    Entry *entry = collector_add(collector, path, size, error);
    if (!entry) {
        return false;
    }
    if (!read_data(reader, (size_t)size, &entry->contents)) {
        return fail_to_unpack(reader, error);
    }
    container_check_size(entry, (size_t)size);
    return true;
}

bool foreign_collect_archive(Collector *collector, const uint8_t *bytes, size_t size,
                             ArcError *error)
{
    void *locale = utf8_begin();
    Reader *reader = archive_read_new();
    bool ok = (reader && archive_read_support_format_tar(reader) == ARCHIVE_OK &&
               archive_read_support_format_7zip(reader) == ARCHIVE_OK &&
               archive_read_open_memory(reader, bytes, size) == ARCHIVE_OK) ||
              fail_to_unpack(reader, error);
    Member *member;
    for (int status; ok && (status = archive_read_next_header(reader, &member)) != ARCHIVE_EOF;) {
        /* A warning is of a name that the locale cannot spell. */
        ok = status == ARCHIVE_OK || status == ARCHIVE_WARN
                 ? add_member(collector, reader, member, error)
                 : fail_to_unpack(reader, error);
    }
    archive_read_free(reader);
    utf8_end(locale);
    return ok;
}

/* ---- Streams ---- */

/* A gzip file ends with a CRC and a size, which libarchive does not check. They are of its last
 * part, if several were joined; and a download may have been padded. */
static bool has_gzip_trailer(const uint8_t *bytes, size_t size, const Buffer *stream)
{
    enum { TRAILER_SIZE = 8, MOST_PADDING = 10240 };
    uint8_t trailer[TRAILER_SIZE];
    write_le32(trailer, (uint32_t)crc32_z(0, stream->bytes, stream->size));
    write_le32(trailer + 4, (uint32_t)stream->size);
    for (size_t end = size; end >= TRAILER_SIZE && size - end <= MOST_PADDING; end--) {
        if (memcmp(bytes + end - TRAILER_SIZE, trailer, TRAILER_SIZE) == 0) {
            return true;
        }
    }
    uint32_t last = read_le32(bytes + size - 4);
    return last > 0 && last < stream->size &&
           crc32_z(0, stream->bytes + stream->size - last, last) ==
               read_le32(bytes + size - TRAILER_SIZE);
}

/* Anything but ARCHIVE_OK from a filter means that libarchive would run a program for it. */
static bool read_stream(const uint8_t *bytes, size_t size, size_t limit, Buffer *stream,
                        ArcError *error)
{
    bool is_gzip = bytes[0] == 0x1F;
    Reader *reader = archive_read_new();
    Member *member;
    bool ok = (reader &&
               (is_gzip ? archive_read_support_filter_gzip(reader)
                        : archive_read_support_filter_xz(reader)) == ARCHIVE_OK &&
               archive_read_support_format_raw(reader) == ARCHIVE_OK &&
               archive_read_open_memory(reader, bytes, size) == ARCHIVE_OK &&
               archive_read_next_header(reader, &member) == ARCHIVE_OK &&
               archive_filter_count(reader) > 1 && read_data(reader, limit, stream)) ||
              fail_to_unpack(reader, error);
    /* It takes off every layer of a file that was packed twice, and then the trailer is no guide.
     */
    if (ok && is_gzip && archive_filter_count(reader) == 2 && stream->size <= limit &&
        !has_gzip_trailer(bytes, size, stream)) {
        ok = arc_fail(error, "is a damaged gzip file (it fails its check). Download it again");
    }
    archive_read_free(reader);
    return ok;
}

static bool add_stream(Collector *collector, const char *name, Buffer *stream, ArcError *error)
{
    if (content_identify(stream->bytes, stream->size).kind != CONTENT_FOREIGN_ARCHIVE) {
        Entry *entry = collector_add(collector, name, stream->size, error);
        if (entry) {
            entry->contents = *stream;
            *stream = (Buffer){0};
        }
        return entry != NULL;
    }
    /* The archive counts as the larger of itself and its files, not as both. */
    size_t least = collector->unpacked + stream->size;
    if (!collector_has_room(collector, 0, stream->size, error)) {
        return false;
    }
    bool ok = foreign_collect_archive(collector, stream->bytes, stream->size, error);
    collector->unpacked = MAX(collector->unpacked, least);
    return ok;
}

bool foreign_collect_stream(Collector *collector, const char *name, const uint8_t *bytes,
                            size_t size, ArcError *error)
{
    LOCAL_BUFFER own_name = {0}, stream = {0};
    bool has_ending = text_ends_with(name, ".gz") || text_ends_with(name, ".xz");
    buffer_append(&own_name, name, strlen(name) - (has_ending ? strlen(".gz") : 0));
    name = buffer_text(&own_name);
    size_t limit =
        collector_is_large_image(name, MAX_IMAGE_SIZE) ? MAX_IMAGE_SIZE : MAX_UNPACKED_SIZE;
    bool ok = read_stream(bytes, size, limit, &stream, error);
    if (ok) {
        ok = add_stream(collector, name, &stream, error);
    } else {
        container_spend(collector, 0, stream.size, error);
    }
    return ok;
}

#else

bool foreign_can_open(void)
{
    return false;
}

bool foreign_collect_archive(Collector *collector, const uint8_t *bytes, size_t size,
                             ArcError *error)
{
    (void)collector, (void)bytes, (void)size;
    return arc_fail(error, "needs a build with libarchive. Unpack it first");
}

bool foreign_collect_stream(Collector *collector, const char *name, const uint8_t *bytes,
                            size_t size, ArcError *error)
{
    (void)name;
    return foreign_collect_archive(collector, bytes, size, error);
}

#endif
