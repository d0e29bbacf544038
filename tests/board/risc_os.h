/* The user's copy of RISC OS 3.10, for tests. */
#pragma once

#include "arclander/board.h"
#include "formats/disc/adfs.h"
#include "support/guest.h"

/* Reads riscos.rom from the data folder, or names it and exits with SKIP_STATUS. */
const Buffer *risc_os_require(void);

/* With a program, the machine starts it. Otherwise it has an empty, formatted disc. */
ArcMachine *risc_os_boot(ArcConfig config, const ArcProgram *program);
