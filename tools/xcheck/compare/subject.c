#include "xcheck/compare/subject.h"

#include <stdlib.h>
#include <string.h>

#include "cpu/state.h"

typedef struct {
    ArcCpu *cpu;
    Memory *memory;
    const Subject *subject;
    ArcCounts before; /* the last step */
} Copy;

struct Subject {
    Copy copies[PATH_COUNT];
    uint16_t frames[MEMORY_PAGES]; /* from 1; a page keeps its own once it has had memory */
    unsigned frame_count;
    bool enters_exceptions;
    uint32_t interrupts;
    Step *observed; /* the step in hand */
};

const char *subject_path_name(Path path)
{
    return path == PATH_GENERAL ? "arclander (general)" : "arclander (fast)";
}

static ArcPage map(void *context, uint32_t address, bool privileged)
{
    const Copy *copy = context;
    if (!memory_has(copy->memory, address) ||
        (copy->subject->enters_exceptions && !privileged && memory_is_guarded(address))) {
        return (ArcPage){0};
    }
    return (ArcPage){.memory = &copy->memory->bytes[address - address % MEMORY_PAGE],
                     .frame = (uint16_t)(copy->subject->frames[address / MEMORY_PAGE] - 1),
                     .writable = true,
                     .speed = ARC_DRAM_SPEED};
}

static bool on_access(void *context, const ArcAccess *access)
{
    Subject *subject = context;
    (access->is_store ? step_add_store : step_add_load)(
        subject->observed, (Store){access->address, access->value, access->size});
    return false;
}

static bool set_up(Subject *subject, const Regions *regions, ArcError *error)
{
    for (Copy *copy = subject->copies; copy < subject->copies + PATH_COUNT; copy++) {
        copy->subject = subject;
        copy->memory = memory_create(regions);
        copy->cpu = copy->memory ? arc_cpu_create(&(ArcBus){.context = copy, .map = map}) : NULL;
        if (!copy->cpu) {
            return arc_fail(error, "out of memory");
        }
        arc_cpu_trap_exceptions(copy->cpu, ~0U);
    }
    for (unsigned page = 0; page < MEMORY_PAGES; page++) {
        if (subject->copies[0].memory->present[page]) {
            subject->frames[page] = (uint16_t)++subject->frame_count;
        }
    }
    ArcCpu *observed = subject->copies[PATH_GENERAL].cpu;
    arc_cpu_observe(observed, &(ArcObserver){.context = subject, .access = on_access});
    arc_cpu_watch(observed, 0, MEMORY_SIZE, ARC_WATCH_LOADS | ARC_WATCH_STORES);
    return subject->frame_count <= ARC_MAX_FRAMES ||
           arc_fail(error, "%u pages of memory are more than the core's %u", subject->frame_count,
                    ARC_MAX_FRAMES);
}

Subject *subject_create(const Regions *regions, ArcError *error)
{
    Subject *subject = calloc(1, sizeof *subject);
    if (subject ? set_up(subject, regions, error) : arc_fail(error, "out of memory")) {
        return subject;
    }
    subject_destroy(subject);
    return NULL;
}

void subject_destroy(Subject *subject)
{
    for (Path path = 0; subject && path < PATH_COUNT; path++) {
        arc_cpu_destroy(subject->copies[path].cpu);
        free(subject->copies[path].memory);
    }
    free(subject);
}

void subject_enter_exceptions(Subject *subject)
{
    subject->enters_exceptions = true;
    for (Path path = 0; path < PATH_COUNT; path++) {
        arc_cpu_trap_exceptions(subject->copies[path].cpu, 0);
        arc_cpu_map_changed(subject->copies[path].cpu);
    }
}

bool subject_set_page(Subject *subject, uint32_t address, bool is_present)
{
    unsigned page = address / MEMORY_PAGE;
    if (is_present && subject->frames[page] == 0) {
        if (subject->frame_count == ARC_MAX_FRAMES) {
            return false;
        }
        subject->frames[page] = (uint16_t)++subject->frame_count;
    }
    for (Copy *copy = subject->copies; copy < subject->copies + PATH_COUNT; copy++) {
        if (copy->memory->present[page] != is_present) {
            copy->memory->present[page] = is_present;
            arc_cpu_map_changed(copy->cpu);
        }
    }
    return true;
}

const Memory *subject_memory(const Subject *subject, Path path)
{
    return subject->copies[path].memory;
}

void subject_poke(Subject *subject, Store store)
{
    for (Copy *copy = subject->copies; copy < subject->copies + PATH_COUNT; copy++) {
        if (memory_has(copy->memory, store.address)) {
            memory_store(copy->memory, store);
            arc_cpu_memory_changed(copy->cpu, subject->frames[store.address / MEMORY_PAGE] - 1U,
                                   store.address % MEMORY_PAGE, store.size);
        }
    }
}

void subject_set_registers(Subject *subject, const Registers *registers)
{
    for (Path path = 0; path < PATH_COUNT; path++) {
        /* R15 goes first, since it chooses the bank. */
        for (unsigned number = REGISTER_COUNT; number-- > 0;) {
            arc_cpu_set_register(subject->copies[path].cpu, number, registers->r[number]);
        }
    }
}

void subject_set_banks(Subject *subject, const Banks *banks)
{
    for (Path path = 0; path < PATH_COUNT; path++) {
        for (ProcessorMode mode = 0; mode < MODE_COUNT; mode++) {
            for (unsigned number = first_own_register(mode); number < PC; number++) {
                arc_cpu_set_banked_register(subject->copies[path].cpu, (ArcMode)mode, number,
                                            banks->r[mode][number - FIRST_BANKED]);
            }
        }
    }
}

void subject_raise_interrupts(Subject *subject, uint32_t lines)
{
    subject->interrupts = lines;
}

void subject_read_registers(const ArcCpu *cpu, Registers *registers)
{
    memcpy(registers->r, cpu_state(cpu)->r, sizeof registers->r);
    registers->r[PC] = arc_cpu_register(cpu, PC);
}

void subject_read_banks(const ArcCpu *cpu, Banks *banks)
{
    for (ProcessorMode mode = 0; mode < MODE_COUNT; mode++) {
        for (unsigned i = 0; i < BANKED_COUNT; i++) {
            banks->r[mode][i] = arc_cpu_banked_register(cpu, (ArcMode)mode, FIRST_BANKED + i);
        }
    }
}

StepEnd subject_trap_ending(const ArcCpu *cpu)
{
    switch (arc_cpu_trap(cpu).exception) {
    case ARC_EXCEPTION_SWI: return STEP_CALL;
    case ARC_EXCEPTION_UNDEFINED: return STEP_UNDEFINED;
    default: return STEP_ABORT;
    }
}

static void offer_interrupts(ArcCpu *cpu, uint32_t lines)
{
    arc_cpu_set_interrupts(cpu, lines & R15_I, lines & R15_F);
    if (arc_cpu_interrupt_pending(cpu)) {
        arc_cpu_step(cpu);
    }
    arc_cpu_set_interrupts(cpu, false, false);
}

static void step_copy(Copy *copy, Path path, Step *step)
{
    step->address = arc_cpu_register(copy->cpu, PC) & R15_ADDRESS;
    step->instruction = memory_word(copy->memory, step->address);
    step->skipped = false;
    step->entered = 0;
    step->store_count = step->load_count = 0;
    step->has_loads = path == PATH_GENERAL;
    step->has_banks = copy->subject->enters_exceptions;
    copy->before = arc_cpu_counts(copy->cpu);
    step->end =
        arc_cpu_step(copy->cpu) == ARC_CPU_TRAP ? subject_trap_ending(copy->cpu) : STEP_DONE;
    if (copy->subject->interrupts) {
        offer_interrupts(copy->cpu, copy->subject->interrupts);
    }
    subject_read_registers(copy->cpu, &step->after);
    if (step->has_banks) {
        subject_read_banks(copy->cpu, &step->banks);
    }
}

void subject_step(Subject *subject, Step steps[PATH_COUNT])
{
    Copy *general = &subject->copies[PATH_GENERAL];
    Copy *fast = &subject->copies[PATH_FAST];
    /* An instruction under a breakpoint has no fast handler. */
    arc_cpu_set_breakpoint(general->cpu, arc_cpu_register(general->cpu, PC), true);
    subject->observed = &steps[PATH_GENERAL];
    step_copy(general, PATH_GENERAL, &steps[PATH_GENERAL]);
    step_copy(fast, PATH_FAST, &steps[PATH_FAST]);
    subject->interrupts = 0;
    for (unsigned i = 0; i < steps[PATH_GENERAL].store_count; i++) {
        step_add_store(&steps[PATH_FAST],
                       memory_recall(fast->memory, steps[PATH_GENERAL].stores[i]));
    }
}

ArcCounts subject_cost(const Subject *subject, Path path)
{
    ArcCounts then = subject->copies[path].before, now = arc_cpu_counts(subject->copies[path].cpu);
    return (ArcCounts){now.instructions - then.instructions, now.n - then.n, now.s - then.s,
                       now.i - then.i, now.clocks - then.clocks};
}

Path subject_first_wrong(const Step *expected, const Step steps[PATH_COUNT])
{
    Path path = 0;
    while (path < PATH_COUNT && steps_agree(expected, &steps[path])) {
        path++;
    }
    return path;
}
