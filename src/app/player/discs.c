#include "app/player/discs.h"

#include "formats/disc/adfs.h"
#include "host/desktop.h"
#include "host/file.h"
#include "host/page.h"

/* A disc that is on its way to a drive. */
typedef struct {
    Buffer image;
    bool is_bare;
} Floppy;

/* What a flight that is being watched writes is not the user's work, and goes when it ends. */
static DriveSet users_changes(const PlayerWindow *window)
{
    const Session *session = window->session;
    return window->viewing.waiting ? 0 : drives_unsaved(&session->drives, session->machine);
}

static bool save(PlayerWindow *window, DriveSet set)
{
    Session *session = window->session;
    if (!drives_save(&session->drives, set, &session->drives.trouble)) {
        notice_complain(&window->notice, &session->drives.trouble);
        return false;
    }
    notice_announce(&window->notice, "The disc is saved in %s",
                    buffer_text(&session->drives.saved_in));
    return true;
}

bool discs_save(PlayerWindow *window)
{
    const Session *session = window->session;
    if (window->viewing.waiting) {
        notice_show(&window->notice, "No disc is saved while a flight is being watched");
        return false;
    }
    DriveSet changed = drives_changed(&session->drives, session->machine);
    if (!changed && arc_board_status(session->machine).has_hard_disc) {
        notice_show(&window->notice, "No disc has changed");
        return true;
    }
    return save(window, changed ? changed : DRIVE_SET(0));
}

/* ---- Asking ---- */

static void insert_first(PlayerWindow *window, const Task *task);

/* The drives whose changes the task would lose. */
static DriveSet at_risk(const PlayerWindow *window, const Task *task)
{
    DriveSet touched = task->run == insert_first          ? DRIVE_SET(0)
                       : task->run == discs_insert_second ? DRIVE_SET(1)
                                                          : ALL_DRIVES;
    return touched & users_changes(window);
}

static void go_on(PlayerWindow *window, Task task, int answer)
{
    /* Asking twice to quit is an answer too, and leaves a copy in the data folder. */
    if (answer == MENU_QUIT && task.run == discs_quit) {
        window_set_mode(window, MODE_QUITTING);
    } else if (answer >= 0) {
        task.may_drop_disc = true;
        task.run(window, &task);
    }
}

/* The user must have time to read where the copy is, unless the run is one that ends by itself. */
static bool save_before(PlayerWindow *window, DriveSet set, const Task *task)
{
    Session *session = window->session;
    if (save(window, set)) {
        return true;
    }
    session->has_failed = true;
    if ((session->time_limit || session->run.launch.frames) && task->run == discs_quit) {
        window_set_mode(window, MODE_QUITTING);
    } else if (!at_risk(window, task)) {
        Menu menu = {"The disc was not saved - arclander",
                     .question = session->drives.trouble.message};
        buffer_printf(&menu.answers, "%s%c", task->run == discs_quit ? "Quit" : "Go on", 0);
        window_ask(window, menu, go_on, task);
    }
    return false;
}

static void ask(PlayerWindow *window, const char *question, const Task *task);

static void take_answer(PlayerWindow *window, Task task, int answer)
{
    enum { SAVE, DISCARD };
    if (answer == SAVE && !save_before(window, at_risk(window, &task), &task)) {
        ask(window, window->session->drives.trouble.message, &task);
        return;
    }
    if (answer == DISCARD) {
        drives_discard(&window->session->drives, at_risk(window, &task));
        window->session->drops_disc = true;
    }
    go_on(window, task, answer);
    window->session->drops_disc &= window->mode == MODE_QUITTING;
}

static void describe_saving(const Session *session, DriveSet set, Buffer *answer)
{
    bool needs_copy = false;
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        bool is_in = set & DRIVE_SET(drive);
        const char *own = is_in ? drives_own_file(&session->drives, session->machine, drive) : NULL;
        needs_copy |= is_in && !own;
        if (own) {
            buffer_printf(answer, "%s %s", answer->size > 0 ? " and" : "Write them to",
                          safe_text(file_leaf(own)).text);
        }
    }
    if (needs_copy) {
        buffer_printf(answer, "%s a copy in the data folder", answer->size > 0 ? ", and" : "Save");
    }
}

static void ask(PlayerWindow *window, const char *question, const Task *task)
{
    if (window->mode != MODE_ASKING && window->mode != MODE_QUITTING) {
        Menu menu = {"Unsaved disc - arclander", .question = question};
        describe_saving(window->session, at_risk(window, task), &menu.answers);
        buffer_printf(&menu.answers, "%cDiscard them", 0);
        window_ask(window, menu, take_answer, task);
    }
}

bool discs_may_drop(PlayerWindow *window, const Task *task)
{
    Session *session = window->session;
    DriveSet unsaved = task->may_drop_disc || !session ? 0 : at_risk(window, task);
    DriveSet unasked =
        unsaved ? unsaved & drives_writing_back(&session->drives, session->machine) : 0;
    bool has_failed = unasked && !save_before(window, unasked, task);
    if (!has_failed && unsaved == unasked) {
        return true;
    }
    ask(window,
        has_failed ? session->drives.trouble.message : "The disc has changes that are not saved.",
        task);
    return false;
}

void discs_quit(PlayerWindow *window, const Task *task)
{
    if (discs_may_drop(window, task)) {
        window_set_mode(window, MODE_QUITTING);
    }
}

void discs_watch(PlayerWindow *window)
{
    Session *session = window->session;
    Drives *drives = &session->drives;
    uint64_t writes = drives->writes;
    ArcError error;
    if (!window->viewing.waiting && !drives_follow(drives, &error)) {
        notice_complain(&window->notice, &error);
    }
    bool has_news = drives->writes > writes && !drives->is_change_known;
    DriveSet unsaved = has_news ? users_changes(window) : 0;
    drives->is_change_known |= unsaved != 0;
    if (unsaved & ~drives_writing_back(drives, session->machine)) {
        notice_show(&window->notice, "The disc has changed. %s saves it.",
                    window_keys(window, ACTION_SAVE_DISC).text);
    }
}

void discs_tell_of_left_copy(PlayerWindow *window)
{
    LOCAL_BUFFER path = {0};
    if (drives_find_left_copy(&window->session->drives, &path)) {
        bool has_paths = host_can(HOST_SHOWS_FOLDERS);
        notice_add(&window->notice, "Changes to this disc that were never saved are in %s",
                   has_paths ? safe_text(buffer_text(&path)).text : "Files");
    }
}

/* ---- Changing discs ---- */

static bool open_floppy(const char *path, Floppy *floppy, ArcError *error)
{
    return adfs_open(path, &floppy->image, &floppy->is_bare, error);
}

static void queue_change(PlayerWindow *window, unsigned drive, const Floppy *floppy,
                         const char *path)
{
    Session *session = window->session;
    ArcError error;
    history_drop_future(debugger_history(window_debugger(window)));
    if (!drives_insert(&session->drives, session->machine, drive, floppy->image.bytes,
                       floppy->is_bare ? path : NULL, &error)) {
        notice_complain(&window->notice, &error);
        return;
    }
    if (debugger_is_running(window_debugger(window))) {
        debugger_advance(window_debugger(window),
                         &(ArcLimits){.time = arc_machine_status(session->machine).time + 1});
    }
    notice_show(&window->notice, "%s is in %s", file_leaf(path), drive ? "drive 1" : "the drive");
    ArcError remark = {""};
    adfs_remark_on_copy(path, &remark);
    if (remark.message[0]) {
        notice_announce(&window->notice, "%s", remark.message);
    }
}

/* It is opened before the question, so as not to ask in vain, and again after it, since saving may
 * have changed that very file. */
static void insert(PlayerWindow *window, unsigned drive, const Task *task)
{
    Floppy floppy;
    ArcError error;
    bool is_open = open_floppy(task->path, &floppy, &error);
    if (is_open && discs_may_drop(window, task)) {
        buffer_free(&floppy.image);
        is_open = open_floppy(task->path, &floppy, &error);
        if (is_open) {
            queue_change(window, drive, &floppy, task->path);
        }
    }
    if (!is_open) {
        notice_complain(&window->notice, &error);
    }
    buffer_free(&floppy.image);
}

static void insert_first(PlayerWindow *window, const Task *task)
{
    insert(window, 0, &(Task){insert_first, task->path, .may_drop_disc = task->may_drop_disc});
}

void discs_insert_second(PlayerWindow *window, const Task *task)
{
    insert(window, 1,
           &(Task){discs_insert_second, task->path, .may_drop_disc = task->may_drop_disc});
}

static bool is_shift_held(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    bool can_ask = driver && (strcmp(driver, "x11") == 0 || strcmp(driver, "windows") == 0);
    return can_ask ? desktop_shift_is_held() : SDL_GetModState() & KMOD_SHIFT;
}

/* What fits on no floppy, such as a hard disc's image, can only be started afresh. */
bool discs_insert_dropped(PlayerWindow *window, const Task *task)
{
    Floppy floppy;
    bool is_open = open_floppy(task->path, &floppy, NULL);
    buffer_free(&floppy.image);
    bool is_for_second = is_open && is_shift_held();
    bool is_for_drive = is_open && (floppy.is_bare || !window->session->run.program.image.bytes);
    if (is_for_second) {
        discs_insert_second(window, task);
    } else if (is_for_drive) {
        insert_first(window, task);
    }
    return is_for_second || is_for_drive;
}
