#include "chips/hd63463.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

enum {
    RECALL = 0x08,
    POLL = 0x10,
    STOP_POLLING = 0x18,
    CHECK_DRIVE = 0x28,
    READ_DATA = 0x40,
    CHECK_DATA = 0x48,
    WRITE_DATA = 0x87,
    WRITE_FORMAT = 0xA3,
    SEEK = 0xC0,
    RECALIBRATE = 0xC8,
    SPECIFY = 0xE8,
    ABORT = 0xF0,
};

/* The status register. */
enum {
    BUSY = 0x8000,
    HAS_RESULTS = 0x4000, /* and takes no parameters until Recall */
    COMMAND_ENDED = 0x2000,
    SEEK_ENDED = 0x1000,
    DRIVE_ERROR = 0x0800,
    ABNORMAL_END = 0x0400,
    POLLING = 0x0200,
    INTERRUPTS = COMMAND_ENDED | SEEK_ENDED | DRIVE_ERROR,
};

/* The first result. RISC OS reports a quarter of it as a disc error. */
typedef enum {
    NO_ERROR = 0x00,
    ABORTED = 0x04,
    INVALID_COMMAND = 0x08,
    WRITE_FAULT = 0x1C,
    NOT_READY = 0x20,
    INVALID_HEAD = 0x3C,
    ID_NOT_FOUND = 0x58,
} Outcome;

/* The words of the block in a transfer. Each pair is high byte, low byte. */
enum { UNIT_AND_HEAD, ID_CYLINDER, ID_HEAD_AND_SECTOR, COUNT, TRANSFER_WORDS };
enum { SPECIFY_MODES = 0, SPECIFY_HEADS_AND_SECTORS = 3 };

enum { FITTED_UNIT = 1 };

/* A drive of the time: 3,600 turns a minute, and a buffered seek. */
#define TURN_TIME (ARC_SECOND / 60)
#define SETTLING_TIME (5000 * ARC_MICROSECOND)
#define STEP_TIME (60 * ARC_MICROSECOND)

void hd_reset(Hd63463 *hd)
{
    *hd = (Hd63463){.masked = INTERRUPTS, .due = NEVER};
}

bool hd_wants_attention(const Hd63463 *hd)
{
    return hd->data_request || (hd->status & INTERRUPTS & ~hd->masked);
}

/* The results are the outcome, and then the parameters as the command has left them. */
static void finish(Hd63463 *hd, Outcome outcome, unsigned status)
{
    memmove(hd->block + 1, hd->block, TRANSFER_WORDS * sizeof *hd->block);
    hd->block[0] = (uint16_t)outcome;
    hd->block_index = 0;
    hd->status =
        (uint16_t)(HAS_RESULTS | COMMAND_ENDED | status | (outcome ? (unsigned)ABNORMAL_END : 0U));
    hd->data_request = false;
    hd->due = NEVER;
}

/* ---- Transfers ---- */

static unsigned id_sector(const Hd63463 *hd)
{
    return hd->block[ID_HEAD_AND_SECTOR] & 0xFF;
}

static bool find_track(const Hd63463 *hd, const Platters *platters, uint32_t *first_sector)
{
    unsigned head = (hd->block[UNIT_AND_HEAD] & 7U) | (hd->upper_heads ? 8 : 0);
    *first_sector = (hd->cylinder * platters->heads + head) * platters->sectors_per_track;
    return head < platters->heads && *first_sector < platters->sectors;
}

static bool find_sector(const Hd63463 *hd, const Platters *platters, uint32_t *sector)
{
    bool has_track = find_track(hd, platters, sector);
    *sector += id_sector(hd);
    return has_track && hd->block[ID_CYLINDER] == hd->cylinder &&
           id_sector(hd) < platters->sectors_per_track && *sector < platters->sectors;
}

static ArcTime sector_time(const Platters *platters)
{
    return TURN_TIME / platters->sectors_per_track;
}

/* The chip has two buffers, so a host that keeps up never waits for another turn. */
static void await_sector(Hd63463 *hd, const Platters *platters, ArcTime now)
{
    hd->sector_ends_at = MAX(hd->sector_ends_at + sector_time(platters), now + 1);
    hd->due = hd->sector_ends_at;
}

static void go_to_sector(Hd63463 *hd, const Platters *platters, ArcTime now)
{
    if (hd->block[COUNT] == 0) {
        finish(hd, NO_ERROR, 0);
    } else if ((hd->block[UNIT_AND_HEAD] & 0xFF) > hd->last_head) {
        finish(hd, INVALID_HEAD, 0);
    } else if (hd->command == WRITE_DATA) {
        hd->data_request = true;
    } else {
        await_sector(hd, platters, now);
    }
}

/* The chip would go by the length of track that Specify gave. RISC OS reads a disc's map before it
 * has given the true one, which only matters for a disc that no ST506 drive could hold. */
static void go_to_next_sector(Hd63463 *hd, const Platters *platters, ArcTime now)
{
    hd->block[COUNT]--;
    if (id_sector(hd) + 1 < platters->sectors_per_track) {
        hd->block[ID_HEAD_AND_SECTOR]++;
    } else {
        hd->block[ID_HEAD_AND_SECTOR] = (uint16_t)((hd->block[ID_HEAD_AND_SECTOR] | 0xFF) + 1);
        hd->block[UNIT_AND_HEAD]++;
    }
    go_to_sector(hd, platters, now);
}

static void begin_transfer(Hd63463 *hd, const Platters *platters, ArcTime now)
{
    ArcTime ready = MAX(now, hd->seek_ends_at);
    ArcTime place = id_sector(hd) * sector_time(platters) % TURN_TIME;
    hd->sector_ends_at = ready + (place + TURN_TIME - ready % TURN_TIME) % TURN_TIME;
    hd->status = BUSY;
    hd->buffer_index = 0;
    if (hd->command == WRITE_FORMAT) {
        hd->data_request = true; /* for the IDs, which an image cannot keep */
    } else {
        go_to_sector(hd, platters, now);
    }
}

static void pass_sector(Hd63463 *hd, const Platters *platters, ArcTime now)
{
    uint32_t sector = 0;
    if (!find_sector(hd, platters, &sector)) {
        finish(hd, ID_NOT_FOUND, 0);
    } else if (hd->command == READ_DATA) {
        platters->read(platters->context, sector, hd->buffer);
        hd->data_request = true;
    } else if (hd->command == WRITE_DATA &&
               !platters->write(platters->context, sector, hd->buffer)) {
        finish(hd, WRITE_FAULT, 0);
    } else {
        go_to_next_sector(hd, platters, now);
    }
}

static void format_track(Hd63463 *hd, const Platters *platters)
{
    uint32_t first = 0;
    bool ok = find_track(hd, platters, &first);
    memset(hd->buffer, 0, sizeof hd->buffer);
    for (uint32_t sector = first;
         ok && sector < MIN(first + platters->sectors_per_track, platters->sectors); sector++) {
        ok = platters->write(platters->context, sector, hd->buffer);
    }
    finish(hd, ok ? NO_ERROR : WRITE_FAULT, 0);
}

void hd_advance(Hd63463 *hd, const Platters *platters)
{
    ArcTime now = hd->due;
    hd->due = NEVER;
    if (hd->status & POLLING) {
        finish(hd, NO_ERROR, SEEK_ENDED);
    } else if (hd->command == WRITE_FORMAT) {
        format_track(hd, platters);
    } else {
        pass_sector(hd, platters, now);
    }
}

/* The low byte of a word is the earlier on the disc. */
static uint16_t move_data(Hd63463 *hd, const Platters *platters, const uint16_t *in, ArcTime now)
{
    bool is_reading = hd->command == READ_DATA;
    if (!hd->data_request || is_reading != (in == NULL)) {
        return 0;
    }
    uint8_t *bytes = hd->buffer + (hd->buffer_index & ~1U);
    if (in) {
        bytes[0] = (uint8_t)*in;
        bytes[1] = (uint8_t)(*in >> 8);
    }
    hd->buffer_index = (uint8_t)(bytes + 2 - hd->buffer);
    hd->data_request = hd->buffer_index != 0;
    if (!hd->data_request && is_reading) {
        go_to_next_sector(hd, platters, now);
    } else if (!hd->data_request) {
        await_sector(hd, platters, now);
    }
    return read_le16(bytes);
}

/* ---- Commands ---- */

/* The drive moves by itself, and Poll waits for it. */
static void seek(Hd63463 *hd, uint16_t cylinder, ArcTime now)
{
    unsigned steps = (unsigned)abs(cylinder - hd->cylinder);
    if (steps > 0) {
        hd->seek_ends_at = now + SETTLING_TIME + steps * STEP_TIME;
    }
    hd->cylinder = cylinder;
    finish(hd, NO_ERROR, hd->seek_ends_at <= now ? SEEK_ENDED : 0);
}

static void specify(Hd63463 *hd)
{
    hd->masked = (uint16_t)(hd->block[SPECIFY_MODES] << 8 & INTERRUPTS);
    hd->last_head = (uint8_t)(hd->block[SPECIFY_HEADS_AND_SECTORS] >> 8);
    finish(hd, NO_ERROR, 0);
}

static void command_drive(Hd63463 *hd, const Platters *platters, ArcTime now)
{
    if (hd->block[UNIT_AND_HEAD] >> 8 != FITTED_UNIT) {
        finish(hd, NOT_READY, 0);
    } else if (hd->command == CHECK_DRIVE) {
        finish(hd, NO_ERROR, 0);
    } else if (hd->command == SEEK || hd->command == RECALIBRATE) {
        seek(hd, hd->command == SEEK ? hd->block[ID_CYLINDER] : 0, now);
    } else {
        begin_transfer(hd, platters, now);
    }
}

static void take_command(Hd63463 *hd, const Platters *platters, uint8_t command, ArcTime now)
{
    if (command >= ABORT) {
        finish(hd, ABORTED, 0);
        return;
    }
    if (hd->status & BUSY) {
        return;
    }
    hd->command = command;
    hd->block_index = 0;
    hd->status = 0;
    hd->due = NEVER;
    switch (command) {
    case RECALL: break;
    case POLL:
        hd->status = POLLING;
        hd->due = MAX(hd->seek_ends_at, now + 1);
        break;
    case STOP_POLLING: finish(hd, NO_ERROR, 0); break;
    case SPECIFY: specify(hd); break;
    case CHECK_DRIVE:
    case SEEK:
    case RECALIBRATE:
    case READ_DATA:
    case CHECK_DATA:
    case WRITE_DATA:
    case WRITE_FORMAT: command_drive(hd, platters, now); break;
    default: finish(hd, INVALID_COMMAND, 0); break;
    }
}

uint16_t hd_read(Hd63463 *hd, const Platters *platters, HdRegister number, ArcTime now)
{
    switch (number) {
    case HD_COMMAND: return hd->status;
    case HD_PARAMETERS: return hd->block[hd->block_index++ % HD_BLOCK_WORDS];
    default: return move_data(hd, platters, NULL, now);
    }
}

void hd_write(Hd63463 *hd, const Platters *platters, HdRegister number, uint16_t value, ArcTime now)
{
    if (number == HD_COMMAND) {
        take_command(hd, platters, (uint8_t)value, now);
    } else if (number == HD_DATA) {
        move_data(hd, platters, &value, now);
    } else if (!(hd->status & (BUSY | HAS_RESULTS))) {
        hd->block[hd->block_index++ % HD_BLOCK_WORDS] = value;
    }
}
