/* The save state format: see docs/save-states.md. */
#include "machine/state/snapshot.h"
#include "machine/state/state_fields.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MAGIC "ARCSTATE"
#define WRITTEN_RECORD "hard_disc.pages"

static const char *const area_records[AREAS] = {"ram", "disc", "disc1"};

/* A page of the hard disc is its number and then its bytes. */
enum { WRITTEN_PAGE_SIZE = 4 + ARC_PAGE_SIZE };
enum { MAX_WRITTEN_PAGES = ARC_MAX_HARD_DISC_SIZE / ARC_PAGE_SIZE };

enum { VERSION = 2 };
enum { VERSION_AT = 8, CRC_AT = 12, UNPACKED_SIZE_AT = 16, HEADER_SIZE = 20 };
enum { MAX_UNPACKED_SIZE = 16 * MEGABYTE + MAX_WRITTEN_PAGES * WRITTEN_PAGE_SIZE };
enum { BEST_COMPRESSION = 1032 }; /* of zlib's, as a ratio */

/* Each record: a name that ends in a zero, the width of its values, their count, and the values. */
enum { RECORD_OVERHEAD = 1 + 1 + 4 };

typedef union {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} Integer;

static void put_value(uint8_t *out, const uint8_t *member, unsigned width)
{
    Integer host = {.u64 = 0};
    memcpy(&host, member, width);
    uint64_t value = width == 1   ? host.u8
                     : width == 2 ? host.u16
                     : width == 4 ? host.u32
                                  : host.u64;
    for (unsigned index = 0; index < width; index++) {
        out[index] = (uint8_t)(value >> (8 * index));
    }
}

static void get_value(uint8_t *member, const uint8_t *in, unsigned width)
{
    Integer host;
    switch (width) {
    case 1: host.u8 = in[0]; break;
    case 2: host.u16 = read_le16(in); break;
    case 4: host.u32 = read_le32(in); break;
    default: host.u64 = read_le32(in) | (uint64_t)read_le32(in + 4) << 32; break;
    }
    memcpy(member, &host, width);
}

static uint32_t checksum(const uint8_t *file, size_t size)
{
    return (uint32_t)crc32_z(0, file + UNPACKED_SIZE_AT, size - UNPACKED_SIZE_AT);
}

/* ---- Writing ---- */

static uint8_t *put_heading(uint8_t *out, const char *name, uint8_t width, size_t count)
{
    size_t length = strlen(name) + 1;
    memcpy(out, name, length);
    out[length] = width;
    write_le32(out + length + 1, (uint32_t)count);
    return out + length + 5;
}

static uint8_t *put_pages(uint8_t *out, const char *name, SharedPage *const *pages, size_t size)
{
    out = put_heading(out, name, 1, size);
    for (size_t offset = 0; offset < size; offset += ARC_PAGE_SIZE) {
        shared_page_read(pages[offset / ARC_PAGE_SIZE], out + offset);
    }
    return out + size;
}

static void put_written_pages(uint8_t *out, const WrittenPages *written)
{
    out = put_heading(out, WRITTEN_RECORD, 1, written->count * WRITTEN_PAGE_SIZE);
    for (size_t index = 0; index < written->count; index++, out += WRITTEN_PAGE_SIZE) {
        write_le32(out, written->pages[index].number);
        shared_page_read(written->pages[index].page, out + 4);
    }
}

/* A record of bytes is left out if it has none. */
static size_t record_size(const char *name, size_t size)
{
    return size > 0 ? strlen(name) + RECORD_OVERHEAD + size : 0;
}

static uint8_t *make_records(const ArcSnapshot *snapshot, size_t *size)
{
    size_t count = 0;
    const StateField *fields = state_fields(&count);
    *size = record_size(WRITTEN_RECORD, snapshot->written.count * WRITTEN_PAGE_SIZE);
    for (unsigned area = 0; area < AREAS; area++) {
        *size += record_size(area_records[area], snapshot_area_size(&snapshot->state, area));
    }
    for (const StateField *field = fields; field < fields + count; field++) {
        *size += record_size(field->name, field->size);
    }
    uint8_t *records = malloc(*size + 1);
    if (!records) {
        return NULL;
    }
    uint8_t *out = records;
    for (const StateField *field = fields; field < fields + count; field++) {
        out = put_heading(out, field->name, field->width, field->size / field->width);
        const uint8_t *member = (const uint8_t *)&snapshot->state + field->offset;
        for (size_t offset = 0; offset < field->size; offset += field->width) {
            put_value(out + offset, member + offset, field->width);
        }
        out += field->size;
    }
    SharedPage *const *pages = snapshot->pages;
    for (unsigned area = 0; area < AREAS; area++) {
        size_t area_size = snapshot_area_size(&snapshot->state, area);
        out = area_size > 0 ? put_pages(out, area_records[area], pages, area_size) : out;
        pages += area_size / ARC_PAGE_SIZE;
    }
    if (snapshot->written.count > 0) {
        put_written_pages(out, &snapshot->written);
    }
    return records;
}

uint8_t *arc_snapshot_encode(const ArcSnapshot *snapshot, size_t *size, ArcError *error)
{
    size_t unpacked_size = 0;
    uint8_t *records = make_records(snapshot, &unpacked_size);
    uLongf packed_size = compressBound((uLong)unpacked_size);
    uint8_t *file = records ? malloc(HEADER_SIZE + packed_size) : NULL;
    bool packed =
        file && compress(file + HEADER_SIZE, &packed_size, records, (uLong)unpacked_size) == Z_OK;
    free(records);
    if (!packed) {
        free(file);
        arc_fail(error, "there is not enough memory to save the state");
        return NULL;
    }
    *size = HEADER_SIZE + packed_size;
    memcpy(file, MAGIC, VERSION_AT);
    write_le32(file + VERSION_AT, VERSION);
    write_le32(file + UNPACKED_SIZE_AT, (uint32_t)unpacked_size);
    write_le32(file + CRC_AT, checksum(file, *size));
    return file;
}

/* ---- Reading ---- */

typedef struct {
    const char *name;
    unsigned width;
    const uint8_t *values;
    size_t size;
} Record;

static bool take_record(const uint8_t **in, const uint8_t *end, Record *record)
{
    const uint8_t *name_end = memchr(*in, '\0', (size_t)(end - *in));
    if (!name_end || end - name_end < RECORD_OVERHEAD) {
        return false;
    }
    const uint8_t *values = name_end + RECORD_OVERHEAD;
    uint64_t size = (uint64_t)name_end[1] * read_le32(name_end + 2);
    if (size > (uint64_t)(end - values)) {
        return false;
    }
    *record = (Record){(const char *)*in, name_end[1], values, (size_t)size};
    *in = values + size;
    return true;
}

static bool apply_record(WholeState *state, const Record *record)
{
    size_t count = 0;
    const StateField *field = state_fields(&count);
    for (; count > 0 && strcmp(field->name, record->name) != 0; count--) {
        field++;
    }
    if (count == 0 || record->width != field->width || record->size != field->size) {
        return false;
    }
    for (size_t offset = 0; offset < field->size; offset += field->width) {
        if (field->is_flag && record->values[offset] > 1) {
            return false;
        }
        get_value((uint8_t *)state + field->offset + offset, record->values + offset, field->width);
    }
    return true;
}

static bool written_pages_are_possible(const Record *record, const WholeState *state)
{
    if (record->size % WRITTEN_PAGE_SIZE != 0 ||
        (record->size > 0 && state->machine.hard_disc.size == 0)) {
        return false;
    }
    uint32_t least = 0;
    for (size_t at = 0; at < record->size; at += WRITTEN_PAGE_SIZE) {
        uint32_t number = read_le32(record->values + at);
        if (number < least || number >= MAX_WRITTEN_PAGES) {
            return false;
        }
        least = number + 1;
    }
    return true;
}

static bool get_written_pages(WrittenPages *written, const Record *record)
{
    for (size_t at = 0; at < record->size; at += WRITTEN_PAGE_SIZE) {
        const uint8_t *page = record->values + at;
        if (!written_pages_change(written, read_le32(page), page + 4)) {
            return false;
        }
    }
    return true;
}

/* The records that are not fields: those of the areas, and then the written pages. */
static Record *place_for(const Record *record, Record bulk[AREAS + 1])
{
    for (unsigned area = 0; area < AREAS; area++) {
        if (strcmp(record->name, area_records[area]) == 0) {
            return &bulk[area];
        }
    }
    return strcmp(record->name, WRITTEN_RECORD) == 0 ? &bulk[AREAS] : NULL;
}

static ArcSnapshot *read_records(const uint8_t *in, const uint8_t *end, ArcError *error)
{
    WholeState state = {0};
    state_power_on(&state.machine, &(Setup){0});
    Record bulk[AREAS + 1] = {{0}};
    while (in < end) {
        Record record;
        bool whole = take_record(&in, end, &record);
        Record *place = whole ? place_for(&record, bulk) : NULL;
        if (place) {
            *place = record;
        } else if (!whole || !apply_record(&state, &record)) {
            arc_fail(error, "the save state is damaged: one of its records makes no sense");
            return NULL;
        }
    }
    bool is_possible =
        state_is_possible(&state) && written_pages_are_possible(&bulk[AREAS], &state);
    const uint8_t *areas[AREAS];
    for (unsigned area = 0; area < AREAS; area++) {
        areas[area] = bulk[area].values;
        is_possible = is_possible && bulk[area].size == snapshot_area_size(&state, area);
    }
    if (!is_possible) {
        arc_fail(error, "the save state is damaged: it describes an impossible machine");
        return NULL;
    }
    ArcSnapshot *snapshot = snapshot_create(&state, areas, NULL);
    if (!snapshot || !get_written_pages(&snapshot->written, &bulk[AREAS])) {
        arc_snapshot_destroy(snapshot);
        arc_fail(error, "there is not enough memory to load the state");
        return NULL;
    }
    return snapshot;
}

static bool check_header(const uint8_t *bytes, size_t size, ArcError *error)
{
    if (size < VERSION_AT || memcmp(bytes, MAGIC, VERSION_AT) != 0) {
        return arc_fail(error, "it is not an arclander save state");
    }
    if (size < HEADER_SIZE) {
        return arc_fail(error, "the save state is damaged: it is cut short");
    }
    uint32_t version = read_le32(bytes + VERSION_AT);
    if (version > VERSION) {
        return arc_fail(error,
                        "the save state is from a newer version of arclander: its format is %u, "
                        "and this version reads up to %d",
                        version, VERSION);
    }
    if (version == 0 || read_le32(bytes + CRC_AT) != checksum(bytes, size)) {
        return arc_fail(error, "the save state is damaged or cut short: its checksum is wrong");
    }
    if (read_le32(bytes + UNPACKED_SIZE_AT) > MAX_UNPACKED_SIZE) {
        return arc_fail(error, "the save state is damaged: it is larger than any machine");
    }
    return read_le32(bytes + UNPACKED_SIZE_AT) / BEST_COMPRESSION <= size ||
           arc_fail(error, "the save state is damaged: it does not unpack");
}

ArcSnapshot *arc_snapshot_decode(const uint8_t *bytes, size_t size, ArcError *error)
{
    if (!check_header(bytes, size, error)) {
        return NULL;
    }
    uLongf unpacked_size = read_le32(bytes + UNPACKED_SIZE_AT);
    uint8_t *records = malloc(unpacked_size + 1);
    ArcSnapshot *snapshot = NULL;
    if (!records) {
        arc_fail(error, "there is not enough memory to load the state");
    } else if (uncompress(records, &unpacked_size, bytes + HEADER_SIZE,
                          (uLong)(size - HEADER_SIZE)) != Z_OK) {
        arc_fail(error, "the save state is damaged: it does not unpack");
    } else {
        snapshot = read_records(records, records + unpacked_size, error);
    }
    free(records);
    return snapshot;
}
