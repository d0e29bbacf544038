/* What a real OS could start in a catalogue, beyond the machine code that the built-in one can. */
#pragma once

#include "formats/program/catalogue.h"

/* For the built-in OS: where a !Run leads to no machine code, the application's tools must not be
 * taken for it. */
void applications_hide_tools(ArcCatalogue *catalogue);

/* Numbers each application that has no number yet, and each loose BASIC program, Obey file, module
 * and utility. They come after the machine code, whose numbers are the same with a ROM or without.
 */
void applications_offer(ArcCatalogue *catalogue);

/* The file's type as RISC OS should see it, with a guess from its name and bytes where the real
 * one has been lost on the way. FILE_TYPE_NONE if it has addresses instead, or there is no guess.
 */
int entry_type(const Entry *entry);

/* Whether it was assembled from a module's source; and the addresses or the type for its file. */
bool image_is_module(const ArcImage *image);
FileWords image_words(const ArcImage *image);

/* Of two files with one name, whether this is the one to be renamed. Beside a typed file there is
 * often a copy of it as text, for reading on another system. */
bool entry_yields_name(const Entry *entry);

/* Marks the BASIC programs that are text: those of that type, and a bare file of numbered lines. */
void applications_find_listings(ArcCatalogue *catalogue);

/* Whether a double click would start it, though it is no bare machine code. */
bool entry_needs_os(const Entry *entry);

/* Whether `entry` is the !Boot in the root of the disc `container`, or that folder's !Run. */
bool entry_is_boot(const Entry *entry, const char *container);

/* The length of the part of its path that leads to the archive or disc that holds it. */
size_t entry_container_length(const Entry *entry);
