/* What only Windows has. */
#include "contents.h"
#include "host/clock.h"
#include "host/process.h"
#include "host/socket.h"
#include "host/windows/win32.h"

static void paths_have_drives_backslashes_and_no_case(void **state)
{
    (void)state;
    assert_string_equal(file_leaf("C:\\Games/Lander\\!RunImage"), "!RunImage");
    assert_string_equal(file_leaf("C:Lander"), "Lander");
    assert_string_equal(file_leaf("\\\\server\\share\\"), "");

    Buffer path = {0};
    assert_true(file_resolve(".", &path));
    assert_memory_equal(path.bytes + 1, ":/", 2);
    buffer_append_text(&path, "\\one\\two\\");
    assert_true(file_make_folder(buffer_text(&path), NULL));
    buffer_append_text(&path, "Émile");
    assert_true(file_paths_meet(buffer_text(&path), "ONE/two/éMILE"));
    put(buffer_text(&path), "text");
    assert_holds("one/two/Émile", "text");
    buffer_free(&path);
}

static void odd_files_are_told_apart(void **state)
{
    (void)state;
    ArcError error;
    assert_int_equal(file_info("NUL").kind, FILE_SPECIAL);
    put("NUL", "lost");
    assert_false(file_check_writable("what?", &error));
    assert_contains(error.message, "Windows does not allow that name");

    put("desktop.ini", "");
    assert_true(SetFileAttributesW(L"desktop.ini", FILE_ATTRIBUTE_HIDDEN));
    put("kept", "old");
    assert_shows_only(".", "kept");

    system_spoil_writing("kept");
    assert_false(file_write("kept", "new", 3, &error));
    system_allow_writing();
    assert_string_equal(error.message, "kept: cannot write it: Another program is using it");
    assert_holds("kept", "old");
}

static void assert_data_folder(const char *expected)
{
    Buffer path = {0};
    assert_true(file_data_folder(&path));
    assert_string_equal(buffer_text(&path), expected);
    buffer_free(&path);
}

static void data_goes_under_the_application_data_folder(void **state)
{
    (void)state;
    system_set_variable("APPDATA", "C:\\Users\\Зоя\\AppData\\Roaming");
    system_set_variable("XDG_DATA_HOME", "relative");
    assert_data_folder("C:/Users/Зоя/AppData/Roaming/arclander");
    system_set_variable("XDG_DATA_HOME", "E:\\stick");
    assert_data_folder("E:/stick/arclander");

    Buffer home = {0};
    system_set_variable("USERPROFILE", "C:\\Users\\Зоя");
    assert_true(file_home_folder(&home));
    assert_string_equal(buffer_text(&home), "C:/Users/Зоя");
    buffer_free(&home);
}

static void a_program_gets_its_arguments_and_input_whole(void **state)
{
    (void)state;
    const char *arguments[] = {"stand-in",    "",  "a b", "\"", "ends\\", "\\\\\"x", "\\\\x %Y ^&",
                               "file:Ω film", NULL};
    Process process;
    ArcError error;
    system_set_variable("PATH", "C:\\nowhere;" BINARY_DIR "/tests");
    assert_true(process_start(&process, arguments, &error));
    fputs("a\nb\x1A\r\n", process.input);
    assert_true(process_finish(&process));
    assert_holds("arguments", "\na b\n\"\nends\\\n\\\\\"x\n\\\\x %Y ^&\nfile:Ω film\n");
    assert_holds("Ω film", "a\nb\x1A\r\n");

    assert_true(process_start(&process, (const char *[]){"stand-in", "no file", NULL}, &error));
    assert_false(process_finish(&process));

    assert_true(CopyFileA(BINARY_DIR "/tests/stand-in.exe", "here.exe", TRUE));
    assert_false(process_start(&process, (const char *[]){"here", NULL}, &error));
    assert_contains(error.message, "here is not installed");
}

static void a_port_has_one_listener(void **state)
{
    (void)state;
    unsigned port = 0;
    ArcError error;
    Socket listener = socket_listen(&port, &error);
    assert_int_not_equal(listener, NO_SOCKET);
    assert_int_equal(socket_accept(listener, 1), NO_SOCKET);
    assert_int_equal(socket_listen(&port, &error), NO_SOCKET);
    assert_contains(error.message, "cannot listen on port");
    socket_close(listener);
}

static void sleep_is_not_cut_short(void **state)
{
    (void)state;
    double end = wall_clock() + 0.03;
    sleep_until(end);
    assert_true(wall_clock() > end - 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(paths_have_drives_backslashes_and_no_case),
        SCRATCH_TEST(odd_files_are_told_apart),
        cmocka_unit_test(data_goes_under_the_application_data_folder),
        SCRATCH_TEST(a_program_gets_its_arguments_and_input_whole),
        cmocka_unit_test(a_port_has_one_listener),
        cmocka_unit_test(sleep_is_not_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
