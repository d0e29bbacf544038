#include "lander/pixels/pixels.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "debug/engine/command.h"
#include "debug/engine/goal.h"
#include "lander/scene/recorder.h"

struct PixelModel {
    Debugger *debugger;
    const ProgramInfo *info;
    ParticleModel *particles;
    PixelStory story;
    bool has_story;
    unsigned revision;
};

/* ---- Replaying ---- */

typedef struct {
    const PixelModel *model;
    ArcMachine *machine;
    uint32_t address;
    Instant asked_at;
    bool has_begun, is_past_asking;
    SceneMap map;
    Recorder *recorder;
    uint64_t ends[4]; /* of the latest frames, in instructions */

    uint32_t fuel_routine;
    bool is_in_fuel_routine; /* or what it calls */

    /* The last store there. */
    uint64_t instruction, frame;
    uint32_t pc;
    bool is_by_os, is_of_fuel_bar;

    /* What the game was painting then. */
    bool has_scene, has_shape;
    SceneShape shape;
    Thing thing;
    uint64_t frame_end; /* the instructions that had run by then */
} Inquiry;

static bool note_store(void *context, const ArcAccess *access)
{
    Inquiry *inquiry = context;
    if (!inquiry->is_past_asking && inquiry->address - access->address < access->size) {
        ArcStatus status = arc_machine_status(inquiry->machine);
        inquiry->instruction = instant_next_instruction(instant_of(inquiry->machine));
        inquiry->frame = status.frames + 1;
        inquiry->pc = arc_cpu_register(arc_machine_cpu(inquiry->machine), 15) & ARC_PC_MASK;
        inquiry->is_by_os = status.in_call;
        inquiry->is_of_fuel_bar = inquiry->is_in_fuel_routine;
    }
    return false;
}

/* The fuel bar lies over the landscape. It is the last thing drawn before the banks are switched.
 */
static void note_routine(void *context, uint32_t address)
{
    Inquiry *inquiry = context;
    inquiry->is_in_fuel_routine = address == inquiry->fuel_routine;
}

static void find_shape(Inquiry *inquiry, const Scene *scene)
{
    inquiry->has_scene = true;
    for (size_t i = 0; i < scene_shape_count(scene); i++) {
        const SceneShape *shape = scene_shape(scene, i);
        if (shape->painted > inquiry->shape.painted && shape->painted <= inquiry->instruction) {
            inquiry->has_shape = true;
            inquiry->shape = *shape;
            inquiry->thing = *scene_thing(scene, shape->thing);
        }
    }
}

/* The frame of the store may end after the present, if the history goes that far. */
static bool follow_drawing(Scan *scan, ArcStop stop)
{
    Inquiry *inquiry = scan->context;
    ArcStatus status = arc_machine_status(inquiry->machine);
    if (!inquiry->has_begun && scene_map_find(&inquiry->map, inquiry->model->info)) {
        inquiry->recorder = recorder_begin(inquiry->machine, &inquiry->map);
    }
    inquiry->has_begun = true;
    if (stop == ARC_STOP_FRAME) {
        inquiry->ends[status.frames % COUNT_OF(inquiry->ends)] = status.instructions;
    }
    inquiry->is_past_asking = instant_compare(instant_of(inquiry->machine), inquiry->asked_at) >= 0;
    if (inquiry->is_past_asking) {
        scan->end = history_newest(debugger_history(inquiry->model->debugger));
    }
    return !inquiry->is_past_asking || (inquiry->recorder && status.frames < inquiry->frame);
}

/* A bank is cleared two frames before it is shown. A program may have no frames, or endless ones.
 */
static void inquire(const PixelModel *model, Inquiry *inquiry)
{
    enum { MOST_INSTRUCTIONS = 40000000 };
    History *history = debugger_history(model->debugger);
    uint64_t frames = arc_machine_status(inquiry->machine).frames;
    inquiry->model = model;
    inquiry->asked_at = instant_of(inquiry->machine);
    inquiry->fuel_routine = info_value(model->info, "DrawFuelLevel");
    AddressList routines = {{inquiry->fuel_routine, info_value(model->info, "SwitchScreenBank")},
                            inquiry->fuel_routine != 0 ? 2 : 0};
    uint64_t now = inquiry->asked_at.instructions;
    Instant earliest = {.instructions = now - MIN(now, MOST_INSTRUCTIONS)};
    history_leave(history);
    history_scan(
        history,
        &(Scan){true, frames - MIN(frames, 2), earliest, .end = inquiry->asked_at, .stays = true,
                .watcher = {"pixel", inquiry, .reached = note_routine, .access = note_store},
                .addresses = routines, .address = inquiry->address, .length = 1,
                .accesses = ARC_WATCH_STORES, .at_stop = follow_drawing, .context = inquiry});
    const Scene *scene =
        inquiry->recorder ? recorder_scene(inquiry->recorder, inquiry->frame) : NULL;
    if (scene) {
        find_shape(inquiry, scene);
        inquiry->frame_end = inquiry->ends[inquiry->frame % COUNT_OF(inquiry->ends)];
    }
    recorder_end(inquiry->recorder);
    history_return(history);
}

/* ---- Saying what it is ---- */

/* "objectSmokingRemainsLeft" is "smoking remains", and "objectRocket" is "a rocket". */
static void name_object(const PixelModel *model, uint32_t blueprint, Buffer *text)
{
    const Symbol *symbol = symbols_at(&model->info->symbols, blueprint);
    if (!symbol || !text_starts_with(symbol->name, "object") || !symbol->name[strlen("object")]) {
        buffer_append_text(text, "an object");
        return;
    }
    LOCAL_BUFFER words = {0};
    for (const char *letter = symbol->name + strlen("object");
         *letter && strcmp(letter, "Left") != 0 && strcmp(letter, "Right") != 0; letter++) {
        buffer_printf(&words, "%s%c", words.size > 0 && isupper((unsigned char)*letter) ? " " : "",
                      text_lower(*letter));
    }
    const char *name = buffer_text(&words);
    buffer_printf(text, "%s%s",
                  text_ends_with(name, "s") ? ""
                  : strchr("aeiou", *name)  ? "an "
                                            : "a ",
                  name);
}

static void name_particle(const PixelModel *model, const Inquiry *inquiry, Buffer *text)
{
    const Particle *particle =
        particles_find(model->particles, inquiry->thing.slot, inquiry->frame_end);
    if (!particle) {
        buffer_append_text(text, "a particle that is no longer in the table");
        return;
    }
    const char *kind = particle_kind_name(particle->kind);
    buffer_printf(text, "%s %s particle, in slot %u", strchr("aeiou", *kind) ? "an" : "a", kind,
                  particle->slot);
}

static void name_shape(const PixelModel *model, const Inquiry *inquiry, Buffer *text)
{
    const Thing *thing = &inquiry->thing;
    buffer_append_text(text, inquiry->shape.is_shadow ? "the shadow of " : "");
    switch (thing->kind) {
    case THING_TILE: buffer_append_text(text, "the landscape"); break;
    case THING_OBJECT: name_object(model, thing->blueprint, text); break;
    case THING_SHIP: buffer_append_text(text, "the ship"); break;
    case THING_ROCK: buffer_append_text(text, "a rock"); break;
    case THING_PARTICLE: name_particle(model, inquiry, text); return;
    }
    if (thing->kind != THING_TILE) {
        buffer_printf(text, ", face %u", inquiry->shape.part);
    }
    buffer_printf(text, ", %s tile %u, %u",
                  thing->kind == THING_TILE     ? "at"
                  : thing->kind == THING_OBJECT ? "on"
                                                : "over",
                  thing->tile_x, thing->tile_z);
}

static void tell(PixelModel *model, const Inquiry *inquiry)
{
    PixelStory *story = &model->story;
    const Symbol *routine = symbols_routine(&model->info->symbols, inquiry->pc);
    bool is_lander = model->info->game == &lander_game;
    LOCAL_BUFFER text = {0};
    story->origin = inquiry->instruction;
    if (inquiry->is_by_os || (is_lander && !routine)) {
        buffer_append_text(&text, "drawn by the OS");
    } else if (inquiry->is_of_fuel_bar) {
        buffer_append_text(&text, "the fuel bar");
    } else if (is_lander && text_equal(routine->name, "SwitchScreenBank")) {
        buffer_append_text(&text, "the background, left as it was cleared");
    } else if (inquiry->has_shape) {
        name_shape(model, inquiry, &text);
        story->was_queued = inquiry->shape.queued != 0;
        story->origin = story->was_queued ? inquiry->shape.queued : inquiry->shape.painted;
    } else {
        if (routine) {
            buffer_printf(&text, "drawn by %s", routine->name);
        } else {
            buffer_printf(&text, "drawn by the instruction at 0x%X", (unsigned)inquiry->pc);
        }
        bool is_unfinished = inquiry->frame > arc_machine_status(inquiry->machine).frames;
        buffer_append_text(&text, is_lander && is_unfinished && !inquiry->has_scene
                                      ? ", in a frame that has yet to end"
                                      : "");
    }
    snprintf(story->what, sizeof story->what, "%s", buffer_text(&text));
}

/* ---- Commands ---- */

static bool identify(Request *request)
{
    PixelModel *model = request->context;
    Inquiry inquiry = {.machine = debugger_machine(model->debugger)};
    uint32_t x = 0, y = 0;
    if (!request_pixel(request, &x, &y, &inquiry.address)) {
        return false;
    }
    inquire(model, &inquiry);
    model->story = (PixelStory){(int)x, (int)y, .what = "not one that was drawn lately"};
    if (inquiry.instruction != 0) {
        tell(model, &inquiry);
    }
    model->has_story = true;
    model->revision = history_revision(debugger_history(model->debugger));
    return true;
}

static bool pixel(Request *request)
{
    const PixelStory *story = &((PixelModel *)request->context)->story;
    if (!identify(request)) {
        return false;
    }
    debugger_print(request->debugger, "Pixel %d, %d is %s\n", story->x, story->y, story->what);
    return true;
}

static bool origin(Request *request)
{
    if (!request_is_done(request) && !identify(request)) {
        return false;
    }
    const PixelStory *story = pixels_latest(request->context);
    if (!story) {
        return arc_fail(request->error, "no pixel has been chosen; give its X and Y");
    }
    if (story->origin == 0) {
        return arc_fail(request->error, "pixel %d, %d is %s; 'last-pixel' looks further back",
                        story->x, story->y, story->what);
    }
    LOCAL_BUFFER reason = {0};
    buffer_printf(&reason, "%s: %s",
                  story->was_queued ? "This puts it in a graphics buffer" : "This draws it",
                  story->what);
    debugger_travel(request->debugger, story->origin, buffer_text(&reason));
    debugger_print_backtrace(request->debugger);
    return true;
}

static const Command commands[] = {
    {"pixel", "", "X Y [shown|drawn]", pixel, .summary = "Say what a pixel shows",
     .words = "shown drawn"},
    {"origin", "", "[X Y [shown|drawn]]", origin,
     .summary = "Go back through the graphics buffer, to where that shape was asked for",
     .details = "With no X and Y, it takes the pixel that was last asked about.\n",
     .words = "shown drawn"},
};

PixelModel *pixels_attach(Debugger *debugger, const ProgramInfo *info, ParticleModel *particles)
{
    PixelModel *model = calloc(1, sizeof *model);
    if (model) {
        *model = (PixelModel){debugger, info, .particles = particles};
        debugger_add_commands(debugger,
                              &(CommandSet){"The picture", commands, COUNT_OF(commands), model});
    }
    return model;
}

void pixels_detach(PixelModel *model)
{
    if (model) {
        debugger_remove_commands(model->debugger, model);
        free(model);
    }
}

const PixelStory *pixels_latest(const PixelModel *model)
{
    return model && model->has_story &&
                   model->revision == history_revision(debugger_history(model->debugger))
               ? &model->story
               : NULL;
}
