/* The user's own builds in a catalogue: source, and changed copies of a program that is known. */
#pragma once

#include "formats/program/catalogue.h"
#include "formats/source/source_tree.h"

/* The last step in opening a catalogue. `host_path` is NULL if it is not of the host's files.
 * Returns the catalogue, which may be NULL. */
ArcCatalogue *builds_find(ArcCatalogue *catalogue, const char *host_path);
void builds_free(Builds *builds);

/* With no choice given: puts a changed build in the place of `best`, and source in the place of
 * its binary. */
const Entry *builds_prefer(const ArcCatalogue *catalogue, const Entry *best, bool *is_ambiguous);

typedef bool TakeBinary(const ArcCatalogue *catalogue, const Entry *entry, ArcProgram *program,
                        ArcError *error);

/* Assembles the entry, or leaves it to `take_binary`; and gives the program its origin. */
bool builds_take(const ArcCatalogue *catalogue, const Entry *entry, bool was_chosen,
                 TakeBinary *take_binary, ArcProgram *program, ArcError *error);

/* After that has failed: fills the empty `tree` with the source that has errors, if there is one.
 */
bool builds_take_broken(const ArcCatalogue *catalogue, SourceTree *tree);

/* Or, if that was opened by itself, appends all of its errors as texts. */
void builds_list_problems(const ArcCatalogue *catalogue, Buffer *reports);

/* Tells `origin` what to open again, and which files to watch. `taken` may be NULL. */
void builds_note_files(const ArcCatalogue *catalogue, const Entry *taken, ArcOrigin *origin);
