#include "lander/world/trail.h"

#include "base/bits.h"
#include "lander/scene/reading.h"

/* After those, since it makes NO_SLOT a macro. */
#include "lander/particles/model.h"

/* A rock, which lives longest, has 200 frames. The instructions bound the wait. */
enum { MOST_FRAMES = 512, MOST_INSTRUCTIONS = 200000000 };
#define LONGEST (120 * ARC_SECOND)

typedef struct {
    const ParticleLayout *layout;
    ArcMachine *machine;
    TrailPoints *points;
    uint32_t address; /* of its record */
    bool is_in_hand, is_dead;
} Tracer;

static void add_point(const Tracer *tracer, ScenePoint place)
{
    TrailPoints *points = tracer->points;
    if (points->count == 0 ||
        memcmp(&points->items[points->count - 1].place, &place, sizeof place) != 0) {
        array_push(points, (TrailPoint){arc_machine_status(tracer->machine).instructions, place});
    }
}

/* Its record is written once it has been dealt with, which it may not live to see. So where it is
 * tested against the objects, its place is taken from the registers. */
static void reached(void *context, uint32_t address)
{
    Tracer *tracer = context;
    const ParticleLayout *layout = tracer->layout;
    const ArcCpu *cpu = arc_machine_cpu(tracer->machine);
    if (tracer->is_dead) {
        return;
    }
    if (address == layout->collision && tracer->is_in_hand) {
        add_point(tracer, point_in_registers(cpu, 0));
    } else if (address == layout->update.address) {
        if (tracer->is_in_hand) {
            add_point(tracer, peek_point(tracer->machine, tracer->address));
        }
        tracer->is_in_hand = arc_cpu_register(cpu, layout->update.pointer) == tracer->address;
    } else if (address == layout->fill.address) {
        uint32_t gap = arc_cpu_register(cpu, layout->fill.pointer);
        uint32_t next_flags = tracer->address + PARTICLE_SIZE + 4 * PARTICLE_FLAGS;
        tracer->is_dead = gap == tracer->address;
        tracer->address = peek_word(tracer->machine, next_flags) ? tracer->address : gap;
    }
}

static void trace(ParticleTrail *trail, const ParticleLayout *layout)
{
    ArcMachine *machine = trail->spare.machine;
    Tracer tracer = {layout, machine, &trail->latest,
                     .address = layout->table + trail->slot * PARTICLE_SIZE};
    ArcWatch *watch = arc_watch_begin(arc_machine_cpu(machine),
                                      &(ArcWatcher){"trail", &tracer, .reached = reached});
    arc_watch_address(watch, layout->collision, true);
    arc_watch_address(watch, layout->update.address, true);
    arc_watch_address(watch, layout->fill.address, true);
    ArcStatus status = arc_machine_status(machine);
    trail->first_frame = status.frames;
    ArcLimits limits = {status.time + LONGEST, status.instructions + MOST_INSTRUCTIONS,
                        .frame = true};
    for (int frame = 0; frame < MOST_FRAMES && !tracer.is_dead; frame++) {
        add_point(&tracer, peek_point(machine, tracer.address));
        if (arc_machine_run(machine, &limits) != ARC_STOP_FRAME) {
            break;
        }
    }
    trail->last_frame = arc_machine_status(machine).frames;
    arc_watch_end(watch);
}

/* ---- Knowing it again ---- */

typedef struct {
    uint64_t birth;
    unsigned slot;
} Sibling;

typedef ARRAY(Sibling) Siblings;

/* Without its colour. */
static uint32_t flags_in(const ParticleModel *particles, unsigned slot)
{
    uint32_t record = particles->info->particles.table + slot * PARTICLE_SIZE;
    return peek_word(debugger_machine(particles->debugger), record + 4 * PARTICLE_FLAGS) >> 16;
}

static int by_birth(const void *left, const void *right)
{
    const Sibling *a = left, *b = right;
    return (a->birth > b->birth) - (a->birth < b->birth);
}

/* Goes to the end of the frame that made the particle, and lists all that it made with those flags.
 */
static Siblings seek_siblings(const ParticleTrail *trail, ParticleModel *particles)
{
    History *history = debugger_history(particles->debugger);
    ArcMachine *machine = debugger_machine(particles->debugger);
    history_seek_frame(history, trail->first_frame);
    uint64_t start = instant_of(machine).instructions;
    history_seek_frame(history, trail->first_frame + 1);
    uint32_t count = MIN(peek_word(machine, particles->info->particles.count), PARTICLES_MAX);
    particle_log_births(&particles->log, instant_of(machine).instructions, count,
                        particles->births);
    Siblings siblings = {0};
    for (unsigned slot = 0; slot < count; slot++) {
        const ParticleEvent *birth = particles->births[slot];
        if (birth && birth->instruction > start && flags_in(particles, slot) == trail->flags) {
            array_push(&siblings, (Sibling){birth->instruction, slot});
        }
    }
    array_sort(&siblings, by_birth);
    return siblings;
}

/* The machine must be at its birth. */
static void count_elders(ParticleTrail *trail, ParticleModel *particles)
{
    trail->flags = flags_in(particles, trail->slot);
    Siblings siblings = seek_siblings(trail, particles);
    trail->elders = SIZE_MAX;
    for (size_t i = 0; i < siblings.count; i++) {
        trail->elders = siblings.items[i].birth == trail->start ? i : trail->elders;
    }
    array_free(&siblings);
}

/* A reload forgets which was followed, so this follows the one that has taken its place. */
static void follow_again(const ParticleTrail *trail, ParticleModel *particles)
{
    History *history = debugger_history(particles->debugger);
    history_leave(history);
    Siblings siblings = seek_siblings(trail, particles);
    const Sibling *same = array_at(&siblings, trail->elders);
    if (same) {
        particles->is_following = true;
        particles->followed = (ParticleTrack){
            instant_of(debugger_machine(particles->debugger)).instructions, same->slot};
    }
    history_return(history);
    array_free(&siblings);
}

/* ---- The trail ---- */

static void find(ParticleTrail *trail, ParticleModel *particles)
{
    History *history = debugger_history(particles->debugger);
    history_leave(history);
    history_seek_instruction(history, trail->start + 1);
    bool is_copied =
        spare_copy(&trail->spare, debugger_machine(particles->debugger), UINT64_MAX, LONGEST);
    trail->latest.count = 0;
    if (is_copied) {
        trace(trail, &particles->info->particles);
        count_elders(trail, particles);
    }
    history_return(history);
}

static bool is_same_path(const TrailPoints *a, const TrailPoints *b)
{
    bool is_same = a->count == b->count;
    for (size_t i = 0; is_same && i < a->count; i++) {
        is_same = memcmp(&a->items[i].place, &b->items[i].place, sizeof(ScenePoint)) == 0;
    }
    return is_same;
}

void particle_trail_update(ParticleTrail *trail, ParticleModel *particles)
{
    History *history = debugger_history(particles->debugger);
    bool is_changed = trail->revision != history_revision(history);
    trail->latest.count = particles->is_put_away ? 0 : trail->latest.count;
    trail->is_lost |= is_changed && trail->latest.count > 0;
    if (is_changed && trail->latest.count > 0 && !is_same_path(&trail->latest, &trail->ghost)) {
        array_copy(&trail->ghost, &trail->latest);
    }
    trail->latest.count = is_changed ? 0 : trail->latest.count;
    trail->revision = history_revision(history);
    trail->points.count = 0;
    if (trail->is_lost && !debugger_is_running(particles->debugger)) {
        trail->is_lost = false;
        if (!particles->is_following && !particles->is_put_away) {
            follow_again(trail, particles);
        }
    }
    if (particles_follow_state(particles) == FOLLOW_NONE) {
        return;
    }
    /* Its birth; or if that is forgotten, as far back as the history goes. */
    ParticleTrack track = particles->followed;
    particle_log_trace(&particles->log, &track, history_oldest(history).instructions);
    size_t inputs = 0;
    arc_input_events(debugger_machine(particles->debugger), ARC_AT_TIME, &inputs);
    bool is_known =
        trail->latest.count > 0 && track.time == trail->start && track.slot == trail->slot;
    if (!debugger_is_running(particles->debugger) && (!is_known || inputs != trail->inputs)) {
        trail->start = track.time;
        trail->slot = track.slot;
        trail->inputs = inputs;
        find(trail, particles);
        is_known = true;
    }
    if (is_known) {
        array_copy(&trail->points, &trail->latest);
    }
}

bool particle_trail_place(const ParticleTrail *trail, uint64_t instructions, ScenePoint *place)
{
    size_t count = 0;
    while (count < trail->points.count && trail->points.items[count].instructions <= instructions) {
        *place = trail->points.items[count++].place;
    }
    return count > 0;
}

void particle_trail_mark(const ParticleTrail *trail, uint64_t instructions, MarkArray *marks)
{
    for (size_t i = 0; i < trail->points.count; i++) {
        const TrailPoint *point = &trail->points.items[i], *before = point - (i > 0);
        bool is_past = point->instructions <= instructions;
        uint32_t colour = is_past ? MARK_BLUE : MARK_WHITE;
        marks_add(marks, MARK_BEAD, colour, point->place, point->place);
        marks_add(marks, is_past ? MARK_LINE : MARK_DASH, colour, before->place, point->place);
    }
    size_t count = is_same_path(&trail->ghost, &trail->points) ? 0 : trail->ghost.count;
    for (size_t i = 0; i < count; i++) {
        const TrailPoint *point = &trail->ghost.items[i], *before = point - (i > 0);
        marks_add(marks, MARK_BEAD, MARK_PURPLE, point->place, point->place);
        marks_add(marks, MARK_LINE, MARK_PURPLE, before->place, point->place);
        marks_label(marks, "%s", i + 1 == count ? "before the change" : "");
    }
}

void particle_trail_free(ParticleTrail *trail)
{
    array_free(&trail->points);
    array_free(&trail->ghost);
    array_free(&trail->latest);
    spare_close(&trail->spare);
}
