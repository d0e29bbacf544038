/* Where a value came from, as a tree that is worked out as it is opened.
 *
 *     why_ask(debugger, "r3", &error);
 *     const WhyNode *root = why_node(debugger, 0);
 *     why_open(debugger, 0, &error);    its inputs are then nodes `first` to `first + count - 1`
 *
 * The debugger keeps one tree. It lasts through travel, so one can visit its steps, until the next
 * question or until the past is changed. Asking and opening replay, so do neither while running.
 */
#pragma once

#include "debug/engine/debugger.h"

typedef enum {
    WHY_STEP,     /* an instruction worked it out */
    WHY_SKIPPED,  /* an instruction would have changed it, but its condition failed */
    WHY_ROUTINE,  /* a call, as one line. Its inputs come first, and last the step inside it */
    WHY_LOOP,     /* a tight loop, such as a multiply, in the same way */
    WHY_LOOKUP,   /* a load from an address that was worked out, as from a table */
    WHY_BYTES,    /* a word that was stored a byte at a time */
    WHY_OS,       /* a call to the OS gave it, such as OS_Mouse */
    WHY_DEVICE,   /* it was read from a chip */
    WHY_CONSTANT, /* it is part of the program */
    WHY_EARLIER,  /* it is left from an earlier frame. Opening it looks further back */
    WHY_INITIAL,  /* it has been there since the history began */
    WHY_OUTSIDE,  /* no instruction put it there: `set` did, or a flight's poke */
} WhyKind;

/* What a node is to the one above it. */
typedef enum {
    WHY_OPERAND,
    WHY_CONDITION, /* the flags that let the instruction run, or had it skipped */
    WHY_ADDRESS,   /* the index or pointer of a lookup */
    WHY_INSIDE,    /* the last step inside a routine, a loop or a ROM's call */
} WhyRole;

/* The texts are single lines, and safe to show. */
typedef struct {
    WhyKind kind;
    WhyRole role;
    uint32_t value;
    bool is_flag;      /* the value is then 0 or 1 */
    char name[64];     /* the variable that held it, such as "xVelocity"; or else "R3" or "C" */
    char formula[128]; /* what it is: "R0 + xExhaust / 128", "OS_Mouse", "left from frame 11" */

    /* The memory that `name` stands for, or that it was found in, if any. */
    bool is_in_memory;
    uint32_t memory;

    /* The instruction, for `goto`; for a routine, its call. 0 if there is none, and the next three
     * are then empty. */
    uint64_t instruction;
    uint32_t address;
    char code[96];
    char comment[160]; /* the source's, if there is one */
    uint64_t frame;    /* how many had ended */

    /* The instruction that last moved the value, if it has been copied since it was made; or 0. */
    uint64_t copied_by;
    uint32_t copy_address;
    bool is_last_change; /* it is old, and a later store of the same value may have been missed */

    bool can_open, is_open;
    bool is_detail; /* a front end that opens several levels at once should leave this one shut */
    size_t parent, first, count;
} WhyNode;

/* `what` is a register, a flag, [ADDRESS], byte[ADDRESS] or a variable's name. The answer is node 0
 * of a new tree. After a failure the old tree stays. */
bool why_ask(Debugger *debugger, const char *what, ArcError *error);

/* Does nothing to a node that is open, or has no inputs. */
bool why_open(Debugger *debugger, size_t number, ArcError *error);

/* NULL past the last, or if there is no tree. Valid until the next opening. */
const WhyNode *why_node(const Debugger *debugger, size_t number);

/* Whether two nodes are one value that is used twice. */
bool why_is_same(const WhyNode *a, const WhyNode *b);

/* The answer in a line, such as "R3 = (xVelocity + xExhaust / 128) / 2"; or "". */
const char *why_summary(const Debugger *debugger);

/* Goes up at each question, whether from why_ask or from the command. */
unsigned why_serial(const Debugger *debugger);

/* The instruction in front of which the question was asked. */
uint64_t why_origin(const Debugger *debugger);
