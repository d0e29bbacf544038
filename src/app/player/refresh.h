/* When the window gets a new picture: after each field, or if it is smooth, at each refresh. */
#pragma once

#include "app/player/pacer.h"
#include "app/player/picture.h"

/* Start from {0}. */
typedef struct {
    bool is_turned_by_display; /* the loop runs once for each refresh, as in a browser */
    bool is_on;                /* pictures are timed by the display */
    double due, drawn_at;
    double slice;    /* the seconds that the pacer last booked */
    double cost;     /* the seconds that a picture has lately taken to draw */
    double lateness; /* the refreshes that have lately been lost for each picture */
} Refresh;

/* Gives the next shortening of the distance, after a picture that took `cost` seconds to draw, and
 * came so many refreshes after the last. */
double refresh_shortening(Refresh *refresh, double shortening, double cost, double refreshes);

void refresh_picture(Refresh *refresh, PlayerWindow *window, const Pacer *pacer, double now);
