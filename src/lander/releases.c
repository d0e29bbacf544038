#include "lander/releases.h"

#include <zlib.h>

#include "base/bits.h"
#include "formats/program/catalogue.h"

static const LanderRelease releases[LANDER_RELEASE_COUNT] = {
    {.known = {"Lander (Arthur release)", 0x8000, 0xA614, LANDER_ARTHUR, 39440},
     .id = LANDER_ARTHUR,
     .size = 39440,
     .crc = 0xAA7F1052,
     .head_crc = 0x60651C3E,
     .source = "4-reference-binaries/GameCode.bin"},
    {.known = {"Lander (RISC OS, unpacked)", 0x8000, 0x8000, LANDER_RISC_OS, 39488},
     .id = LANDER_RISC_OS,
     .size = 39488,
     .crc = 0x9985364C,
     .head_crc = 0xE422FC4B,
     .source = "4-reference-binaries/!RunImage.bin"},
    {.known = {"Lander (RISC OS 2 release)", 0x8000, 0x8000, LANDER_PACKED, 28703},
     .id = LANDER_PACKED,
     .size = 28703,
     .crc = 0x26B5E51A,
     .head_crc = 0x93DB2A92,
     .source = "2-build-files/decrypt/!RunImage.bin"},
    {.known = {"BigLander (Arthur)", 0x8000, 0xA894, LANDER_BIG, 40032},
     .id = LANDER_BIG,
     .is_big = true,
     .size = 40032,
     .crc = 0xBF2F419D,
     .head_crc = 0xB0555793,
     .source = "5-compiled-game-discs/arthur/Game/GameCode on the branch big-landscape"},
    {.known = {"BigLander (RISC OS)", 0x8000, 0x8000, LANDER_BIG_RISC_OS, 40084},
     .id = LANDER_BIG_RISC_OS,
     .is_big = true,
     .size = 40084,
     .crc = 0x45E4BD59,
     .head_crc = 0xAB014609,
     .source = "5-compiled-game-discs/zip/!BigLander.zip on the branch big-landscape"},
};

/* Other sizes of BigLander from Mark Moxon's site. Their addresses differ, so they have no names.
 */
static const struct {
    ArcKnownProgram known;
    uint32_t crc, head_crc;
} other_builds[] = {
    {{"BigLander (121 x 121 tiles)", 0x8000, 0x8000, LANDER_RELEASE_COUNT, 40672},
     0x361C8515,
     0x87583BCA},
    {{"BigLander (121 x 121 tiles, early)", 0x8000, 0x8000, LANDER_RELEASE_COUNT + 1, 40652},
     0xCE1EC4E1,
     0xA8757578},
    {{"BigLander (19 x 19 tiles)", 0x8000, 0x8000, LANDER_RELEASE_COUNT + 2, 39632},
     0x636BBF94,
     0x77242839},
    {{"BigLander (12 x 10 tiles)", 0x8000, 0x8000, LANDER_RELEASE_COUNT + 3, 39544},
     0xC8E01090,
     0xF1284F14},
};

const LanderRelease *lander_release(LanderReleaseId id)
{
    return &releases[id];
}

const LanderRelease *lander_identify(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < LANDER_RELEASE_COUNT; i++) {
        if (size == releases[i].size && crc32(0, bytes, releases[i].size) == releases[i].crc) {
            return &releases[i];
        }
    }
    return NULL;
}

const LanderRelease *lander_release_of(size_t size, uint32_t crc)
{
    for (size_t i = 0; i < LANDER_RELEASE_COUNT; i++) {
        if (size == releases[i].size && crc == releases[i].crc) {
            return &releases[i];
        }
    }
    return NULL;
}

static bool starts_by_unpacking(const LanderRelease *release)
{
    return release->known.exec == release->known.load;
}

bool lander_unpacks_to(const LanderRelease *release, const LanderRelease *wanted)
{
    return wanted && release && !starts_by_unpacking(wanted) && starts_by_unpacking(release) &&
           wanted->is_big == release->is_big;
}

static bool is_whole_or_cut_off(const uint8_t *bytes, size_t size, size_t whole_size, uint32_t crc,
                                uint32_t head_crc)
{
    return size == whole_size ? crc32_z(0, bytes, size) == crc
                              : size >= LANDER_HEAD_SIZE && size < whole_size &&
                                    crc32(0, bytes, LANDER_HEAD_SIZE) == head_crc;
}

const ArcKnownProgram *lander_recognise(const uint8_t *bytes, size_t size)
{
    for (const LanderRelease *each = releases; each < releases + LANDER_RELEASE_COUNT; each++) {
        if (is_whole_or_cut_off(bytes, size, each->size, each->crc, each->head_crc)) {
            return &each->known;
        }
    }
    for (size_t i = 0; i < COUNT_OF(other_builds); i++) {
        if (is_whole_or_cut_off(bytes, size, other_builds[i].known.size, other_builds[i].crc,
                                other_builds[i].head_crc)) {
            return &other_builds[i].known;
        }
    }
    return NULL;
}

/* ---- The library's ways to open a program, which know the game unless told otherwise ---- */

/* Whether it holds the start of the line that the game prints at the top of the screen. */
static bool has_title(const uint8_t *bytes, size_t size)
{
    enum { LENGTH = 20 };
    for (size_t at = 0; at + LENGTH <= size; at++) {
        if (bytes[at] == 'L' && crc32(0, bytes + at, LENGTH) == 0x4341559C) {
            return true;
        }
    }
    return false;
}

static ArcOpenOptions recognising(const ArcOpenOptions *given)
{
    ArcOpenOptions options = given ? *given : (ArcOpenOptions){0};
    options.recognise = options.recognise ? options.recognise : lander_recognise;
    if (!options.has_signature && options.recognise == lander_recognise) {
        options.has_signature = has_title;
    }
    return options;
}

ArcCatalogue *arc_catalogue_open(const char *path, const ArcOpenOptions *options, ArcError *error)
{
    ArcOpenOptions how = recognising(options);
    return catalogue_open(path, &how, error);
}

ArcCatalogue *arc_catalogue_parse(const char *name, const uint8_t *bytes, size_t size,
                                  const ArcOpenOptions *options, ArcError *error)
{
    ArcOpenOptions how = recognising(options);
    return catalogue_parse(name, bytes, size, &how, error);
}

bool arc_program_open(ArcProgram *program, const char *path, const ArcOpenOptions *options,
                      ArcError *error)
{
    *program = (ArcProgram){0};
    ArcCatalogue *catalogue = arc_catalogue_open(path, options, error);
    bool ok = catalogue &&
              arc_catalogue_take(catalogue, options ? options->choice : NULL, program, error);
    arc_catalogue_close(catalogue);
    return ok;
}
