#include "formats/rom/rom_file.h"

#include <string.h>

#include "base/bits.h"
#include "formats/program/catalogue.h"
#include "formats/program/containers.h"
#include "formats/program/unusable.h"
#include "formats/rom/rom_image.h"

#define LARGEST_FILE (16 * MEGABYTE)
enum { CHIPS = 4, SMALLEST_CHIP = 0x10000, MOST_PARTS = 64 };

static bool is_chip_size(uint64_t size)
{
    return size >= SMALLEST_CHIP && size <= ARC_MAX_ROM_SIZE / CHIPS && (size & (size - 1)) == 0;
}

/* ---- Four parts ---- */

/* Two bits of `order` say which part holds each byte of a word. */
static unsigned part_for(unsigned order, unsigned lane)
{
    return bits(order, 2 * lane + 1, 2 * lane);
}

/* Most orders fail at the first word, which must be a jump. */
static bool interleave(const Entry *const *parts, unsigned order, Buffer *rom)
{
    unsigned used = 0;
    for (unsigned lane = 0; lane < CHIPS; lane++) {
        used |= 1U << part_for(order, lane);
        rom->bytes[lane] = parts[part_for(order, lane)]->contents.bytes[0];
    }
    if (used != (1U << CHIPS) - 1 || !arc_rom_check(rom->bytes, rom->size, NULL)) {
        return false;
    }
    for (unsigned lane = 0; lane < CHIPS; lane++) {
        const Buffer *chip = &parts[part_for(order, lane)]->contents;
        for (size_t i = 0; i < chip->size; i++) {
            rom->bytes[CHIPS * i + lane] = chip->bytes[i];
        }
    }
    return rom_image_check(rom->bytes, rom->size, NULL);
}

/* A dump of a chip has one byte of every word, and its name seldom says which. Only the right order
 * spells the kernel's name. Some emulators keep a ROM as four quarters instead. */
static bool join(const Entry *const *parts, Buffer *rom)
{
    enum { ORDERS = 1 << 2 * CHIPS, ORDER_OF_NAMES = 3 << 6 | 2 << 4 | 1 << 2 };
    buffer_truncate(rom, 0);
    for (size_t i = 0; i < CHIPS; i++) {
        if (parts[i]->contents.size != parts[0]->contents.size) {
            return false;
        }
        buffer_append(rom, parts[i]->contents.bytes, parts[i]->contents.size);
    }
    if (rom->failed) {
        return false;
    }
    if (rom_image_is_acorns(rom->bytes, rom->size)) {
        return rom_image_check(rom->bytes, rom->size, NULL);
    }
    for (unsigned order = 0; order < ORDERS; order++) {
        if (interleave(parts, order, rom) && rom_image_is_acorns(rom->bytes, rom->size)) {
            return true;
        }
    }
    return interleave(parts, ORDER_OF_NAMES, rom);
}

/* ---- Among other files ---- */

typedef struct {
    Buffer *rom;
    const Entry *first, *rival; /* the files that it and a different ROM start with */
    const Entry *wanted;        /* a part that it must have; or NULL */
} Search;

static void offer(Search *search, const Entry *entry, const Buffer *rom)
{
    if (!search->first) {
        search->first = entry;
        buffer_append(search->rom, rom->bytes, rom->size);
    } else if (rom->size != search->rom->size ||
               memcmp(rom->bytes, search->rom->bytes, rom->size) != 0) {
        search->rival = entry;
    }
}

/* The parts of one ROM stand together in the order of names. */
static void search_parts(Search *search, const Entry *const *parts, size_t count)
{
    LOCAL_BUFFER joined = {0};
    for (size_t at = 0; at + CHIPS <= count; at++) {
        if (!join(parts + at, &joined)) {
            continue;
        }
        bool is_wanted = !search->wanted;
        for (size_t i = 0; i < CHIPS; i++) {
            is_wanted |= parts[at + i] == search->wanted;
        }
        if (is_wanted) {
            offer(search, parts[at], &joined);
        }
        at += CHIPS - 1;
    }
}

static bool explain_no_rom(const Collector *collector, size_t parts, ArcError *error)
{
    for (size_t i = 0; i < collector_count(collector); i++) {
        const Entry *entry = collector_entry(collector, i);
        const Buffer *file = &entry->contents;
        ArcError cause;
        if (entry->problem) {
            return arc_fail(error, "%s %s", safe_text(entry->path).text, entry->problem);
        }
        if (!container_opens(entry->content.kind) && rom_image_is_acorns(file->bytes, file->size) &&
            !rom_image_check(file->bytes, file->size, &cause)) {
            return arc_fail(error, "%s: %s", safe_text(entry->path).text, cause.message);
        }
    }
    return parts == 0 ? arc_fail(error, "holds no Archimedes ROM. --list shows what it holds")
                      : arc_fail(error,
                                 "holds no whole ROM, and %zu of the size of a chip. Put the four "
                                 "chips of one ROM in a folder by themselves",
                                 parts);
}

static bool find_rom(const Collector *collector, const Entry *wanted, Buffer *rom, ArcError *error)
{
    Search search = {.rom = rom, .wanted = wanted};
    const Entry *parts[MOST_PARTS];
    size_t count = 0;
    for (size_t i = 0; i < collector_count(collector); i++) {
        const Entry *entry = collector_entry(collector, i);
        const Buffer *file = &entry->contents;
        if (arc_rom_check(file->bytes, file->size, NULL) &&
            rom_image_check(file->bytes, file->size, NULL)) {
            if (!wanted) {
                offer(&search, entry, file);
            }
        } else if (is_chip_size(file->size) && count < MOST_PARTS) {
            parts[count++] = entry;
        }
    }
    search_parts(&search, parts, count);
    if (search.rival) {
        return arc_fail(error, "holds several ROMs, such as %s and %s. Give one by itself",
                        safe_text(search.first->path).text, safe_text(search.rival->path).text);
    }
    return search.first ? !rom->failed || arc_fail(error, "out of memory")
                        : explain_no_rom(collector, count, error);
}

/* Only files of the same size are read, since the folder may hold anything. */
static bool find_beside(const char *path, size_t size, Buffer *rom)
{
    Collector collector = {0};
    Buffer folder = {0}, names, other = {0};
    file_list_folder(file_folder_of(path, &folder), &names, NULL);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        FileInfo info = file_info(buffer_set(&other, "%s/%s", buffer_text(&folder), name));
        Entry *entry = info.kind == FILE_PLAIN && info.size == size
                           ? collector_add(&collector, name, size, NULL)
                           : NULL;
        if (entry) {
            file_read(buffer_text(&other), size, &entry->contents, NULL);
        }
    }
    collector_sort(&collector);
    const Entry *given = collector_find(&collector, safe_text(file_leaf(path)).text);
    bool ok = given && find_rom(&collector, given, rom, NULL);
    collector_free(&collector);
    buffer_free(&folder);
    buffer_free(&names);
    buffer_free(&other);
    return ok;
}

/* ---- Opening ---- */

/* Closes the catalogue, which is NULL if `error` already says why. */
static bool take_from(ArcCatalogue *catalogue, Buffer *rom, ArcError *error)
{
    ArcError cause;
    bool ok = catalogue && (find_rom(&catalogue->collector, NULL, rom, &cause) ||
                            arc_fail(error, "%s: %s", catalogue->name.text, cause.message));
    arc_catalogue_close(catalogue);
    if (!ok) {
        buffer_free(rom);
    }
    return ok;
}

bool rom_file_parse(const char *name, const uint8_t *bytes, size_t size, Buffer *rom,
                    ArcError *error)
{
    *rom = (Buffer){0};
    ArcError cause;
    if (rom_image_check(bytes, size, &cause)) {
        buffer_append(rom, bytes, size);
        return !rom->failed || arc_fail(error, "out of memory");
    }
    Content content = content_identify(bytes, size);
    if (container_opens(content.kind)) {
        return take_from(catalogue_parse(name, bytes, size, NULL, error), rom, error);
    }
    if (content.kind == CONTENT_SEALED || content_is_failed_download(content)) {
        return arc_fail(error, "%s: seems to be %s. %s", safe_text(name).text, content.name,
                        content.advice);
    }
    if (is_chip_size(size) && !rom_image_is_acorns(bytes, size)) {
        return arc_fail(error,
                        "%s: it is not an Archimedes ROM. If it is one of four chips, put the "
                        "other three beside it",
                        safe_text(name).text);
    }
    return arc_fail(error, "%s: %s", safe_text(name).text, cause.message);
}

bool rom_file_open(const char *path, Buffer *rom, ArcError *error)
{
    *rom = (Buffer){0};
    if (file_info(path).kind == FILE_FOLDER) {
        return take_from(catalogue_open(path, NULL, error), rom, error);
    }
    Buffer file;
    bool ok = file_read(path, LARGEST_FILE, &file, error) &&
              (rom_file_parse(path, file.bytes, file.size, rom, error) ||
               (is_chip_size(file.size) && find_beside(path, file.size, rom)));
    buffer_free(&file);
    if (!ok) {
        buffer_free(rom);
    }
    return ok;
}

/* Spares most folders from being read whole. */
static bool has_file_of_rom_size(const char *folder)
{
    Buffer names, path = {0};
    bool has_one = false;
    file_list_folder(folder, &names, NULL);
    for (const char *name = NULL; !has_one && (name = buffer_next_text(&names, name));) {
        uint64_t size = file_info(buffer_set(&path, "%s/%s", folder, name)).size;
        has_one = is_chip_size(size) || size == ARC_MAX_ROM_SIZE;
    }
    buffer_free(&names);
    buffer_free(&path);
    return has_one;
}

/* Closes the catalogue, which may be NULL. */
static bool holds_rom_alone(ArcCatalogue *catalogue, Buffer *rom)
{
    bool does = catalogue && !catalogue_has_program(catalogue) &&
                find_rom(&catalogue->collector, NULL, rom, NULL);
    arc_catalogue_close(catalogue);
    return does;
}

/* The first part of a ROM counts, so that it is refused as one. */
bool rom_file_is_at(const char *path)
{
    FileKind kind = file_info(path).kind;
    LOCAL_BUFFER file = {0}, rom = {0};
    bool is_rom = false;
    if (kind == FILE_FOLDER) {
        is_rom =
            has_file_of_rom_size(path) && holds_rom_alone(catalogue_open(path, NULL, NULL), &rom);
    } else if (kind == FILE_PLAIN && file_read(path, 2 * ARC_MAX_ROM_SIZE, &file, NULL)) {
        is_rom =
            container_opens(content_identify(file.bytes, file.size).kind)
                ? holds_rom_alone(catalogue_parse(path, file.bytes, file.size, NULL, NULL), &rom)
                : arc_rom_check(file.bytes, file.size, NULL) ||
                      (is_chip_size(file.size) && find_beside(path, file.size, &rom));
    }
    return is_rom;
}
