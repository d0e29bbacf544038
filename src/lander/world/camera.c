#include "lander/world/camera.h"

#include "base/bits.h"

/* In the picture's shorter sides. */
#define FOCAL 1.5

/* In radians. Not quite square on, so that a tile's sides can be told apart. */
#define SIDE_TURN 0.2
#define SIDE_TILT 0.18
#define CHASE_TILT 0.42
#define TILT_STEP 0.02

/* The game's screen reaches this far below its eye, for each unit of depth. */
#define GAMES_DROP (176 / 256.0)

/* Once the ground has left that screen, a wide view tilts by this much over this much more climb.
 */
#define HIGH_TILT 1.05
#define CLIMB (24 * TILE)

#define MOST_ZOOM 3.0
#define LEAST_ZOOM (-3.0)
#define MOST_PAN (64 * TILE)

const char *camera_name(CameraKind kind)
{
    static const char *const names[CAMERA_KINDS] = {"game", "side", "top", "chase"};
    return names[kind];
}

bool camera_is_moved(const Camera *camera)
{
    return camera->turn != 0 || camera->tilt != 0 || camera->zoom != 0 ||
           vector_length(camera->pan) > 0;
}

static double usual_tilt(CameraKind kind)
{
    static const double tilts[CAMERA_KINDS] = {0, SIDE_TILT, PI / 2, CHASE_TILT};
    return tilts[kind];
}

void camera_orbit(Camera *camera, double turn, double tilt)
{
    double usual = usual_tilt(camera->kind);
    camera->turn = remainder(camera->turn + turn, 2 * PI);
    camera->tilt = MAX(-usual, MIN(camera->tilt + tilt, PI / 2 - usual));
}

void camera_zoom(Camera *camera, double zoom)
{
    camera->zoom = MAX(LEAST_ZOOM, MIN(camera->zoom + zoom, MOST_ZOOM));
}

void camera_pan(Camera *camera, const Lens *lens, double distance, ScreenPoint pixels)
{
    Vector way =
        vector_add(vector_times(lens->right, pixels.x), vector_times(lens->down, pixels.y));
    Vector pan = vector_less(camera->pan, vector_times(way, distance / lens->focal));
    camera->pan = vector_times(pan, MOST_PAN / MAX(MOST_PAN, vector_length(pan)));
}

/* With no turn it looks along z, and a tilt looks down. */
static void point_lens(Lens *lens, Vector target, double turn, double tilt, double distance)
{
    lens->right = (Vector){cos(turn), 0, -sin(turn)};
    lens->forward = (Vector){sin(turn) * cos(tilt), sin(tilt), cos(turn) * cos(tilt)};
    lens->down = vector_cross(lens->forward, lens->right);
    lens->eye = vector_less(target, vector_times(lens->forward, distance));
}

double camera_aim_as_game(const Camera *camera, double depth, bool is_flat, Easel *easel)
{
    double distance = depth * exp2(-camera->zoom);
    point_lens(&easel->lens, vector_add((Vector){0, 0, depth}, camera->pan),
               is_flat ? 0 : camera->turn, is_flat ? 0 : camera->tilt, distance);
    return distance;
}

void camera_keep_ground(Lens *lens, double depth, double height, const SceneMap *map)
{
    double part = MIN((height - GAMES_DROP * map->landscape_z) / CLIMB, 1);
    if (part > 0) {
        point_lens(lens, (Vector){0, 0, depth}, 0, HIGH_TILT * part * part * (3 - 2 * part), depth);
    }
}

static double usual_turn(CameraKind kind, Vector heading)
{
    switch (kind) {
    case CAMERA_CHASE: return atan2(heading.x, heading.z);
    case CAMERA_SIDE: return fabs(heading.x) > fabs(heading.z) ? -SIDE_TURN : SIDE_TURN - PI / 2;
    default: return 0;
    }
}

/* The last stretch is left out, since the subject may be on the ground. */
static bool is_behind_hill(const Lens *lens, Vector target, ScenePoint origin, Survey *survey)
{
    enum { STEPS = 8, NEAREST = 2 };
    for (int step = NEAREST; step <= STEPS; step++) {
        Vector on_line = vector_between(target, lens->eye, (double)step / STEPS);
        ScenePoint point = {(int32_t)(int64_t)on_line.x, 0, (int32_t)(int64_t)on_line.z};
        if (origin.y + on_line.y > survey_altitude(survey, point_add(origin, point)) - TILE / 4) {
            return true;
        }
    }
    return false;
}

double camera_aim(const Camera *camera, const Subject *subject, Survey *survey, Easel *easel)
{
    const Surface *surface = easel->surface;
    Lens *lens = &easel->lens;
    double distance = subject->size * TILE * FOCAL * exp2(-camera->zoom);
    distance *= camera->kind == CAMERA_TOP ? 2 : 1;
    double turn = survey ? usual_turn(camera->kind, subject->heading) + camera->turn : 0;
    double tilt = survey ? usual_tilt(camera->kind) + camera->tilt : 0;
    lens->focal = FOCAL * MIN(surface->width, surface->height);
    lens->centre = (ScreenPoint){surface->width / 2.0, surface->height / 2.0};
    do {
        point_lens(lens, camera->pan, turn, tilt, distance);
        tilt += TILT_STEP;
    } while (survey && tilt < PI / 2 && is_behind_hill(lens, camera->pan, subject->place, survey));
    return distance;
}
