/* Where a program came from, so that it can be built or read again when its files change. */
#pragma once

#include "arclander/program.h"
#include "formats/source/source_tree.h"
#include "formats/symbols/symbols.h"

struct ArcOrigin {
    Assembly *assembly; /* NULL unless the program was assembled, from `source` */
    SourceTree source;
    /* For a binary: what to open again, and the host's files whose change would call for that. */
    Buffer path, choice;
    Buffer files;          /* texts */
    bool is_beside_errors; /* it was taken because the source beside it does not assemble */
    ArcError remark;       /* which file of a folder was taken and why, if that is worth saying */
    /* For a mod: the patch that made it, and its names. */
    Buffer patch;
    Symbols names;
    bool is_from_moment;
};

void origin_free(ArcOrigin *origin);

/* NULL for a program that was not assembled. */
static inline const Assembly *program_assembly(const ArcProgram *program)
{
    return program->origin ? program->origin->assembly : NULL;
}

/* NULL unless it was made by a patch. */
static inline const Symbols *program_mod_names(const ArcProgram *program)
{
    return program->origin && program->origin->patch.size > 0 ? &program->origin->names : NULL;
}

/* The copy has no source and no application. A failure leaves nothing to close. (program.c) */
bool program_copy(const ArcProgram *original, ArcProgram *program, ArcError *error);

/* Makes a program of a sound assembly's bytes. It has no origin yet. */
bool program_from_assembly(const Assembly *assembly, const char *path,
                           const ArcOpenOptions *options, ArcProgram *program, ArcError *error);
