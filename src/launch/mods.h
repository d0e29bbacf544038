/* Mods as files: reading one, making one against the user's copy of the game, and keeping one. */
#pragma once

#include "base/safe_text.h"
#include "launch/launch.h"

/* Reads a patch, which may be inside an archive or a folder, and gives its name. Both buffers start
 * empty. If it is no patch, the error says what it is instead. */
bool mods_read(const char *path, Buffer *patch, Buffer *name, ArcError *error);

bool mods_is_at(const char *path);

/* Makes a patch that gives `build`, which is the program or a changed copy of it. It is against the
 * program at `base`; or with NULL against the demo, the game or the program's own saved source. */
bool mods_make(const Launch *launch, const ArcProgram *program, const ArcImage *build,
               const char *base, Buffer *patch, ArcError *error);

/* As mod_make_whole, with the program's names. */
bool mods_make_whole(const ArcProgram *program, Buffer *patch);

/* What to call the mod that a program is, or that its changes make. */
SafeText mods_name(const ArcProgram *program);

/* Puts it among the user's mods, unless it is there already, and sets `path`. */
bool mods_keep(const char *name, const Buffer *patch, Buffer *path, ArcError *error);

/* The same for a program that was made by a patch. Of those that came in moments, only the latest
 * stay. */
bool mods_keep_program(const ArcProgram *program, Buffer *path, ArcError *error);

/* The paths of those, as texts. */
Buffer mods_list(void);
