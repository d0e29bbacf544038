#include "app/player/pacer.h"

#define LONGEST_DELAY_MADE_UP 0.05
#define METER_PERIOD 1.0

void pacer_advance(Pacer *pacer, double duration, double now)
{
    pacer->due += duration;
    if (now - pacer->due > LONGEST_DELAY_MADE_UP) {
        pacer->due = now;
    }
}

void rate_meter_update(RateMeter *meter, double count, double now)
{
    double elapsed = now - meter->since;
    double gained = count - meter->count_then;
    /* Timing from one rise to another keeps 12.5 a second from reading as 12, 13, 12. */
    double period = count > meter->latest_count ? METER_PERIOD : 3 * METER_PERIOD;
    meter->latest_count = count;
    if (gained >= 0 && elapsed < period) {
        return;
    }
    if (gained >= 0 && meter->since > 0) {
        meter->rate = gained / elapsed;
    }
    meter->since = now;
    meter->count_then = count;
}
