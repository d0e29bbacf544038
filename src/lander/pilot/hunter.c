#include "lander/pilot/hunter.h"

#include "base/bits.h"

/* A target that the ship is about to pass over cannot be aimed at. */
#define TOO_NEAR 2.2

enum { NEAR_REACH = 16, FAR_REACH = 60, PATIENCE = 120, BULLET_FRAMES = 20 };

/* Frames in which the fuel does not rise; and what will do, if a rock cuts refuelling short. */
enum { TANK_IS_FULL = 6, ENOUGH_FUEL = 3500 };

/* What the seed decides, besides a liking for each tile. */
enum { HABIT_CLEARANCE = MAP_WIDTH * MAP_WIDTH, HABIT_SPEED, HABIT_LANDING_X, HABIT_LANDING_Z };

typedef struct {
    const Hunter *hunter;
    Ship ship;
    Hits doomed; /* by the bullets that are in the air */
} Survey;

static double habit(const Hunter *hunter, uint32_t which, double least, double most)
{
    return least + (most - least) * seeded_fraction(hunter->seed, which);
}

static Course usual_course(const Hunter *hunter, CourseKind kind, Flat place)
{
    return (Course){kind, .place = place, .speed = habit(hunter, HABIT_SPEED, 0.22, 0.28),
                    .clearance = SAFE_CLEARANCE + habit(hunter, HABIT_CLEARANCE, 0, 0.4),
                    .steepest = 48 * PI / 180};
}

static Hits hits_to_come(Rehearsal *rehearsal)
{
    for (int frame = 0; frame < BULLET_FRAMES; frame++) {
        if (rehearsal_count_particles(rehearsal, FLAG_DESTROYS) ==
                rehearsal_count_particles(rehearsal, FLAG_ROCK) ||
            !rehearsal_move_particles(rehearsal)) {
            break;
        }
    }
    Hits hits = *rehearsal_hits(rehearsal);
    rehearsal_rewind(rehearsal);
    return hits;
}

static bool is_same_tile(Flat a, Flat b)
{
    return flat_length(flat_way(a, b)) < 0.5;
}

static bool is_doomed(const Survey *survey, Flat target)
{
    for (unsigned i = 0; i < survey->doomed.count; i++) {
        if (is_same_tile(survey->doomed.places[i], target)) {
            return true;
        }
    }
    return false;
}

static bool is_too_near(const Ship *ship, Flat target)
{
    return flat_length(flat_way(flat_step(ship->place, ship->velocity, 2), target)) < TOO_NEAR;
}

/* It likes what lies ahead, and leans towards home so as to work round the launchpad. */
static double cost_of(const void *context, Flat target)
{
    const Survey *survey = context;
    const Hunter *hunter = survey->hunter;
    const Ship *ship = &survey->ship;
    double distance = flat_length(flat_way(flat_step(ship->place, ship->velocity, 10), target));
    if (is_doomed(survey, target) || is_too_near(ship, target) || distance < TOO_NEAR ||
        (hunter->has_given_up && is_same_tile(hunter->given_up, target))) {
        return INFINITY;
    }
    Flat tile = flat_way((Flat){0, 0}, target);
    uint32_t number =
        (uint32_t)(uint8_t)(int)floor(tile.z) * MAP_WIDTH + (uint8_t)(int)floor(tile.x);
    return distance +
           flat_length(flat_way(flat_step(ship->place, ship->velocity, 25), target)) / 2 +
           0.4 * flat_length(tile) + habit(hunter, number, 0, 2.5);
}

/* It follows through until a shot lands, as a person would. */
static void choose_target(Hunter *hunter, const Rehearsal *rehearsal, const Survey *survey)
{
    if (hunter->has_target && hunter->frames_on_target > PATIENCE) {
        hunter->has_given_up = true;
        hunter->given_up = hunter->target;
    } else if (hunter->has_target && rehearsal_has_object(rehearsal, hunter->target) &&
               !is_too_near(&survey->ship, hunter->target)) {
        return;
    }
    Flat here = survey->ship.place;
    hunter->frames_on_target = 0;
    hunter->has_target =
        find_target(rehearsal, here, NEAR_REACH, cost_of, survey, &hunter->target) ||
        find_target(rehearsal, here, FAR_REACH, cost_of, survey, &hunter->target);
}

static bool shot_would_hit(Rehearsal *rehearsal, Hands hands, const Hits *doomed)
{
    hands.buttons |= BUTTON_FIRE;
    rehearsal_fly(rehearsal, hands);
    return hits_to_come(rehearsal).count > doomed->count;
}

static Hands hunt(Hunter *hunter, Rehearsal *rehearsal, const Ship *ship)
{
    Survey survey = {hunter, *ship, hits_to_come(rehearsal)};
    choose_target(hunter, rehearsal, &survey);
    Course course = usual_course(hunter, COURSE_GO_TO, hunter->target);
    course.has_target = hunter->has_target;
    course.target = hunter->target;
    if (!hunter->has_target) { /* over open sea */
        course.kind = COURSE_TRAVEL;
        course.velocity = flat_towards(ship->heading, course.speed);
    }
    Hands hands = steer_safely(rehearsal, &course, &hunter->dodge);
    bool is_in_range =
        hunter->has_target && flat_length(flat_way(ship->place, hunter->target)) < GUN_RANGE;
    hunter->frames_on_target += is_in_range;

    /* RISC OS reports one change of button each time that it is asked, so a second would be late.
     */
    if (is_in_range && ship->clearance > 2 && hands.buttons == ship->buttons &&
        !is_doomed(&survey, hunter->target) && shot_would_hit(rehearsal, hands, &survey.doomed)) {
        hands.buttons |= BUTTON_FIRE;
    }
    return hands;
}

Hands hunter_fly_home(Hunter *hunter, Rehearsal *rehearsal)
{
    Flat place = {habit(hunter, HABIT_LANDING_X, 3.2, 4.4),
                  habit(hunter, HABIT_LANDING_Z, 3.4, 4.6)};
    Ship ship = rehearsal_ship(rehearsal);
    if (hunter->dodge.frames_left > 0 || !hunter->has_landing_place) {
        bool is_near = flat_length(flat_way(ship.place, place)) < 6;
        hunter->landing_place =
            is_near ? landing_place_near(flat_step(ship.place, ship.velocity, 10)) : place;
        hunter->has_landing_place = true;
    }
    Course course = usual_course(hunter, COURSE_LAND, hunter->landing_place);
    hunter->has_target = false;
    return steer_safely(rehearsal, &course, &hunter->dodge);
}

Hands hunter_fly(Hunter *hunter, Rehearsal *rehearsal)
{
    Ship ship = rehearsal_ship(rehearsal);
    bool is_idle = ship_is_on_pad(&ship) && ship.fuel <= hunter->last_fuel;
    hunter->frames_without_refuelling = is_idle ? hunter->frames_without_refuelling + 1 : 0;
    hunter->last_fuel = ship.fuel;
    bool is_driven_off = hunter->dodge.frames_left > 0 && ship.fuel > ENOUGH_FUEL;
    if (hunter->frames_without_refuelling >= TANK_IS_FULL || is_driven_off) {
        hunter->is_going_home = hunter->has_landing_place = false;
    }
    hunter->is_going_home |= ship_needs_fuel(&ship, rehearsal_handling(rehearsal));
    return hunter->is_going_home ? hunter_fly_home(hunter, rehearsal)
                                 : hunt(hunter, rehearsal, &ship);
}
