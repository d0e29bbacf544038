/* Moments and their links, which come from strangers. */
#include <string.h>

#include "demo/demo.h"
#include "formats/moment/moment_link.h"
#include "fuzz.h"
#include "lander/moments/moments.h"

enum { MAX_SLICES = 8 };

/* What is written must read back the same, as text and as a link. */
static void check_round_trip(const MomentFile *moment)
{
    Buffer text = {0}, link = {0}, again = {0};
    MomentFile copy;
    FUZZ_CHECK(moment_file_format(moment, &text, NULL) && moment_link_encode(&text, &link, NULL));
    fuzz_check_printable(buffer_text(&text));
    FUZZ_CHECK(moment_file_parse(&copy, "link", link.bytes, link.size, NULL));
    FUZZ_CHECK(moment_file_format(&copy, &again, NULL));
    FUZZ_CHECK(strcmp(buffer_text(&text), buffer_text(&again)) == 0);
    moment_file_free(&copy);
    buffer_free(&text);
    buffer_free(&link);
    buffer_free(&again);
}

static void replay(const MomentFile *moment)
{
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, NULL);
    ProgramInfo info;
    FUZZ_CHECK(arc_machine_load(machine, demo_image(), NULL) &&
               arc_flight_queue(&moment->flight, machine, NULL) &&
               info_open(&info, demo_image(), NULL, NULL, NULL));
    Debugger *debugger = debugger_create(machine, NULL);
    debugger_set_names(debugger, &info.symbols, NULL);
    ParticleModel *particles = particles_attach(debugger, &info);
    MomentJourney journey = {moment, debugger, .particles = &particles};
    moment_set_off(&journey);
    for (int i = 0; i < MAX_SLICES && debugger_is_running(debugger); i++) {
        ArcTime now = arc_machine_status(machine).time;
        debugger_advance(debugger, &(ArcLimits){.time = now + 1000 * ARC_MICROSECOND});
    }
    debugger_pause(debugger);
    FUZZ_CHECK(debugger_execute(debugger, "follow", NULL) &&
               debugger_execute(debugger, "info breakpoints", NULL));
    fuzz_check_printable(buffer_text(debugger_output(debugger)));
    particles_detach(particles);
    debugger_destroy(debugger);
    info_close(&info);
    arc_machine_destroy(machine);
}

static void run_moment(const uint8_t *bytes, size_t size)
{
    MomentFile moment;
    ArcError error = {""};
    if (!moment_file_parse(&moment, "input", bytes, size, &error)) {
        fuzz_check_error(&error);
        return;
    }
    check_round_trip(&moment);
    replay(&moment);
    moment_file_free(&moment);
}

static void seed_moment(Buffer *seeds)
{
    static const char text[] =
        "arclander moment 1\nnote Look\nnote\nprogram 88c72147 11200 0x8000 0x8000 Demo\n"
        "define N=3\ninstruction 40 time 9000000\ncheck 1234abcd\nset register 3 9 at 5\n"
        "set word 0x10044 77 at 7 time 2000000 in-call\nset byte 0x8100 1 at 9\n"
        "break 0x8100 once off if [R11, #4] > 1\nwatch 0x10044 4\ndisplay [score]\n"
        "mod 42505331\nfollow 2 after 50\npanes focus Code tab Index code 0x8100 hide-kinds 3 "
        "maximised\n"
        "input\nmemory 1\n0 mouse 511 600 4\n0.001s poke 0x9000 1\n";
    fuzz_add_text(seeds, text);
    Buffer plain = {0}, link = {0};
    buffer_append_text(&plain, text);
    buffer_append_text(&link, "https://example.org/");
    FUZZ_CHECK(moment_link_encode(&plain, &link, NULL));
    fuzz_add_seed(seeds, link);
    buffer_free(&plain);
}

const FuzzTarget fuzz_moment = {"moment", run_moment, seed_moment, 2048, 600};
