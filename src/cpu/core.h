/* What the parts of the processor share.
 *
 * execute.c can run any instruction, and defines what each does. decode.c turns the common ones
 * into Ops, whose handlers in fast_*.c touch no device and raise no exception. A handler that
 * meets anything else defers to execute.c, before it has changed any state. */
#pragma once

#include "arclander/watch.h"
#include "cpu/alu.h"
#include "cpu/state.h"
#include "cpu/timing.h"
#include "cpu/tracker.h"

enum {
    PAGE_COUNT = ARC_ADDRESS_SPACE / ARC_PAGE_SIZE,
    WORDS_PER_PAGE = ARC_PAGE_SIZE / 4,
};

/* A page that was once code may have become data. After this many stores its decoded form is
 * dropped, so that stores get their shortcut back unless the page is run again. */
enum { STORES_BEFORE_EVICTION = 4096 };

enum { LONGEST_IDIOM = 5 }; /* see fast_idioms.c */

typedef struct Op Op;

/* Why the handlers have returned. */
typedef enum { FAST_SUSPENDED, FAST_DEFERRED, FAST_MARKED } FastExit;

/* `meter` starts below zero by the clocks allowed, and collects each instruction's cost. */
#ifdef CPU_TAIL_CALL
typedef FastExit Handler(ArcCpu *cpu, const Op *op, Cost meter, Flags flags);
#else
typedef struct Handler Handler; /* never followed: the pointer is a case in dispatch.c */
#endif

/* A decoded instruction. */
struct Op {
    Handler *handler;
    Cost cost; /* all that is known before it runs */
    union {
        Cost skip_cost; /* if its condition fails */
        Cost lead_cost; /* of all but the last instruction of the idiom that it starts */
    };
    union {
        uint8_t registers[16]; /* LDM and STM, lowest first */
        struct {
            uint32_t constant; /* an operand, an offset or a branch's target */
            uint8_t rm, rs, shift_type, opcode;
            bool pre_index, down, sets_flags, is_immediate;
            uint32_t index_mask; /* with a rotation by `amount`, it makes an index's shift */
        };
        const Op *target; /* of a branch within the page */
    };
    uint32_t address;
    uint16_t condition; /* see condition_set */

    uint8_t rd, rn;
    uint8_t amount;     /* of a shift or rotation; or the length of a list */
    int8_t start, step; /* LDM and STM, as in Block; `step` is 0 without writeback */
};

/* What is kept aside for an instruction that is marked for the tracker. */
typedef struct {
    bool is_plain_branch, is_general; /* the general executor must run it */
    Op alone[2];                      /* as it would have been; and the address after it */
} Tracked;

/* The decoded form of one frame of memory, good for one address and one speed. */
typedef struct {
    Op ops[WORDS_PER_PAGE + 1]; /* the extra one leads to the next page */
    Cost refill[4];             /* of a jump to here, by its place in a quad-word */
    const uint8_t *memory;
    ArcSpeed speed;
    unsigned stores;
    bool is_in_idiom[WORDS_PER_PAGE]; /* the handler of an earlier word may run this one */
    Tracked tracked[];                /* for each word, while there is a tracker */
} CodePage;

/* By page. NULL means that the access must go the long way. */
typedef struct {
    const uint8_t *load[PAGE_COUNT];
    uint8_t *store[PAGE_COUNT];
    CodePage *code[PAGE_COUNT];
    bool is_known[PAGE_COUNT];
    ArcPage mapping[PAGE_COUNT]; /* good only if known */
} Shortcuts;

/* A call of a handler, about to be made. NULL stands for the Op's own, unless the time is up. */
typedef struct {
    Handler *handler;
    const Op *op;
    Cost meter;
    Flags flags;
} Next;

/* A bit for each place in ArcCpu.watches. */
typedef uint16_t WatchSet;

struct ArcWatch {
    ArcCpu *cpu; /* NULL while the place is free */
    ArcWatcher watcher;
    unsigned first_page, end_page; /* it has asked for nothing outside these */
};

typedef struct {
    WatchSet loads, stores;
    WatchSet *words; /* WORDS_PER_PAGE of them, or NULL for none */
} PageWatch;

struct ArcCpu {
    CpuState state;             /* first, for cpu_state */
    const Shortcuts *shortcuts; /* those of the current mode */
    Cost meter;                 /* as the fast handlers left it */

    uint32_t new_psr; /* for fast_change_psr */

    ArcBus bus;

    unsigned trap_mask;
    uint32_t waypoint;
    bool must_stop, observer_asked_to_stop;
    ArcCpuStop stop;

    /* Indexed by privilege. Most of this is never touched, so costs no memory. */
    Shortcuts all_shortcuts[2];
    uint16_t known_pages[2 * PAGE_COUNT];
    unsigned known_page_count;

    CodePage *code[ARC_MAX_FRAMES];
    unsigned code_count;
    uint64_t purged_at;                    /* in instructions */
    ArcWatch watches[1 + ARC_MAX_WATCHES]; /* the first serves the functions of cpu.h */
    WatchSet listeners, jump_watchers;     /* those that have `reached`, and `jump` */
    const Tracker *tracker;
    uint32_t announced; /* a run that goes on from here is no news to the tracker */
    PageWatch watched[PAGE_COUNT];
};

static inline ArcMode current_mode(const ArcCpu *cpu)
{
    return (ArcMode)(cpu->state.psr & ARC_PSR_MODE);
}

static inline bool is_privileged(const ArcCpu *cpu)
{
    return current_mode(cpu) != ARC_MODE_USER;
}

static inline Flags current_flags(const ArcCpu *cpu)
{
    return cpu->state.psr >> FLAGS_SHIFT;
}

static inline uint32_t psr_with_flags(const ArcCpu *cpu, Flags flags)
{
    return (cpu->state.psr & ~ARC_PSR_FLAGS) | flags << FLAGS_SHIFT;
}

/* In user mode only the flags can be written. */
static inline uint32_t psr_if_written(const ArcCpu *cpu, uint32_t value)
{
    return is_privileged(cpu) ? value & ARC_PSR_MASK : psr_with_flags(cpu, value >> FLAGS_SHIFT);
}

static inline WatchSet watchers_of(const ArcCpu *cpu, uint32_t address)
{
    const WatchSet *words = cpu->watched[address / ARC_PAGE_SIZE].words;
    return words ? words[address / 4 % WORDS_PER_PAGE] : 0;
}

/* The run loop must see such an instruction before it runs. */
static inline bool is_marked(const ArcCpu *cpu, uint32_t address)
{
    return watchers_of(cpu, address) || address == cpu->waypoint;
}

static inline void charge(ArcCpu *cpu, Cost cost)
{
    count_cost(&cpu->state.counts, cost);
}

static inline void report_idle(const ArcCpu *cpu, unsigned clocks)
{
    if (cpu->bus.idle && clocks > 0) {
        cpu->bus.idle(cpu->bus.context, clocks);
    }
}

/* Where there are several reasons to stop, a trap comes first, as it must be dealt with. */
static inline void request_stop(ArcCpu *cpu, ArcCpuStop reason)
{
    if (!cpu->must_stop || cpu->stop == ARC_CPU_DONE || reason == ARC_CPU_TRAP) {
        cpu->stop = reason;
    }
    cpu->must_stop = true;
}

/* registers.c */
void cpu_set_psr(ArcCpu *cpu, uint32_t psr);
void cpu_raise(ArcCpu *cpu, ArcException exception, uint32_t detail);

/* memory.c */
void cpu_learn_page(ArcCpu *cpu, unsigned number, bool privileged);
const CodePage *cpu_bind_code(ArcCpu *cpu, uint32_t address);
void cpu_forget_code(ArcCpu *cpu);
void cpu_decode_afresh(ArcCpu *cpu, uint32_t address);

static inline const ArcPage *cpu_page(ArcCpu *cpu, uint32_t address, bool privileged)
{
    unsigned number = address / ARC_PAGE_SIZE;
    if (!cpu->all_shortcuts[privileged].is_known[number]) {
        cpu_learn_page(cpu, number, privileged);
    }
    return &cpu->all_shortcuts[privileged].mapping[number];
}

static inline ArcSpeed cpu_speed(ArcCpu *cpu, uint32_t address)
{
    return cpu_page(cpu, address % ARC_ADDRESS_SPACE, is_privileged(cpu))->speed;
}

/* watch.c */
void cpu_tell_of_address(ArcCpu *cpu, uint32_t address);
void cpu_tell_of_access(ArcCpu *cpu, WatchSet watchers, const ArcAccess *access);
void cpu_tell_of_jump(ArcCpu *cpu, const ArcJump *jump);

/* tracker.c */
Op cpu_track_op(const ArcCpu *cpu, const CodePage *page, Op op);
void cpu_track_instruction(ArcCpu *cpu, uint32_t word);
FastExit cpu_run_tracked(ArcCpu *cpu, const Op *op, Cost meter);

/* execute.c */
void cpu_execute(ArcCpu *cpu);

/* decode.c */
Op cpu_decode(const ArcCpu *cpu, const CodePage *page, uint32_t address);
