/* A tone goes to a made-up sound card, whose clock is wrong and which takes it in blocks. */
#include <math.h>
#include <stdlib.h>

#include "app/player/sound_queue.h"
#include "support/test.h"

#define SLICE 960 /* 20 ms */
#define BLOCK 512
#define AMPLITUDE 10000
#define RADIANS_A_SAMPLE 0.05
/* The tone's own steepest step, and a little for the fades. */
#define SMOOTH_STEP (AMPLITUDE * RADIANS_A_SAMPLE * 1.15)

typedef struct {
    SoundQueue queue;
    Buffer output;
    uint64_t made;
    double owed; /* samples of the card's time that it has not yet taken a block for */
    size_t queued, longest_queue;
    unsigned underruns;
    int last, steepest_step;
} Card;

static void take_output(Card *card)
{
    const Sample *samples = (const Sample *)card->output.bytes;
    size_t count = card->output.size / sizeof *samples;
    for (size_t i = 0; i < count; i++) {
        int step = abs(samples[i].left - card->last);
        card->steepest_step = step > card->steepest_step ? step : card->steepest_step;
        card->last = samples[i].left;
    }
    card->queued += count;
    card->longest_queue = card->queued > card->longest_queue ? card->queued : card->longest_queue;
    buffer_truncate(&card->output, 0);
}

static void play(Card *card, unsigned seconds, double card_speed)
{
    for (unsigned slice = 0; slice < seconds * 50; slice++) {
        Sample tone[SLICE];
        for (size_t i = 0; i < SLICE; i++) {
            int16_t level = (int16_t)(AMPLITUDE * cos((double)card->made++ * RADIANS_A_SAMPLE));
            tone[i] = (Sample){level, level};
        }
        sound_queue_feed(&card->queue, tone, SLICE, card->queued, &card->output);
        take_output(card);
        card->owed += SLICE * card_speed;
        while (card->owed >= BLOCK) {
            card->owed -= BLOCK;
            card->underruns += card->queued < BLOCK;
            card->queued -= card->queued < BLOCK ? card->queued : BLOCK;
        }
    }
}

/* Left alone, 0.2% would empty the queue, or double it, in half a minute. */
static void a_wrong_clock_neither_crackles_nor_drifts(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        Card card = {.queue.volume = 1};
        play(&card, 60, 1 + sign * 0.002);
        assert_int_equal(card.underruns, 0);
        assert_in_range(card.longest_queue, 1, SOUND_RATE / 10);
        assert_in_range(card.steepest_step, AMPLITUDE * RADIANS_A_SAMPLE * 0.9, SMOOTH_STEP);
        buffer_free(&card.output);
    }
}

static void stopping_and_a_stuck_card_make_no_click(void **state)
{
    (void)state;
    Card card = {.queue.volume = 1};
    play(&card, 1, 1);
    sound_queue_stop(&card.queue, &card.output);
    take_output(&card);
    assert_int_equal(card.last, 0);
    play(&card, 2, 0);
    play(&card, 1, 1);
    assert_true(card.queue.is_playing);
    assert_in_range(card.longest_queue, 1, SOUND_RATE * 3 / 10);
    assert_in_range(card.steepest_step, 1, SMOOTH_STEP);
    buffer_free(&card.output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_clock_neither_crackles_nor_drifts),
        cmocka_unit_test(stopping_and_a_stuck_card_make_no_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
