#include "lander/particles/sightings.h"

#include "lander/particles/model.h"

static void take_sightings(Sightings *sightings, const ParticleModel *model)
{
    const ArcMachine *machine = debugger_machine(model->debugger);
    const ParticleLayout *layout = &model->info->particles;
    Projection projection = world_projection(model->info, machine);
    for (uint32_t slot = 0; slot < MIN(layout->capacity, PARTICLES_MAX); slot++) {
        uint8_t record[PARTICLE_SIZE] = {0};
        arc_machine_peek(machine, layout->table + slot * PARTICLE_SIZE, record, sizeof record);
        int32_t position[3] = {(int32_t)read_le32(record), (int32_t)read_le32(record + 4),
                               (int32_t)read_le32(record + 8)};
        Sighting *sighting = &sightings->by_slot[slot];
        sighting->on_screen = world_project(&projection, position, &sighting->x, &sighting->y);
    }
    sightings->instructions = arc_machine_status(machine).instructions;
}

void sightings_update(Sightings *sightings, ParticleModel *model)
{
    History *history = debugger_history(model->debugger);
    ArcStatus status = arc_machine_status(debugger_machine(model->debugger));
    bool is_running = debugger_is_running(model->debugger);
    if (sightings->instructions != 0 && sightings->frame == status.frames &&
        sightings->revision == history_revision(history) && (sightings->is_exact || is_running)) {
        return;
    }
    sightings->frame = status.frames;
    sightings->revision = history_revision(history);
    sightings->is_exact = !is_running;
    if (is_running || status.frames == 0 || status.time == status.frame_end) {
        take_sightings(sightings, model);
        return;
    }
    history_leave(history);
    history_seek_frame(history, status.frames);
    take_sightings(sightings, model);
    history_return(history);
}

Sighting sightings_find(const Sightings *sightings, const ParticleModel *model,
                        const Particle *particle)
{
    ParticleTrack track = {arc_machine_status(debugger_machine(model->debugger)).instructions,
                           particle->slot};
    bool was_alive =
        particle_log_trace(&model->log, &track, sightings->instructions) == FOLLOW_ALIVE;
    return was_alive && track.slot < PARTICLES_MAX ? sightings->by_slot[track.slot] : (Sighting){0};
}
