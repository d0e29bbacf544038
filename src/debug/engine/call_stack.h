/* The calls in progress, worked out from the jumps that a program makes.
 *
 * ARM2 code keeps no frame chain, and may leave a routine by a plain branch. So a call is taken
 * to be over when its return address is jumped to, when the stack has shrunk past it, or when the
 * processor is back in the routine that made it.
 */
#pragma once

#include "arclander/cpu.h"
#include "formats/symbols/symbols.h"

#define CALL_STACK_MAX 48

typedef struct {
    uint32_t site;  /* the instruction that called */
    uint32_t entry; /* where it went; the processor may since have branched to another routine */
    uint32_t sp;
    ArcMode mode;
    AddressRange caller;  /* being in here again ends the call */
    uint64_t instruction; /* the number of the instruction that called */
} Call;

typedef struct {
    unsigned depth;
    Call calls[CALL_STACK_MAX]; /* the outermost first */
} CallStack;

/* For the jump observer. */
void call_stack_jump(CallStack *stack, const Symbols *symbols, const ArcCpu *cpu,
                     const ArcJump *jump);

/* For a processor that has just arrived at an exception's vector. */
void call_stack_exception(CallStack *stack, const ArcCpu *cpu);

/* Between instructions: drops the calls that have been left without a return. */
void call_stack_settle(CallStack *stack, const ArcCpu *cpu);
