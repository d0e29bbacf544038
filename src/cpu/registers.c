/* Register banks, the PSR and exceptions. */
#include "cpu/core.h"

#include <string.h>

void cpu_set_psr(ArcCpu *cpu, uint32_t psr)
{
    CpuState *state = &cpu->state;
    ArcMode from = current_mode(cpu);
    ArcMode to = (ArcMode)(psr & ARC_PSR_MODE);
    state->psr = psr & ARC_PSR_MASK;
    cpu->shortcuts = &cpu->all_shortcuts[is_privileged(cpu)];
    if (from == to) {
        return;
    }
    memcpy(state->saved_r13_and_r14[from], &state->r[13], sizeof state->saved_r13_and_r14[from]);
    memcpy(&state->r[13], state->saved_r13_and_r14[to], sizeof state->saved_r13_and_r14[to]);
    if (from == ARC_MODE_FIQ || to == ARC_MODE_FIQ) {
        for (unsigned index = 0; index < COUNT_OF(state->other_r8_to_r12); index++) {
            uint32_t other = state->other_r8_to_r12[index];
            state->other_r8_to_r12[index] = state->r[8 + index];
            state->r[8 + index] = other;
        }
    }
}

static const uint32_t *find_banked(const ArcCpu *cpu, ArcMode mode, unsigned number)
{
    ArcMode current = current_mode(cpu);
    mode &= ARC_PSR_MODE;
    number %= PC;
    if (number >= 13 && mode != current) {
        return &cpu->state.saved_r13_and_r14[mode][number - 13];
    }
    if (number >= 8 && (mode == ARC_MODE_FIQ) != (current == ARC_MODE_FIQ)) {
        return &cpu->state.other_r8_to_r12[number - 8];
    }
    return &cpu->state.r[number];
}

uint32_t arc_cpu_banked_register(const ArcCpu *cpu, ArcMode mode, unsigned number)
{
    return *find_banked(cpu, mode, number);
}

void arc_cpu_set_banked_register(ArcCpu *cpu, ArcMode mode, unsigned number, uint32_t value)
{
    *(uint32_t *)find_banked(cpu, mode, number) = value;
}

uint32_t arc_cpu_register(const ArcCpu *cpu, unsigned number)
{
    return number >= PC ? cpu->state.pc | cpu->state.psr : cpu->state.r[number];
}

void arc_cpu_set_register(ArcCpu *cpu, unsigned number, uint32_t value)
{
    if (number < PC) {
        cpu->state.r[number] = value;
        return;
    }
    cpu->state.pc = value & ARC_PC_MASK;
    cpu->state.pipeline_is_stale = false;
    cpu_set_psr(cpu, value);
}

bool arc_condition_passes(uint32_t instruction, uint32_t psr)
{
    return bit(condition_set(condition_field(instruction)), psr >> FLAGS_SHIFT);
}

static const struct {
    const char *name;
    uint32_t psr;         /* the mode entered and the interrupts masked */
    uint32_t link_offset; /* from the instruction that raised it, or that it interrupted */
} exceptions[] = {
    [ARC_EXCEPTION_RESET] = {"reset", ARC_MODE_SVC | ARC_PSR_I | ARC_PSR_F, 4},
    [ARC_EXCEPTION_UNDEFINED] = {"undefined instruction", ARC_MODE_SVC | ARC_PSR_I, 4},
    [ARC_EXCEPTION_SWI] = {"SWI", ARC_MODE_SVC | ARC_PSR_I, 4},
    [ARC_EXCEPTION_PREFETCH_ABORT] = {"prefetch abort", ARC_MODE_SVC | ARC_PSR_I, 4},
    [ARC_EXCEPTION_DATA_ABORT] = {"data abort", ARC_MODE_SVC | ARC_PSR_I, 8},
    [ARC_EXCEPTION_ADDRESS] = {"address exception", ARC_MODE_SVC | ARC_PSR_I, 8},
    [ARC_EXCEPTION_IRQ] = {"IRQ", ARC_MODE_IRQ | ARC_PSR_I, 4},
    [ARC_EXCEPTION_FIQ] = {"FIQ", ARC_MODE_FIQ | ARC_PSR_I | ARC_PSR_F, 4},
};

const char *arc_exception_name(ArcException exception)
{
    return exceptions[exception % COUNT_OF(exceptions)].name;
}

void arc_cpu_enter(ArcCpu *cpu, ArcException exception)
{
    uint32_t vector = 4 * exception;
    uint32_t psr = cpu->state.psr;
    uint32_t link = link_to(cpu->state.pc + exceptions[exception].link_offset, psr);
    arc_cpu_set_register(cpu, PC, vector | (psr & ~ARC_PSR_MODE) | exceptions[exception].psr);
    cpu->state.r[LINK] = link;
    /* An undefined instruction first waits a cycle for a coprocessor to claim it. */
    charge(cpu, cost_internal(exception == ARC_EXCEPTION_UNDEFINED) +
                    cost_refill(cpu_speed(cpu, vector), vector));
}

void cpu_raise(ArcCpu *cpu, ArcException exception, uint32_t detail)
{
    if (bit(cpu->trap_mask, exception)) {
        cpu->state.trap_exception = (uint8_t)exception;
        cpu->state.trap_detail = detail;
        request_stop(cpu, ARC_CPU_TRAP);
    } else {
        arc_cpu_enter(cpu, exception);
    }
}

void arc_cpu_trap_exceptions(ArcCpu *cpu, unsigned mask)
{
    cpu->trap_mask = mask;
}

ArcTrap arc_cpu_trap(const ArcCpu *cpu)
{
    return (ArcTrap){(ArcException)cpu->state.trap_exception, cpu->state.trap_detail};
}
