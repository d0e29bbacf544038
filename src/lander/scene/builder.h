/* A scene in the making: what each of the game's drawing routines adds to it. */
#pragma once

#include "lander/scene/map.h"
#include "lander/scene/scene.h"

enum { BUILDER_COLUMNS = 256 };

typedef ARRAY(struct Queued) QueuedArray;

/* Start from {0}. */
typedef struct {
    Scene scene;
    QueuedArray queue; /* of the shapes that wait in the game's buffers */
    bool is_queue_sorted;
    bool is_overfull; /* only a damaged game makes so many shapes */

    uint16_t earlier_slots[SCENE_SLOTS]; /* where the particle now in each slot was at the start */
    ScenePoint corners[2][BUILDER_COLUMNS]; /* of this row of the landscape, and the one behind */
    unsigned row, columns;
} SceneBuilder;

void builder_begin(SceneBuilder *builder, const ArcMachine *machine, const SceneMap *map);

/* Call just before the machine runs the instruction at `site`. */
void builder_note(SceneBuilder *builder, ArcMachine *machine, const SceneMap *map, SceneSite site);

/* Returns false if the scene is of no use. */
bool builder_finish(SceneBuilder *builder, const ArcMachine *machine, const SceneMap *map);

void builder_copy(SceneBuilder *copy, const SceneBuilder *builder);
void builder_free(SceneBuilder *builder);
