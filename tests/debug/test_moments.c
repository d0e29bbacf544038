/* Moments: their text, their links, and that opening one arrives where it was taken. */
#include <string.h>

#include "debug/rig.h"
#include "demo/demo.h"
#include "formats/moment/moment_link.h"
#include "lander/moments/moments.h"

#define HEAD "arclander moment 1\nprogram 1234abcd 16 0x8000 0x8000\n"

static Buffer take(Rig *rig)
{
    MomentFile moment = {.program_size = 1};
    Buffer text = {0};
    assert_true(moment_take(&moment, rig->debugger, rig->particles, NULL));
    assert_true(moment_file_format(&moment, &text, NULL));
    moment_file_free(&moment);
    return text;
}

/* Takes over the text. Returns whether the run was found to be the sender's. */
static bool arrive(Rig *rig, Buffer text)
{
    MomentFile moment;
    assert_true(moment_file_parse(&moment, "moment", text.bytes, text.size, NULL));
    assert_true(arc_flight_queue(&moment.flight, rig->machine, NULL));
    debugger_restart(rig->debugger);
    MomentJourney journey = {&moment, rig->debugger, .particles = &rig->particles};
    moment_set_off(&journey);
    while (debugger_is_running(rig->debugger)) {
        debugger_advance(rig->debugger, &(ArcLimits){0});
    }
    assert_true(journey.has_landed);
    moment_file_free(&moment);
    buffer_free(&text);
    return journey.is_faithful;
}

static Rig *bare_demo(void)
{
    return rig_open(guest_fly((ArcConfig){0}, demo_image(), NULL), demo_image());
}

static void assert_same_answer(Rig *sender, Rig *reader, const char *commands)
{
    assert_string_equal(rig_do(reader, commands), rig_do(sender, commands));
}

static void all_that_was_set_up_arrives_with_its_history(void **state)
{
    (void)state;
    Rig *sender = rig_demo((ArcConfig){0}), *reader = bare_demo();
    rig_do(sender, "goto-frame 5; set [score] = 70; stepi 99; set byte[fuel] = 3; set r9 = 1;"
                   "next-destruction; follow current; tbreak addSparks if [R11, #score] > 5;"
                   "rwatch fuel, 2; disable 2; display score; display r8 + 1");
    assert_true(arrive(reader, take(sender)));
    assert_int_equal(rig_value(reader, "[score]"), 70);
    assert_int_equal(machine_digest(reader->machine), machine_digest(sender->machine));
    assert_same_answer(sender, reader, "info place; info breakpoints; display; follow");
    assert_same_answer(sender, reader, "birth; last-write particleCount; goto-frame 70; particles");
    rig_close(sender);
    rig_close(reader);
}

static void a_particle_about_to_be_born_is_still_followed(void **state)
{
    (void)state;
    Rig *sender = rig_demo((ArcConfig){0}), *reader = bare_demo();
    rig_do(sender, "next-destruction; follow current; birth");
    assert_true(arrive(reader, take(sender)));
    assert_contains(rig_do(reader, "stepi; follow"), "Following the bullet");
    rig_close(sender);
    rig_close(reader);
}

/* A stop in time may fall anywhere, and often inside the wait for the next field. */
static void play_at_random(Rig *rig, uint64_t *seed)
{
    debugger_resume(rig->debugger);
    ArcTime later = guest_time(rig->machine) + (1 + random_below(seed, 60000)) * ARC_MICROSECOND;
    while (guest_time(rig->machine) < later) {
        debugger_advance(rig->debugger, &(ArcLimits){.time = later});
    }
    debugger_pause(rig->debugger);
    switch (random_below(seed, 5)) {
    case 0: rig_dof(rig, "set [fuel] = %u", random_below(seed, 3000)); break;
    case 1: rig_dof(rig, "reverse-stepi %u", 1 + random_below(seed, 50000)); break;
    case 2: rig_do(rig, "step-frame"); break;
    default:
        history_drop_future(debugger_history(rig->debugger));
        arc_input_now(rig->machine,
                      &(ArcInput){ARC_INPUT_POINTER, (int32_t)random_below(seed, 1024), 500,
                                  .buttons = (uint8_t)random_below(seed, 8)});
    }
}

static void live_play_with_rewinds_and_changes_arrives_exactly(void **state)
{
    (void)state;
    uint64_t seed = 13;
    unsigned in_calls = 0;
    Rig *sender = bare_demo();
    for (int round = 0; round < 16; round++) {
        for (int i = 0; i < 4; i++) {
            play_at_random(sender, &seed);
        }
        Rig *reader = bare_demo();
        assert_true(arrive(reader, take(sender)));
        assert_int_equal(rig_instruction(reader), rig_instruction(sender));
        assert_int_equal(machine_digest(reader->machine), machine_digest(sender->machine));
        in_calls += instant_of(sender->machine).in_call;
        rig_close(reader);
    }
    assert_in_range(in_calls, 1, 15);
    rig_close(sender);
}

static void check_ending(Code program, const char *commands)
{
    Rig *sender = rig_program(program, NULL), *reader = rig_program(program, NULL);
    rig_do(sender, commands);
    assert_true(arrive(reader, take(sender)));
    assert_int_equal(rig_instruction(reader), rig_instruction(sender));
    assert_int_equal(guest_time(reader->machine), guest_time(sender->machine));
    rig_close(sender);
    rig_close(reader);
}

static void the_start_a_crash_and_a_wait_for_a_key_can_be_shared(void **state)
{
    (void)state;
    check_ending(CODE(MOV(R0, imm(1)), UNDEFINED), "set r1 = 2");
    check_ending(CODE(MOV(R0, imm(1)), UNDEFINED), "continue");
    check_ending(CODE(MOV(R0, imm(1)), SWI(OS_ReadC)), "continue");
}

static void a_run_that_goes_differently_is_noticed(void **state)
{
    (void)state;
    Rig *sender = rig_program(CODE(MOV(R0, imm(1)), B(0)), NULL);
    Rig *reader = rig_program(CODE(MOV(R0, imm(2)), B(0)), NULL);
    rig_do(sender, "stepi 5");
    assert_false(arrive(reader, take(sender)));
    assert_contains(debugger_stop(reader->debugger)->reason, "gone differently");

    MomentFile moment = {0};
    debugger_restart(sender->debugger); /* as after loading a state */
    assert_false(moment_take(&moment, sender->debugger, NULL, &sender->error));
    assert_contains(sender->error.message, "saved state");
    rig_close(sender);
    rig_close(reader);
}

static void check_refused(const char *text, const char *cause)
{
    MomentFile moment;
    ArcError error;
    assert_false(moment_file_parse(&moment, "m", text, strlen(text), &error));
    assert_contains(error.message, cause);
}

static void bad_text_is_refused_with_its_line_and_cause(void **state)
{
    (void)state;
    check_refused("0 mouse 1 2 3\n", "m:1: this is not a moment");
    check_refused("arclander moment 3\n", "version 3");
    check_refused(HEAD "instruction 5\n", "cut short");
    check_refused(HEAD "instruction 0\n", "m:3: instruction: expected");
    check_refused(HEAD "braek 0x8000\n", "did you mean break?");
    check_refused(HEAD "trace /etc/passwd\n", "m:3: a moment has no \"trace\"");
    check_refused(HEAD "set register 16 0 at 1\n", "0 to 15");
    check_refused(HEAD "instruction 5\nset byte 4 0 at 6\ninput\n", "later than");
    check_refused(HEAD "instruction 5\ninput\n\n1 mouse 1\n", "m:6: too few");
}

static void a_link_survives_mail_but_not_cutting(void **state)
{
    (void)state;
    /* From Python's zlib and base64, with a fold and a bracket added. */
    static const char link[] = "https://example.org/play/#moment=eJwtyFEKgCAMANDPYKfYEWaJ1HFMRY\r\n"
                               "TcZE3o-PXR14MXNV2Rc1Hs0gsbOmCxgtq4LjBUqsaObt18PFNG"
                               "F5CenYh-oPFtOpM1YfR0hC_GNHgB5_UbZQ>";
    MomentFile moment;
    assert_true(moment_file_parse(&moment, "m", link, strlen(link), NULL));
    assert_int_equal(moment.place.instruction, 4096);
    assert_string_equal(buffer_text(&moment.note), "ring\\x07\n");
    moment_file_free(&moment);

    Buffer text = {0}, bomb = {0};
    check_refused(buffer_set(&text, "%.80s", link), "cut short");
    check_refused("#moment=AAAAAAAA", "damaged");
    buffer_truncate(&text, 0);
    buffer_extend(&text, MOMENT_MAX_SIZE + 1);
    assert_true(moment_link_encode(&text, &bomb, NULL));
    check_refused(buffer_text(&bomb), "too large");
    buffer_free(&text);
    buffer_free(&bomb);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_was_set_up_arrives_with_its_history),
        cmocka_unit_test(a_particle_about_to_be_born_is_still_followed),
        cmocka_unit_test(live_play_with_rewinds_and_changes_arrives_exactly),
        cmocka_unit_test(the_start_a_crash_and_a_wait_for_a_key_can_be_shared),
        cmocka_unit_test(a_run_that_goes_differently_is_noticed),
        cmocka_unit_test(bad_text_is_refused_with_its_line_and_cause),
        cmocka_unit_test(a_link_survives_mail_but_not_cutting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
