/* The discs that a flight's events put in a drive, which are files of their own. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "formats/disc/adfs.h"
#include "formats/flight/flight_text.h"
#include "host/file.h"

const ArcFlightDisc *flight_find_disc(const ArcFlight *flight, uint32_t key)
{
    for (size_t i = 0; i < flight->disc_count; i++) {
        if (flight->discs[i].key == key) {
            return &flight->discs[i];
        }
    }
    return NULL;
}

bool flight_add_disc(ArcFlight *flight, uint32_t key, const char *name, const uint8_t *image)
{
    if (flight_find_disc(flight, key)) {
        return true;
    }
    ArcFlightDisc *discs = realloc(flight->discs, (flight->disc_count + 1) * sizeof *discs);
    if (!discs) {
        return false;
    }
    flight->discs = discs;
    ArcFlightDisc *disc = &discs[flight->disc_count++];
    *disc = (ArcFlightDisc){key, buffer_copy(name, strlen(name)),
                            image ? buffer_copy(image, ARC_DISC_SIZE) : NULL};
    return disc->name && (disc->image || !image);
}

void flight_free_discs(ArcFlight *flight)
{
    for (size_t i = 0; i < flight->disc_count; i++) {
        free(flight->discs[i].name);
        free(flight->discs[i].image);
    }
    free(flight->discs);
}

static const char *path_beside(const char *flight_path, const char *name, Buffer *path)
{
    return buffer_set(path, "%.*s%s", (int)(file_leaf(flight_path) - flight_path), flight_path,
                      name);
}

/* By where it really is, since a link may lead anywhere. */
static bool stays_inside(const char *flight_path, const char *disc_path)
{
    LOCAL_BUFFER folder = {0}, top = {0}, real = {0};
    bool is_inside = file_resolve(file_folder_of(flight_path, &folder), &top) &&
                     file_resolve(disc_path, &real) &&
                     text_starts_with(buffer_text(&real), buffer_text(&top));
    if (is_inside) {
        const char *rest = buffer_text(&real) + top.size - !*file_leaf(buffer_text(&top));
        is_inside = strspn(rest, "/\\") == 1 && !strstr(rest, "/.") && !strstr(rest, "\\.");
    }
    return is_inside;
}

/* Flights get passed around, so one gets only disc images, and only from its own folder. Anything
 * else would be copied to a disc, with the user's files that are in it or around it. */
static bool read_disc(const char *flight_path, const char *name, Buffer *image, ArcError *error)
{
    LOCAL_BUFFER beside = {0};
    const char *path = path_beside(flight_path, name, &beside);
    FileKind kind = file_info(path).kind;
    bool is_bare = false;
    bool ok =
        kind == FILE_ABSENT
            ? arc_fail(error, "%s: there is no such file", safe_text(path).text)
            : stays_inside(flight_path, path) ||
                  arc_fail(error, "%s: must be in the flight's folder, or below it, and not hidden",
                           safe_text(name).text);
    ok = ok && (kind != FILE_PLAIN || adfs_open(path, image, &is_bare, error)) &&
         (is_bare || arc_fail(error, "%s: must be a floppy's image, as a file by itself",
                              safe_text(name).text));
    return ok;
}

bool flight_read_discs(ArcFlight *flight, const char *path, ArcError *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < flight->disc_count; i++) {
        ArcFlightDisc *disc = &flight->discs[i];
        Buffer image = {0};
        ArcError cause;
        ok = read_disc(path, disc->name, &image, &cause) ||
             arc_fail(error, "%s: needs a disc. %s", safe_text(path).text, cause.message);
        disc->image = image.bytes;
    }
    return ok;
}

bool flight_write_discs(const ArcFlight *flight, const char *path, ArcError *error)
{
    LOCAL_BUFFER beside = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < flight->disc_count; i++) {
        const ArcFlightDisc *disc = &flight->discs[i];
        const char *disc_path = path_beside(path, disc->name, &beside);
        ok = !disc->image || file_info(path).kind == FILE_SPECIAL ||
             file_info(disc_path).kind != FILE_ABSENT ||
             file_write(disc_path, disc->image, ARC_DISC_SIZE, error);
    }
    return ok;
}

bool flight_capture_discs(ArcFlight *flight, const ArcMachine *machine)
{
    for (size_t i = 0; i < flight->count; i++) {
        const ArcInput *input = &flight->events[i].input;
        const uint8_t *image =
            input->kind == ARC_INPUT_DISC ? arc_disc_offered(machine, input->value) : NULL;
        if (image && !flight_find_disc(flight, input->value)) {
            char name[sizeof "disc-01234567.adf"];
            snprintf(name, sizeof name, "disc-%08x.adf", (unsigned)crc32(0, image, ARC_DISC_SIZE));
            if (!flight_add_disc(flight, input->value, name, image)) {
                return false;
            }
        }
    }
    return true;
}

bool flight_offer_discs(const ArcFlight *flight, ArcMachine *machine, ArcError *error)
{
    for (size_t i = 0; i < flight->disc_count; i++) {
        const ArcFlightDisc *disc = &flight->discs[i];
        if (!disc->image) {
            return arc_fail(error, "the flight puts in the disc %s, which did not come with it",
                            safe_text(disc->name).text);
        }
        if (!arc_disc_offer(machine, disc->key, disc->image)) {
            return arc_fail(error, "out of memory for the flight");
        }
    }
    return true;
}
