#include "debug/engine/call_stack.h"

#include <string.h>

enum { SP = 13, LR = 14, PC = 15 };

static ArcMode mode_of(const ArcCpu *cpu)
{
    return (ArcMode)(arc_cpu_register(cpu, PC) & ARC_PSR_MODE);
}

static bool is_over(const Call *call, uint32_t pc, uint32_t sp, ArcMode mode)
{
    if (call->mode != mode) {
        return mode == ARC_MODE_USER;
    }
    return sp > call->sp || (sp == call->sp && range_contains(call->caller, pc) &&
                             (pc == call->site || !range_contains(call->caller, call->entry)));
}

/* The end of a call is also the end of those inside it. */
static void settle(CallStack *stack, const ArcCpu *cpu, uint32_t pc)
{
    uint32_t sp = arc_cpu_register(cpu, SP);
    ArcMode mode = mode_of(cpu);
    for (unsigned i = 0; i < stack->depth; i++) {
        if (is_over(&stack->calls[i], pc, sp, mode)) {
            stack->depth = i;
        }
    }
}

void call_stack_settle(CallStack *stack, const ArcCpu *cpu)
{
    settle(stack, cpu, arc_cpu_register(cpu, PC) & ARC_PC_MASK);
}

/* Keeps the old contents of `caller`. A full stack loses its outermost call. */
static Call *push(CallStack *stack, const ArcCpu *cpu, uint32_t site, uint32_t entry)
{
    if (stack->depth == CALL_STACK_MAX) {
        memmove(stack->calls, stack->calls + 1, --stack->depth * sizeof(Call));
    }
    Call *call = &stack->calls[stack->depth++];
    call->site = site;
    call->entry = entry;
    call->sp = arc_cpu_register(cpu, SP);
    call->mode = mode_of(cpu);
    call->instruction = arc_cpu_counts(cpu).instructions;
    return call;
}

static bool is_exception(const Call *call)
{
    return call->caller.start == call->caller.end;
}

static void note_return(CallStack *stack, uint32_t to)
{
    for (unsigned i = stack->depth; i-- > 0;) {
        const Call *call = &stack->calls[i];
        if (to == call->site + 4 || (to == call->site && is_exception(call))) {
            stack->depth = i;
            return;
        }
    }
}

void call_stack_jump(CallStack *stack, const Symbols *symbols, const ArcCpu *cpu,
                     const ArcJump *jump)
{
    /* This holds after BL, and after MOV R14, PC and any jump. */
    bool is_call = (arc_cpu_register(cpu, LR) & ARC_PC_MASK) == jump->from + 4;
    if (!is_call || jump->to == jump->from + 4) {
        note_return(stack, jump->to);
        settle(stack, cpu, jump->to);
        return;
    }
    settle(stack, cpu, jump->from);
    Call *call = push(stack, cpu, jump->from, jump->to);
    /* The last call at this depth usually came from the same routine, which saves a search. */
    if (!range_contains(call->caller, call->site)) {
        call->caller = symbols_routine_range(symbols, call->site);
    }
    if (!range_contains(call->caller, call->site)) {
        call->caller = (AddressRange){call->site, call->site + 4};
    }
}

void call_stack_exception(CallStack *stack, const ArcCpu *cpu)
{
    uint32_t vector = arc_cpu_register(cpu, PC) & ARC_PC_MASK;
    bool is_late = vector == 4 * ARC_EXCEPTION_DATA_ABORT || vector == 4 * ARC_EXCEPTION_ADDRESS;
    uint32_t site = (arc_cpu_register(cpu, LR) - (is_late ? 8 : 4)) & ARC_PC_MASK;
    if (mode_of(cpu) != ARC_MODE_USER) {
        Call *call = push(stack, cpu, site, vector);
        call->caller = (AddressRange){0};
        call->sp = UINT32_MAX; /* a handler may change stacks */
    }
}
