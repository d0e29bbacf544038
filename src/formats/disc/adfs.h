/* ADFS disc images, floppy and hard, which hold their sectors and nothing else. */
#pragma once

#include "arclander/board.h"
#include "arclander/program.h"
#include "base/buffer.h"

enum { ADFS_DISC_SIZE = 819200 };

typedef enum {
    ADFS_NONE,
    ADFS_S,
    ADFS_M,
    ADFS_L,
    ADFS_D,
    ADFS_E,
    ADFS_E_PLUS,
    ADFS_F,
    ADFS_F_PLUS,
    ADFS_HARD,
} AdfsFormat;

/* An image may stop short, since some tools leave off the unused end, or go on past the disc. */
AdfsFormat adfs_recognise(const uint8_t *bytes, size_t size);

/* Such as "an ADFS E disc". */
const char *adfs_format_name(AdfsFormat format);

typedef struct {
    const char *path; /* '/' ends each directory; each name has at most ten characters */
    const void *bytes;
    size_t size;
    uint32_t load, exec;
} AdfsFile;

typedef ARRAY(AdfsFile) AdfsFileArray;

/* What *OPT 4 sets: how the disc's !Boot is started. */
typedef enum { ADFS_BOOT_NONE, ADFS_BOOT_LOAD, ADFS_BOOT_RUN, ADFS_BOOT_EXEC } AdfsBoot;

AdfsBoot adfs_boot_option(const uint8_t *bytes, size_t size);

/* Describes an image for the hard disc controller, or says why it does not suit. `disc` points into
 * `bytes`. */
bool adfs_as_hard_disc(const uint8_t *bytes, size_t size, ArcHardDisc *disc, ArcError *error);

/* Makes an E format disc, with its free space usable. `disc` need not be initialised, and is empty
 * after a failure. */
bool adfs_make(const char *title, AdfsBoot boot, const AdfsFile *files, size_t count, Buffer *disc,
               ArcError *error);

/* The same for a hard disc, which is as large as the files need with 16 MB to spare. */
bool adfs_make_hard(const char *title, AdfsBoot boot, const AdfsFile *files, size_t count,
                    Buffer *disc, ArcError *error);

/* For ARC_START_FIRST, and so never to change. Makes a disc whose !Boot, an Obey file, starts the
 * program: through its application's !Run, with all of that folder, if it has one. */
bool adfs_make_boot_disc(const ArcProgram *program, Buffer *disc, ArcError *error);

/* Reads the disc image at `path`, or the only one in the zip, archive or folder there, and pads or
 * cuts it to full size. Any file of just that size passes, whatever is on it. A zip, archive or
 * folder with no disc in it has its files put on a new one, as has a floppy that the drive cannot
 * read. `is_bare`, which may be NULL, tells whether `path` is the image itself, and so could be
 * written back. */
bool adfs_open(const char *path, Buffer *disc, bool *is_bare, ArcError *error);
/* The same, making a new disc as that way of starting did. */
bool adfs_open_for(ArcStart start, const char *path, Buffer *disc, bool *is_bare, ArcError *error);

/* The files at `path` that belong on a new disc: if it only wraps a floppy that the drive cannot
 * read, those on that floppy. What wraps something that cannot be opened is refused. */
ArcCatalogue *adfs_open_files(const char *path, ArcError *error);

/* Says so in `remark`, if `path` leads to a floppy whose files must be copied. */
void adfs_remark_on_copy(const char *path, ArcError *remark);

/* Appends whatever follows the disc's end in the image at `path`, so that saving loses nothing. */
void adfs_append_tail(const char *path, Buffer *image);
