/* The HD63463 hard disc controller of the A440, with one ST506 drive of 256-byte sectors.
 *
 * The host fills a block of parameters, gives a command, and reads the results from that block.
 * Sectors pass through a buffer, a word at a time, whenever the chip requests it. An image holds
 * only the sectors' data, so a sector's ID is taken to be its place. */
#pragma once

#include "chips/ioc.h"

enum { HD_SECTOR_BYTES = 256, HD_BLOCK_WORDS = 8 };

/* The first is the status when read, and the second the results. */
typedef enum { HD_COMMAND, HD_PARAMETERS, HD_DATA } HdRegister;

/* The drive's discs. Sectors are numbered through a track, then by head, then by cylinder. */
typedef struct {
    unsigned heads, sectors_per_track;
    uint32_t sectors;
    void *context;
    void (*read)(void *context, uint32_t sector, uint8_t *bytes);
    bool (*write)(void *context, uint32_t sector, const uint8_t *bytes);
} Platters;

typedef struct {
    uint16_t status;
    uint8_t command;
    uint16_t block[HD_BLOCK_WORDS];
    uint8_t block_index;

    /* From Specify. */
    uint16_t masked; /* the status bits that do not interrupt */
    uint8_t last_head;

    uint8_t buffer[HD_SECTOR_BYTES];
    uint8_t buffer_index; /* it wraps to 0 as the buffer is used up */
    bool data_request;

    bool upper_heads; /* the drive's fourth head line, which the chip lacks and a latch supplies */
    uint16_t cylinder;
    ArcTime seek_ends_at, sector_ends_at;
    ArcTime due; /* or NEVER */
} Hd63463;

void hd_reset(Hd63463 *hd);

/* The board joins the chip's interrupt and its request for data into one line. */
bool hd_wants_attention(const Hd63463 *hd);

uint16_t hd_read(Hd63463 *hd, const Platters *platters, HdRegister number, ArcTime now);
void hd_write(Hd63463 *hd, const Platters *platters, HdRegister number, uint16_t value,
              ArcTime now);

/* Takes the step that is `due`. */
void hd_advance(Hd63463 *hd, const Platters *platters);
