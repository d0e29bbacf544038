#include "lander/world/decision.h"

#include "base/bits.h"
#include "lander/routines.h"
#include "lander/scene/reading.h"

/* Work on one particle, an explosion included, takes fewer instructions than this. */
enum { LONGEST_UPDATE = 20000 };

static bool is_flat(const ProgramInfo *info)
{
    return info->game == &demo_game;
}

static uint32_t ship_address(const ProgramInfo *info)
{
    return info_value(info, is_flat(info) ? "shipX" : "xPlayer");
}

/* ---- Finding it ---- */

typedef struct {
    Debugger *debugger;
    const ProgramInfo *info;
    Decision decision;
} Inquiry;

/* The routine soon uses its arguments' registers for other things. */
static bool note_entry(Scan *scan, ArcStop stop)
{
    (void)stop;
    Inquiry *inquiry = scan->context;
    const ProgramInfo *info = inquiry->info;
    ArcMachine *machine = debugger_machine(inquiry->debugger);
    uint32_t pc = debugger_pc(inquiry->debugger);
    if (pc == info->particles.update.address) {
        inquiry->decision.kind = DECIDING_NOTHING;
    } else if (pc == info->particles.collision) {
        ScenePoint place = point_in_registers(arc_machine_cpu(machine), 0);
        uint32_t row = (uint32_t)(is_flat(info) ? place.y : place.z) >> TILE_SHIFT;
        inquiry->decision = (Decision){
            DECIDING_HIT, place, .velocity = point_in_registers(arc_machine_cpu(machine), 3),
            .ground = (int32_t)arc_cpu_register(arc_machine_cpu(machine), GROUND_REGISTER),
            .cell = world_cell(info, machine, (int)((uint32_t)place.x >> TILE_SHIFT), (int)row)};
    }
    return true;
}

static Decision find_hit(Debugger *debugger, const ProgramInfo *info)
{
    Instant now = instant_of(debugger_machine(debugger));
    Inquiry inquiry = {debugger, info, {0}};
    Scan scan = {.start.instructions = now.instructions - MIN(now.instructions, LONGEST_UPDATE),
                 .end = now,
                 .watcher.name = "decision",
                 .addresses = {{info->particles.update.address, info->particles.collision}, 2},
                 .at_stop = note_entry,
                 .context = &inquiry};
    history_scan(debugger_history(debugger), &scan);
    note_entry(&scan, ARC_STOP_TIME);
    /* The user may have changed the tile since. The routine itself only makes ruins. */
    WorldCell *cell = &inquiry.decision.cell;
    WorldCell present = world_cell(info, debugger_machine(debugger), cell->x, cell->z);
    *cell = cell->kind == CELL_OBJECT && present.kind == CELL_RUIN ? *cell : present;
    return inquiry.decision;
}

static bool is_in_plume(Debugger *debugger, const ParticleLayout *layout)
{
    AddressRange plume = {layout->plume, layout->plume_end + 4};
    bool is_inside = range_contains(plume, debugger_pc(debugger));
    const CallStack *stack = is_inside ? NULL : debugger_call_stack(debugger);
    for (unsigned i = 0; stack && i < stack->depth; i++) {
        is_inside |= range_contains(plume, stack->calls[i].site);
    }
    return is_inside;
}

Decision decision_find(Debugger *debugger, const ProgramInfo *info, ParticleModel *particles)
{
    if (debugger_is_running(debugger)) {
        return (Decision){0};
    }
    size_t count = 0;
    const Particle *list = particles_list(particles, &count);
    for (unsigned slot = 0; slot < count; slot++) {
        if (list[slot].is_current) {
            Decision hit =
                list[slot].flags & FLAG_DESTROYS ? find_hit(debugger, info) : (Decision){0};
            hit.slot = slot;
            return hit;
        }
    }
    const ArcMachine *machine = debugger_machine(debugger);
    return (Decision){is_in_plume(debugger, &info->particles) ? DECIDING_PLUME : DECIDING_NOTHING,
                      peek_point(machine, ship_address(info)),
                      .velocity = peek_point(machine, ship_address(info) + 4 * SHIP_VELOCITY)};
}

/* ---- A hit ---- */

static uint32_t reach_of(const ProgramInfo *info)
{
    return info_value(info, "SAFE_HEIGHT");
}

void mark_hit_volume(MarkArray *marks, const ProgramInfo *info, const WorldCell *cell,
                     int32_t ground, uint32_t colour)
{
    int32_t x = (int32_t)((uint32_t)cell->x << TILE_SHIFT);
    int32_t row = (int32_t)((uint32_t)cell->z << TILE_SHIFT);
    ScenePoint corner = {x, ground, row}, size = {SCENE_TILE, (int32_t)-reach_of(info), SCENE_TILE};
    if (is_flat(info)) {
        corner = point_add((ScenePoint){x, row, 0}, (ScenePoint){.y = SCENE_TILE});
        size = (ScenePoint){SCENE_TILE, -SCENE_TILE, 0};
    }
    marks_add(marks, MARK_BOX, colour, corner, point_add(corner, size));
    marks_label(marks, "tile %d, %d: %s", cell->x, cell->z, cell->name[0] ? cell->name : "empty");
}

static void mark_hit(const Decision *hit, const ProgramInfo *info, MarkArray *marks,
                     Buffer *caption)
{
    uint32_t height = (uint32_t)hit->ground - (uint32_t)hit->place.y;
    bool is_within = is_flat(info) || height < reach_of(info);
    bool strikes = is_within && hit->cell.kind != CELL_EMPTY;
    marks_add(marks, MARK_RING, MARK_YELLOW, hit->place, hit->place);
    if (!is_flat(info)) {
        marks_add(marks, MARK_LINE, MARK_YELLOW,
                  (ScenePoint){hit->place.x, hit->ground, hit->place.z}, hit->place);
        marks_label(marks, "height %.2f", (int32_t)height / TILE);
        buffer_printf(caption, "It is %.2f tiles %s the ground, %s the %.3g that count. ",
                      fabs((int32_t)height / TILE), (int32_t)height < 0 ? "below" : "above",
                      is_within ? "within" : "outside", reach_of(info) / TILE);
    }
    mark_hit_volume(marks, info, &hit->cell, hit->ground, strikes ? MARK_RED : MARK_GREEN);
    if (!is_within) {
        buffer_printf(caption, "It hits nothing.");
    } else if (strikes) {
        buffer_printf(caption, "It hits the %s on tile %d, %d.", hit->cell.name, hit->cell.x,
                      hit->cell.z);
    } else {
        buffer_printf(caption, "Tile %d, %d is empty.", hit->cell.x, hit->cell.z);
    }
}

/* ---- A plume ---- */

static void mark_plume(const Decision *plume, const ProgramInfo *info, const ArcMachine *machine,
                       MarkArray *marks, Buffer *caption)
{
    uint32_t ship = ship_address(info);
    unsigned shift =
        game_plume(&(Game){.is_lander = !is_flat(info)}, (uint32_t[SHIP_WORDS]){0}).push_shift;
    ScenePoint velocity = plume->velocity;
    ScenePoint exhaust = peek_point(machine, ship + 4 * SHIP_EXHAUST);
    exhaust = (ScenePoint){exhaust.x >> shift, exhaust.y >> shift, exhaust.z >> shift};
    ScenePoint sum = point_add(velocity, exhaust);
    /* In the demo, one frame's movement would be too short to see. */
    int frames = is_flat(info) ? 16 : 2;
    const struct {
        ScenePoint vector;
        uint32_t colour;
        const char *name;
    } arrows[] = {{sum, MARK_YELLOW, "sum"},
                  {velocity, MARK_CYAN, "ship's velocity"},
                  {exhaust, MARK_ORANGE, "exhaust"}};
    ScenePoint tips[COUNT_OF(arrows)];
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        tips[i] = point_add(plume->place, point_times(arrows[i].vector, frames));
        marks_add(marks, MARK_ARROW, arrows[i].colour, plume->place, tips[i]);
        marks_label(marks, "%s %.2f", arrows[i].name,
                    vector_length(vector_of(arrows[i].vector)) / TILE);
    }
    marks_add(marks, MARK_DASH, MARK_ORANGE, tips[1], tips[0]);
    marks_add(marks, MARK_DASH, MARK_CYAN, tips[2], tips[0]);
    buffer_printf(caption, "New exhaust moves at about %sthe sum. Arrows span %d frames.",
                  is_flat(info) ? "" : "half ", frames);
}

void decision_mark(const Decision *decision, const ProgramInfo *info, const ArcMachine *machine,
                   MarkArray *marks, Buffer *caption)
{
    if (decision->kind == DECIDING_HIT) {
        mark_hit(decision, info, marks, caption);
    } else if (decision->kind == DECIDING_PLUME) {
        mark_plume(decision, info, machine, marks, caption);
    }
}
