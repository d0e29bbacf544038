/* The debugger's commands for particles and objects. */

#include "arclander/input.h"
#include "debug/engine/goal.h"
#include "lander/particles/model.h"

static bool check_known(Request *request)
{
    const ParticleModel *model = request->context;
    return model->info->game ||
           arc_fail(request->error, "this program is not Lander or the demo; for a rebuilt Lander, "
                                    "give its listing with --symbols");
}

static double tiles(const ParticleModel *model, int32_t coordinate)
{
    return (double)coordinate / model->info->tile;
}

/* ---- Looking ---- */

static void print_heading(Debugger *debugger)
{
    debugger_print(debugger, "   Slot Kind    %26s %20s Life Colour Flags\n", "Position in tiles",
                   "Velocity");
}

static void print_particle(const ParticleModel *model, const Particle *particle)
{
    Debugger *debugger = model->debugger;
    debugger_print(debugger, "%c%c %4u %-7s", particle->is_current ? '>' : ' ',
                   particle->is_followed ? '*' : ' ', particle->slot,
                   particle_kind_name(particle->kind));
    for (int axis = 0; axis < 3; axis++) {
        debugger_print(debugger, " %8.3f", tiles(model, particle->position[axis]));
    }
    for (int axis = 0; axis < 3; axis++) {
        debugger_print(debugger, " %6.3f", tiles(model, particle->velocity[axis]));
    }
    debugger_print(debugger, " %4d   0x%02X %s\n", (int)particle->life, particle->colour,
                   particles_describe_flags(model, particle->flags).text);
}

/* Leaves `kind` as -1, for all, if none is named. */
static bool read_kind(Request *request, int *kind)
{
    *kind = -1;
    for (int i = 0; i <= PARTICLE_OTHER && *kind < 0; i++) {
        *kind = request_take(request, particle_kind_name((ParticleKind)i)) ? i : -1;
    }
    return request_is_done(request) ||
           arc_fail(request->error, "the kinds are exhaust, bullet, rock, smoke, debris, spark "
                                    "and spray");
}

static bool show_particles(Request *request)
{
    ParticleModel *model = request->context;
    int kind = 0;
    if (!check_known(request) || !read_kind(request, &kind)) {
        return false;
    }
    size_t count = 0, shown = 0;
    const Particle *particles = particles_list(model, &count);
    for (size_t i = 0; i < count; i++) {
        if (kind < 0 || (int)particles[i].kind == kind) {
            if (shown++ == 0) {
                print_heading(model->debugger);
            }
            print_particle(model, &particles[i]);
        }
    }
    if (kind >= 0) {
        debugger_print(model->debugger, "%zu of ", shown);
    }
    debugger_print(model->debugger, "%zu particle%s\n", count, count == 1 ? "" : "s");
    return true;
}

static void print_map_row(Debugger *debugger, const World *world, int row)
{
    debugger_print(debugger, "%3d ", world->map[row][0].z);
    for (int column = 0; column < world->columns; column++) {
        const WorldCell *cell = &world->map[row][column];
        bool is_ship = row == world->rows / 2 && column == world->columns / 2;
        debugger_print(debugger, "%c", is_ship ? '[' : ' ');
        if (cell->kind == CELL_EMPTY) {
            debugger_print(debugger, " .");
        } else {
            debugger_print(debugger, "%2u", cell->value);
        }
        debugger_print(debugger, "%s", is_ship ? "]" : column + 1 < world->columns ? " " : "");
    }
    debugger_print(debugger, "\n");
}

static bool show_objects(Request *request)
{
    const ParticleModel *model = request->context;
    Debugger *debugger = model->debugger;
    World world;
    if (!check_known(request) || !request_end(request) ||
        !world_read(model->info, debugger_machine(debugger), &world)) {
        return false;
    }
    debugger_print(
        debugger, "Score %d, fuel %d, burn rate %d; the ship is at %.3f, %.3f, %.3f\n   ",
        (int)world.score, (int)world.fuel, (int)world.burn_rate, tiles(model, world.ship[0]),
        tiles(model, world.ship[1]), tiles(model, world.ship[2]));
    for (int column = 0; column < world.columns; column++) {
        debugger_print(debugger, " %3d", world.map[0][column].x);
    }
    debugger_print(debugger, "\n");
    for (int row = 0; row < world.rows; row++) {
        print_map_row(debugger, &world, row);
    }
    return true;
}

/* ---- Following ---- */

static const Particle *find_current(const Particle *particles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (particles[i].is_current) {
            return &particles[i];
        }
    }
    return NULL;
}

/* Reads a slot, or "current". */
static const Particle *read_particle(Request *request)
{
    size_t count = 0;
    const Particle *particles = particles_list(request->context, &count), *particle = NULL;
    uint32_t slot = 0;
    if (request_take(request, "current")) {
        particle = find_current(particles, count);
        if (!particle) {
            arc_fail(request->error, "the program is not working on a particle");
        }
    } else if (request_value(request, &slot)) {
        particle = slot < count ? &particles[slot] : NULL;
        if (!particle) {
            arc_fail(request->error, "slot %u is empty: there are %zu particles", (unsigned)slot,
                     count);
        }
    }
    return particle && request_end(request) ? particle : NULL;
}

static void print_following(ParticleModel *model)
{
    static const char *const states[] = {
        [FOLLOW_NONE] = "No particle is being followed",
        [FOLLOW_UNBORN] = "The particle being followed has not been made yet",
        [FOLLOW_DEAD] = "The particle being followed has gone",
    };
    FollowState state = particles_follow_state(model);
    if (state != FOLLOW_ALIVE) {
        debugger_print(model->debugger, "%s\n", states[state]);
        return;
    }
    size_t count = 0;
    const Particle *particles = particles_list(model, &count);
    uint32_t slot = model->followed.slot;
    debugger_print(model->debugger, "Following the %s particle in slot %u\n",
                   particle_kind_name(slot < count ? particles[slot].kind : PARTICLE_OTHER),
                   (unsigned)slot);
}

static bool follow(Request *request)
{
    ParticleModel *model = request->context;
    if (!check_known(request)) {
        return false;
    }
    if (request_take(request, "off")) {
        if (!request_end(request)) {
            return false;
        }
        model->is_following = false;
        model->is_put_away = true;
    } else if (!request_is_done(request)) {
        const Particle *particle = read_particle(request);
        if (!particle) {
            return false;
        }
        uint64_t now = instant_of(debugger_machine(model->debugger)).instructions;
        model->is_following = true;
        model->is_put_away = false;
        model->followed = (ParticleTrack){now, particle->slot};
    }
    print_following(model);
    return true;
}

static bool check_following(Request *request)
{
    return check_known(request) && request_end(request) &&
           (particles_follow_state(request->context) != FOLLOW_NONE ||
            arc_fail(request->error,
                     "no particle is being followed; choose one with 'follow SLOT'"));
}

static bool is_at(const ParticleModel *model, ParticleSite site)
{
    return debugger_pc(model->debugger) == site.address &&
           particles_slot_at(model, site) == model->followed.slot;
}

static bool is_dying(void *context, const char **reason)
{
    ParticleModel *model = context;
    FollowState state = particles_follow_state(model);
    if (state == FOLLOW_DEAD || state == FOLLOW_NONE) {
        *reason = "The particle has gone";
        return true;
    }
    *reason = "The particle is about to be deleted";
    return state == FOLLOW_ALIVE && is_at(model, model->info->particles.remove);
}

static bool is_updated(void *context, const char **reason)
{
    ParticleModel *model = context;
    if (is_dying(model, reason)) {
        return true;
    }
    *reason = "The particle is about to be moved";
    return particles_follow_state(model) == FOLLOW_ALIVE &&
           is_at(model, model->info->particles.update);
}

static bool pursue_particle(Request *request, Goal goal)
{
    ParticleModel *model = request->context;
    if (!check_following(request) || !request_can_run(request)) {
        return false;
    }
    if (particles_follow_state(model) == FOLLOW_DEAD) {
        return arc_fail(request->error, "the particle has gone; 'birth' goes back to its making");
    }
    const ParticleLayout *layout = &model->info->particles;
    goal.addresses = (AddressList){{layout->update.address, layout->remove.address}, 2};
    goal.context = model;
    debugger_pursue(model->debugger, &goal);
    return true;
}

static bool next_update(Request *request)
{
    return pursue_particle(
        request, (Goal){.has_arrived = is_updated, .quest = "the particle's next update"});
}

static bool next_death(Request *request)
{
    return pursue_particle(request,
                           (Goal){.has_arrived = is_dying, .quest = "the particle's death"});
}

static bool birth(Request *request)
{
    ParticleModel *model = request->context;
    if (!check_following(request)) {
        return false;
    }
    ParticleTrack track = model->followed;
    uint64_t oldest = history_oldest(debugger_history(model->debugger)).instructions;
    if (particle_log_trace(&model->log, &track, oldest) != FOLLOW_UNBORN) {
        return arc_fail(request->error, "the particle was made before the history starts");
    }
    debugger_travel(model->debugger, track.time, "This instruction makes the particle");
    debugger_print_backtrace(model->debugger);
    return true;
}

/* ---- Waiting for something to happen ---- */

static bool pursue_event(Request *request, uint32_t address, Goal goal)
{
    if (!check_known(request) || !request_end(request) || !request_can_run(request)) {
        return false;
    }
    goal.addresses.items[goal.addresses.count++] = address;
    goal.context = request->context;
    debugger_pursue(request->debugger, &goal);
    return true;
}

static const ParticleLayout *layout_of(const Request *request)
{
    return &((const ParticleModel *)request->context)->info->particles;
}

/* The plume's code runs every frame, but makes nothing unless the engine is on. */
static bool is_burning(void *context, const char **reason)
{
    const ParticleModel *model = context;
    World world;
    *reason = "An exhaust plume is about to be made";
    return world_read(model->info, debugger_machine(model->debugger), &world) && *world.engine;
}

static bool next_plume(Request *request)
{
    return pursue_event(request, layout_of(request)->plume,
                        (Goal){.has_arrived = is_burning, .quest = "the next exhaust plume"});
}

static bool next_collision(Request *request)
{
    return pursue_event(request, layout_of(request)->collision,
                        (Goal){.quest = "the next test for a collision",
                               .reason = "A particle is about to be tested against the objects"});
}

static bool next_destruction(Request *request)
{
    return pursue_event(request, layout_of(request)->destruction,
                        (Goal){.quest = "the next object destroyed",
                               .reason = "An object is about to be destroyed"});
}

static bool flight_will_poke(const ArcMachine *machine, uint32_t address)
{
    size_t count = 0;
    const ArcStampedInput *events = arc_input_events(machine, ARC_AT_FRAME, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].input.kind == ARC_INPUT_POKE && events[i].input.address == address &&
            events[i].stamp >= arc_machine_status(machine).frames) {
            return true;
        }
    }
    return false;
}

/* Lander drops no rock until the score is over 800, and the higher it is the more it drops. The
 * change goes by the input queue, so that it is recorded. */
static void make_rocks_fall(const ParticleModel *model)
{
    enum { FIRST_ROCKS = 800, MANY_ROCKS = 6000 };
    ArcMachine *machine = debugger_machine(model->debugger);
    uint32_t address = info_value(model->info, "currentScore");
    World world;
    bool is_past =
        instant_compare(instant_of(machine), history_newest(debugger_history(model->debugger))) < 0;
    if (!is_past && address != 0 && world_read(model->info, machine, &world) &&
        world.score <= FIRST_ROCKS && !flight_will_poke(machine, address)) {
        arc_input_now(machine,
                      &(ArcInput){ARC_INPUT_POKE, .address = address, .value = MANY_ROCKS});
        debugger_print(model->debugger, "Rocks fall only on a score of over %d, so it is now %d\n",
                       FIRST_ROCKS, MANY_ROCKS);
    }
}

static bool is_rock_striking(void *context, const char **reason)
{
    const ParticleModel *model = context;
    if (debugger_pc(model->debugger) != model->info->particles.destruction) {
        make_rocks_fall(model);
        return false;
    }
    *reason = "A rock is about to destroy an object";
    return arc_cpu_register(arc_machine_cpu(debugger_machine(model->debugger)), PARTICLE_FLAGS) &
           FLAG_ROCK;
}

static bool next_rock(Request *request)
{
    const ParticleModel *model = request->context;
    uint32_t dropping = info_value(model->info, "DropRocksFromTheSky");
    return pursue_event(request, layout_of(request)->destruction,
                        (Goal){.addresses = {{dropping}, dropping != 0},
                               .has_arrived = is_rock_striking,
                               .quest = "a rock strikes an object"});
}

static const Command commands[] = {
    {"particles", "", "[KIND]", show_particles, .summary = "List the live particles",
     .details = "> marks the one that the program is working on, and * the one being followed.\n",
     .words = "exhaust bullet rock smoke debris spark spray"},
    {"objects", "map", "", show_objects,
     .summary = "Show the score, the fuel and the object map around the ship",
     .details = "The ship's tile is in brackets. A byte of 12 or more is a ruin.\n"},
    {"next-plume", "", "", next_plume, true, .summary = "Run to the next exhaust plume"},
    {"next-collision", "", "", next_collision, true,
     .summary = "Run to the next call of ProcessObjectDestruction",
     .details = "In the demo, that routine is hitTarget.\n"},
    {"next-destruction", "", "", next_destruction, true,
     .summary = "Run to the next object destroyed"},
    {"next-rock", "", "", next_rock, true, .summary = "Run to the next object destroyed by a rock",
     .details = "If Lander's score is too low for rocks to fall, this raises it.\n"},
    {"follow", "", "[SLOT|current|off]", follow,
     .summary = "Choose a particle, and keep track of it from slot to slot",
     .words = "current off"},
    {"next-update", "", "", next_update, true,
     .summary = "Run to the followed particle's next update"},
    {"next-death", "", "", next_death, .summary = "Run to the followed particle's deletion"},
    {"birth", "", "", birth, .summary = "Go back to the instruction that made it"},
};

CommandSet particle_commands(ParticleModel *model)
{
    return (CommandSet){"Particles", commands, COUNT_OF(commands), model};
}
