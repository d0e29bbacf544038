/* Keeps emulated time in step with the wall clock. Times are in seconds. */
#pragma once

typedef struct {
    double due; /* when the next slice of emulation should start */
} Pacer;

/* Books a slice that should last `duration` and was finished at `now`. Small delays are made up,
 * so that the rate is exact; a stall is forgiven, so that the game never races. */
void pacer_advance(Pacer *pacer, double duration, double now);

/* A rate, averaged over a second or so. */
typedef struct {
    double since, count_then, latest_count;
    double rate;
} RateMeter;

/* `count` is a running total. If it goes backwards, the measurement starts again. */
void rate_meter_update(RateMeter *meter, double count, double now);
