#include "xcheck/compare/subject.h"

#include <stdlib.h>

typedef struct {
    ArcCpu *cpu;
    Memory *memory;
    const uint16_t *frames;
} Copy;

struct Subject {
    Copy copies[PATH_COUNT];
    uint16_t frames[MEMORY_PAGES];
    Step *observed; /* the step in hand */
};

const char *subject_path_name(Path path)
{
    return path == PATH_GENERAL ? "arclander (general)" : "arclander (fast)";
}

static ArcPage map(void *context, uint32_t address, bool privileged)
{
    const Copy *copy = context;
    (void)privileged;
    if (!memory_has(copy->memory, address)) {
        return (ArcPage){0};
    }
    return (ArcPage){.memory = &copy->memory->bytes[address - address % MEMORY_PAGE],
                     .frame = copy->frames[address / MEMORY_PAGE],
                     .writable = true,
                     .speed = ARC_DRAM_SPEED};
}

static bool on_store(void *context, const ArcAccess *access)
{
    Subject *subject = context;
    step_add_store(subject->observed, (Store){access->address, access->value, access->size});
    return false;
}

static bool set_up(Subject *subject, const Regions *regions, ArcError *error)
{
    for (Copy *copy = subject->copies; copy < subject->copies + PATH_COUNT; copy++) {
        copy->frames = subject->frames;
        copy->memory = memory_create(regions);
        copy->cpu = copy->memory ? arc_cpu_create(&(ArcBus){.context = copy, .map = map}) : NULL;
        if (!copy->cpu) {
            return arc_fail(error, "out of memory");
        }
        arc_cpu_trap_exceptions(copy->cpu, ~0U);
    }
    unsigned frame = 0;
    for (unsigned page = 0; page < MEMORY_PAGES; page++) {
        if (subject->copies[0].memory->present[page]) {
            subject->frames[page] = (uint16_t)frame++;
        }
    }
    ArcCpu *observed = subject->copies[PATH_GENERAL].cpu;
    arc_cpu_observe(observed, &(ArcObserver){.context = subject, .access = on_store});
    arc_cpu_watch(observed, 0, MEMORY_SIZE, ARC_WATCH_STORES);
    return frame <= ARC_MAX_FRAMES ||
           arc_fail(error, "%u pages of memory are more than the core's %u", frame, ARC_MAX_FRAMES);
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

const Memory *subject_memory(const Subject *subject, Path path)
{
    return subject->copies[path].memory;
}

void subject_poke(Subject *subject, Store store)
{
    for (Copy *copy = subject->copies; copy < subject->copies + PATH_COUNT; copy++) {
        if (memory_has(copy->memory, store.address)) {
            memory_store(copy->memory, store);
            arc_cpu_memory_changed(copy->cpu, subject->frames[store.address / MEMORY_PAGE],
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

void subject_read_registers(const ArcCpu *cpu, Registers *registers)
{
    for (unsigned number = 0; number < REGISTER_COUNT; number++) {
        registers->r[number] = arc_cpu_register(cpu, number);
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

static void step_copy(const Copy *copy, Step *step)
{
    step->address = arc_cpu_register(copy->cpu, PC) & R15_ADDRESS;
    step->instruction = memory_word(copy->memory, step->address);
    step->skipped = false;
    step->store_count = 0;
    step->end =
        arc_cpu_step(copy->cpu) == ARC_CPU_TRAP ? subject_trap_ending(copy->cpu) : STEP_DONE;
    subject_read_registers(copy->cpu, &step->after);
}

void subject_step(Subject *subject, Step steps[PATH_COUNT])
{
    const Copy *general = &subject->copies[PATH_GENERAL];
    const Copy *fast = &subject->copies[PATH_FAST];
    /* An instruction under a breakpoint has no fast handler. */
    arc_cpu_set_breakpoint(general->cpu, arc_cpu_register(general->cpu, PC), true);
    subject->observed = &steps[PATH_GENERAL];
    step_copy(general, &steps[PATH_GENERAL]);
    step_copy(fast, &steps[PATH_FAST]);
    for (unsigned i = 0; i < steps[PATH_GENERAL].store_count; i++) {
        step_add_store(&steps[PATH_FAST],
                       memory_recall(fast->memory, steps[PATH_GENERAL].stores[i]));
    }
}

Path subject_first_wrong(const Step *expected, const Step steps[PATH_COUNT])
{
    Path path = 0;
    while (path < PATH_COUNT && steps_agree(expected, &steps[path])) {
        path++;
    }
    return path;
}
