#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lander/particles/model.h"

enum { LIFE_OFFSET = 4 * PARTICLE_LIFE, FLAGS_OFFSET = 4 * PARTICLE_FLAGS, SP = 13 };

/* Work on one particle, an explosion included, takes fewer instructions than this. */
enum { LONGEST_UPDATE = 20000 };

static ArcMachine *machine_of(const ParticleModel *model)
{
    return debugger_machine(model->debugger);
}

static uint64_t time_now(const ParticleModel *model)
{
    return instant_of(machine_of(model)).instructions;
}

static uint32_t peek(const ParticleModel *model, uint32_t address)
{
    uint32_t word = 0;
    arc_machine_peek_word(machine_of(model), address, &word);
    return word;
}

static uint32_t capacity(const ParticleModel *model)
{
    return MIN(model->info->particles.capacity, PARTICLES_MAX);
}

static bool is_occupied(const ParticleModel *model, uint32_t slot)
{
    return slot < capacity(model) &&
           peek(model, model->info->particles.table + slot * PARTICLE_SIZE + FLAGS_OFFSET) != 0;
}

uint32_t particles_slot_at(const ParticleModel *model, ParticleSite site)
{
    uint32_t pointer = arc_cpu_register(arc_machine_cpu(machine_of(model)), site.pointer);
    uint32_t slot = (pointer - model->info->particles.table) / PARTICLE_SIZE;
    return slot < capacity(model) ? slot : NO_SLOT;
}

/* ---- Keeping the log ---- */

/* At Lander's store, the second word on the stack is where the particle was asked for. */
static bool is_called_from_plume(const ParticleModel *model)
{
    const ParticleLayout *layout = &model->info->particles;
    uint32_t sp = arc_cpu_register(arc_machine_cpu(machine_of(model)), SP);
    uint32_t caller = peek(model, sp + 4) & ARC_PC_MASK;
    return caller > layout->plume && caller <= layout->plume_end;
}

/* The followed particle's track must leave a part of the log before that is dropped. */
static void move_track(ParticleModel *model, uint64_t time)
{
    if (model->is_following && time != model->followed.time) {
        model->is_following =
            particle_log_trace(&model->log, &model->followed, time) == FOLLOW_ALIVE;
    }
}

static void drop_old_events(ParticleModel *model)
{
    uint64_t oldest = history_oldest(debugger_history(model->debugger)).instructions;
    move_track(model, MAX(model->followed.time, oldest));
    particle_log_drop_before(&model->log, oldest);
}

static void drop_new_events(void *context, bool is_whole)
{
    ParticleModel *model = context;
    uint64_t newest = is_whole ? 0 : history_newest(debugger_history(model->debugger)).instructions;
    model->is_following &= !is_whole;
    move_track(model, MIN(model->followed.time, newest));
    particle_log_drop_after(&model->log, newest);
}

static void mark_log(void *context)
{
    ParticleModel *model = context;
    array_copy(&model->marked_log.events, &model->log.events);
}

static void swap_logs(void *context)
{
    ParticleModel *model = context;
    ParticleLog left = model->log;
    model->log = model->marked_log;
    model->marked_log = left;
    model->is_following = false;
}

static void note_event(void *context, uint32_t address)
{
    ParticleModel *model = context;
    drop_old_events(model);
    const ParticleLayout *layout = &model->info->particles;
    bool is_birth = address == layout->store.address;
    uint32_t slot = particles_slot_at(model, is_birth ? layout->store : layout->fill);
    /* A program may count a deletion before it fills the gap, or after. */
    uint32_t count = peek(model, layout->count);
    uint32_t last = is_birth ? slot : count - !is_occupied(model, count);
    if (slot <= last && last < capacity(model)) {
        particle_log_add(&model->log,
                         &(ParticleEvent){.instruction = time_now(model) + 1,
                                          .slot = (uint16_t)slot,
                                          .last = (uint16_t)last,
                                          .is_birth = is_birth,
                                          .is_from_plume = is_called_from_plume(model)});
    }
}

ParticleModel *particles_attach(Debugger *debugger, const ProgramInfo *info)
{
    ParticleModel *model = calloc(1, sizeof *model);
    if (!model) {
        return NULL;
    }
    model->debugger = debugger;
    model->info = info;
    CommandSet commands = particle_commands(model);
    debugger_set_commands(debugger, &commands);
    if (info->game) {
        const ParticleLayout *layout = &info->particles;
        model->watch = arc_watch_begin(arc_machine_cpu(machine_of(model)),
                                       &(ArcWatcher){"particle log", model, .reached = note_event});
        arc_watch_address(model->watch, layout->store.address, true);
        arc_watch_address(model->watch, layout->fill.address, true);
        model->follower = (HistoryFollower){
            .dropped = drop_new_events, .context = model, .marked = mark_log, .swapped = swap_logs};
        history_follow(debugger_history(debugger), &model->follower, true);
    }
    return model;
}

void particles_detach(ParticleModel *model)
{
    if (model) {
        debugger_set_commands(model->debugger, NULL);
        arc_watch_end(model->watch);
        history_follow(debugger_history(model->debugger), &model->follower, false);
        array_free(&model->log.events);
        array_free(&model->marked_log.events);
        free(model);
    }
}

FollowState particles_follow_state(ParticleModel *model)
{
    drop_old_events(model);
    return model->is_following ? particle_log_trace(&model->log, &model->followed, time_now(model))
                               : FOLLOW_NONE;
}

/* ---- The particle in hand ---- */

static bool is_inside_loop(ParticleModel *model)
{
    AddressRange loop = model->info->particles.loop;
    bool is_inside = range_contains(loop, debugger_pc(model->debugger));
    const CallStack *stack = is_inside ? NULL : debugger_call_stack(model->debugger);
    for (unsigned i = 0; stack && i < stack->depth; i++) {
        is_inside |= range_contains(loop, stack->calls[i].site) ||
                     (i + 1 == stack->depth && range_contains(loop, stack->calls[i].entry));
    }
    return is_inside;
}

typedef struct {
    ParticleModel *model;
    ParticleTrack track;
} LastUpdate;

static bool note_update(Scan *scan, ArcStop stop)
{
    LastUpdate *last = scan->context;
    ParticleSite update = last->model->info->particles.update;
    if (stop == ARC_STOP_BREAKPOINT && debugger_pc(last->model->debugger) == update.address) {
        last->track =
            (ParticleTrack){time_now(last->model), particles_slot_at(last->model, update)};
    }
    return true;
}

/* The loop's pointer moves on early, and is lent out. So this replays to see what it last began. */
static uint32_t find_current(ParticleModel *model, Instant now)
{
    ParticleSite update = model->info->particles.update;
    if (debugger_pc(model->debugger) == update.address) {
        return particles_slot_at(model, update);
    }
    LastUpdate last = {model, {.slot = NO_SLOT}};
    history_scan(
        debugger_history(model->debugger),
        &(Scan){.start.instructions = now.instructions - MIN(now.instructions, LONGEST_UPDATE + 1),
                .end = now,
                .watcher.name = "particle in hand",
                .addresses = {{update.address}, 1},
                .at_stop = note_update,
                .context = &last});
    uint32_t slot = last.track.slot;
    return slot != NO_SLOT && is_inside_loop(model) &&
                   particle_log_trace(&model->log, &last.track, now.instructions) == FOLLOW_ALIVE
               ? slot
               : NO_SLOT;
}

static uint32_t current_slot(ParticleModel *model)
{
    if (debugger_is_running(model->debugger)) {
        return NO_SLOT;
    }
    Instant now = instant_of(machine_of(model));
    unsigned revision = history_revision(debugger_history(model->debugger));
    if (revision != model->current_revision || instant_compare(now, model->current_at) != 0) {
        model->current = find_current(model, now);
        model->current_at = now;
        model->current_revision = revision;
    }
    return model->current;
}

/* ---- Reading the table ---- */

const char *particle_kind_name(ParticleKind kind)
{
    static const char *const names[] = {"exhaust", "bullet", "rock",  "smoke",
                                        "debris",  "spark",  "spray", "other"};
    return names[kind];
}

/* Each of Lander's makers gives its own flags, but for the exhaust and sparks. */
static ParticleKind lander_kind(uint32_t flags, const ParticleEvent *birth)
{
    switch (flags >> 16) {
    case 0x008: return PARTICLE_SMOKE;
    case 0x010: return PARTICLE_SPRAY;
    case 0x01C: return PARTICLE_DEBRIS;
    case 0x01D:
        return !birth ? PARTICLE_OTHER : birth->is_from_plume ? PARTICLE_EXHAUST : PARTICLE_SPARK;
    default:
        return bit(flags, 17) ? PARTICLE_ROCK : bit(flags, 21) ? PARTICLE_BULLET : PARTICLE_OTHER;
    }
}

/* The demo's flames count as sparks, and its flak as bullets. */
static ParticleKind demo_kind(uint32_t flags)
{
    static const ParticleKind kinds[] = {PARTICLE_EXHAUST, PARTICLE_BULLET, PARTICLE_ROCK,
                                         PARTICLE_SMOKE,   PARTICLE_DEBRIS, PARTICLE_SPARK,
                                         PARTICLE_SPARK,   PARTICLE_BULLET};
    return kinds[bits(flags, 10, 8)];
}

/* A byte's colour under the default palette of the 256-colour modes. */
static uint32_t colour_rgb(uint32_t colour)
{
    uint32_t tint = bits(colour, 1, 0);
    uint32_t red = tint | bits(colour, 2, 2) << 2 | bits(colour, 4, 4) << 3;
    uint32_t green = tint | bits(colour, 6, 5) << 2;
    uint32_t blue = tint | bits(colour, 3, 3) << 2 | bits(colour, 7, 7) << 3;
    return 0xFF000000U | (red << 16 | green << 8 | blue) * 0x11;
}

static void read_particle(const ParticleModel *model, uint32_t slot, Particle *particle)
{
    uint32_t address = model->info->particles.table + slot * PARTICLE_SIZE;
    const ParticleEvent *birth = model->births[slot];
    uint32_t flags = peek(model, address + FLAGS_OFFSET);
    *particle = (Particle){
        .slot = slot,
        .address = address,
        .birth = birth ? birth->instruction : 0,
        .kind = model->info->game == &demo_game ? demo_kind(flags) : lander_kind(flags, birth),
        .life = (int32_t)peek(model, address + LIFE_OFFSET),
        .flags = flags,
        .colour = (uint8_t)flags,
        .rgb = colour_rgb(flags),
    };
    for (uint32_t axis = 0; axis < 3; axis++) {
        particle->position[axis] = (int32_t)peek(model, address + 4 * axis);
        particle->velocity[axis] = (int32_t)peek(model, address + 4 * (3 + axis));
    }
}

/* The program's own count is out of step with the table while a particle comes or goes. */
static uint32_t count_particles(const ParticleModel *model)
{
    uint32_t count = 0, claimed = peek(model, model->info->particles.count);
    while (count <= claimed && is_occupied(model, count)) {
        count++;
    }
    const ParticleEvent *latest = particle_log_latest(&model->log, time_now(model));
    bool is_leaving = latest && !latest->is_birth && latest->last + 1U == count &&
                      time_now(model) < latest->instruction + 4;
    return count - is_leaving;
}

const Particle *particles_list(ParticleModel *model, size_t *count)
{
    *count = 0;
    if (!model->info->game) {
        return model->list;
    }
    bool is_followed = particles_follow_state(model) == FOLLOW_ALIVE;
    *count = count_particles(model);
    uint32_t current = *count > 0 ? current_slot(model) : NO_SLOT;
    particle_log_births(&model->log, time_now(model), *count, model->births);
    Projection projection = world_projection(model->info, machine_of(model));
    for (uint32_t slot = 0; slot < *count; slot++) {
        Particle *particle = &model->list[slot];
        read_particle(model, slot, particle);
        particle->on_screen = world_project(&projection, particle->position, &particle->screen_x,
                                            &particle->screen_y);
        particle->is_current = slot == current;
        particle->is_followed = is_followed && slot == model->followed.slot;
    }
    return model->list;
}

const Particle *particles_find(ParticleModel *model, unsigned slot, uint64_t instructions)
{
    size_t count = 0;
    const Particle *particles = particles_list(model, &count);
    ParticleTrack track = {instructions, slot};
    return particle_log_trace(&model->log, &track, time_now(model)) == FOLLOW_ALIVE &&
                   track.slot < count
               ? &particles[track.slot]
               : NULL;
}

ParticleFlagText particles_describe_flags(const ParticleModel *model, uint32_t flags)
{
    enum { FIRST_FLAG = 16, FLAG_COUNT = 9 };
    static const char *const names[2][FLAG_COUNT] = {
        {"fades", "rock", "splashes", "bounces", "falls", "destroys", NULL, "big-splash",
         "explodes"},
        {"fades", "rock", NULL, "bounces", "falls", "destroys", "hurts", "big", "explodes"},
    };
    ParticleFlagText result = {""};
    for (unsigned i = 0; i < FLAG_COUNT; i++) {
        const char *name = names[model->info->game == &demo_game][i];
        size_t used = strlen(result.text);
        if (name && bit(flags, FIRST_FLAG + i)) {
            snprintf(result.text + used, sizeof result.text - used, "%s%s", used ? " " : "", name);
        }
    }
    return result;
}

int particles_slot_of(const ProgramInfo *info, uint32_t address)
{
    uint32_t offset = address - info->particles.table;
    return info->game && offset % PARTICLE_SIZE == 0 &&
                   offset / PARTICLE_SIZE <= info->particles.capacity
               ? (int)(offset / PARTICLE_SIZE)
               : -1;
}

/* A particle is built in R0-R7. Early in the plume, R7 is a coordinate. */
bool particles_are_new_flags(const ProgramInfo *info, uint32_t pc, unsigned number, uint32_t value)
{
    enum { BEHAVIOUR_BITS = 0x01FF0000 };
    const ParticleLayout *layout = &info->particles;
    bool is_in_plume = pc >= layout->plume && pc <= layout->plume_end;
    return info->game && number == PARTICLE_FLAGS &&
           (pc == layout->store.address ||
            (is_in_plume && value && !(value & ~(uint32_t)BEHAVIOUR_BITS)));
}
