/* Reading the game's variables. What is not memory reads as zero. */
#pragma once

#include "lander/scene/map.h"
#include "lander/scene/scene.h"

uint32_t peek_word(const ArcMachine *machine, uint32_t address);
ScenePoint peek_point(const ArcMachine *machine, uint32_t address);
ScenePoint point_in_registers(const ArcCpu *cpu, unsigned first);

/* The world as it is at this instruction. */
void world_state_read(WorldState *world, const ArcMachine *machine, const SceneMap *map);

void world_read_particles(WorldState *world, const ArcMachine *machine, const SceneMap *map);

/* From the game's table of the routines that paint dots. */
void world_read_dot_sizes(WorldState *world, const ArcMachine *machine, const SceneMap *map);
DotSize world_dot_size(const WorldState *world, int32_t depth, bool is_shadow);
DotSize dot_size_painted_at(SceneSite site);
