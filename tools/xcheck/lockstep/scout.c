#include "xcheck/lockstep/scout.h"

#include <stdlib.h>

#include "arclander/watch.h"
#include "base/buffer.h"
#include "cpu/state.h"

/* Instructions at a time. */
enum { LEAP = 4096 };

typedef struct {
    uint64_t after;  /* this many instructions */
    uint64_t clocks; /* for a change of the lines */
    bool is_late;    /* such a change came while an IRQ was being entered */
    uint32_t address, value;
} Note;

/* Notes, oldest first. */
typedef struct {
    ARRAY(Note) notes;
    size_t first, end;
} Queue;

struct Scout {
    ArcMachine *machine;
    const ArcCpu *cpu;
    uint64_t skipped;
    uint64_t known; /* all is noted up to the start of the instruction after this many */
    Queue changes, reads;
    uint32_t lines; /* in front of the oldest change */
};

static Note *note_at(const Queue *queue, size_t index)
{
    return index < queue->end ? queue->notes.items + index : NULL;
}

/* A note that there is no memory for is lost, and shows as a difference. */
static void add_note(Queue *queue, Note note)
{
    if (queue->first == queue->end) {
        queue->notes.count = 0;
        queue->first = 0;
    }
    array_push(&queue->notes, note);
    queue->end = queue->notes.count;
}

static uint32_t as_lines(bool irq, bool fiq)
{
    return (irq ? R15_I : 0) | (fiq ? R15_F : 0);
}

static void on_interrupts(void *context, bool irq, bool fiq)
{
    Scout *scout = context;
    ArcCounts counts = arc_cpu_counts(scout->cpu);
    uint32_t place = arc_cpu_register(scout->cpu, PC) & (R15_ADDRESS | R15_MODE);
    add_note(&scout->changes, (Note){.after = counts.instructions,
                                     .clocks = counts.clocks,
                                     .is_late = place == (4 * VECTOR_IRQ | IN_IRQ),
                                     .value = as_lines(irq, fiq)});
}

/* The instruction has not been counted yet. Any change that this access made belongs to its end. */
static bool on_access(void *context, const ArcAccess *access)
{
    Scout *scout = context;
    if (access->address < DEVICES_ADDRESS || arc_machine_status(scout->machine).in_call) {
        return false;
    }
    ArcCounts counts = arc_cpu_counts(scout->cpu);
    for (size_t i = scout->changes.end; i > scout->changes.first; i--) {
        Note *change = note_at(&scout->changes, i - 1);
        if (change->clocks != counts.clocks) {
            break;
        }
        change->after = counts.instructions + 1;
        change->is_late = false;
    }
    if (!access->is_store) {
        uint32_t word = access->size == 1 ? access->value * 0x01010101U : access->value;
        add_note(&scout->reads,
                 (Note){.after = counts.instructions, .address = access->address, .value = word});
    }
    return false;
}

Scout *scout_create(ArcMachine *machine, uint64_t skipped)
{
    Scout *scout = calloc(1, sizeof *scout);
    if (!scout) {
        arc_machine_destroy(machine);
        return NULL;
    }
    ArcCpu *cpu = arc_machine_cpu(machine);
    *scout = (Scout){.machine = machine,
                     .cpu = cpu,
                     .skipped = skipped,
                     .lines = as_lines(cpu_state(cpu)->irq, cpu_state(cpu)->fiq)};
    ArcWatch *watch = arc_watch_begin(
        cpu, &(ArcWatcher){"scout", scout, .access = on_access, .interrupts = on_interrupts});
    arc_watch_range(watch, DEVICES_ADDRESS, MEMORY_SIZE - DEVICES_ADDRESS, ARC_WATCH_STORES);
    arc_watch_range(watch, DEVICES_ADDRESS, ROM_SOCKETS_ADDRESS - DEVICES_ADDRESS,
                    ARC_WATCH_LOADS | ARC_WATCH_STORES);
    return scout;
}

void scout_destroy(Scout *scout)
{
    if (scout) {
        arc_machine_destroy(scout->machine);
        array_free(&scout->changes.notes);
        array_free(&scout->reads.notes);
        free(scout);
    }
}

/* Drops the notes from before the instruction that makes `count`. */
static void forget_before(Scout *scout, uint64_t count)
{
    for (const Note *change;
         (change = note_at(&scout->changes, scout->changes.first)) && change->after < count;
         scout->changes.first++) {
        scout->lines = change->value;
    }
    for (const Note *read;
         (read = note_at(&scout->reads, scout->reads.first)) && read->after + 1 < count;) {
        scout->reads.first++;
    }
}

static void look_as_far_as(Scout *scout, uint64_t count)
{
    while (scout->known < count) {
        forget_before(scout, count);
        ArcStatus before = arc_machine_status(scout->machine);
        ArcLimits limits = {.time = before.time + PATIENCE,
                            .instruction = before.instructions + LEAP};
        ArcStop stop = arc_machine_run(scout->machine, &limits);
        ArcStatus status = arc_machine_status(scout->machine);
        bool is_stuck = status.instructions == before.instructions && !status.in_call;
        if (status.has_ended || status.starved || is_stuck) {
            scout->known = UINT64_MAX;
        } else if (status.instructions > 0) {
            scout->known = status.instructions - (stop != ARC_STOP_INSTRUCTION);
        }
    }
    forget_before(scout, count);
}

Interrupts scout_interrupts(void *context, uint64_t number)
{
    Scout *scout = context;
    uint64_t count = scout->skipped + number;
    look_as_far_as(scout, count);
    Interrupts lines = {scout->lines, scout->lines};
    const Note *change;
    for (size_t i = scout->changes.first;
         (change = note_at(&scout->changes, i)) && change->after == count; i++) {
        lines.after_entry = change->value;
        lines.at_end = change->is_late ? lines.at_end : change->value;
    }
    return lines;
}

/* If our machine made no such read, the bus is undriven. */
uint32_t scout_read_device(void *context, uint64_t number, uint32_t address)
{
    Scout *scout = context;
    uint64_t count = scout->skipped + number;
    look_as_far_as(scout, count);
    const Note *read = note_at(&scout->reads, scout->reads.first);
    if (!read || read->after + 1 != count || read->address != address) {
        return UINT32_MAX;
    }
    scout->reads.first++;
    return read->value;
}
