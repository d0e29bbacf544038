#include "lander/world/study.h"

#include "base/bits.h"
#include "lander/routines.h"

/* The camera stays for this many frames where the followed particle died. */
enum { LINGERING = 40 };

/* In tiles. */
#define CLOSE_SIZE 4.5
#define USUAL_SIZE 9.0

static bool is_flat(const Study *study)
{
    return study->info->game == &demo_game;
}

void study_note_stop(Study *study)
{
    if (study->info->game && *study->particles) {
        particle_trail_update(&study->trail, *study->particles);
    }
}

Subject study_follow(const Study *study, const ArcMachine *machine, const WorldState *world,
                     MarkArray *marks)
{
    const ParticleTrail *trail = &study->trail;
    ArcStatus status = arc_machine_status(machine);
    Subject subject = {world->ship, .size = USUAL_SIZE};
    particle_trail_mark(trail, status.instructions, marks);
    if (trail->points.count > 0 && status.frames < trail->last_frame + LINGERING) {
        const TrailPoint *first = trail->points.items, *last = first + trail->points.count - 1;
        subject.heading = vector_of(point_less(last->place, first->place));
        particle_trail_place(trail, status.instructions, &subject.place);
    }
    return subject;
}

static void update_decision(Study *study)
{
    Instant now = instant_of(debugger_machine(study->debugger));
    unsigned revision = history_revision(debugger_history(study->debugger));
    if (debugger_is_running(study->debugger)) {
        study->decision = (Decision){0};
        study->decided_at = (Instant){0};
    } else if (instant_compare(now, study->decided_at) != 0 || revision != study->decided_in) {
        study->decision = decision_find(study->debugger, study->info, *study->particles);
        study->decided_at = now;
        study->decided_in = revision;
    }
}

/* The table says where it is, unless it is in hand. */
static void mark_followed(Study *study, Subject *subject)
{
    size_t count = 0;
    const Particle *list = particles_list(*study->particles, &count);
    const WorldState *world = &study->scene.world;
    for (size_t slot = 0; slot < MIN(count, world->particles.count); slot++) {
        const WorldParticle *particle = &world->particles.items[slot];
        if (list[slot].is_followed) {
            subject->place = particle->place;
            marks_add(&study->marks, MARK_ARROW, MARK_CYAN, particle->place,
                      point_add(particle->place,
                                point_times(particle->velocity, is_flat(study) ? 4 : 1)));
            marks_label(&study->marks, "%s, speed %.2f", particle_kind_name(list[slot].kind),
                        vector_length(vector_of(particle->velocity)) / TILE);
            marks_add(&study->marks, MARK_RING, MARK_CYAN, particle->place, particle->place);
        } else if (list[slot].is_current) {
            marks_add(&study->marks, MARK_RING, MARK_YELLOW, particle->place, particle->place);
        }
    }
}

static void mark_picked(Study *study, const ArcMachine *machine)
{
    WorldCell cell = world_cell(study->info, machine, study->picked_x, study->picked_z);
    Survey *survey = world_view_survey(&study->view, study->info, machine);
    ScenePoint middle = {(int32_t)((uint32_t)cell.x << TILE_SHIFT | SCENE_TILE / 2), 0,
                         (int32_t)((uint32_t)cell.z << TILE_SHIFT | SCENE_TILE / 2)};
    mark_hit_volume(&study->marks, study->info, &cell, survey ? survey_altitude(survey, middle) : 0,
                    MARK_WHITE);
}

bool study_draw(Study *study, const Camera *camera, const Frame *frame, ArcError *error)
{
    const ArcMachine *machine = debugger_machine(study->debugger);
    WorldState *world = &study->scene.world;
    study->marks.count = 0;
    buffer_truncate(&study->caption, 0);
    if (!world_view_read(&study->scene, study->info, machine, error)) {
        return false;
    }
    study_note_stop(study);
    update_decision(study);
    const Decision *decision = &study->decision;
    WorldParticle *in_hand =
        decision->kind == DECIDING_HIT ? array_at(&world->particles, decision->slot) : NULL;
    if (in_hand) {
        in_hand->place = decision->place;
        in_hand->velocity = decision->velocity;
    }
    decision_mark(decision, study->info, machine, &study->marks, &study->caption);
    Subject subject = study_follow(study, machine, world, &study->marks);
    mark_followed(study, &subject);
    if (study->has_picked) {
        mark_picked(study, machine);
    }
    bool is_chasing = camera->kind == CAMERA_CHASE && study->trail.points.count > 0;
    if (decision->kind != DECIDING_NOTHING && !is_chasing) {
        subject = (Subject){decision->place, vector_of(decision->velocity), CLOSE_SIZE};
    }
    Sight sight = {study->info,
                   machine,
                   {&study->scene},
                   {subject},
                   .marks = &study->marks,
                   .caption = buffer_text(&study->caption)};
    return world_view_draw(&study->view, &sight, camera, frame, error);
}

WorldCell study_cell(const Study *study, const Figure *object)
{
    /* Lander's objects stand on a tile's edge, which rounding might put in the next. */
    Vector place = vector_times(vector_add(study->view.origin, object->place), 1 / TILE);
    return world_cell(study->info, debugger_machine(study->debugger), (int)floor(place.x + 0.25),
                      (int)floor((is_flat(study) ? place.y : place.z) + 0.25));
}

void study_free(Study *study)
{
    world_view_free(&study->view);
    array_free(&study->marks);
    buffer_free(&study->caption);
    particle_trail_free(&study->trail);
    scene_free(&study->scene);
}
