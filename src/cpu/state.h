/* What the machine needs of the ARM2 beyond its public interface. */
#pragma once

#include "arclander/cpu.h"

typedef struct {
    uint32_t word;
    bool aborted;
} Fetched;

typedef struct {
    /* As the current mode sees them. r[15] stays zero: decoding folds the PC into constants. */
    uint32_t r[16];
    uint32_t pc, psr;
    uint32_t other_r8_to_r12[5];      /* FIQ's, or in FIQ mode everyone else's */
    uint32_t saved_r13_and_r14[4][2]; /* by mode; the current mode's pair is out of date */

    /* The words at pc and pc + 4, kept only while fetching them again would give others. */
    bool pipeline_is_stale;
    Fetched pipeline[2];

    bool irq, fiq;
    uint8_t trap_exception;
    uint32_t trap_detail;
    ArcCounts counts;
} CpuState;

/* It is the processor's first member. */
static inline const CpuState *cpu_state(const ArcCpu *cpu)
{
    return (const CpuState *)cpu;
}

static inline bool fiq_pending(const CpuState *state)
{
    return state->fiq && !(state->psr & ARC_PSR_F);
}

static inline bool interrupt_pending(const CpuState *state)
{
    return fiq_pending(state) || (state->irq && !(state->psr & ARC_PSR_I));
}

void cpu_restore(ArcCpu *cpu, const CpuState *state, bool memc1);

#define CPU_NO_WAYPOINT UINT32_MAX

/* A run that comes to this address ends in front of it, as if its time were up. One that starts
 * there goes on. Breakpoints are apart from this, and belong to the machine's user. */
void cpu_set_waypoint(ArcCpu *cpu, uint32_t address);

/* Whether an observer has asked to stop since the last call, in a run or outside one. */
bool cpu_take_observer_request(ArcCpu *cpu);
