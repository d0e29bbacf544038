/* What time travel costs. Usage: bench-history demo|lander|big [FPS]
 *
 * Times are CPU times. Every field is scanned out, as in the window.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "debug/rig.h"
#include "debug/time/lanes.h"
#include "debug/why/why.h"
#include "demo/demo.h"
#include "support/game.h"

#define TWO_MINUTES (120 * ARC_SECOND)

enum { PLACES = 40 };

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static ArcMachine *start(ArcConfig config, const ArcImage *image, const char *flight)
{
    ArcMachine *machine = guest_fly(config, image, flight);
    assert_true(arc_video_enable(machine, true));
    return machine;
}

static double play(Rig *rig, ArcTime until)
{
    double started = cpu_seconds();
    debugger_resume(rig->debugger);
    while (guest_time(rig->machine) < until && debugger_is_running(rig->debugger)) {
        debugger_advance(rig->debugger, &(ArcLimits){.field = true});
        if (rig_stop(rig) == DEBUG_STOP_STARVED && !debugger_is_running(rig->debugger)) {
            guest_input(rig->machine, (ArcInput){.kind = ARC_INPUT_CHARACTER, .code = ' '});
            debugger_resume(rig->debugger);
        }
    }
    assert_true(debugger_is_running(rig->debugger));
    debugger_pause(rig->debugger);
    return cpu_seconds() - started;
}

static void print_memory(Rig *rig)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("after %4" PRIu64 " s: history %.0f MB, peak of the process %ld MB\n",
           guest_time(rig->machine) / ARC_SECOND,
           (double)history_bytes(debugger_history(rig->debugger)) / MEGABYTE,
           usage.ru_maxrss / 1024);
}

static double time_command(Rig *rig, const char *command)
{
    double started = cpu_seconds();
    rig_do(rig, command);
    return 1000 * (cpu_seconds() - started);
}

/* The dearest step back is from a checkpoint, across the whole gap before it. */
static void print_steps(Rig *rig)
{
    History *history = debugger_history(rig->debugger);
    Instant end = history_newest(history), last = end, widest = end;
    uint64_t widest_gap = 0;
    while (last.time + TWO_MINUTES > end.time &&
           instant_compare(last, history_oldest(history)) > 0) {
        Instant before = history_checkpoint_before(history, last);
        if (last.instructions - before.instructions > widest_gap) {
            widest_gap = last.instructions - before.instructions;
            widest = last;
        }
        last = before;
    }
    history_seek(history, widest);
    printf("step back across the widest gap (%" PRIu64 " instructions): %.1f ms\n", widest_gap,
           time_command(rig, "reverse-stepi"));

    uint64_t seed = 1;
    double step = 0, first_stack = 0, stack = 0;
    for (int i = 0; i < PLACES; i++) {
        history_seek_time(history, end.time - random_word(&seed) % 120000 * (ARC_SECOND / 1000));
        first_stack += time_command(rig, "backtrace") / (double)PLACES;
        step += time_command(rig, "reverse-stepi") / (double)PLACES;
        stack += time_command(rig, "backtrace") / (double)PLACES;
    }
    printf("mean of %d places: step back %.1f ms, call stack %.1f ms (%.0f ms at first)\n", PLACES,
           step, stack, first_stack);
}

static void print_questions(Rig *rig, double alone, bool is_demo)
{
    static const char *const sweeps[] = {"table r0, [r13]", "profile all"};
    for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
        printf("%s: %.1f plain runs\n", sweeps[i], time_command(rig, sweeps[i]) / 1000 / alone);
    }
    Lanes *lanes = lanes_create(rig->debugger);
    lanes_ask(lanes, &(LaneRequest){{"[r13]"}, 1, .has_shares = true});
    double started = cpu_seconds();
    while (lanes_advance(lanes, 0.008)) {
    }
    printf("lanes: %.1f plain runs\n", (cpu_seconds() - started) / alone);
    lanes_destroy(lanes);

    /* Registers here and there, and then a variable that was set long ago. */
    uint64_t seed = 1, end = history_newest(debugger_history(rig->debugger)).instructions;
    double total = 0, longest = 0;
    unsigned count = 0;
    for (int i = 0; i <= PLACES; i++) {
        char what[16];
        snprintf(what, sizeof what, i < PLACES || is_demo ? "r%d" : "gravity", i % 13);
        history_seek_instruction(debugger_history(rig->debugger),
                                 i < PLACES ? random_word(&seed) % end : end);
        for (size_t step = 0; step == 0 || (step < PLACES && why_node(rig->debugger, step));
             step++) {
            started = cpu_seconds();
            assert_true((step > 0 || why_ask(rig->debugger, what, NULL)) &&
                        why_open(rig->debugger, step, NULL));
            double time = 1000 * (cpu_seconds() - started);
            total += time;
            longest = MAX(longest, time);
            count++;
        }
    }
    printf("%u openings of why: mean %.0f ms, longest %.0f ms\n", count, total / count, longest);
}

int main(int argc, char **argv)
{
    bool is_demo = argc < 2 || strcmp(argv[1], "demo") == 0;
    ArcProgram game = {.image = *demo_image()};
    if (!is_demo) {
        game = game_require(strcmp(argv[1], "big") == 0 ? LANDER_BIG : LANDER_ARTHUR);
    }
    ArcConfig config = {.fps = argc > 2 ? strtod(argv[2], NULL) : 0};
    const char *flight = is_demo ? "demo" : "sortie";

    ArcMachine *plain = start(config, &game.image, flight);
    double alone = cpu_seconds();
    arc_machine_run(plain, &(ArcLimits){.time = TWO_MINUTES});
    alone = cpu_seconds() - alone;
    arc_machine_destroy(plain);

    printf("two minutes, plain: %.2f s\n", alone);
    Rig *rig = rig_open(start(config, &game.image, flight), &game.image);
    rig_dof(rig, "watch %s if r11 == 0", is_demo ? "score" : "currentScore");
    printf("with history and a watchpoint among the variables: %.2f of the plain speed\n",
           alone / play(rig, TWO_MINUTES));
    rig_close(rig);

    rig = rig_open(start(config, &game.image, flight), &game.image);
    rig_dof(rig, "break %s if r10 == 0", is_demo ? "updateParticle" : "dpar2");
    printf("with history and a condition tested for every particle: %.2f of the plain speed\n",
           alone / play(rig, TWO_MINUTES));
    print_memory(rig);
    print_steps(rig);
    /* Six minutes are enough to fill the history. */
    rig_do(rig, "goto-end");
    play(rig, (config.fps == 0 ? 10 : 3) * TWO_MINUTES);
    print_memory(rig);
    print_steps(rig);
    rig_close(rig);

    /* Last, so that their memory is not counted in the peaks above. */
    rig = rig_open(start(config, &game.image, flight), &game.image);
    play(rig, TWO_MINUTES);
    print_questions(rig, alone, is_demo);
    rig_close(rig);
    if (!is_demo) {
        arc_program_close(&game);
    }
    return 0;
}
