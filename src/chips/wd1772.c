#include "chips/wd1772.h"

#include "base/bits.h"

/* Commands, with their flags clear. Those below READ_SECTOR move the head. */
typedef enum {
    RESTORE = 0x00,
    SEEK = 0x10,
    STEP = 0x20,
    STEP_IN = 0x40,
    STEP_OUT = 0x60,
    READ_SECTOR = 0x80,
    WRITE_SECTOR = 0xA0,
    READ_ADDRESS = 0xC0,
    FORCE_INTERRUPT = 0xD0,
    READ_TRACK = 0xE0,
    WRITE_TRACK = 0xF0,
} Command;

enum { VERIFY = 0x04, SETTLE = 0x04, NO_SPIN_UP = 0x08, UPDATE_TRACK = 0x10, MULTIPLE = 0x10 };
enum { ON_INDEX = 0x04, AT_ONCE = 0x08 };

/* Status bits 1, 2 and 5 mean one thing after moving the head, and another after a transfer. */
enum { BUSY = 0x01, NOT_FOUND = 0x10, MOTOR_ON = 0x80 };
enum { INDEX = 0x02, TRACK_0 = 0x04, SPUN_UP = 0x20 };
enum { DATA_REQUEST = 0x02, LOST_DATA = 0x04 };

/* What these bytes stand for in Write Track. */
enum { WRITE_SYNC = 0xF5, WRITE_CRC = 0xF7 };

enum { SPIN_UP_PULSES = 6, SEARCH_PULSES = 6, IDLE_TURNS = 9 };
enum { INDEX_PULSE_BYTES = 64, CRC_BYTES = 2, SETTLING_MILLISECONDS = 15 };

/* The machine charges a whole line's DMA at once, which can keep the CPU from a byte for longer
 * than the real bus ever would. So a byte is lost only when it is this late. */
#define PATIENCE (3 * DRIVE_BYTE_TIME)
#define RETRY_TIME (DRIVE_BYTE_TIME / 4)

void wd_reset(Wd1772 *wd)
{
    *wd = (Wd1772){.sector = 1, .due = NEVER};
}

static Command command_of(const Wd1772 *wd)
{
    bool has_flag_in_bit_4 = wd->command >= STEP && wd->command < READ_ADDRESS;
    return (Command)(wd->command & (has_flag_in_bit_4 ? 0xE0 : 0xF0));
}

static bool moves_head(const Wd1772 *wd)
{
    return wd->command < READ_SECTOR;
}

static bool is_busy(const Wd1772 *wd)
{
    return wd->stage > WD_WATCHES_INDEX;
}

static uint16_t bytes_in(unsigned milliseconds)
{
    return (uint16_t)(milliseconds * (ARC_SECOND / 1000) / DRIVE_BYTE_TIME);
}

static void enter(Wd1772 *wd, WdStage stage, uint16_t delay)
{
    wd->stage = (uint8_t)stage;
    wd->delay = delay;
    wd->index_pulses = 0;
}

static void stop(Wd1772 *wd, ArcTime now)
{
    enter(wd, WD_IDLE, 0);
    wd->motor_stops_at = now + DRIVE_BYTE_TIME * DRIVE_TRACK_BYTES * IDLE_TURNS;
}

static void finish(Wd1772 *wd, uint8_t errors)
{
    stop(wd, wd->byte_at);
    wd->errors |= errors;
    wd->interrupt = true;
}

/* ---- Moving the head ---- */

static void end_steps(Wd1772 *wd, uint16_t delay)
{
    if (wd->command & VERIFY) {
        enter(wd, WD_SEARCHES, delay + bytes_in(SETTLING_MILLISECONDS));
    } else {
        enter(wd, WD_ENDS, delay);
    }
}

static void step(Wd1772 *wd, Drive *drive)
{
    static const uint8_t milliseconds[] = {6, 12, 2, 3};
    uint16_t delay = bytes_in(milliseconds[bits(wd->command, 1, 0)]);
    Command command = command_of(wd);
    bool seeks = command <= SEEK;
    if (seeks && wd->track == wd->data) {
        wd->errors |= command == RESTORE && !drive_is_at_track_0(drive) ? NOT_FOUND : 0;
        end_steps(wd, 0);
        return;
    }
    if (command != STEP) {
        wd->steps_inwards = seeks ? wd->data > wd->track : command == STEP_IN;
    }
    if (!wd->steps_inwards && drive_is_at_track_0(drive)) {
        wd->track = 0;
        end_steps(wd, 0);
        return;
    }
    if (seeks || wd->command & UPDATE_TRACK) {
        wd->track = (uint8_t)(wd->track + (wd->steps_inwards ? 1 : -1));
    }
    drive_step(drive, wd->steps_inwards);
    if (seeks) {
        wd->delay = delay;
    } else {
        end_steps(wd, delay);
    }
}

/* ---- Transfers ---- */

static void begin_transfer(Wd1772 *wd, WdStage stage, uint16_t delay, uint16_t length)
{
    enter(wd, stage, delay);
    wd->remaining = length;
}

static void search(Wd1772 *wd, const Drive *drive, unsigned position)
{
    int sector = wd->single_density ? DRIVE_NO_SECTOR : drive_sector_marked_at(drive, position);
    bool is_on_track = sector != DRIVE_NO_SECTOR && drive->cylinder == wd->track;
    Command command = command_of(wd);
    if (wd->index_pulses >= SEARCH_PULSES) {
        finish(wd, NOT_FOUND);
    } else if (command == READ_ADDRESS && sector != DRIVE_NO_SECTOR) {
        wd->sector = drive->cylinder;
        begin_transfer(wd, WD_READS, 0, DRIVE_ID_BYTES);
    } else if (is_on_track && moves_head(wd)) {
        enter(wd, WD_ENDS, DRIVE_ID_BYTES);
    } else if (is_on_track && sector == wd->sector) {
        wd->data_request |= command == WRITE_SECTOR;
        begin_transfer(wd, command == WRITE_SECTOR ? WD_WRITES : WD_READS,
                       DRIVE_ID_MARK_TO_DATA_MARK, DRIVE_SECTOR_BYTES);
    }
}

static void count_byte(Wd1772 *wd)
{
    if (--wd->remaining == 0) {
        enter(wd, WD_ENDS, wd->command < READ_ADDRESS ? CRC_BYTES : 0);
    }
}

static void give_byte(Wd1772 *wd, uint8_t byte)
{
    wd->errors |= wd->data_request ? LOST_DATA : 0;
    wd->data = byte;
    wd->data_request = true;
    count_byte(wd);
}

/* A zero stands in for a byte that did not come. */
static uint8_t take_byte(Wd1772 *wd)
{
    bool is_lost = wd->data_request;
    wd->errors |= is_lost ? LOST_DATA : 0;
    count_byte(wd);
    wd->data_request = wd->remaining > 0;
    return is_lost ? 0 : wd->data;
}

/* Without its first byte, a write ends before it has harmed the disc. */
static bool gives_up_writing(Wd1772 *wd, unsigned length)
{
    if (wd->remaining != length || !wd->data_request) {
        return false;
    }
    wd->data_request = false;
    finish(wd, LOST_DATA);
    return true;
}

static void write_sector_byte(Wd1772 *wd, Drive *drive, uint8_t *disc)
{
    unsigned index = DRIVE_SECTOR_BYTES - (unsigned)wd->remaining;
    if (!gives_up_writing(wd, DRIVE_SECTOR_BYTES)) {
        drive_write(drive, disc, wd->sector, index, take_byte(wd));
    }
}

/* An image has one layout only, so all that is kept of a new track is the data of the sectors that
 * fit it. */
static void format_byte(Wd1772 *wd, Drive *drive, uint8_t *disc)
{
    if (gives_up_writing(wd, DRIVE_TRACK_BYTES)) {
        return;
    }
    WdFormat *format = &wd->format;
    uint8_t byte = take_byte(wd);
    if (byte == WRITE_CRC) {
        format->mark = 0;
        if (wd->stage == WD_FORMATS) { /* the checksum takes a second byte's time */
            wd->delay = 1;
            count_byte(wd);
        }
    } else if (format->previous == WRITE_SYNC && byte != WRITE_SYNC) {
        format->mark = byte;
        format->index = 0;
    } else if (format->mark == DRIVE_ID_MARK && format->index < sizeof format->id) {
        format->id[format->index++] = byte;
    } else if (format->mark == DRIVE_DATA_MARK && format->id[3] == DRIVE_SIZE_CODE) {
        drive_write(drive, disc, format->id[2], format->index++, byte);
    }
    format->previous = byte;
}

static void end_transfer(Wd1772 *wd)
{
    if (!moves_head(wd) && wd->command < READ_ADDRESS && wd->command & MULTIPLE) {
        wd->sector++;
        enter(wd, WD_SEARCHES, 0);
    } else {
        finish(wd, 0);
    }
}

/* ---- Commands ---- */

static void begin_command(Wd1772 *wd)
{
    Command command = command_of(wd);
    if (command == RESTORE) {
        wd->track = 0xFF;
        wd->data = 0;
    }
    if (moves_head(wd)) {
        enter(wd, WD_STEPS, 0);
        return;
    }
    enter(wd, command >= READ_TRACK ? WD_AWAITS_INDEX : WD_SEARCHES,
          wd->command & SETTLE ? bytes_in(SETTLING_MILLISECONDS) : 0);
    wd->data_request = command == WRITE_TRACK;
    wd->format = (WdFormat){0};
}

static void take_step(Wd1772 *wd, Drive *drive, uint8_t *disc)
{
    unsigned position = drive_position(wd->byte_at);
    bool at_index = position == 0 && drive_is_ready(drive);
    wd->index_pulses += at_index;
    if (wd->stage == WD_AWAITS_INDEX && at_index) {
        begin_transfer(wd, command_of(wd) == WRITE_TRACK ? WD_FORMATS : WD_READS, 0,
                       DRIVE_TRACK_BYTES);
    }
    switch (wd->stage) {
    case WD_WATCHES_INDEX: wd->interrupt |= at_index; break;
    case WD_SPINS_UP:
        if (wd->index_pulses >= SPIN_UP_PULSES) {
            begin_command(wd);
        }
        break;
    case WD_STEPS: step(wd, drive); break;
    case WD_SEARCHES: search(wd, drive, position); break;
    case WD_READS: give_byte(wd, drive_read(drive, disc, position)); break;
    case WD_WRITES: write_sector_byte(wd, drive, disc); break;
    case WD_FORMATS: format_byte(wd, drive, disc); break;
    case WD_ENDS: end_transfer(wd); break;
    default: break;
    }
}

void wd_advance(Wd1772 *wd, Drive *drive, uint8_t *disc)
{
    if (wd->delay > 0) {
        wd->delay--;
    } else if (wd->stage >= WD_READS && wd->data_request && wd->due < wd->byte_at + PATIENCE) {
        wd->due += RETRY_TIME;
        return;
    } else {
        take_step(wd, drive, disc);
    }
    wd->byte_at += DRIVE_BYTE_TIME;
    wd->due = wd->stage == WD_IDLE ? NEVER : MAX(wd->byte_at, wd->due + RETRY_TIME);
}

/* An interrupted command leaves its status. With none in progress, the status is the drive's. */
static void force_interrupt(Wd1772 *wd, uint8_t conditions, ArcTime now)
{
    if (is_busy(wd)) {
        stop(wd, now);
    } else {
        wd->command = RESTORE;
        wd->errors = 0;
    }
    enter(wd, conditions & ON_INDEX ? WD_WATCHES_INDEX : WD_IDLE, 0);
    wd->data_request = false;
    wd->interrupt = conditions & AT_ONCE;
}

static void write_command(Wd1772 *wd, uint8_t command, ArcTime now)
{
    if ((command & 0xF0) == FORCE_INTERRUPT) {
        force_interrupt(wd, command, now);
    } else if (is_busy(wd)) {
        return;
    } else {
        wd->command = command;
        wd->errors = 0;
        wd->data_request = wd->interrupt = false;
        if (now < wd->motor_stops_at || command & NO_SPIN_UP) {
            begin_command(wd);
        } else {
            enter(wd, WD_SPINS_UP, 0);
        }
    }
    wd->byte_at = (now / DRIVE_BYTE_TIME + 1) * DRIVE_BYTE_TIME;
    wd->due = wd->stage == WD_IDLE ? NEVER : wd->byte_at;
}

/* ---- Registers ---- */

uint8_t wd_status(const Wd1772 *wd, const Drive *drive, ArcTime now)
{
    bool motor = is_busy(wd) || now < wd->motor_stops_at;
    int status = wd->errors | (is_busy(wd) ? BUSY : 0) | (motor ? MOTOR_ON : 0);
    if (!moves_head(wd)) {
        return (uint8_t)(status | (wd->data_request ? DATA_REQUEST : 0));
    }
    bool at_index = drive_is_ready(drive) && drive_position(now) < INDEX_PULSE_BYTES;
    return (uint8_t)(status | (at_index ? INDEX : 0) | (drive_is_at_track_0(drive) ? TRACK_0 : 0) |
                     (motor && wd->stage != WD_SPINS_UP ? SPUN_UP : 0));
}

uint8_t wd_read(Wd1772 *wd, const Drive *drive, WdRegister number, ArcTime now)
{
    switch (number) {
    case WD_COMMAND: wd->interrupt = false; return wd_status(wd, drive, now);
    case WD_TRACK: return wd->track;
    case WD_SECTOR: return wd->sector;
    default: wd->data_request = false; return wd->data;
    }
}

void wd_write(Wd1772 *wd, WdRegister number, uint8_t value, ArcTime now)
{
    switch (number) {
    case WD_COMMAND: write_command(wd, value, now); break;
    case WD_TRACK: wd->track = value; break;
    case WD_SECTOR: wd->sector = value; break;
    case WD_DATA:
        wd->data = value;
        wd->data_request = false;
        break;
    }
}
