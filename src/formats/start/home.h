/* Where on a disc a program expects its folder to be. */
#pragma once

#include "formats/program/catalogue.h"

/* Looks in the files for a path from the root through the folder that was opened, such as
 * $.Games.Kit.Paint. If there is one, fills the empty `folder` with "Games/Kit/". */
bool home_find(const ArcCatalogue *catalogue, Buffer *folder);
