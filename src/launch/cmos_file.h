/* Keeping the battery-backed settings between runs: a file for each ROM and size of RAM. */
#pragma once

#include "arclander/board.h"
#include "host/file.h"

/* {0} keeps nothing. */
typedef struct {
    Buffer path;
    FileInfo seen;
    bool has_bytes;
    bool was_kept;                /* they are from an earlier run */
    uint8_t bytes[ARC_CMOS_SIZE]; /* as in the file */
} CmosFile;

/* It is no error for there to be no file yet. After a failure nothing is kept, so that a file
 * which cannot be read is never replaced. */
bool cmos_file_open(CmosFile *file, uint32_t rom_crc, unsigned megabytes, ArcError *error);

/* Goes back to the defaults. The settings that were kept are left beside the file, as NAME.old. */
bool cmos_file_forget(CmosFile *file, ArcError *error);

/* Replaces the file, if the machine's settings have changed. What another window has put there
 * meanwhile is set aside. */
bool cmos_file_update(CmosFile *file, const ArcMachine *machine, ArcError *error);

void cmos_file_close(CmosFile *file);
