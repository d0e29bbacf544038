/* The whole world's ground and shapes, learnt by calling the game's own routines on a probe. So a
 * mod's hills and shapes are learnt too. Each answer is kept until the game's code changes.
 *
 * Tiles are numbered by their front left corners, and the numbers wrap at 256.
 */
#pragma once

#include "lander/scene/map.h"
#include "lander/scene/vector.h"

typedef struct Survey Survey;

/* NULL if memory is short. */
Survey *survey_create(const SceneMap *map);
void survey_destroy(Survey *survey);

const SceneMap *survey_map(const Survey *survey);

/* Call before each picture. With a scene, it also notices ground that moves as the game runs. */
void survey_refresh(Survey *survey, const ArcMachine *machine, const Scene *scene);

/* False if a routine hung or faulted, or memory ran short. The answers are then of no use. */
bool survey_is_sound(const Survey *survey);

/* Where a tile's front left corner is in the world. */
ScenePoint survey_corner(Survey *survey, int x, int z);

/* The ground's y at any point. */
int32_t survey_altitude(Survey *survey, ScenePoint point);

/* The colour that the game gives a tile in this row of its view, counting from 1 at the back. */
uint8_t survey_colour(Survey *survey, int x, int z, unsigned row);

/* What the game draws for this byte of its map at this tile's corner, or NULL. It is a thing of
 * survey_objects, with its points from that corner, and is valid until the next call. */
const Thing *survey_object(Survey *survey, int x, int z, uint8_t byte);
const Scene *survey_objects(const Survey *survey);

void survey_ship_matrix(Survey *survey, const WorldState *world, int32_t matrix[3][3]);

/* Adds the ship or a rock to a scene, with the faces that show from `eye`. That and the thing's
 * place are from `origin`, which is in the world. */
void survey_add_solid(Survey *survey, Scene *scene, Thing thing, ScenePoint origin, Vector eye);
