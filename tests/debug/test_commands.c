/* The command language, on programs small enough to work through by hand. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "debug/engine/profiler.h"
#include "debug/rig.h"
#include "host/file.h"

/* main calls outer five times. outer calls inner, which stores the count and leaves by way of
 * tail; on the third, it jumps straight back into outer instead. */
static int set_up(void **state)
{
    *state = rig_program(CODE(MOV(SP, imm(0x11000)),          /* 8000 main */
                              MOV(R4, imm(GUEST_DATA)),       /* 8004 */
                              MOV(R5, imm(0)),                /* 8008 */
                              BL(7),                          /* 800C loop1 */
                              END_FRAME,                      /* 8010 */
                              CMP(R5, imm(5)),                /* 8018 */
                              IF(NE, B(-4)),                  /* 801C */
                              MOV(R1, imm(0)),                /* 8020 */
                              SWI(OS_Exit),                   /* 8024 */
                              STM(DB, SP, LIST(LR)) | UPDATE, /* 8028 outer */
                              BL(3),                          /* 802C */
                              NOP,                            /* 8030 */
                              LDM(IA, SP, LIST(PC)) | UPDATE, /* 8034 */
                              ADD(R5, R5, imm(1)),            /* 8038 inner */
                              STR(R5, at(R4, 0)),             /* 803C */
                              STR(R4, at(R4, 4)),             /* 8040 */
                              CMP(R5, imm(3)),                /* 8044 */
                              IF(EQ, B(-5)),                  /* 8048 */
                              B(1),                           /* 804C */
                              LDR(R6, at(R4, 0)),             /* 8050 tail */
                              MOV(PC, LR)),                   /* 8054 */
                         "8000 T main\n800c t loop1\n8028 T outer\n8038 T inner\n8050 T tail\n"
                         "10000 B count\n");
    return 0;
}

static int tear_down(void **state)
{
    rig_close(*state);
    return 0;
}

/* The compiler is the judge. */
#define SAME_AS_C(expression) assert_int_equal(rig_value(rig, #expression), (uint32_t)(expression))

static void operators_are_those_of_c(void **state)
{
    Rig *rig = *state;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wparentheses"
    SAME_AS_C(2 + 3 * 4 - 10 / 3 % 2);
    SAME_AS_C(100 - 20 - 3);
    SAME_AS_C(1 << 4 + 1 >> 2);
    SAME_AS_C(6 & 3 ^ 9 | 16);
    SAME_AS_C(-7 / 2 * 10 + -7 % 2);
    SAME_AS_C(~5 + !0 + !7 + +2);
    SAME_AS_C(0 || 3 && 4 != 5);
    SAME_AS_C(0 ? 1 : 0 ? 2 : 3);
    SAME_AS_C((-1 < 0) + 2 * (3 >= 4) + 4 * (4 <= 4) + 8 * (5 > 4));
    SAME_AS_C(0x80000000 > 1);
    SAME_AS_C(0xF2FDDFBA >> 24);
    SAME_AS_C(0xFFFFFFFF / 2);
#pragma GCC diagnostic pop
    assert_int_equal(rig_value(rig, "&FF & &0F"), 15);
    assert_int_equal(rig_value(rig, "1 << 32"), 0);
    assert_int_equal(rig_value(rig, "(-2147483647 - 1) / -1"), 0x80000000);
    assert_int_equal(rig_value(rig, "unsigned(-1) > 0"), 1);
    assert_int_equal(rig_value(rig, "0 && [0x1000000] / 0"), 0);
}

static void expressions_reach_the_machine(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "set R3 = -2; set [count] = 0x11223344; set byte[count + 1] 0xAA; set $c = 1");
    assert_int_equal(rig_value(rig, "$r3 < 0"), 1);
    assert_int_equal(rig_value(rig, "[COUNT]"), 0x1122AA44);
    assert_int_equal(rig_value(rig, "*count - byte[count]"), 0x1122AA00);
    assert_int_equal(rig_value(rig, "pc"), 0x8000);
    assert_int_equal(rig_value(rig, "r15"), 0x20008000);
    rig_do(rig, "set pc = outer");
    assert_int_equal(guest_register(rig->machine, PC), 0x20008028);
    assert_string_equal(rig_do(rig, "info registers pc"), "0x00008028 32808\n");
    assert_string_equal(rig_do(rig, "print 459; p/x r3"),
                        "0x000001CB 459\n0xFFFFFFFE 4294967294 (-2)\n");
    assert_string_equal(rig_do(rig, "x/2xb count; x/1dh; x count, 2"),
                        "0x10000 <count>: 0x44 0xAA\n0x10002:        4386\n"
                        "0x10000 <count>: 0x1122AA44 0x00000000\n");
}

static void operands_can_be_copied_from_the_disassembly(void **state)
{
    (void)state;
    Rig *rig = rig_demo((ArcConfig){0});
    rig_do(rig, "until mainLoop; set [score] = 77; set r0 = score + 4");
    assert_string_equal(rig_do(rig, "print [R11, #score] # a comment"), "0x0000004D 77\n");
    assert_int_equal(rig_value(rig, "[R0, #-4] + byte[r0, #-&4]"), 2 * 77);
    assert_int_equal(rig_value(rig, "*&score"), 77);
    rig_close(rig);
}

static void mistakes_are_explained(void **state)
{
    static const char *const cases[][2] = {
        {"brake main", "did you mean 'break'?"},
        {"break outr", "did you mean 'outer'?"},
        {"info regsiters", "did you mean 'registers'?"},
        {"reverse", "reverse-stepi, reverse-nexti"},
        {"print", "usage: print EXPR"},
        {"print (1 + 2", "expected ')'"},
        {"print 1 / 0", "division by zero"},
        {"print 0x100000000", "not a 32-bit number"},
        {"print 8A1C", "hex starts with 0x"},
        {"print [0x1000000]", "no memory at 0x01000000"},
        {"assert r5 = 1", "write =="},
        {"assert 2 + 2 == 5", "0x00000004 (4) and 0x00000005 (5)"},
        {"break 0x8002", "multiple of 4"},
        {"break 0x4000000", "26-bit"},
        {"break main if", "expected a condition"},
        {"watch r5", "a register cannot be watched"},
        {"watch count, 0", "the length"},
        {"delete 7", "no breakpoint 7"},
        {"set count = 1", "[NAME]"},
        {"stepi 0", "the count"},
        {"continue 3", "unexpected '3'"},
        {"finish", "outermost"},
        {"particles", "not Lander or the demo"},
        {"profile 9", "has not ended"},
        {"trace /no/such/folder/file", "cannot be written"},
        {"trace on", "needs a file"},
        {"\x1B[2J", "\\x1B"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(rig_refuse(*state, cases[i][0]), cases[i][1]);
    }
    char deep[3000] = "print ";
    memset(deep + strlen(deep), '(', 2000);
    assert_contains(rig_refuse(*state, deep), "too deeply");
    assert_int_equal(rig_instruction(*state), 1);
}

static void breakpoints_have_conditions(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "break *inner if r5 == 1 || r5 == 3; continue; assert r5 == 1 && $frame == 1");
    rig_do(rig, "continue; assert r5 == 3; reverse-continue; assert r5 == 1");
    assert_contains(rig_do(rig, "info break"), "hit 3 times");
    rig_do(rig, "disable 1; tbreak tail; continue; assert pc == tail && r5 == 2; continue");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_EXIT);
    assert_contains(rig_refuse(rig, "continue"), "has ended");
    rig_do(rig, "enable; condition 1 -r5 == -4; reverse-continue; assert r5 == 4; clear inner");
    rig_do(rig, "reverse-continue; assert $instruction == 1");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_HISTORY_START);
    assert_contains(rig_do(rig, "break inner if [0x1000000]; continue"), "condition failed");
}

static void a_dash_between_breakpoints_is_a_range(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "break main; break outer; break inner; break tail");
    assert_contains(rig_refuse(rig, "delete 3-1"), "lower number");
    rig_do(rig, "delete 1-3");
    assert_string_equal(rig_do(rig, "info break"), "Breakpoint 4 at 0x8050 <tail>\n");
    assert_contains(rig_refuse(rig, "delete tail"), "expected a breakpoint's number");
    assert_contains(rig_do(rig, "delete breakpoints; info break"), "There are no");
}

static void watchpoints_see_what_they_ask_for(void **state)
{
    Rig *rig = *state;
    assert_contains(rig_do(rig, "watch [count]; continue; continue"), "changes from 1 to 2");
    rig_do(rig, "assert pc == 0x8040; reverse-continue; assert pc == 0x803C && [count] == 1");
    rig_do(rig, "delete; rwatch count if r6 == 4; continue; assert pc == 0x8054 && r5 == 4");
    /* The second word is stored five times, but changes once. */
    rig_do(rig, "delete; goto 1; watch count + 4; continue; assert r5 == 1; continue");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_EXIT);
    rig_do(rig, "delete; awatch byte[count + 7]; reverse-continue; assert r5 == 5 && pc == 0x8040");
}

static void the_last_writer_is_found(void **state)
{
    Rig *rig = *state;
    assert_contains(rig_do(rig, "goto-frame 4; last-write count"), "#1  0x802C <outer+0x4>");
    rig_do(rig, "assert pc == 0x803C && r5 == 4; last-write count + 3; assert r5 == 3");
    uint64_t before = rig_instruction(rig);
    rig_do(rig, "last-write count + 8");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_NOT_FOUND);
    assert_int_equal(rig_instruction(rig), before);
}

static void the_stack_survives_tail_calls_and_jumps_out(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "until tail");
    assert_string_equal(rig_do(rig, "backtrace"), "#0  0x8050 <tail>, by way of inner\n"
                                                  "#1  0x802C <outer+0x4>\n"
                                                  "#2  0x800C <main+0xC>\n");
    rig_do(rig, "finish; assert pc == 0x8030; reverse-nexti; assert pc == 0x802C");
    rig_do(rig, "nexti; assert pc == 0x8030; reverse-finish; assert pc == loop1");
    rig_do(rig, "nexti 3; assert pc == 0x8018 && $frame == 1");
    rig_do(rig, "reverse-nexti 3; assert pc == loop1; reverse-nexti 9; assert $instruction == 1");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_HISTORY_START);
    rig_do(rig, "goto-frame 2; until 0x802C; nexti; assert pc == 0x8034 && r5 == 3");
    assert_string_equal(rig_do(rig, "bt"), "#0  0x8034 <outer+0xC>\n#1  0x800C <main+0xC>\n");
    rig_do(rig, "until 0x801C; until; assert pc == 0x8020 && r5 == 5");
}

static void frames_can_be_stepped_both_ways(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "step-frame 3; assert $frame == 3 && pc == 0x8014; reverse-frame");
    rig_do(rig, "assert $frame == 2 && pc == 0x8014; stepi; assert pc == 0x8018; reverse-frame");
    rig_do(rig, "assert $frame == 2 && pc == 0x8014; reverse-stepi; assert $frame == 1");
    rig_do(rig, "reverse-frame 9; assert $instruction == 1; goto-end; assert $frame == 3");
}

static void an_edit_replaces_the_future(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "goto-frame 4; goto-frame 1; stepi; set r5 = 3; goto-end; assert $frame == 1");
    rig_do(rig, "continue; assert $frame == 3 && r5 == 5");
    /* Replay meets the edit again, from either side. */
    rig_do(rig, "goto-frame 1; assert r5 == 1; stepi; assert r5 == 3; goto 2; continue");
    rig_do(rig, "assert $frame == 3; last-write count; last-write count; assert r5 == 4");
    rig_do(rig, "goto 1; set [pc] = 0xE3A0D007; stepi; assert sp == 7");
}

static void a_crash_can_be_stepped_back_from(void **state)
{
    Rig *rig = *state;
    assert_contains(rig_do(rig, "until inner; set r4 = 0x1000000; continue"), "crashed");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_FAULT);
    rig_do(rig, "reverse-stepi; assert pc == 0x803C; set r4 = count; continue");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_EXIT);
}

static void a_wait_for_a_key_is_reported(void **state)
{
    (void)state;
    Rig *rig = rig_program(CODE(SWI(OS_ReadC), B(0)), NULL);
    rig_do(rig, "continue");
    assert_int_equal(rig_stop(rig), DEBUG_STOP_STARVED);
    guest_input(rig->machine, (ArcInput){.kind = ARC_INPUT_CHARACTER, .code = 'k'});
    rig_do(rig,
           "stepi; assert r0 == 107; reverse-stepi; assert pc == 0x8000; si; assert r0 == 107");
    rig_close(rig);
}

static const ProfilerRow *row_named(const FrameProfile *info, const char *name)
{
    for (unsigned i = 0; i < info->row_count; i++) {
        if (strcmp(info->rows[i].name.text, name) == 0) {
            return &info->rows[i];
        }
    }
    fail_msg("no row for %s", name);
    return NULL;
}

static void a_profile_accounts_for_the_whole_frame(void **state)
{
    Rig *rig = *state;
    rig_do(rig, "goto-frame 2");
    ArcStatus status = arc_machine_status(rig->machine);
    const FrameProfile *info = profiler_measure(rig->debugger, 0, &rig->error);
    assert_non_null(info);
    assert_int_equal(info->ticks, (status.frame_end - status.previous_frame_end) / ARC_TICK);
    assert_int_equal(info->instructions, 5 + 4 + 6 + 2);
    uint64_t own = 0, spans = 0;
    for (unsigned i = 0; i < info->row_count; i++) {
        own += info->rows[i].own_ticks;
    }
    for (unsigned i = 0; i < info->span_count; i++) {
        assert_int_equal(info->spans[i].start, spans);
        spans += info->spans[i].ticks;
    }
    assert_int_equal(own, info->ticks);
    assert_int_equal(spans, info->ticks);
    const ProfilerRow *outer = row_named(info, "outer"), *inner = row_named(info, "inner");
    const ProfilerRow *tail = row_named(info, "tail");
    assert_true(outer->calls == 1 && inner->calls == 1 && tail->calls == 1);
    assert_int_equal(outer->all_ticks, outer->own_ticks + inner->own_ticks + tail->own_ticks);
    assert_true(info->rows[0].is_os);
    assert_int_equal(guest_time(rig->machine), status.time);
}

static void a_trace_has_a_line_for_each_instruction(void **state)
{
    Rig *rig = *state;
    const char *path = BINARY_DIR "/tests/debug-trace.txt";
    assert_contains(rig_dof(rig, "trace %s; goto-frame 2; stepi; trace off", path), "Traced 35 ");
    Buffer text;
    assert_true(file_read(path, MEGABYTE, &text, &rig->error));
    assert_contains(buffer_text(&text), "\n2 00008004 E3A04801 main+0x4 ");
    assert_contains(buffer_text(&text), "; R4=00010000\n");
    assert_contains(buffer_text(&text), "; skipped\n");
    buffer_free(&text);
    unlink(path);
}

static void a_trace_replaces_only_a_trace(void **state)
{
    Rig *rig = *state;
    const char *path = BINARY_DIR "/tests/debug-not-a-trace.txt";
    const char *flight = "12 mouse 511 600 4\n";
    assert_true(file_write(path, flight, strlen(flight), &rig->error));
    assert_contains(rig_refuse(rig, "trace " BINARY_DIR "/tests/debug-not-a-trace.txt"),
                    "overwrite");
    Buffer text;
    assert_true(file_read(path, MEGABYTE, &text, &rig->error));
    assert_string_equal(buffer_text(&text), flight);
    buffer_free(&text);
    unlink(path);

    rig_dof(rig, "trace %s; stepi; trace off", path);
    rig_dof(rig, "trace %s; stepi; trace off", path);
    unlink(path);
}

static void check_completion(Rig *rig, const char *line, size_t start, const char *expected)
{
    Buffer matches = {0};
    assert_int_equal(debugger_complete(rig->debugger, line, &matches), start);
    assert_string_equal(buffer_text(&matches), expected);
    buffer_free(&matches);
}

static void words_are_completed(void **state)
{
    check_completion(*state, "reverse-f", 0, "reverse-finish\nreverse-frame\n");
    check_completion(*state, "print 1+[cou", 9, "count\n");
    check_completion(*state, "info hi", 5, "history\n");
    check_completion(*state, "help next-u", 5, "next-update\n");
    check_completion(*state, "nonsense ma", 9, "");
}

static void every_command_is_in_the_help_and_the_manual(void **state)
{
    Rig *rig = *state;
    Buffer manual, names = {0};
    assert_true(file_read(SOURCE_DIR "/docs/debugger.md", MEGABYTE, &manual, &rig->error));
    debugger_complete(rig->debugger, "", &names);
    char *rest = (char *)names.bytes;
    for (const char *name; (name = strtok_r(rest, "\n", &rest));) {
        char row[64];
        snprintf(row, sizeof row, "`%s", name);
        assert_contains(buffer_text(&manual), row);
        assert_contains(rig_do(rig, "help"), name);
        assert_true(text_starts_with(rig_dof(rig, "help %s", name), name));
    }
    buffer_free(&manual);
    buffer_free(&names);
}

static void random_words_do_no_harm(void **state)
{
    static const char *const words[] = {
        "x",          "print",     "set",     "break", "watch", "delete", "list",
        "info",       "condition", "rsi",     "rc",    "bt",    "lw",     "help",
        "last-pixel", "rf",        "profile", "/",     "[",     "]",      "(",
        ")",          ",",         "=",       "if",    "-1",    "0",      "1",
        "0xFFFFFFFF", "0x3FFFFFC", "r15",     "pc",    "count", "byte",   "?",
        ":",          "&",         "%s",      "\xFF",  "i",     "s",      "*"};
    Rig *rig = *state;
    uint64_t seed = 1;
    unsigned obeyed = 0;
    rig_do(rig, "goto-frame 3");
    for (int i = 0; i < 20000; i++) {
        Buffer line = {0};
        for (uint32_t n = random_word(&seed) % 6; n-- > 0;) {
            buffer_printf(&line, "%s ", words[random_word(&seed) % COUNT_OF(words)]);
        }
        rig->error.message[0] = '\0';
        bool ok = debugger_execute(rig->debugger, buffer_text(&line), &rig->error);
        assert_true(ok || rig->error.message[0]);
        obeyed += ok && line.size > 0;
        debugger_advance(rig->debugger, &(ArcLimits){0});
        debugger_complete(rig->debugger, buffer_text(&line), debugger_output(rig->debugger));
        buffer_truncate(debugger_output(rig->debugger), 0);
        buffer_free(&line);
    }
    assert_true(obeyed > 500);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(operators_are_those_of_c),
        TEST(expressions_reach_the_machine),
        TEST(operands_can_be_copied_from_the_disassembly),
        TEST(mistakes_are_explained),
        TEST(breakpoints_have_conditions),
        TEST(a_dash_between_breakpoints_is_a_range),
        TEST(watchpoints_see_what_they_ask_for),
        TEST(the_last_writer_is_found),
        TEST(the_stack_survives_tail_calls_and_jumps_out),
        TEST(frames_can_be_stepped_both_ways),
        TEST(an_edit_replaces_the_future),
        TEST(a_crash_can_be_stepped_back_from),
        TEST(a_wait_for_a_key_is_reported),
        TEST(a_profile_accounts_for_the_whole_frame),
        TEST(a_trace_has_a_line_for_each_instruction),
        TEST(a_trace_replaces_only_a_trace),
        TEST(words_are_completed),
        TEST(every_command_is_in_the_help_and_the_manual),
        TEST(random_words_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
