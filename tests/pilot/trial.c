#include "pilot/trial.h"

#include "base/array.h"

#define TILE 0x1p24

enum { LAUNCHPAD_Y = 0x02EC0000 };

void trial_open_on(Trial *trial, ArcMachine *machine, const ArcImage *image)
{
    *trial = (Trial){machine, .is_alive = true, .is_on_pad = true, .score = INT32_MAX};
    assert_true(info_open(&trial->info, image, NULL, NULL, NULL));
    trial->pilot = pilot_create(machine, &trial->info);
    assert_non_null(trial->pilot);
    instruments_watch(&trial->instruments, &trial->info, machine);
}

void trial_open(Trial *trial, const ArcImage *image)
{
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, NULL);
    assert_true(arc_machine_load(machine, image, NULL));
    trial_open_on(trial, machine, image);
}

void trial_close(Trial *trial)
{
    instruments_close(&trial->instruments);
    pilot_destroy(trial->pilot);
    arc_machine_destroy(trial->machine);
    info_close(&trial->info);
}

int32_t trial_word(const Trial *trial, const char *name)
{
    uint32_t word = 0;
    assert_true(arc_machine_peek_word(trial->machine, info_value(&trial->info, name), &word));
    return (int32_t)word;
}

double trial_tiles(const Trial *trial, const char *name)
{
    return trial_word(trial, name) / TILE;
}

void trial_set(Trial *trial, const char *name, int32_t value)
{
    assert_true(
        arc_machine_poke_word(trial->machine, info_value(&trial->info, name), (uint32_t)value));
}

void trial_set_tiles(Trial *trial, const char *name, double tiles)
{
    trial_set(trial, name, (int32_t)(tiles * TILE));
}

static void tally(Trial *trial, uint64_t frame)
{
    int32_t score = trial_word(trial, "currentScore");
    bool is_alive = trial_word(trial, "playingGame") != 0;
    bool is_on_pad = is_alive && trial_word(trial, "yPlayer") == LAUNCHPAD_Y;
    if (score > trial->score && trial->hits++ == 0) {
        trial->first_hit = frame;
    }
    if (trial->is_alive && !is_alive && trial->losses++ == 0) {
        trial->first_loss = frame;
    }
    trial->landings += trial->is_alive && is_on_pad && !trial->is_on_pad;
    trial->score = score;
    trial->best_score = score > trial->best_score ? score : trial->best_score;
    trial->is_alive = is_alive;
    trial->is_on_pad = is_on_pad;
}

void trial_run(Trial *trial, uint64_t frames)
{
    for (; frames > 0; frames--) {
        ArcLimits limits = {arc_machine_status(trial->machine).time + 60 * ARC_SECOND,
                            .frame = true};
        assert_int_equal(arc_machine_run(trial->machine, &limits), ARC_STOP_FRAME);
        pilot_end_frame(trial->pilot);
        uint64_t frame = arc_machine_status(trial->machine).frames;
        if (frame >= 2) {
            tally(trial, frame);
        }
    }
}

/* The hand waits until the ship has left the pad, or few flights would get that far. */
uint64_t clumsy_flight_lasts(const ArcImage *image, uint64_t seed, bool is_assisted, uint64_t most)
{
    enum { TAKE_OFF = 5, FIRST_JERK = 12, LARGEST_JERK = 25 };
    static const uint8_t stabs[] = {0, 0, 1, 2, 2, 3, 4, 4};
    ARRAY(ArcStampedInput) events = {0};
    array_push(&events, (ArcStampedInput){
                            ARC_AT_FRAME, TAKE_OFF, {ARC_INPUT_BUTTONS, .buttons = BUTTON_THRUST}});
    for (uint64_t frame = FIRST_JERK; frame < most; frame += 3 + random_below(&seed, 8)) {
        int32_t x = (int32_t)random_below(&seed, 2 * LARGEST_JERK + 1) - LARGEST_JERK;
        int32_t y = (int32_t)random_below(&seed, 2 * LARGEST_JERK + 1) - LARGEST_JERK;
        ArcInput stab = {ARC_INPUT_BUTTONS, .buttons = stabs[random_below(&seed, sizeof stabs)]};
        array_push(&events,
                   (ArcStampedInput){ARC_AT_FRAME, frame, {ARC_INPUT_MOVE, .x = x, .y = y}});
        array_push(&events, (ArcStampedInput){ARC_AT_FRAME, frame, stab});
    }
    Trial trial;
    ArcFlight flight = {events.items, .count = events.count};
    trial_open(&trial, image);
    assert_true(arc_flight_queue(&flight, trial.machine, NULL));
    assert_true(!is_assisted || pilot_assist_flight(trial.pilot, &flight));
    for (uint64_t frame = 0; frame < most && trial.losses == 0; frame++) {
        trial_run(&trial, 1);
    }
    trial_close(&trial);
    array_free(&events);
    return trial.losses ? trial.first_loss : most;
}
