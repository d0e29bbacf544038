/* The save state format: see docs/save-states.md. */
#include "machine/state/snapshot.h"
#include "machine/state/state_fields.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MAGIC "ARCSTATE"
#define RAM_RECORD "ram"
#define DISC_RECORD "disc"

enum { VERSION = 2 };
enum { VERSION_AT = 8, CRC_AT = 12, UNPACKED_SIZE_AT = 16, HEADER_SIZE = 20 };
enum { MAX_UNPACKED_SIZE = 16 * MEGABYTE };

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

static uint8_t *make_records(const ArcSnapshot *snapshot, size_t *size)
{
    size_t count = 0;
    const StateField *fields = state_fields(&count);
    size_t ram_size = snapshot->state.machine.setup.ram_size;
    size_t disc_size = snapshot_disc_size(&snapshot->state);
    *size = strlen(RAM_RECORD) + RECORD_OVERHEAD + ram_size;
    *size += disc_size ? strlen(DISC_RECORD) + RECORD_OVERHEAD + disc_size : 0;
    for (const StateField *field = fields; field < fields + count; field++) {
        *size += strlen(field->name) + RECORD_OVERHEAD + field->size;
    }
    uint8_t *records = malloc(*size);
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
    out = put_pages(out, RAM_RECORD, snapshot->pages, ram_size);
    if (disc_size) {
        put_pages(out, DISC_RECORD, snapshot->pages + ram_size / ARC_PAGE_SIZE, disc_size);
    }
    return records;
}

uint8_t *arc_snapshot_encode(const ArcSnapshot *snapshot, size_t *size, ArcError *error)
{
    size_t unpacked_size = 0;
    uint8_t *records = make_records(snapshot, &unpacked_size);
    uLongf packed_size = compressBound(unpacked_size);
    uint8_t *file = records ? malloc(HEADER_SIZE + packed_size) : NULL;
    bool packed =
        file && compress(file + HEADER_SIZE, &packed_size, records, unpacked_size) == Z_OK;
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

static ArcSnapshot *read_records(const uint8_t *in, const uint8_t *end, ArcError *error)
{
    WholeState state = {0};
    state_power_on(&state.machine, &(Setup){0});
    Record ram = {0};
    Record disc = {0};
    while (in < end) {
        Record record;
        bool whole = take_record(&in, end, &record);
        if (whole && strcmp(record.name, RAM_RECORD) == 0) {
            ram = record;
        } else if (whole && strcmp(record.name, DISC_RECORD) == 0) {
            disc = record;
        } else if (!whole || !apply_record(&state, &record)) {
            arc_fail(error, "the save state is damaged: one of its records makes no sense");
            return NULL;
        }
    }
    if (!state_is_possible(&state) || ram.size != state.machine.setup.ram_size ||
        disc.size != snapshot_disc_size(&state)) {
        arc_fail(error, "the save state is damaged: it describes an impossible machine");
        return NULL;
    }
    ArcSnapshot *snapshot = snapshot_create(&state, ram.values, disc.values, NULL);
    if (!snapshot) {
        arc_fail(error, "there is not enough memory to load the state");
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
    return true;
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
    } else if (uncompress(records, &unpacked_size, bytes + HEADER_SIZE, size - HEADER_SIZE) !=
               Z_OK) {
        arc_fail(error, "the save state is damaged: it does not unpack");
    } else {
        snapshot = read_records(records, records + unpacked_size, error);
    }
    free(records);
    return snapshot;
}
