/* Changing one value in the text of a settings file, and not a byte besides. */
#pragma once

#include "base/buffer.h"

/* The last line that sets `name` gets the value, and keeps its spacing and its comment. Failing
 * that a line is added: after one that has the name commented out, or at the end. What is added has
 * the file's own line endings. A file in UTF-16 becomes UTF-8. `name` is in lower case, and `value`
 * is UTF-8. */
void settings_edit(Buffer *file, const char *name, const char *value);
