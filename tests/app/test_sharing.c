/* Moments and states that are dropped on the window. */
#include <string.h>
#include <zlib.h>

#include "app/player/opening.h"
#include "app/rig.h"
#include "keeper/keeper.h"
#include "launch/mods.h"
#include "launch/states.h"

static void start_demo(void)
{
    Options options = options_default();
    options.launch.demo = true;
    rig_start(options);
}

static Debugger *debugger(void)
{
    return window_debugger(&player.window);
}

static void obey(const char *command)
{
    ArcError error;
    if (!debugger_execute(debugger(), command, &error)) {
        fail_msg("%s", error.message);
    }
}

static bool knows(const char *name)
{
    return symbols_find(debugger_symbols(debugger()), name) != NULL;
}

static void drop_text(const char *path, const char *text)
{
    assert_true(file_write(path, text, strlen(text), NULL));
    drop(path);
}

static void a_dropped_moment_opens_the_view_at_its_instruction(void **state)
{
    (void)state;
    start_demo();
    take_turns(30);
    obey("share live.moment");
    ArcStatus sent = machine_status();
    drop_text("other.arm", ".Spin\n MOV R0, #1\n B Spin\n");
    drop("live.moment");
    take_turns(100);
    assert_non_null(player.window.view);
    assert_string_equal(debugger_stop(debugger())->reason, "This is the moment");
    assert_int_equal(machine_status().time, sent.time);
}

static void a_moment_of_the_running_source_keeps_its_names(void **state)
{
    (void)state;
    start_demo();
    drop_text("own.arm", ".Spin\n MOV R0, #2\n B Spin\n");
    take_turns(2);
    obey("share own.moment");
    drop("own.moment");
    take_turns(20);
    assert_string_equal(debugger_stop(debugger())->reason, "This is the moment");
    assert_true(knows("Spin"));
}

static void a_bad_or_endless_moment_leaves_the_window_working(void **state)
{
    (void)state;
    start_demo();
    drop_text("cut.moment", "arclander moment 1\nprogram 1 1 0 0\n");
    assert_notice("cut short");
    assert_true(debugger_is_running(debugger()));

    obey("share far.moment");
    Buffer text, far = {0};
    assert_true(file_read("far.moment", MEGABYTE, &text, NULL));
    const char *start = buffer_text(&text);
    drop_text("far.moment", buffer_set(&far, "%.*sinstruction 9000000000000000000\ninput\n",
                                       (int)(strstr(start, "instruction") - start), start));
    take_turns(2);
    assert_string_equal(debugger_goal(debugger()), "the moment");
    obey("interrupt");
    assert_false(debugger_is_running(debugger()));
    buffer_free(&text);
    buffer_free(&far);
}

static void names_follow_a_loaded_state_and_return_at_a_reset(void **state)
{
    (void)state;
    start_demo();
    take_turns(10);
    assert_true(state_save(player.window.session->machine, 0, "demo.state", NULL));
    drop_text("other.arm", ".Spin\n MOV R0, #1\n MOV R1, #1\n MOV R2, #1\n B Spin\n");
    opening_state(&player.window, &(Task){opening_state, .path = "demo.state"});
    assert_true(knows("hitTarget") && !knows("Spin"));
    commands_perform(&player.commands, ACTION_RESET, true);
    assert_true(knows("Spin") && !knows("hitTarget"));
}

static size_t count_kept(KeptKind kind)
{
    KeptFiles files = keeper_list_kind(kind);
    size_t count = files.count;
    keeper_list_free(&files);
    return count;
}

/* A moment at the start of a program of one word, which it carries. */
static void drop_moment_of(uint32_t word)
{
    uint8_t bytes[4];
    write_le32(bytes, word);
    ArcProgram program = {.image = {bytes, sizeof bytes, 0x8000, 0x8000}, .name = "gift"};
    Buffer patch = {0}, text = {0};
    assert_true(mods_make_whole(&program, &patch));
    buffer_printf(&text, "arclander moment 2\nprogram %08lx 4 0x8000 0x8000 gift\nmod ",
                  crc32(0, bytes, sizeof bytes));
    for (size_t i = 0; i < patch.size; i++) {
        buffer_printf(&text, "%02x", patch.bytes[i]);
    }
    buffer_append_text(&text, "\ninstruction 1\ninput\n");
    drop_text("gift.moment", buffer_text(&text));
    assert_int_equal(read_le32(player.window.session->run.program.image.bytes), word);
    buffer_free(&patch);
    buffer_free(&text);
}

static void mods_from_moments_are_bounded_and_the_users_own_stay(void **state)
{
    (void)state;
    enum { MOV_R0 = 0xE3A000, BOUND = 50 };
    start_demo();
    size_t own = count_kept(KEPT_MODS);
    obey("asm hitTarget MOV R0, R0");
    obey("make-patch");
    drop_moment_of((uint32_t)MOV_R0 << 8);
    obey("make-patch");
    Buffer listed = mods_list();
    size_t count = 0;
    for (const char *path = NULL; (path = buffer_next_text(&listed, path));) {
        count++;
    }
    buffer_free(&listed);
    assert_int_equal(count, own + 2);
    for (uint32_t i = 1; i <= BOUND + 2; i++) {
        drop_moment_of((uint32_t)MOV_R0 << 8 | i);
    }
    assert_int_equal(count_kept(KEPT_RECEIVED_MODS), BOUND);
    assert_int_equal(count_kept(KEPT_MODS), own + 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_dropped_moment_opens_the_view_at_its_instruction, rig_finish),
        cmocka_unit_test_teardown(a_moment_of_the_running_source_keeps_its_names, rig_finish),
        cmocka_unit_test_teardown(a_bad_or_endless_moment_leaves_the_window_working, rig_finish),
        cmocka_unit_test_teardown(names_follow_a_loaded_state_and_return_at_a_reset, rig_finish),
        cmocka_unit_test_teardown(mods_from_moments_are_bounded_and_the_users_own_stay, rig_finish),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
