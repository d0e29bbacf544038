/* The cameras from which the world can be studied. */
#pragma once

#include "lander/scene/paint.h"
#include "lander/world/survey.h"

typedef enum { CAMERA_GAME, CAMERA_SIDE, CAMERA_TOP, CAMERA_CHASE, CAMERA_KINDS } CameraKind;

const char *camera_name(CameraKind kind);

/* With only a kind, it is in its usual place. */
typedef struct {
    CameraKind kind;
    double turn, tilt; /* in radians, round what it looks at */
    double zoom;       /* each 1 halves its distance */
    Vector pan;
} Camera;

/* What a camera looks at. */
typedef struct {
    ScenePoint place; /* in the world */
    Vector heading;   /* the way that it goes, if it does */
    double size;      /* in tiles: how much around it should be in the picture */
} Subject;

bool camera_is_moved(const Camera *camera);
void camera_orbit(Camera *camera, double turn, double tilt);
void camera_zoom(Camera *camera, double zoom);

/* So that what it looks at through `lens`, from `distance`, moves this many pixels. */
void camera_pan(Camera *camera, const Lens *lens, double distance, ScreenPoint pixels);

/* Sets the easel's lens, and returns its distance from what it looks at.
 *
 * The game's camera starts from the easel's own lens, and looks at a point `depth` ahead of that.
 * The others' lenses are from the subject's place. They rise to see over a hill, if there is a
 * survey. Without one the world is flat, and is always seen face on. */
double camera_aim_as_game(const Camera *camera, double depth, bool is_flat, Easel *easel);
double camera_aim(const Camera *camera, const Subject *subject, Survey *survey, Easel *easel);

/* From so great a height that the game shows no ground, swings the game's lens up around the ship,
 * which is `depth` ahead of it, to look down. The ship keeps its place in the picture. */
void camera_keep_ground(Lens *lens, double depth, double height, const SceneMap *map);
