/* The processor's life, and its run loop. */
#include "cpu/fast.h"

#include <stdlib.h>

/* Keeps the counters in a Cost from overflowing. */
enum { MAX_FAST_CLOCKS = 2048 };

ArcCpu *arc_cpu_create(const ArcBus *bus)
{
    ArcCpu *cpu = calloc(1, sizeof *cpu);
    if (cpu) {
        cpu->bus = *bus;
        cpu->waypoint = CPU_NO_WAYPOINT;
        arc_watch_begin(cpu, &(ArcWatcher){0});
        arc_cpu_reset(cpu);
    }
    return cpu;
}

void arc_cpu_destroy(ArcCpu *cpu)
{
    if (cpu) {
        cpu_forget_code(cpu);
        for (unsigned page = 0; page < PAGE_COUNT; page++) {
            free(cpu->watched[page].words);
        }
        free(cpu);
    }
}

void arc_cpu_reset(ArcCpu *cpu)
{
    arc_cpu_set_register(cpu, PC,
                         (cpu->state.psr & ARC_PSR_FLAGS) | ARC_PSR_I | ARC_PSR_F | ARC_MODE_SVC);
}

void cpu_restore(ArcCpu *cpu, const CpuState *state, bool memc1)
{
    if (cpu->bus.memc1 != memc1) {
        cpu->bus.memc1 = memc1;
        cpu_forget_code(cpu);
    }
    cpu->state = *state;
    cpu_set_psr(cpu, state->psr);
    arc_cpu_map_changed(cpu);
}

bool cpu_take_observer_request(ArcCpu *cpu)
{
    bool asked = cpu->observer_asked_to_stop;
    cpu->observer_asked_to_stop = false;
    return asked;
}

ArcCounts arc_cpu_counts(const ArcCpu *cpu)
{
    return cpu->state.counts;
}

void arc_cpu_set_interrupts(ArcCpu *cpu, bool irq, bool fiq)
{
    if (cpu->state.irq == irq && cpu->state.fiq == fiq) {
        return;
    }
    cpu->state.irq = irq;
    cpu->state.fiq = fiq;
    for (const ArcWatch *watch = cpu->watches; watch < cpu->watches + COUNT_OF(cpu->watches);
         watch++) {
        if (watch->watcher.interrupts) {
            watch->watcher.interrupts(watch->watcher.context, irq, fiq);
        }
    }
}

bool arc_cpu_interrupt_pending(const ArcCpu *cpu)
{
    return interrupt_pending(&cpu->state);
}

void arc_cpu_yield(ArcCpu *cpu)
{
    request_stop(cpu, ARC_CPU_DONE);
}

static const Op *find_op(ArcCpu *cpu, uint32_t address)
{
    const CodePage *code = code_at(cpu, address);
    if (!code) {
        code = cpu_bind_code(cpu, address - address % ARC_PAGE_SIZE);
    }
    return code ? &code->ops[address / 4 % WORDS_PER_PAGE] : NULL;
}

static FastExit run_decoded(ArcCpu *cpu, unsigned clocks)
{
    const Op *op = cpu->state.pipeline_is_stale ? NULL : find_op(cpu, cpu->state.pc);
    if (!op) {
        return is_marked(cpu, cpu->state.pc) ? FAST_MARKED : FAST_DEFERRED;
    }
    Cost allowance = clocks * COST_CLOCK;
    FastExit reason = cpu->tracker ? cpu_run_tracked(cpu, op, -allowance)
                                   : fast_run(cpu, op, -allowance, current_flags(cpu));
    charge(cpu, cpu->meter + allowance);
    return reason;
}

/* Fast handlers touch no device, and one that unmasks a pending interrupt comes back here. */
static ArcCpuStop run(ArcCpu *cpu, uint32_t clocks, bool heed_breakpoints)
{
    const ArcCounts *counts = &cpu->state.counts;
    uint64_t start = counts->clocks;
    uint64_t end = start + clocks;
    cpu->must_stop = false;
    while (counts->clocks < end && !cpu->must_stop) {
        if (interrupt_pending(&cpu->state)) {
            cpu_raise(cpu, fiq_pending(&cpu->state) ? ARC_EXCEPTION_FIQ : ARC_EXCEPTION_IRQ, 0);
            continue;
        }
        FastExit reason = run_decoded(cpu, (unsigned)MIN(end - counts->clocks, MAX_FAST_CLOCKS));
        if (reason == FAST_MARKED && cpu->state.pc == cpu->waypoint && counts->clocks != start) {
            return ARC_CPU_DONE;
        }
        if (reason == FAST_MARKED) {
            if (heed_breakpoints && (watchers_of(cpu, cpu->state.pc) & ~cpu->listeners)) {
                return ARC_CPU_BREAKPOINT;
            }
            cpu_tell_of_address(cpu, cpu->state.pc);
        }
        if (reason != FAST_SUSPENDED) {
            cpu_execute(cpu);
        }
    }
    return cpu->must_stop ? cpu->stop : ARC_CPU_DONE;
}

ArcCpuStop arc_cpu_run(ArcCpu *cpu, uint32_t clocks)
{
    return run(cpu, clocks, true);
}

ArcCpuStop arc_cpu_step(ArcCpu *cpu)
{
    return run(cpu, 1, false);
}
