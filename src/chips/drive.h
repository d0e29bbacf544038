/* A 3.5 inch floppy drive, with an 800 K disc: 80 cylinders, two sides, five 1 K sectors a track.
 *
 * An image holds only the sectors' data. The gaps, marks and checksums around them are made up as
 * they pass the head, whose place on the track follows from the time. */
#pragma once

#include "arclander/board.h"

#define DRIVE_BYTE_TIME (32 * ARC_MICROSECOND)

enum { DRIVE_TRACK_BYTES = 6250, DRIVE_SECTOR_BYTES = 1024, DRIVE_SIZE_CODE = 3 };
enum { DRIVE_SYNC = 0xA1, DRIVE_ID_MARK = 0xFE, DRIVE_DATA_MARK = 0xFB };

/* An ID field follows its mark: cylinder, side, sector, size and a checksum. */
enum { DRIVE_ID_BYTES = 6, DRIVE_ID_MARK_TO_DATA_MARK = 44, DRIVE_NO_SECTOR = -1 };

typedef struct {
    bool is_selected, motor_is_on; /* these and `side` come from latch A */
    uint8_t side, cylinder;
    bool has_disc;
    bool disc_has_changed; /* since the head last stepped with a disc in */
    uint32_t disc_crc;
    uint64_t writes;
} Drive;

static inline bool drive_is_ready(const Drive *drive)
{
    return drive->is_selected && drive->motor_is_on && drive->has_disc;
}

static inline bool drive_is_at_track_0(const Drive *drive)
{
    return drive->is_selected && drive->cylinder == 0;
}

/* In bytes since the index hole. */
static inline unsigned drive_position(ArcTime time)
{
    return (unsigned)(time / DRIVE_BYTE_TIME % DRIVE_TRACK_BYTES);
}

void drive_step(Drive *drive, bool inwards);

/* The sector whose ID mark is at `position`, or DRIVE_NO_SECTOR. */
int drive_sector_marked_at(const Drive *drive, unsigned position);

uint8_t drive_read(const Drive *drive, const uint8_t *disc, unsigned position);

/* Stores one byte of a sector on the track under the head, if the image has such a sector. */
void drive_write(Drive *drive, uint8_t *disc, unsigned sector, unsigned index, uint8_t byte);
