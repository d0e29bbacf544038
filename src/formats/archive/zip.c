/* Zips, through libzip. */
#include <string.h>
#include <zip.h>

#include "base/bits.h"
#include "formats/program/containers.h"

/* The RISC OS extra field is "ARC0", the load and exec words, the attributes and a zero word. */
enum { ACORN_FIELD_ID = 0x4341, ACORN_FIELD_SIZE = 20, ACORN_WORDS_END = 12 };

static size_t find(const uint8_t *bytes, size_t size, size_t from, const char *mark, size_t length)
{
    for (size_t at = from; at + length <= size; at++) {
        if (bytes[at] == (uint8_t)mark[0] && memcmp(bytes + at, mark, length) == 0) {
            return at;
        }
    }
    return size;
}

/* libzip builds its whole directory before it can be asked how big that is. */
static size_t count_directory_records(const uint8_t *bytes, size_t size)
{
    size_t count = 0;
    for (size_t at = 0; (at = find(bytes, size, at, "PK\1\2", 4)) < size; at++) {
        count++;
    }
    return count;
}

/* Some RISC OS writers count the field's own header in its length, which libzip refuses. */
static void mend_field_lengths(Buffer *zip)
{
    for (size_t at = 0; (at = find(zip->bytes, zip->size, at, "AC\30\0ARC0", 8)) < zip->size;
         at++) {
        zip->bytes[at + 2] = ACORN_FIELD_SIZE;
    }
}

static zip_t *open_bytes(const uint8_t *bytes, size_t size, zip_error_t *cause)
{
    zip_source_t *source = zip_source_buffer_create(bytes, size, 0, cause);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, cause) : NULL;
    if (!zip) {
        zip_source_free(source);
    }
    return zip;
}

static FileWords acorn_words(zip_t *zip, zip_uint64_t index)
{
    static const zip_flags_t headers[] = {ZIP_FL_CENTRAL, ZIP_FL_LOCAL};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        zip_uint16_t length = 0;
        const uint8_t *field =
            zip_file_extra_field_get_by_id(zip, index, ACORN_FIELD_ID, 0, &length, headers[i]);
        if (field && length >= ACORN_WORDS_END && memcmp(field, "ARC0", 4) == 0) {
            return file_words_read(field + 4);
        }
    }
    return (FileWords){0};
}

static void unpack(zip_t *zip, const zip_stat_t *member, Entry *entry)
{
    if (member->encryption_method != ZIP_EM_NONE) {
        entry_set_problem(entry, "needs a password. Unpack it first");
        return;
    }
    zip_file_t *file = zip_fopen_index(zip, member->index, 0);
    if (!file) {
        entry_set_problem(entry, "cannot be unpacked: %s", zip_strerror(zip));
        return;
    }
    /* The CRC is only checked by a read beyond the end. */
    uint8_t *bytes =
        buffer_extend(&entry->contents, (size_t)member->size); /* the collector bounds it */
    uint8_t beyond;
    if (!bytes) {
        entry_set_problem(entry, "out of memory");
    } else if (zip_fread(file, bytes, member->size) != (zip_int64_t)member->size ||
               zip_fread(file, &beyond, 1) != 0) {
        bool has_cause = zip_error_code_zip(zip_file_get_error(file)) != ZIP_ER_OK;
        entry_set_problem(entry, "is damaged (%s). Download the zip again",
                          has_cause ? zip_file_strerror(file) : "wrong size");
        buffer_free(&entry->contents);
    }
    zip_fclose(file);
}

static bool add_member(Collector *collector, zip_t *zip, const zip_stat_t *member, ArcError *error)
{
    LOCAL_BUFFER path = {0};
    for (const char *at = member->name; *at != '\0'; at++) {
        buffer_append_byte(&path, *at == '\\' ? '/' : (uint8_t)*at);
    }
    bool ok = true;
    if (!container_is_litter(buffer_text(&path))) {
        Entry *entry = collector_add(collector, buffer_text(&path), member->size, error);
        ok = entry != NULL;
        if (ok) {
            entry->words = acorn_words(zip, member->index);
            unpack(zip, member, entry);
        }
    }
    return ok;
}

static bool add_members(Collector *collector, zip_t *zip, ArcError *error)
{
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(zip, 0);
    zip_stat_t member;
    uint64_t total = 0;
    for (zip_uint64_t i = 0; i < count; i++) {
        if (zip_stat_index(zip, i, ZIP_FL_ENC_RAW, &member) == 0 &&
            !collector_is_large_image(member.name, member.size)) {
            total += MIN(member.size, MAX_UNPACKED_SIZE + 1);
        }
    }
    bool ok = collector_has_room(collector, count, total, error);
    for (zip_uint64_t i = 0; ok && i < count; i++) {
        ok = zip_stat_index(zip, i, ZIP_FL_ENC_RAW, &member) == 0
                 ? add_member(collector, zip, &member, error)
                 : arc_fail(error, "is a damaged zip: %s", zip_strerror(zip));
    }
    return ok;
}

bool zip_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error)
{
    if (!collector_has_room(collector, count_directory_records(bytes, size), 0, error)) {
        return false;
    }
    zip_error_t cause;
    zip_error_init(&cause);
    LOCAL_BUFFER mended = {0};
    zip_t *zip = open_bytes(bytes, size, &cause);
    if (!zip && zip_error_code_zip(&cause) == ZIP_ER_INCONS) {
        buffer_append(&mended, bytes, size);
        mend_field_lengths(&mended);
        zip = open_bytes(mended.bytes, mended.size, &cause);
    }
    bool ok = false;
    if (zip) {
        ok = add_members(collector, zip, error);
        zip_discard(zip);
    } else if (zip_error_code_zip(&cause) == ZIP_ER_NOZIP) {
        arc_fail(error,
                 "seems to be a zip that was cut off: its end is missing. Download it again");
    } else {
        arc_fail(error, "is a damaged zip (%s). Download it again", zip_error_strerror(&cause));
    }
    zip_error_fini(&cause);
    return ok;
}
