#include "lander/pilot/steering.h"

#include "base/bits.h"
#include "lander/standing.h"

#define DEGREE (PI / 180)

/* The pointer's distance from the centre is the tilt, in steps that grow finer. Within the first,
 * the ship is level and the pointer gives only its heading. */
#define FIRST_STEP 32.0
#define UNITS_PER_RADIAN (512 / PI)
#define LEVEL_RADIUS 18.0
#define POINTER_CENTRE 512

#define SLIGHTEST_TILT (FIRST_STEP / UNITS_PER_RADIAN)
#define STEEPEST_AIM (52 * DEGREE)

#define FASTEST_AIMING 0.36
#define FASTEST_CLIMB 0.3
#define FASTEST_DESCENT 0.5
#define TOUCHDOWN_SPEED 0.045
#define WINGSPAN 1.4

/* The game's test for a rock is a gap of 1. Under a ROM the controls are a little less exact. */
#define ROCK_MARGIN 1.3
#define FATAL 100.0

enum { REHEARSED_FRAMES = 40, DODGE_FRAMES = 10, BULLET_FRAMES = 19 };
enum { BEARINGS = 8, WAYS_OUT = 2 * BEARINGS + 1 };

typedef struct {
    double tilt, heading;
} Attitude;

typedef struct {
    /* How far ahead of the ship's attitude the pointer may be. The ship turns half of that a frame.
     */
    double fastest_tilt, fastest_turn;
    double urgency;     /* the part of the way to the wanted attitude that the pointer goes */
    double gain;        /* the part of an error in velocity to make up each frame */
    double lead_frames; /* that it takes to turn round and brake */
} Manner;

static const Manner calm = {11 * DEGREE, 28 * DEGREE, 0.65, 0.11, 0};
static const Manner brisk = {60 * DEGREE, 66 * DEGREE, 1, 0.2, 4};

static const Manner *manner_of(const Course *course)
{
    return course->is_brisk ? &brisk : &calm;
}

/* ---- The launchpad ---- */

bool is_over_pad(Flat place)
{
    return fmin(place.x, place.z) >= 0 && fmax(place.x, place.z) < LANDER_LAUNCHPAD_TILES;
}

bool ship_is_on_pad(const Ship *ship)
{
    return is_over_pad(ship->place) && ship->clearance < 0.01 && flat_length(ship->velocity) == 0;
}

Flat landing_place_near(Flat place)
{
    return (Flat){clamp(place.x, 2.2, LANDER_LAUNCHPAD_TILES - 3),
                  clamp(place.z, 2.2, LANDER_LAUNCHPAD_TILES - 2.2)};
}

bool ship_needs_fuel(const Ship *ship, const Handling *handling)
{
    const double speed = 0.2, frames_to_land = 300, spare = 300;
    double frames = flat_length(flat_way(ship->place, landing_place_near(ship->place))) / speed;
    double burn = fmax(BUTTON_HOVER, 1.4 * BUTTON_THRUST * ship->gravity / handling->thrust);
    return ship->fuel < (frames + frames_to_land) * burn + spare;
}

/* ---- Where to go ---- */

static Flat wanted_velocity(const Ship *ship, const Course *course)
{
    if (course->kind == COURSE_TRAVEL) {
        return course->velocity;
    }
    Flat soon = flat_step(ship->place, ship->velocity, manner_of(course)->lead_frames);
    Flat way = flat_way(soon, course->place);
    double braking = 0.5 * ship->gravity * tan(course->steepest);
    return flat_limit(flat_times(way, 0.64 * manner_of(course)->gain),
                      fmin(course->speed, sqrt(2 * braking * flat_length(way))));
}

static bool is_setting_down(const Ship *ship, const Course *course)
{
    Flat stop = flat_step(ship->place, ship->velocity, 12);
    double off = flat_length(flat_way(stop, course->place));
    return course->kind == COURSE_LAND &&
           (ship_is_on_pad(ship) || (off < 1 && flat_length(ship->velocity) < 0.07));
}

static double wanted_climb(Rehearsal *rehearsal, const Ship *ship, const Course *course)
{
    double spare_thrust = fmax(rehearsal_handling(rehearsal)->thrust - ship->gravity, 0);
    double excess = fmax(ship->clearance, 0), creep = TOUCHDOWN_SPEED;
    if (!is_setting_down(ship, course)) {
        double ground = rehearsal_ground(rehearsal, ship->place), highest = ground;
        for (int frames = 8; frames <= 16; frames += 8) {
            Flat ahead = flat_step(ship->place, ship->velocity, frames);
            highest = fmax(highest, rehearsal_ground(rehearsal, ahead));
        }
        excess = ship->clearance - (highest - ground) - course->clearance;
        creep = 0;
    }
    if (excess < 0) {
        return fmin(fmin(-0.14 * excess, FASTEST_CLIMB), sqrt(ship->gravity * -excess));
    }
    return -fmin(fmin(creep + 0.09 * excess, FASTEST_DESCENT), creep + sqrt(spare_thrust * excess));
}

/* ---- The pointer ---- */

/* Bullets keep the ship's velocity, and fall. The rehearsal has the last word on any shot. */
static bool aim(Rehearsal *rehearsal, const Ship *ship, Flat target, double climb, Attitude *aimed)
{
    const double halfway_up = 0.8;
    Flat way = flat_way(ship->place, target);
    if (flat_length(way) > GUN_RANGE || flat_length(ship->velocity) > FASTEST_AIMING) {
        return false;
    }
    double drop = ship->altitude - rehearsal_ground(rehearsal, target) - halfway_up;
    for (int halves = 2; halves <= 2 * BULLET_FRAMES; halves++) {
        double frames = halves / 2.0;
        Flat across = flat_step(way, ship->velocity, -frames);
        double down = drop + climb * frames - ship->gravity * frames * (frames - 2) / 2;
        if (hypot(flat_length(across), down) <=
            rehearsal_handling(rehearsal)->muzzle_speed * frames) {
            *aimed = (Attitude){fmax(atan2(down, flat_length(across)), 0), flat_bearing(across)};
            return aimed->tilt < STEEPEST_AIM;
        }
    }
    return false;
}

static Attitude wanted_attitude(Rehearsal *rehearsal, const Ship *ship, const Course *course,
                                double climb)
{
    Attitude attitude;
    if (course->has_target && aim(rehearsal, ship, course->target, climb, &attitude)) {
        return attitude;
    }
    Flat error = flat_step(wanted_velocity(ship, course), ship->velocity, -1);
    Flat push = flat_step(flat_times(error, manner_of(course)->gain), ship->velocity,
                          rehearsal_handling(rehearsal)->drag);
    attitude = (Attitude){fmin(atan2(flat_length(push), ship->gravity), course->steepest),
                          flat_bearing(push)};
    if (attitude.tilt < SLIGHTEST_TILT * (ship->tilt > SLIGHTEST_TILT / 2 ? 0.25 : 0.75)) {
        return (Attitude){0, course->has_heading ? course->heading : ship->heading};
    }
    return (Attitude){fmax(attitude.tilt, SLIGHTEST_TILT), attitude.heading};
}

/* The wings must clear the ground, and a ship that is sinking too fast needs its engine beneath. */
static double safe_tilt(const Ship *ship, double climb)
{
    double room = ship->clearance + 5 * fmin(ship->climb, 0) - 0.2;
    return fmin(asin(clamp(room / WINGSPAN, 0, 1)),
                clamp(80 - 200 * (climb - ship->climb), 20, 80) * DEGREE);
}

/* It eases off the tilt while it turns, so as not to thrust the wrong way. */
static Hands point(const Ship *ship, Attitude wanted, double steepest, const Manner *manner)
{
    double turn = remainder(wanted.heading - ship->heading, 2 * PI);
    double tilt = wanted.tilt * fmax(cos(turn), 0);
    tilt = fmin(ship->tilt + clamp(manner->urgency * (tilt - ship->tilt), -manner->fastest_tilt,
                                   manner->fastest_tilt),
                steepest);
    bool is_level =
        fmax(tilt, wanted.tilt * cos(turn)) < SLIGHTEST_TILT * 0.7 || steepest < SLIGHTEST_TILT;
    double radius = is_level ? LEVEL_RADIUS
                             : hypot(fmax(tilt * UNITS_PER_RADIAN, FIRST_STEP), 0.7 * FIRST_STEP);
    Flat pointer = flat_towards(
        ship->heading + clamp(manner->urgency * turn, -manner->fastest_turn, manner->fastest_turn),
        radius);
    return (Hands){POINTER_CENTRE + (int32_t)lround(pointer.x),
                   POINTER_CENTRE + (int32_t)lround(pointer.z), 0};
}

/* ---- The engine ---- */

/* Each button stays as it is within a band, so that it is held or tapped, and does not flutter. */
static uint8_t engine(const Ship *ship, const Handling *handling, double climb)
{
    double upright = cos(ship->tilt), lacking = climb - ship->climb + ship->gravity;
    if (upright < 0.25) {
        return 0;
    }
    bool can_hover = handling->hover > ship->gravity;
    double slack = ship->clearance > 1.5 ? 0.5 : 0.25; /* a landing needs a finer touch */
    double band = can_hover ? 0.9 : ship->buttons & BUTTON_THRUST ? 0.45 - slack : 0.45 + slack;
    bool hovers = can_hover && lacking > (ship->buttons & BUTTON_HOVER ? -0.05 : 0.06) * slack;
    return (lacking > band * handling->thrust ? BUTTON_THRUST : 0) | (hovers ? BUTTON_HOVER : 0);
}

/* Holding its height alone would take a second to get the ship moving. A burst is much quicker. */
static bool can_dash(const Ship *ship, const Course *course, double climb)
{
    Flat error = flat_step(wanted_velocity(ship, course), ship->velocity, -1);
    return flat_length(error) > 0.1 && cos(flat_bearing(error) - ship->heading) > 0.85 &&
           ship->tilt > 30 * DEGREE && ship->tilt < 90 * DEGREE && ship->climb < climb + 0.08;
}

static Hands steer(Rehearsal *rehearsal, const Ship *ship, const Course *course)
{
    if (course->kind == COURSE_LAND && ship_is_on_pad(ship)) {
        return point(ship, (Attitude){0, ship->heading}, 0, &calm);
    }
    double climb = wanted_climb(rehearsal, ship, course);
    Hands hands = point(ship, wanted_attitude(rehearsal, ship, course, climb),
                        safe_tilt(ship, climb), manner_of(course));
    hands.buttons = engine(ship, rehearsal_handling(rehearsal), climb);
    if (course->is_brisk && can_dash(ship, course, climb)) {
        hands.buttons |= BUTTON_THRUST;
    }
    return hands;
}

uint8_t steer_height(Rehearsal *rehearsal, double clearance)
{
    Ship ship = rehearsal_ship(rehearsal);
    double climb = wanted_climb(rehearsal, &ship, &(Course){.clearance = clearance});
    return engine(&ship, rehearsal_handling(rehearsal), climb);
}

/* ---- Looking ahead ---- */

/* 0 for a clear run, under 1 for a near miss, and from FATAL up for a crash: more, the sooner. */
static double danger_of(Rehearsal *rehearsal, const Course *course)
{
    double danger = 0;
    for (int left = REHEARSED_FRAMES; left > 0 && danger < FATAL; left--) {
        Ship ship = rehearsal_ship(rehearsal);
        double gap = rehearsal_rock_gap(rehearsal, &ship);
        bool is_cruising = ship.clearance > 2 && fabs(ship.climb) < 0.1 && ship.fuel > 0 &&
                           course->kind != COURSE_LAND && left < REHEARSED_FRAMES * 3 / 4;
        if (gap == INFINITY &&
            (is_cruising || (course->kind == COURSE_LAND && ship_is_on_pad(&ship)))) {
            break;
        }
        danger = fmax(danger, ROCK_MARGIN - gap);
        if (!rehearsal_fly(rehearsal, steer(rehearsal, &ship, course)) ||
            !rehearsal_move_particles(rehearsal)) {
            danger = FATAL + left;
        }
    }
    rehearsal_rewind(rehearsal);
    return danger;
}

/* First come short steps aside, then dashes, each from straight on to straight back; and last a
 * climb. */
static Course way_out(const Ship *ship, int number)
{
    int way = number % BEARINGS, pair = (way + 1) / 2;
    double bearing = flat_bearing(ship->velocity) + pair * (way % 2 ? 2 : -2) * PI / BEARINGS;
    Flat aside = flat_step(flat_towards(bearing, 2), ship->velocity, 10);
    Course course = {number < BEARINGS ? COURSE_GO_TO : COURSE_TRAVEL,
                     .velocity = flat_towards(bearing, 0.25),
                     .place = flat_step(ship->place, aside, 1),
                     .speed = 0.25,
                     .clearance = SAFE_CLEARANCE,
                     .steepest = 55 * DEGREE};
    if (number == WAYS_OUT - 1) {
        course.velocity = (Flat){0, 0};
        course.clearance += 3;
    }
    return course;
}

Hands steer_safely(Rehearsal *rehearsal, const Course *course, Dodge *dodge)
{
    Ship ship = rehearsal_ship(rehearsal);
    bool was_dodging = dodge->frames_left > 0;
    dodge->frames_left -= was_dodging;
    Course best = dodge->frames_left > 0 ? dodge->course : *course;
    double least = danger_of(rehearsal, &best);
    for (int number = -was_dodging; least > 0 && number < WAYS_OUT; number++) {
        Course other = number < 0 ? dodge->course : way_out(&ship, number);
        double danger = danger_of(rehearsal, &other);
        if (danger < least) {
            least = danger;
            best = other;
            *dodge = (Dodge){other, DODGE_FRAMES};
        }
    }
    return steer(rehearsal, &ship, &best);
}

bool find_target(const Rehearsal *rehearsal, Flat around, int reach, TargetCost *cost,
                 const void *context, Flat *target)
{
    double least = INFINITY;
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            Flat place = {floor(around.x) + column + 0.5, floor(around.z) + row + 0.5};
            double value = rehearsal_has_object(rehearsal, place) ? cost(context, place) : INFINITY;
            if (value < least) {
                least = value;
                *target = place;
            }
        }
    }
    return least < INFINITY;
}
