/* Flying Lander's ship: from where it should go, to the pointer and the buttons for one frame. */
#pragma once

#include "lander/pilot/rehearsal.h"

/* Trees and buildings reach to 1.5 tiles. */
#define SAFE_CLEARANCE 2.5
/* Much further, and a hit would be off the screen. */
#define GUN_RANGE 6.5

typedef enum {
    COURSE_TRAVEL, /* at `velocity` */
    COURSE_GO_TO,  /* `place`, and stop there */
    COURSE_LAND,   /* likewise, and set down */
} CourseKind;

typedef struct {
    CourseKind kind;
    Flat velocity, place;
    double speed, clearance;
    double steepest; /* tilt, in radians */
    bool is_brisk;   /* it answers a player at once, rather than look graceful */
    bool has_target; /* at which the nose points, while it is in range and that is safe */
    Flat target;
    bool has_heading; /* to turn to while the ship is level */
    double heading;
} Course;

/* A way out of danger that is being kept to. Start from {0}. */
typedef struct {
    Course course;
    unsigned frames_left;
} Dodge;

/* Follows the course if a rehearsal of it ends well, and otherwise the best way out. It never
 * fires, and leaves the rehearsal rewound. */
Hands steer_safely(Rehearsal *rehearsal, const Course *course, Dodge *dodge);

/* The buttons that keep the ship this far above the ground, however it is tilted. */
uint8_t steer_height(Rehearsal *rehearsal, double clearance);

bool ship_is_on_pad(const Ship *ship);
bool is_over_pad(Flat place);

/* The place nearest to this at which the ship clears the pad's edges and its rockets. */
Flat landing_place_near(Flat place);

/* Whether there is no more fuel than it takes to fly home. */
bool ship_needs_fuel(const Ship *ship, const Handling *handling);

/* The object within `reach` tiles that costs least. INFINITY rules one out. */
typedef double TargetCost(const void *context, Flat target);
bool find_target(const Rehearsal *rehearsal, Flat around, int reach, TargetCost *cost,
                 const void *context, Flat *target);
