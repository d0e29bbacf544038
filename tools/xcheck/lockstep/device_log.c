#include "xcheck/lockstep/device_log.h"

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

struct DeviceLog {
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
    DeviceLog *device_log = context;
    ArcCounts counts = arc_cpu_counts(device_log->cpu);
    uint32_t place = arc_cpu_register(device_log->cpu, PC) & (R15_ADDRESS | R15_MODE);
    add_note(&device_log->changes, (Note){.after = counts.instructions,
                                          .clocks = counts.clocks,
                                          .is_late = place == (4 * VECTOR_IRQ | IN_IRQ),
                                          .value = as_lines(irq, fiq)});
}

/* The instruction has not been counted yet. Any change that this access made belongs to its end. */
static bool on_access(void *context, const ArcAccess *access)
{
    DeviceLog *device_log = context;
    if (access->address < DEVICES_ADDRESS || arc_machine_status(device_log->machine).in_call) {
        return false;
    }
    ArcCounts counts = arc_cpu_counts(device_log->cpu);
    for (size_t i = device_log->changes.end; i > device_log->changes.first; i--) {
        Note *change = note_at(&device_log->changes, i - 1);
        if (change->clocks != counts.clocks) {
            break;
        }
        change->after = counts.instructions + 1;
        change->is_late = false;
    }
    if (!access->is_store) {
        uint32_t word = access->size == 1 ? access->value * 0x01010101U : access->value;
        add_note(&device_log->reads,
                 (Note){.after = counts.instructions, .address = access->address, .value = word});
    }
    return false;
}

DeviceLog *device_log_create(ArcMachine *machine, uint64_t skipped)
{
    DeviceLog *device_log = calloc(1, sizeof *device_log);
    if (!device_log) {
        arc_machine_destroy(machine);
        return NULL;
    }
    ArcCpu *cpu = arc_machine_cpu(machine);
    *device_log = (DeviceLog){.machine = machine,
                              .cpu = cpu,
                              .skipped = skipped,
                              .lines = as_lines(cpu_state(cpu)->irq, cpu_state(cpu)->fiq)};
    ArcWatch *watch =
        arc_watch_begin(cpu, &(ArcWatcher){"device log", device_log, .access = on_access,
                                           .interrupts = on_interrupts});
    arc_watch_range(watch, DEVICES_ADDRESS, MEMORY_SIZE - DEVICES_ADDRESS, ARC_WATCH_STORES);
    arc_watch_range(watch, DEVICES_ADDRESS, ROM_SOCKETS_ADDRESS - DEVICES_ADDRESS,
                    ARC_WATCH_LOADS | ARC_WATCH_STORES);
    return device_log;
}

void device_log_destroy(DeviceLog *device_log)
{
    if (device_log) {
        arc_machine_destroy(device_log->machine);
        array_free(&device_log->changes.notes);
        array_free(&device_log->reads.notes);
        free(device_log);
    }
}

/* Drops the notes from before the instruction that makes `count`. */
static void forget_before(DeviceLog *device_log, uint64_t count)
{
    for (const Note *change; (change = note_at(&device_log->changes, device_log->changes.first)) &&
                             change->after < count;
         device_log->changes.first++) {
        device_log->lines = change->value;
    }
    for (const Note *read; (read = note_at(&device_log->reads, device_log->reads.first)) &&
                           read->after + 1 < count;) {
        device_log->reads.first++;
    }
}

static void look_as_far_as(DeviceLog *device_log, uint64_t count)
{
    while (device_log->known < count) {
        forget_before(device_log, count);
        ArcStatus before = arc_machine_status(device_log->machine);
        ArcLimits limits = {.time = before.time + PATIENCE,
                            .instruction = before.instructions + LEAP};
        ArcStop stop = arc_machine_run(device_log->machine, &limits);
        ArcStatus status = arc_machine_status(device_log->machine);
        bool is_stuck = status.instructions == before.instructions && !status.in_call;
        if (status.has_ended || status.starved || is_stuck) {
            device_log->known = UINT64_MAX;
        } else if (status.instructions > 0) {
            device_log->known = status.instructions - (stop != ARC_STOP_INSTRUCTION);
        }
    }
    forget_before(device_log, count);
}

Interrupts device_log_interrupts(void *context, uint64_t number)
{
    DeviceLog *device_log = context;
    uint64_t count = device_log->skipped + number;
    look_as_far_as(device_log, count);
    Interrupts lines = {device_log->lines, device_log->lines};
    const Note *change;
    for (size_t i = device_log->changes.first;
         (change = note_at(&device_log->changes, i)) && change->after == count; i++) {
        lines.after_entry = change->value;
        lines.at_end = change->is_late ? lines.at_end : change->value;
    }
    return lines;
}

/* If our machine made no such read, the bus is undriven. */
uint32_t device_log_read_device(void *context, uint64_t number, uint32_t address)
{
    DeviceLog *device_log = context;
    uint64_t count = device_log->skipped + number;
    look_as_far_as(device_log, count);
    const Note *read = note_at(&device_log->reads, device_log->reads.first);
    if (!read || read->after + 1 != count || read->address != address) {
        return UINT32_MAX;
    }
    device_log->reads.first++;
    return read->value;
}
