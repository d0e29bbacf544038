/* Moments: a place in a run, as text that can be sent to someone. docs/moments.md has the format.
 *
 * A moment names its program by checksum, and of a mod holds only the patch. It holds no path and
 * no command, so one from a stranger can only steer the emulated machine.
 */
#pragma once

#include "arclander/flight.h"
#include "base/text.h"

#define MOMENT_MAX_SIZE (16 * MEGABYTE)
enum { MOMENT_MAX_NOTE = 2000, MOMENT_MAX_ITEMS = 4096, MOMENT_TEXT_SIZE = 200 };

/* In front of an instruction, or inside it if it is a call to the OS. */
typedef struct {
    uint64_t instruction; /* counting from 1 */
    ArcTime time;         /* 0 if it is not stated, which it always is inside a call */
    bool in_call;
} MomentPlace;

/* A change on the way, at an instruction. Those made with the debugger's `set` are in the flight.
 */
typedef enum { MOMENT_SET_REGISTER, MOMENT_SET_WORD, MOMENT_SET_BYTE } MomentEditKind;

typedef struct {
    MomentPlace place;
    MomentEditKind kind;
    uint32_t where, value;
} MomentEdit;

typedef ARRAY(MomentEdit) MomentEditArray;

typedef enum {
    MOMENT_BREAK,
    MOMENT_WATCH,
    MOMENT_WATCH_WRITES,
    MOMENT_WATCH_READS,
    MOMENT_WATCH_ACCESSES,
} MomentBreakKind;

typedef struct {
    MomentBreakKind kind;
    uint32_t address, length;
    bool is_once, is_off;
    char condition[MOMENT_TEXT_SIZE];
} MomentBreak;

typedef ARRAY(MomentBreak) MomentBreakArray;

/* How the debugger's view was arranged. All zeros is as it opens. */
typedef struct {
    char focus[16], tab[16]; /* the titles of panes */
    bool is_maximised, shows_drawn_bank, hides_markers, hides_commentary, shows_bytes;
    uint32_t hidden_kinds;
    uint32_t code, memory; /* the cursors' addresses */
} MomentPanes;

/* What a ROM finds in the clock chip. All zeros is the fixed date, and the default settings. */
typedef struct {
    ArcDate date;
    bool has_cmos;
    uint8_t cmos[ARC_CMOS_SIZE];
} MomentBoot;

/* Start from {0}. Every text is safe to show. */
typedef struct {
    uint32_t program_crc, program_size; /* a size of 0 for none, under a ROM */
    uint32_t load, exec;
    char title[80];
    uint32_t rom_crc, rom_size; /* 0 for the built-in OS */
    Buffer defines;             /* texts of NAME=VALUE, for a program that is source */
    Buffer mod;                 /* a BPS patch that makes the program; or empty */
    MomentBoot boot;

    MomentPlace place;
    bool has_check;
    uint32_t check; /* a CRC-32 of the registers there */

    Buffer note;           /* lines, which each end in '\n' */
    MomentEditArray edits; /* in order */
    MomentBreakArray breaks;
    Buffer displays; /* texts: the watch list */

    /* The followed particle was in this slot when so many instructions had run. */
    bool is_following;
    uint32_t followed_slot;
    uint64_t followed_at;

    MomentPanes panes;
    ArcFlight flight;
} MomentFile;

/* Takes a moment, or a link that holds one. A failure leaves nothing to free. */
bool moment_file_parse(MomentFile *moment, const char *name, const void *bytes, size_t size,
                       ArcError *error);

/* `where` is a path, or a link itself. */
bool moment_file_read(MomentFile *moment, const char *where, ArcError *error);

/* Whether `where` is meant as a moment, be it sound or damaged. */
bool moment_file_is_at(const char *where);

/* Appends the text. Fails if it would be too large to open again. */
bool moment_file_format(const MomentFile *moment, Buffer *text, ArcError *error);

void moment_file_free(MomentFile *moment);
