/* What is known about a program: its names, and where it keeps and works on its particles.
 *
 *     ProgramInfo info;
 *     info_open(&info, &image, NULL, &warning, &error);
 *     puts(symbols_describe(&info.symbols, 0x8A1C).text);    ProcessObjectDestruction+0x54
 *
 * Lander, BigLander and the demo are known by their checksums. Any other program has only the
 * names in its symbol file, and has particles if those are Lander's or the demo's names.
 */
#pragma once

#include "assembler/assembler.h"
#include "debug/source/image.h"
#include "formats/symbols/symbols.h"
#include "lander/known.h"

/* An instruction, and the register that then holds the address of a particle. */
typedef struct {
    uint32_t address;
    unsigned pointer;
} ParticleSite;

typedef struct {
    uint32_t table, count; /* the addresses of the records, and of the word that counts them */
    unsigned capacity;
    AddressRange loop;   /* the routine that moves them all */
    ParticleSite update; /* it starts on one particle */
    ParticleSite store;  /* the store that makes one */
    ParticleSite remove; /* the routine that deletes one */
    ParticleSite fill;   /* its store, which moves the last particle into the gap */
    uint32_t plume;      /* the start of the exhaust plume's code */
    uint32_t plume_end;
    uint32_t collision;   /* the routine that tests a particle against the objects */
    uint32_t destruction; /* the first instruction that runs only if an object is destroyed */
} ParticleLayout;

typedef struct {
    const GameDescription
        *game; /* whose names it has; or NULL, and `particles` and `tile` are not valid */
    const KnownProgram *known; /* the very build; or NULL */
    const char *title;
    Symbols symbols;
    ParticleLayout particles;
    uint32_t tile; /* one tile, in the program's fixed-point coordinates */
} ProgramInfo;

/* `image` and `symbols_path` may each be NULL. `warning` is left empty, or says that the symbols
 * do not match the image; those of another build are then not used. A failure leaves nothing to
 * close. */
bool info_open(ProgramInfo *info, const ArcImage *image, const char *symbols_path,
               ArcError *warning, ArcError *error);
void info_close(ProgramInfo *info);

typedef struct {
    const ArcImage *image;
    const KnownProgram *known; /* if that is not for the image's checksum to say */
    const Assembly *assembly;  /* that made it, whose names replace any built in; or NULL */
    const char *symbols_path;
    const Symbols *mod_names; /* which do so too; or NULL */
} ProgramClues;

bool info_open_with(ProgramInfo *info, const ProgramClues *clues, ArcError *warning,
                    ArcError *error);

/* A published build counts even if its names are not known. */
static inline bool info_is_lander(const ProgramInfo *info)
{
    return (info->known ? info->known->game : info->game) == &lander_game;
}

/* What the variable at this address holds. */
ValueKind info_variable_kind(const ProgramInfo *info, uint32_t address);

/* The value of a symbol, or 0 if there is none. */
uint32_t info_value(const ProgramInfo *info, const char *name);

/* The part of `image` that is the program as it runs. False if it is packed, or NULL. */
bool info_code(const ProgramInfo *info, const ArcImage *image, ArcImage *code);

/* The RISC OS releases of Lander begin by moving or unpacking the game. This lets them, and makes
 * the result, kept in `bytes`, the image. It leaves any other program as it is. */
bool info_unpack(const ProgramInfo *info, ArcImage *image, Buffer *bytes, ArcError *error);
/* The same, for a published release only. */
void info_unpack_release(ArcImage *image, Buffer *bytes);

/* As a symbol file would give them. `known` may be NULL. */
bool info_add_built_in_names(const KnownProgram *known, Symbols *symbols, ArcError *error);
