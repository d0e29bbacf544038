/* The Archimedes: an ARM2, MEMC, VIDC and IOC, with a built-in OS.
 *
 *     ArcError error;
 *     ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, &error);
 *     arc_machine_load(machine, &(ArcImage){bytes, size, 0x8000, 0x8000}, &error);
 *     while (arc_machine_run(machine, &(ArcLimits){.frame = true}) == ARC_STOP_FRAME) { ... }
 *
 * A frame ends each time the program calls OS_Byte 19. A field is one scan of the display.
 *
 * A run is a function of the program and the input queue (input.h) alone: where it is stopped,
 * and how often, changes nothing. Machines share no data, so each may have its own thread.
 */
#ifndef ARCLANDER_MACHINE_H
#define ARCLANDER_MACHINE_H

#include <stddef.h>

#include "arclander/cpu.h"
#include "arclander/error.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Emulated time since power-on. The unit is fine enough for every clock on the board, at any
 * speed, to have a whole period. A tick is 125 ns. */
typedef uint64_t ArcTime;
#define ARC_TICK ((ArcTime)24000)
#define ARC_MICROSECOND (8 * ARC_TICK)
#define ARC_SECOND (1000000 * ARC_MICROSECOND)

#define ARC_REAL_CLOCK_MHZ 8.0
#define ARC_MIN_CLOCK_MHZ 1.0
#define ARC_MAX_CLOCK_MHZ 4000.0
#define ARC_MIN_FPS 1.0
#define ARC_MAX_FPS 240.0

/* All zeros gives an A310: 1 MB, MEMC1a, 8 MHz. */
typedef struct {
    unsigned megabytes; /* 1, 2 or 4 */
    bool memc1;         /* the first MEMC, with slower internal cycles */
    double clock_mhz;   /* of the CPU and memory; the display and timers keep their rates */
    /* If set, the clock is ARC_MAX_CLOCK_MHZ and frames end at exactly this rate. The display's
     * rate is trimmed so that each frame is shown for a whole number of fields. */
    double fps;
} ArcConfig;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint32_t load, exec;
} ArcImage;

typedef struct ArcMachine ArcMachine;

ArcMachine *arc_machine_create(const ArcConfig *config, ArcError *error);
void arc_machine_destroy(ArcMachine *machine);

/* Restoring a snapshot can change this. */
ArcConfig arc_machine_config(const ArcMachine *machine);

/* Powers on afresh, with an empty input queue, and stops at the program's entry. Breakpoints and
 * observers stay. If the program does not fit, the machine is left as it was. */
bool arc_machine_load(ArcMachine *machine, const ArcImage *image, ArcError *error);

/* ---- Running ---- */

/* Zero or false means no such limit. */
typedef struct {
    ArcTime time; /* stop at the first chance at or after this time */
    /* Stop in front of instruction number `instruction`, counting from 1: that is, when one fewer
     * have been counted and the OS has finished all that they asked of it. */
    uint64_t instruction;
    bool frame;           /* stop as a frame ends, before the call is served */
    bool field;           /* stop as a field ends */
    bool pass_breakpoint; /* ignore a breakpoint on the next instruction */
} ArcLimits;

typedef enum {
    ARC_STOP_TIME,
    ARC_STOP_INSTRUCTION,
    ARC_STOP_FRAME,
    ARC_STOP_FIELD,
    ARC_STOP_BREAKPOINT,
    ARC_STOP_OBSERVER, /* in front of the next instruction */
    ARC_STOP_EXIT,     /* the program has ended; time no longer passes */
    ARC_STOP_FAULT,    /* likewise, and arc_machine_fault says why */
} ArcStop;

ArcStop arc_machine_run(ArcMachine *machine, const ArcLimits *limits);

typedef struct {
    ArcTime time;
    uint64_t instructions, frames, fields;
    ArcTime frame_end, previous_frame_end; /* when the last two frames ended; 0 before that */
    bool in_call; /* the SWI at R15 has been counted, but has not yet returned */
    bool starved; /* it waits, with no time limit, for a key that is not in the queue */
    bool has_ended;
} ArcStatus;

ArcStatus arc_machine_status(const ArcMachine *machine);

/* The cause, the address and the registers, on several lines. False if there was no fault. */
bool arc_machine_fault(const ArcMachine *machine, ArcError *description);

/* ---- Looking inside ---- */

/* For registers, counts, breakpoints and observers. The machine alone may run it. Stores that the
 * built-in OS makes for a call reach the observer too, while `in_call` is set. */
ArcCpu *arc_machine_cpu(ArcMachine *machine);

/* Copy memory by logical address, whatever its protection. Peeking has no side effect. Both
 * return false, and change nothing, unless the whole range is memory. */
bool arc_machine_peek(const ArcMachine *machine, uint32_t address, void *bytes, size_t length);
bool arc_machine_poke(ArcMachine *machine, uint32_t address, const void *bytes, size_t length);
bool arc_machine_peek_word(const ArcMachine *machine, uint32_t address, uint32_t *value);
bool arc_machine_poke_word(ArcMachine *machine, uint32_t address, uint32_t value);

/* Reports each character that the built-in OS prints, and '\n' for each line feed. VDU codes and
 * their parameters are left out. Codes above 126 are Latin-1. NULL turns this off. */
void arc_machine_echo_text(ArcMachine *machine, void (*echo)(void *context, uint8_t character),
                           void *context);

#ifdef __cplusplus
}
#endif

#endif
