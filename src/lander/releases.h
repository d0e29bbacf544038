/* The releases of Lander, known by size and CRC-32 whatever their name. */
#pragma once

#include "arclander/program.h"
#include "base/buffer.h"

/* In order of preference. */
typedef enum {
    LANDER_ARTHUR,  /* GameCode */
    LANDER_RISC_OS, /* the same behind a copying loop */
    LANDER_PACKED,  /* as on the RISC OS 2 application disc; it unpacks itself */
    LANDER_BIG,     /* BigLander's GameCode */
    LANDER_BIG_RISC_OS,
    LANDER_RELEASE_COUNT,
} LanderReleaseId;

#define LANDER_REPOSITORY "https://github.com/markmoxon/lander-source-code-acorn-archimedes"

enum { LANDER_HEAD_SIZE = 1024 };

/* The original's frames a second. At 8 MHz, BigLander draws about one. */
#define LANDER_FPS 12.5

/* Where the game puts the pointer for each life, on both axes: the ship is then level. */
#define LANDER_LEVEL_POINTER 511

typedef struct {
    ArcKnownProgram known;
    LanderReleaseId id;
    bool is_big;
    uint32_t size, crc;
    uint32_t head_crc;  /* of the first LANDER_HEAD_SIZE bytes */
    const char *source; /* where Mark Moxon's repository has it */
} LanderRelease;

const LanderRelease *lander_release(LanderReleaseId id);

/* NULL for any other program. */
const LanderRelease *lander_identify(const uint8_t *bytes, size_t size);
const LanderRelease *lander_release_of(size_t size, uint32_t crc);

/* A RISC OS release unpacks to the Arthur one, and so can stand in for it. Either may be NULL. */
bool lander_unpacks_to(const LanderRelease *release, const LanderRelease *wanted);

/* The default recogniser for ArcOpenOptions. It also knows the other published sizes of
 * BigLander, and the start of any of them that was cut off. */
const ArcKnownProgram *lander_recognise(const uint8_t *bytes, size_t size);

/* ---- Finding the game (releases_find.c) ---- */

/* Looks, by content, through `folders` (ended by NULL), the user's data folder and the remembered
 * paths, for `wanted`, or if that is NULL for the best release. The error says what is missing and
 * where to put it. */
bool lander_find(ArcProgram *program, const char *const *folders, const LanderRelease *wanted,
                 ArcError *error);

bool lander_is_at(const char *path);

/* Gives the path of the annotated source, if the game at `path` is in a checkout of it. With
 * NULL, tries the remembered paths. */
bool lander_find_source(const char *path, Buffer *source);

/* Appends the path of the annotated source inside a checkout, or inside one of its folders. */
bool lander_source_in(const char *folder, Buffer *source);

/* Notes in the user's data folder that the game was opened from `path`. Only the path is kept. */
bool lander_remember(const char *path, ArcError *error);
