#include "lander/pilot/assistant.h"

#include "base/bits.h"

#define TOP_SPEED 0.33
#define STEEPEST (68 * PI / 180)
#define EXTRA_CLEARANCE 2.5 /* while thrust is held; the ground stays in view */

#define FULL_STICK 150.0 /* OS units */
#define SLACK 0.04       /* of that, which is taken for the centre */
#define TILES_PER_MOUSE_STEP 0.05
#define LEASH 9.0 /* how far the mouse can drag the goal from the ship */

#define WIDEST_AIM (50 * PI / 180)

enum { FRAMES_BEFORE_LANDING = 25, FUEL_TO_LEAVE = 2500 };

void assistant_take_input(Assistant *assistant, const ArcInput *input)
{
    if (input->kind == ARC_INPUT_MOVE) {
        assistant->dragged =
            flat_step(assistant->dragged, (Flat){input->x, input->y}, TILES_PER_MOUSE_STEP);
        return;
    }
    if (input->kind == ARC_INPUT_POINTER) {
        Flat stick = {((double)input->x - LANDER_LEVEL_POINTER) / FULL_STICK,
                      ((double)input->y - LANDER_LEVEL_POINTER) / FULL_STICK};
        assistant->stick = flat_length(stick) < SLACK ? (Flat){0, 0} : flat_limit(stick, 1);
    }
    assistant->buttons = input->buttons;
    assistant->clicks |= input->buttons;
}

void assistant_restart(Assistant *assistant)
{
    *assistant = (Assistant){.stick = assistant->stick, .buttons = assistant->buttons};
}

typedef struct {
    Flat place;
    double heading;
} Sight;

static double cost_in_sight(const void *context, Flat target)
{
    const Sight *sight = context;
    Flat way = flat_way(sight->place, target);
    double off = fabs(remainder(flat_bearing(way) - sight->heading, 2 * PI));
    double distance = flat_length(way);
    return off < WIDEST_AIM && distance > 2 && distance < GUN_RANGE ? distance + 5 * off : INFINITY;
}

/* Returns whether the player is steering. */
static bool follow_player(Assistant *assistant, const Ship *ship, Course *course)
{
    bool has_stick = flat_length(assistant->stick) > 0;
    bool has_mouse = !has_stick && flat_length(assistant->dragged) > 0;
    if (has_mouse) {
        Flat way = assistant->has_goal ? flat_way(ship->place, assistant->goal)
                                       : flat_times(ship->velocity, 6);
        way = flat_limit(flat_step(way, assistant->dragged, 1), LEASH);
        assistant->goal = flat_step(ship->place, way, 1);
        assistant->heading = flat_bearing(way);
    } else if (has_stick) {
        assistant->heading = flat_bearing(assistant->stick);
    }
    assistant->has_goal = has_mouse || (assistant->has_goal && !has_stick);
    assistant->has_heading |= has_mouse || has_stick;
    course->kind = assistant->has_goal ? COURSE_GO_TO : COURSE_TRAVEL;
    course->place = assistant->goal;
    course->velocity = flat_times(assistant->stick, TOP_SPEED);
    course->has_heading = assistant->has_heading;
    course->heading = assistant->heading;
    return has_mouse || has_stick;
}

/* Returns true until the ship is home, and has fuel enough to leave again. */
static bool must_refuel(Assistant *assistant, const Ship *ship, const Handling *handling)
{
    bool must = assistant->is_going_home ? ship->fuel < FUEL_TO_LEAVE || !is_over_pad(ship->place)
                                         : ship_needs_fuel(ship, handling);
    if (must || assistant->is_going_home) {
        assistant_restart(assistant);
        assistant->idle_frames = FRAMES_BEFORE_LANDING;
    }
    return assistant->is_going_home = must;
}

static Course choose_course(Assistant *assistant, Rehearsal *rehearsal, uint8_t buttons)
{
    Ship ship = rehearsal_ship(rehearsal);
    Course course = {COURSE_LAND,
                     .place = landing_place_near(ship.place),
                     .speed = TOP_SPEED,
                     .clearance = SAFE_CLEARANCE + (buttons & BUTTON_THRUST ? EXTRA_CLEARANCE : 0),
                     .steepest = STEEPEST,
                     .is_brisk = true};
    if (must_refuel(assistant, &ship, rehearsal_handling(rehearsal))) {
        course.clearance = SAFE_CLEARANCE;
        course.is_brisk = false;
        course.place = landing_place_near(flat_step(ship.place, ship.velocity, 10));
        return course;
    }
    bool is_on_pad = ship_is_on_pad(&ship);
    if (is_on_pad && !(buttons & BUTTONS_OF_ENGINE) &&
        (!assistant->is_airborne || assistant->idle_frames >= FRAMES_BEFORE_LANDING)) {
        assistant_restart(assistant);
        assistant->idle_frames = FRAMES_BEFORE_LANDING; /* so that it comes back after a dodge */
        return course;
    }
    assistant->is_airborne = true;
    bool is_active = follow_player(assistant, &ship, &course) || buttons;
    assistant->idle_frames = is_active ? 0 : assistant->idle_frames + 1;
    Flat stop = assistant->has_goal ? flat_way((Flat){0, 0}, assistant->goal)
                                    : flat_step(ship.place, ship.velocity, 8);
    if (assistant->idle_frames >= FRAMES_BEFORE_LANDING && is_over_pad(stop)) {
        course.kind = COURSE_LAND;
        course.is_brisk = false;
        course.place = assistant->goal = landing_place_near(stop);
        assistant->has_goal = true;
    }
    Sight sight = {ship.place, assistant->has_heading ? assistant->heading : ship.heading};
    course.has_target =
        buttons & BUTTON_FIRE && find_target(rehearsal, ship.place, (int)GUN_RANGE + 1,
                                             cost_in_sight, &sight, &course.target);
    return course;
}

Hands assistant_fly(Assistant *assistant, Rehearsal *rehearsal)
{
    uint8_t buttons = assistant->buttons | assistant->clicks;
    Dodge dodge = assistant->dodge;
    Course course = choose_course(assistant, rehearsal, buttons);
    Hands hands = steer_safely(rehearsal, &course, &dodge);
    hands.buttons |= buttons & BUTTON_FIRE;
    assistant->dodge = dodge;
    assistant->dragged = (Flat){0, 0};
    assistant->clicks = 0;
    return hands;
}
