/* Telling a download that cannot be used from one that only has such a file beside its program. */
#pragma once

#include "formats/program/catalogue.h"

/* What an entry is by its bytes, or if they and its type say nothing, by its name. */
Content entry_apparent_content(const Entry *entry);

/* Whether anything in it could be started, with a ROM or without. */
bool catalogue_has_program(const ArcCatalogue *catalogue);

/* Fails, with its name and advice, if a disc or archive that cannot be opened is all that matters.
 */
bool catalogue_check_unsealed(const ArcCatalogue *catalogue, ArcError *error);
