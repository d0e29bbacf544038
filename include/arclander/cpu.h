/* The ARM2.
 *
 * The processor knows a bus and no chip, so it can be run alone:
 *
 *     ArcCpu *cpu = arc_cpu_create(&(ArcBus){.context = ram, .map = map_flat_memory});
 *     arc_cpu_set_register(cpu, 15, 0x8000 | ARC_MODE_USER);
 *     arc_cpu_step(cpu);
 *
 * Register 15 is always given as the address of the next instruction to execute, with the PSR in
 * its other eight bits. The pipeline's offset of 8 or 12 is seen by the guest alone.
 *
 * Time is counted in clocks of the memory system: one clock is one tick at the real 8 MHz.
 *
 * Instructions are decoded once and mappings are remembered. Whoever changes memory or the map
 * behind the processor's back must say so, with arc_cpu_memory_changed or arc_cpu_map_changed.
 */
#ifndef ARCLANDER_CPU_H
#define ARCLANDER_CPU_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ARC_PSR_N 0x80000000U
#define ARC_PSR_Z 0x40000000U
#define ARC_PSR_C 0x20000000U
#define ARC_PSR_V 0x10000000U
#define ARC_PSR_I 0x08000000U
#define ARC_PSR_F 0x04000000U
#define ARC_PSR_MODE 0x00000003U
#define ARC_PSR_FLAGS 0xF0000000U
#define ARC_PSR_MASK 0xFC000003U
#define ARC_PC_MASK 0x03FFFFFCU

#define ARC_ADDRESS_SPACE 0x04000000U
#define ARC_PAGE_SIZE 0x1000U /* MEMC's smallest page */
#define ARC_MAX_FRAMES 2048U

typedef enum { ARC_MODE_USER, ARC_MODE_FIQ, ARC_MODE_IRQ, ARC_MODE_SVC } ArcMode;

/* Each exception's vector is at four times its number. */
typedef enum {
    ARC_EXCEPTION_RESET,
    ARC_EXCEPTION_UNDEFINED,
    ARC_EXCEPTION_SWI,
    ARC_EXCEPTION_PREFETCH_ABORT,
    ARC_EXCEPTION_DATA_ABORT,
    ARC_EXCEPTION_ADDRESS,
    ARC_EXCEPTION_IRQ,
    ARC_EXCEPTION_FIQ,
} ArcException;

/* ---- The bus ---- */

/* The clocks that a non-sequential and a sequential access take. */
typedef struct {
    uint8_t n, s;
} ArcSpeed;

#define ARC_DRAM_SPEED ((ArcSpeed){.n = 2, .s = 1})

/* What stands behind one page of addresses. All zeros means that every access aborts. */
typedef struct {
    uint8_t *memory; /* its ARC_PAGE_SIZE bytes, or NULL */
    uint16_t frame;  /* names those bytes at whatever address they show; below ARC_MAX_FRAMES */
    bool writable;   /* stores go to `memory` */
    bool device;     /* accesses that `memory` does not serve go to `read` and `write` */
    ArcSpeed speed;
} ArcPage;

typedef struct {
    void *context;
    ArcPage (*map)(void *context, uint32_t address, bool privileged);
    /* Needed for device pages only. Both move whole words: a byte stored is on all four lanes.
     * `write` gets the whole address, since MEMC takes its low bits as data. */
    uint32_t (*read)(void *context, uint32_t address);
    void (*write)(void *context, uint32_t address, uint32_t value);
    /* Optional. For `clocks` of this instruction's clocks, DMA would not hold it up. */
    void (*idle)(void *context, unsigned clocks);
    bool memc1; /* time internal cycles as MEMC1 does, not as MEMC1a */
} ArcBus;

/* ---- Life and registers ---- */

typedef struct ArcCpu ArcCpu;

typedef struct {
    uint64_t instructions; /* those whose condition failed included */
    uint64_t n, s, i;      /* cycles, as the ARM2 signals them */
    uint64_t clocks;       /* what they took, DMA aside */
} ArcCounts;

/* Returns a processor just out of reset, or NULL if memory is short. */
ArcCpu *arc_cpu_create(const ArcBus *bus);
void arc_cpu_destroy(ArcCpu *cpu);
void arc_cpu_reset(ArcCpu *cpu);

/* Setting register 15 sets the whole PSR, switches banks, and empties the pipeline. */
uint32_t arc_cpu_register(const ArcCpu *cpu, unsigned number);
void arc_cpu_set_register(ArcCpu *cpu, unsigned number, uint32_t value);

/* Registers 0 to 14 as `mode` sees them. */
uint32_t arc_cpu_banked_register(const ArcCpu *cpu, ArcMode mode, unsigned number);
void arc_cpu_set_banked_register(ArcCpu *cpu, ArcMode mode, unsigned number, uint32_t value);

ArcCounts arc_cpu_counts(const ArcCpu *cpu);

/* ---- Running ---- */

typedef enum {
    ARC_CPU_DONE,       /* the time is up, or arc_cpu_yield was called */
    ARC_CPU_TRAP,       /* see arc_cpu_trap_exceptions */
    ARC_CPU_BREAKPOINT, /* in front of the instruction */
    ARC_CPU_OBSERVER,   /* after the instruction in which an observer asked to stop */
} ArcCpuStop;

/* Runs until the first instruction boundary at which `clocks` clocks have passed. */
ArcCpuStop arc_cpu_run(ArcCpu *cpu, uint32_t clocks);

/* Takes a pending interrupt or, if there is none, runs one instruction, breakpoint or not. It goes
 * through the same code as arc_cpu_run. */
ArcCpuStop arc_cpu_step(ArcCpu *cpu);

/* For a bus callback: ends the run after the current instruction. */
void arc_cpu_yield(ArcCpu *cpu);

void arc_cpu_set_interrupts(ArcCpu *cpu, bool irq, bool fiq);

/* Whether an interrupt is both asserted and enabled. */
bool arc_cpu_interrupt_pending(const ArcCpu *cpu);

/* ---- Exceptions ---- */

typedef struct {
    ArcException exception;
    uint32_t detail; /* the instruction, for SWI and undefined; the address, for the aborts */
} ArcTrap;

/* An exception whose bit (1 << exception) is in `mask` ends the run instead of being entered.
 * Register 15 then addresses the instruction that raised it, which has been counted; or for an
 * interrupt, the first one not executed. Deal with it, or pass it on with arc_cpu_enter. */
void arc_cpu_trap_exceptions(ArcCpu *cpu, unsigned mask);
ArcTrap arc_cpu_trap(const ArcCpu *cpu);
void arc_cpu_enter(ArcCpu *cpu, ArcException exception);

const char *arc_exception_name(ArcException exception);

/* ---- Memory ---- */

/* A load or store of 1 or 4 bytes as the processor would make it, observers included, but in no
 * time. Returns false if it would abort. */
bool arc_cpu_load(ArcCpu *cpu, uint32_t address, unsigned size, bool privileged, uint32_t *value);
bool arc_cpu_store(ArcCpu *cpu, uint32_t address, unsigned size, bool privileged, uint32_t value);

void arc_cpu_memory_changed(ArcCpu *cpu, unsigned frame, uint32_t offset, uint32_t length);
void arc_cpu_map_changed(ArcCpu *cpu);

/* ---- Observing ----
 *
 * None of this changes what the guest does or when, and none of it costs anything while off.
 * This serves one client; watch.h serves several. */

typedef struct {
    uint32_t address; /* aligned to `size` */
    uint32_t value;
    uint8_t size; /* 1 or 4 */
    bool is_store;
} ArcAccess;

typedef struct {
    uint32_t from, to;
    uint32_t instruction;
} ArcJump;

/* Any callback may be NULL. One that returns true stops the run after the current instruction.
 * During `access`, register 15 addresses that instruction. */
typedef struct {
    void *context;
    /* After each load or store in a watched page. */
    bool (*access)(void *context, const ArcAccess *access);
    /* After each instruction that wrote the PC, other than a plain B; counts are up to date. */
    bool (*jump)(void *context, const ArcJump *jump);
} ArcObserver;

/* NULL removes the observer. */
void arc_cpu_observe(ArcCpu *cpu, const ArcObserver *observer);

enum { ARC_WATCH_LOADS = 1, ARC_WATCH_STORES = 2 };

/* Sets which kinds of access are reported, for every page that the range touches. */
void arc_cpu_watch(ArcCpu *cpu, uint32_t address, uint32_t length, unsigned kinds);

/* A breakpoint stops the run whether or not the instruction's condition will pass. */
void arc_cpu_set_breakpoint(ArcCpu *cpu, uint32_t address, bool on);
bool arc_cpu_has_breakpoint(const ArcCpu *cpu, uint32_t address);

/* Whether `instruction` would execute under the flags in `psr`. */
bool arc_condition_passes(uint32_t instruction, uint32_t psr);

/* The clocks that `instruction` would take if it were next, with the registers as they are, all
 * memory DRAM, and no DMA. A jump to a loaded address is taken to land on a quad-word boundary. */
unsigned arc_cpu_estimate_clocks(const ArcCpu *cpu, uint32_t instruction);

#ifdef __cplusplus
}
#endif

#endif
