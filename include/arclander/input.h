/* The input queue: the one way in for mouse, keyboard, pokes and changes of disc.
 *
 * Each event is stamped with a frame, as in a flight, or with a time, as in live play. Events stay
 * in the queue after they have happened, so a machine restored from a snapshot meets them again.
 */
#ifndef ARCLANDER_INPUT_H
#define ARCLANDER_INPUT_H

#include "arclander/machine.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ARC_BUTTON_RIGHT = 1, ARC_BUTTON_MIDDLE = 2, ARC_BUTTON_LEFT = 4 };

#define ARC_UNITS_PER_MOUSE_STEP 3

typedef enum {
    ARC_INPUT_POINTER,   /* puts the pointer at `x`, `y` in OS units, with `buttons` held */
    ARC_INPUT_MOVE,      /* moves the mouse `x` steps right and `y` steps up */
    ARC_INPUT_BUTTONS,   /* holds `buttons`; the program sees even the briefest click */
    ARC_INPUT_KEY_DOWN,  /* `code` is 16 x row + column on the Archimedes keyboard; types nothing */
    ARC_INPUT_KEY_UP,    /* likewise */
    ARC_INPUT_CHARACTER, /* `code` enters the keyboard buffer; 27 is Escape */
    ARC_INPUT_POKE,      /* stores the word `value` at `address`; a guest fault if there is none */
    ARC_INPUT_DISC,      /* puts the disc offered under the key `value` (board.h) in drive `code` */
    ARC_INPUT_EJECT,     /* empties drive `code` */
    /* A debugger's changes. Each also holds if a call to the OS returns at its very time. */
    ARC_INPUT_SET_WORD, /* stores `value` at `address`, which need not be aligned */
    ARC_INPUT_SET_BYTE,
    ARC_INPUT_SET_REGISTER, /* gives register `code`, from 0 to 15, the `value` */
} ArcInputKind;

typedef struct {
    ArcInputKind kind;
    int32_t x, y;
    uint8_t buttons, code;
    uint32_t address, value;
} ArcInput;

static inline bool arc_input_is_set(const ArcInput *input)
{
    return input->kind >= ARC_INPUT_SET_WORD;
}

typedef enum {
    ARC_AT_FRAME, /* as that frame ends, just after ARC_STOP_FRAME; 0 is before the start */
    ARC_AT_TIME,
} ArcStampKind;

typedef struct {
    ArcStampKind kind;
    uint64_t stamp;
    ArcInput input;
} ArcStampedInput;

/* Events with equal stamps happen in the order they were queued; one whose stamp has passed does
 * not happen. The present time has passed, except at power-on. Both return false if memory is
 * short. */
bool arc_input_queue(ArcMachine *machine, const ArcStampedInput *event);
bool arc_input_now(ArcMachine *machine, const ArcInput *input);

/* Makes a poke or a set happen at once, and queues it for replays with the present time. */
bool arc_input_at_once(ArcMachine *machine, const ArcInput *input);

/* The events of one kind, past and future, in order. Valid until the queue next changes. */
const ArcStampedInput *arc_input_events(const ArcMachine *machine, ArcStampKind kind,
                                        size_t *count);

/* Drops the events of one kind that have not yet happened. */
void arc_input_drop_future(ArcMachine *machine, ArcStampKind kind);

/* Drops every event, past or future. */
void arc_input_clear(ArcMachine *machine);

/* Drops timed events from before `time`, once no snapshot that old is kept. */
void arc_input_forget_before(ArcMachine *machine, ArcTime time);

#ifdef __cplusplus
}
#endif

#endif
