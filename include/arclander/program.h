/* Opening a program, in any form that people have it.
 *
 *     ArcProgram program;
 *     if (arc_program_open(&program, "Game.zip", NULL, &error)) {
 *         arc_machine_load(machine, &program.image, &error);
 *         arc_program_close(&program);
 *     }
 *
 * A path may be a bare file, a folder, a zip, a Spark archive or an ADFS disc image, and
 * these may hold one another. The content decides, not the name. To list what a path holds, or to
 * let the user pick from it, open it as a catalogue instead.
 *
 * Nothing is written to the host. Names and messages are UTF-8 without control codes, apart from
 * the line feeds in a message.
 */
#ifndef ARCLANDER_PROGRAM_H
#define ARCLANDER_PROGRAM_H

#include "arclander/board.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A program that the caller knows by its content, and so can run without a type or addresses. */
typedef struct {
    const char *title;
    uint32_t load, exec;
    unsigned rank; /* of several in one place, the lowest is taken */
    size_t size;   /* if set, a shorter file is refused as cut off */
} ArcKnownProgram;

/* NULL or all zeros gives the defaults. */
typedef struct {
    /* Returns NULL for bytes that it does not know. The result must outlive the program.
     * By default the releases of Lander are known. */
    const ArcKnownProgram *(*recognise)(const uint8_t *bytes, size_t size);
    const char *choice; /* among several programs: its number in the listing, or its name */
    /* These override what a file says. Given `load` alone, a file with no entry starts there. */
    bool has_load, has_exec;
    uint32_t load, exec;
    /* For assembly source: texts of NAME=VALUE that overrule its constants, ended by NULL. */
    const char *const *defines;
    /* In a folder, take source or a changed build rather than the known program beside it. */
    bool prefers_builds;
    /* How a ROM is to start it. ARC_START_DESKTOP offers all that a double click would start. */
    ArcStart start;
    /* Looks for a mark that the known programs bear unless they are packed. It tells a changed
     * build beside a packed one. With Lander's recogniser, the default looks for its title. */
    bool (*has_signature)(const uint8_t *bytes, size_t size);
} ArcOpenOptions;

typedef struct ArcApplication ArcApplication;
typedef struct ArcOrigin ArcOrigin;
typedef struct ArcPlace ArcPlace;

typedef struct {
    ArcImage image;               /* its bytes belong to the program */
    char name[256];               /* the file's own name, without folders or type suffix */
    const ArcKnownProgram *known; /* or NULL */
    ArcApplication *application;  /* the rest of its folder, for a real OS; or NULL */
    ArcOrigin *origin;            /* its source and its files; or NULL */
    ArcPlace *place;              /* all that came with it, if it was opened for a ROM; or NULL */
    bool needs_os;                /* `image` is no machine code, and only tells it from others */
    uint32_t memory_needed;       /* in bytes, by its size and its !Run; 0 if that is not known */
    bool states_memory;           /* its !Run has a WimpSlot */
} ArcProgram;

/* Takes the choice, or else the best known program, or else the only program. With several and no
 * choice, it fails with a message that lists them. A failure leaves nothing to close. */
bool arc_program_open(ArcProgram *program, const char *path, const ArcOpenOptions *options,
                      ArcError *error);
void arc_program_close(ArcProgram *program);

/* ---- Catalogues ---- */

typedef struct {
    const char *path; /* from the top, with '/' after each folder, archive and disc */
    const uint8_t *bytes;
    size_t size;
    /* RISC OS's two words. A load word of 0xFFFtttxx gives the file the type ttt instead. */
    bool has_words;
    uint32_t load, exec;
    const ArcKnownProgram *known;
    unsigned number; /* counts the programs from 1; 0 for any other file */
} ArcFile;

typedef struct ArcCatalogue ArcCatalogue;

ArcCatalogue *arc_catalogue_open(const char *path, const ArcOpenOptions *options, ArcError *error);
/* The same for a file that is already in memory. `name` may carry a type suffix. */
ArcCatalogue *arc_catalogue_parse(const char *name, const uint8_t *bytes, size_t size,
                                  const ArcOpenOptions *options, ArcError *error);
void arc_catalogue_close(ArcCatalogue *catalogue);

/* Every file, in order of path. Valid until the catalogue is closed. */
const ArcFile *arc_catalogue_files(const ArcCatalogue *catalogue, size_t *count);

/* A table of the files for people to read, which the caller frees. NULL if memory is short. */
char *arc_catalogue_listing(const ArcCatalogue *catalogue);

/* How many programs there are to choose from, or 0 if there is no need to ask. */
unsigned arc_catalogue_choices(const ArcCatalogue *catalogue);

/* As arc_program_open, with `choice` (or NULL) in place of the one in the options. The program
 * outlives the catalogue. */
bool arc_catalogue_take(const ArcCatalogue *catalogue, const char *choice, ArcProgram *program,
                        ArcError *error);

#ifdef __cplusplus
}
#endif

#endif
