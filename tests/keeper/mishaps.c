#include "keeper/mishaps.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "machine/internal.h"
#include "support/system.h"

Mishaps mishaps;

/* ---- The file system ---- */

static void take_step(void)
{
    if (++mishaps.steps == mishaps.killed_at) {
        raise(SIGKILL);
    }
}

static bool is_on_full_volume(int file)
{
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return readlink(link, path, sizeof path - 1) > 0 && path[0] == '/' &&
           ((mishaps.steps >= mishaps.full_from && mishaps.steps < mishaps.full_to) ||
            (mishaps.full_folder && strstr(path, mishaps.full_folder)));
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming):
 * the linker's names */
ssize_t __real_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);
int __real_unlink(const char *path);
int __wrap_unlink(const char *path);
int __wrap_fsync(int file);

/* As on a real volume, a part of what does not fit is written. */
ssize_t __wrap_write(int file, const void *bytes, size_t size)
{
    take_step();
    if (is_on_full_volume(file)) {
        bool is_written = __real_write(file, bytes, size / 2) >= 0;
        errno = is_written ? ENOSPC : errno;
        return -1;
    }
    return __real_write(file, bytes, size);
}

int __wrap_rename(const char *from, const char *to)
{
    take_step();
    return __real_rename(from, to);
}

int __wrap_unlink(const char *path)
{
    take_step();
    return __real_unlink(path);
}

/* Only a power cut could tell, and it takes long. */
int __wrap_fsync(int file)
{
    (void)file;
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */

int enter_fresh(void **state)
{
    mishaps = (Mishaps){0};
    if (rig_enter(state) != 0 || !file_make_folder("temporary", NULL)) {
        return -1;
    }
    Buffer folder = {0};
    assert_true(file_resolve("temporary", &folder));
    system_set_variable("TMPDIR", buffer_text(&folder));
    buffer_free(&folder);
    return 0;
}

int leave_fresh(void **state)
{
    mishaps = (Mishaps){0};
    if (player.window.session) {
        rig_finish(state);
    }
    return rig_leave(state);
}

/* ---- Other processes ---- */

pid_t begin_elsewhere(void (*deeds)(void))
{
    fflush(NULL);
    pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        system_set_variable("CMOCKA_TEST_ABORT", "1");
        deeds();
        raise(SIGKILL);
    }
    return process;
}

void await_kill(pid_t process)
{
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), SIGKILL);
}

void do_elsewhere(void (*deeds)(void))
{
    await_kill(begin_elsewhere(deeds));
}

/* ---- Files ---- */

void write_text(const char *path, const char *text)
{
    assert_true(file_write(path, text, strlen(text), NULL));
}

size_t count_files(const char *folder)
{
    KeptFiles files = keeper_list(folder);
    size_t count = files.count;
    keeper_list_free(&files);
    return count;
}

const char *newest_in(const char *folder)
{
    static Buffer path;
    KeptFiles files = keeper_list(folder);
    assert_true(files.count > 0);
    buffer_set(&path, "%s", buffer_text(&files.items->path));
    keeper_list_free(&files);
    return buffer_text(&path);
}

const char *path_after(const char *message, const char *words)
{
    static Buffer path;
    assert_has(message, words);
    const char *start = strstr(message, words) + strlen(words);
    return buffer_set(&path, "%.*s", (int)strcspn(start, "\n"), start);
}

/* ---- The window ---- */

void obey(const char *command)
{
    ArcError error;
    if (!debugger_execute(window_debugger(&player.window), command, &error)) {
        fail_msg("%s: %s", command, error.message);
    }
    unsigned turns = 0;
    do {
        assert_true(++turns < 10000);
        take_turns(1);
    } while (debugger_is_hurrying(window_debugger(&player.window)));
}

void perform(Action action)
{
    commands_perform(&player.commands, action, true);
}

Options under_idle_rom(const char *floppy, const char *hard_disc)
{
    if (file_info("rom").kind == FILE_ABSENT) {
        write_code("rom", CODE(B(0x03800000 / 4 + 1), B(0)), 0x80000);
    }
    Options options = options_default();
    options.launch.rom = "rom";
    options.launch.disc = floppy;
    options.launch.hard_disc = hard_disc;
    return options;
}

void make_hard_image(const char *path)
{
    assert_true(file_make_folder("files", NULL));
    write_text("files/Note", "private");
    rig_start(under_idle_rom(NULL, "files"));
    put_sector(ARC_HARD_DRIVE, 1999, 1);
    perform(ACTION_SAVE_DISC);
    assert_int_equal(rename(buffer_text(&player.window.session->drives.saved_in), path), 0);
    rig_finish(NULL);
}

void put_sector(unsigned drive, uint32_t sector, uint8_t byte)
{
    ArcMachine *machine = player.window.session->machine;
    if (drive == ARC_HARD_DRIVE) {
        Platters platters = hard_disc_platters(machine);
        assert_true(platters.write(platters.context, sector, (uint8_t[HD_SECTOR_BYTES]){byte}));
    } else {
        machine->floppies[drive][(size_t)sector * HD_SECTOR_BYTES] = byte;
        machine->state.board.drives[drive].writes++;
    }
}

int sector_in_file(const char *path, uint32_t sector)
{
    Buffer image;
    size_t offset = (size_t)sector * HD_SECTOR_BYTES;
    assert_true(file_read(path, 64 * MEGABYTE, &image, NULL));
    int byte = offset < image.size ? image.bytes[offset] : 0;
    buffer_free(&image);
    return byte;
}

void fly_with(uint32_t score)
{
    play_for(0.3);
    controls_set_buttons(&player.window.controls, SOURCE_MOUSE, ARC_BUTTON_MIDDLE);
    play_for(0.1);
    controls_set_buttons(&player.window.controls, SOURCE_MOUSE, 0);
    arrange("score", score);
    take_turns(1);
}

void get_wrecked(void)
{
    arrange("hull", 0);
    play_for(0.1);
    assert_int_equal(window_standing(&player.window).phase, GAME_OVER);
    take_turns(1);
}

void write_source(const char *first_line)
{
    Buffer text = {0};
    write_text("game.arm", buffer_set(&text,
                                      "%s\n BONUS = 0\n.Frame\n LDR R8, score\n.Scoring\n"
                                      " ADD R8, R8, #STEP\n.Extra\n ADD R8, R8, #BONUS\n"
                                      " STR R8, score\n MOV R0, #19\n SWI OS_Byte\n B Frame\n"
                                      ".score EQUD 0\n",
                                      first_line));
    buffer_free(&text);
}

Options source_options(void)
{
    Options options = options_default();
    options.launch.image = "game.arm";
    return options;
}
