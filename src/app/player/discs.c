#include "app/player/discs.h"

#include "formats/disc/adfs.h"
#include "host/file.h"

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
    ArcError error;
    if (!drives_save(&session->drives, session->machine, set, &error)) {
        notice_complain(&window->notice, &error);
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
    DriveSet unsaved = users_changes(window);
    if (!unsaved && arc_board_status(session->machine).has_hard_disc) {
        notice_show(&window->notice, "No disc has changed");
        return true;
    }
    return save(window, unsaved ? unsaved : DRIVE_SET(0));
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

static void take_answer(PlayerWindow *window, Task task, int answer)
{
    enum { SAVE, DISCARD };
    /* Asking twice to quit is an answer too, and leaves a copy in the data folder. */
    if (answer == MENU_QUIT && task.run == discs_quit) {
        window_set_mode(window, MODE_QUITTING);
    }
    task.may_drop_disc = true;
    if (answer == SAVE ? save(window, at_risk(window, &task)) : answer == DISCARD) {
        window->session->drops_disc = true;
        task.run(window, &task);
        window->session->drops_disc &= window->mode == MODE_QUITTING;
    }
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

bool discs_may_drop(PlayerWindow *window, const Task *task)
{
    Session *session = window->session;
    DriveSet unsaved = task->may_drop_disc || !session ? 0 : at_risk(window, task);
    DriveSet unasked =
        unsaved ? unsaved & drives_writing_back(&session->drives, session->machine) : 0;
    if (unasked && !save(window, unasked)) {
        return false;
    }
    if (unsaved == unasked) {
        return true;
    }
    Menu menu = {"Unsaved disc - arclander",
                 .question = "The disc has changes that are not saved."};
    describe_saving(session, unsaved & ~unasked, &menu.answers);
    buffer_printf(&menu.answers, "%cDiscard them", 0);
    window_ask(window, menu, take_answer, task);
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
    ArcBoardStatus board = arc_board_status(session->machine);
    uint64_t writes =
        board.disc_writes + arc_drive_disc(session->machine, 1).writes + board.hard_disc_writes;
    bool has_news = writes > drives->writes && !drives->is_change_known;
    DriveSet unsaved = has_news ? users_changes(window) : 0;
    drives->is_change_known |= unsaved != 0;
    if (unsaved & ~drives_writing_back(drives, session->machine)) {
        notice_show(&window->notice, "The disc has changed. %s saves it.",
                    window_keys(window, ACTION_SAVE_DISC).text);
    }
    drives->writes = writes;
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

/* What fits on no floppy, such as a hard disc's image, can only be started afresh. */
bool discs_insert_dropped(PlayerWindow *window, const Task *task)
{
    Floppy floppy;
    bool is_open = open_floppy(task->path, &floppy, NULL);
    buffer_free(&floppy.image);
    bool is_for_second = is_open && (SDL_GetModState() & KMOD_SHIFT);
    bool is_for_drive = is_open && (floppy.is_bare || !window->session->run.program.image.bytes);
    if (is_for_second) {
        discs_insert_second(window, task);
    } else if (is_for_drive) {
        insert_first(window, task);
    }
    return is_for_second || is_for_drive;
}
