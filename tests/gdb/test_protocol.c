/* The stub's side of the remote protocol, without a socket. */
#include <stdio.h>
#include <string.h>

#include "debug/gdb/gdb.h"
#include "debug/rig.h"

typedef struct {
    Rig *rig;
    GdbStub *stub;
} Link;

static int set_up(void **state)
{
    Link *link = test_malloc(sizeof *link);
    link->rig = rig_program(
        CODE(MOV(R1, imm(GUEST_DATA)), ADD(R0, R0, imm(1)), STR(R0, at(R1, 0)), B(-2)), NULL);
    link->stub = gdb_create(link->rig->debugger);
    *state = link;
    return 0;
}

static int tear_down(void **state)
{
    Link *link = *state;
    gdb_destroy(link->stub);
    rig_close(link->rig);
    test_free(link);
    return 0;
}

/* Returns what comes back within a few slices. */
static const char *send_raw(Link *link, const char *bytes)
{
    buffer_truncate(gdb_output(link->stub), 0);
    for (; *bytes; bytes++) {
        gdb_receive(link->stub, (const uint8_t *)bytes, 1);
    }
    for (int i = 0; i < 2 && debugger_is_running(link->rig->debugger); i++) {
        gdb_advance(link->stub);
    }
    return buffer_text(gdb_output(link->stub));
}

static void frame(Buffer *packet, const char *text)
{
    unsigned sum = 0;
    for (const char *byte = text; *byte; byte++) {
        sum += (uint8_t)*byte;
    }
    buffer_printf(packet, "$%s#%02x", text, sum % 256);
}

/* `reply` is NULL if there should be none yet. */
static void expect(Link *link, const char *request, const char *reply)
{
    Buffer sent = {0}, expected = {0};
    frame(&sent, request);
    buffer_append_text(&expected, "+");
    if (reply) {
        frame(&expected, reply);
    }
    assert_string_equal(send_raw(link, buffer_text(&sent)), buffer_text(&expected));
    buffer_free(&sent);
    buffer_free(&expected);
}

static void the_pc_and_the_cpsr_are_separate(void **state)
{
    Link *link = *state;
    expect(link, "P10=c30000a0", "OK");
    assert_int_equal(guest_register(link->rig->machine, PC), 0xAC008003);
    expect(link, "pf", "00800000");
    expect(link, "Pf=04800000", "OK");
    expect(link, "p10", "c30000a0");
}

static void a_run_can_be_interrupted_and_undone(void **state)
{
    Link *link = *state;
    expect(link, "vCont;c", NULL);
    assert_string_equal(send_raw(link, "\x03"), "$T02#b6");
    assert_true(rig_value(link->rig, "r0") > 1000);
    expect(link, "bc", "T05replaylog:begin;");
    expect(link, "bs", "T05replaylog:begin;");
    expect(link, "Z2,10000,4", "OK");
    expect(link, "c", "T05watch:10000;");
    expect(link, "pf", "08800000");
}

static void bad_packets_change_nothing(void **state)
{
    static const char *const bad[] = {
        "m1000000,4", "m8000", "m,",      "m100000000,1",  "M8000,4:00",   "M8000,1:zz",
        "G00",        "p11",   "P0=1",    "Z9,8000,4",     "Z0,8001,4",    "Z2,0,ffffffff",
        "Z0",         "z",     "qRcmd,7", "M1000000,1:00", "M0,ffffffff:",
    };
    Link *link = *state;
    uint32_t digest = machine_digest(link->rig->machine);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        expect(link, bad[i], "E01");
    }
    expect(link, "qUnknown", "");
    assert_string_equal(send_raw(link, "-"), "$#00");
    assert_string_equal(send_raw(link, "$s#00$s#7g"), "--");
    static char huge[70000] = "$";
    memset(huge + 1, 's', sizeof huge - 2);
    send_raw(link, huge);
    assert_string_equal(send_raw(link, "#00"), "-");
    assert_int_equal(machine_digest(link->rig->machine), digest);
    size_t changes = 0;
    arc_input_events(debugger_machine(link->rig->debugger), ARC_AT_TIME, &changes);
    assert_int_equal(changes, 0);
    expect(link, "m8000,4", "0118a0e3");
}

static void the_monitor_cannot_write_files(void **state)
{
    Link *link = *state;
    Buffer packet = {0};
    frame(&packet, "qRcmd,74726163652061"); /* trace a */
    assert_contains(send_raw(link, buffer_text(&packet)), "$O66696c65732063616e6e6f74");
    buffer_free(&packet);
}

static void a_connection_takes_its_breakpoints_with_it(void **state)
{
    Link *link = *state;
    expect(link, "Z0,9000,4", "OK");
    expect(link, "Z0,9000,4", "OK");
    assert_null(debugger_breakpoint(link->rig->debugger, 1));
    expect(link, "c", NULL);
    gdb_destroy(link->stub);
    assert_false(debugger_is_running(link->rig->debugger));
    assert_null(debugger_breakpoint(link->rig->debugger, 0));
    link->stub = gdb_create(link->rig->debugger);
    expect(link, "D", "OK");
    assert_int_equal(gdb_state(link->stub), GDB_DETACHED);
}

static void random_packets_do_no_harm(void **state)
{
    static const char letters[] = "mMpPZzgGs?0123489f,,,:=;}*\xFF";
    Link *link = *state;
    uint64_t seed = 7;
    for (int i = 0; i < 20000; i++) {
        char text[16] = {0};
        for (uint32_t n = random_word(&seed) % sizeof text; n-- > 0;) {
            text[n] = letters[random_word(&seed) % (n ? sizeof letters - 1 : 10)];
        }
        Buffer packet = {0};
        frame(&packet, text);
        assert_true(text_starts_with(send_raw(link, buffer_text(&packet)), "+$"));
        buffer_free(&packet);
    }
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_pc_and_the_cpsr_are_separate),
        TEST(a_run_can_be_interrupted_and_undone),
        TEST(bad_packets_change_nothing),
        TEST(the_monitor_cannot_write_files),
        TEST(a_connection_takes_its_breakpoints_with_it),
        TEST(random_packets_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
