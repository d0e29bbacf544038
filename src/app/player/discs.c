#include "app/player/discs.h"

#include "formats/disc/adfs.h"
#include "host/file.h"

/* A disc that is on its way to a drive. */
typedef struct {
    Buffer image;
    bool is_bare;
} Floppy;

/* What a flight that is being watched writes is not the user's work, and goes when it ends. */
static DriveSet users_changes(const Stage *stage)
{
    const Session *session = stage->session;
    return stage->viewing.waiting ? 0 : drives_unsaved(&session->drives, session->machine);
}

static bool save(Stage *stage, DriveSet set)
{
    Session *session = stage->session;
    ArcError error;
    if (!drives_save(&session->drives, session->machine, set, &error)) {
        notice_complain(&stage->notice, &error);
        return false;
    }
    notice_announce(&stage->notice, "The disc is saved in %s",
                    buffer_text(&session->drives.saved_in));
    return true;
}

bool discs_save(Stage *stage)
{
    const Session *session = stage->session;
    if (stage->viewing.waiting) {
        notice_show(&stage->notice, "No disc is saved while a flight is being watched");
        return false;
    }
    DriveSet unsaved = users_changes(stage);
    if (!unsaved && arc_board_status(session->machine).has_hard_disc) {
        notice_show(&stage->notice, "No disc has changed");
        return true;
    }
    return save(stage, unsaved ? unsaved : DRIVE_SET(0));
}

/* ---- Asking ---- */

static void insert_first(Stage *stage, const Errand *errand);

/* The drives whose changes the errand would lose. */
static DriveSet at_risk(const Stage *stage, const Errand *errand)
{
    DriveSet touched = errand->run == insert_first          ? DRIVE_SET(0)
                       : errand->run == discs_insert_second ? DRIVE_SET(1)
                                                            : ALL_DRIVES;
    return touched & users_changes(stage);
}

static void take_answer(Stage *stage, Errand errand, int answer)
{
    enum { SAVE, DISCARD };
    /* Asking twice to quit is an answer too, and leaves a copy in the data folder. */
    stage->wants_quit |= answer == MENU_QUIT && errand.run == discs_quit;
    errand.may_drop_disc = true;
    if (answer == SAVE ? save(stage, at_risk(stage, &errand)) : answer == DISCARD) {
        stage->session->drops_disc = true;
        errand.run(stage, &errand);
        stage->session->drops_disc &= stage->wants_quit;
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

bool discs_may_drop(Stage *stage, const Errand *errand)
{
    Session *session = stage->session;
    DriveSet unsaved = errand->may_drop_disc || !session ? 0 : at_risk(stage, errand);
    DriveSet unasked =
        unsaved ? unsaved & drives_writing_back(&session->drives, session->machine) : 0;
    if (unasked && !save(stage, unasked)) {
        return false;
    }
    if (unsaved == unasked) {
        return true;
    }
    Menu menu = {"Unsaved disc - arclander",
                 .question = "The disc has changes that are not saved."};
    describe_saving(session, unsaved & ~unasked, &menu.answers);
    buffer_printf(&menu.answers, "%cDiscard them", 0);
    stage_ask(stage, menu, take_answer, errand);
    return false;
}

void discs_quit(Stage *stage, const Errand *errand)
{
    stage->wants_quit = discs_may_drop(stage, errand);
}

void discs_watch(Stage *stage)
{
    Session *session = stage->session;
    Drives *drives = &session->drives;
    ArcBoardStatus board = arc_board_status(session->machine);
    uint64_t writes =
        board.disc_writes + arc_drive_disc(session->machine, 1).writes + board.hard_disc_writes;
    bool has_news = writes > drives->writes && !drives->is_change_known;
    DriveSet unsaved = has_news ? users_changes(stage) : 0;
    drives->is_change_known |= unsaved != 0;
    if (unsaved & ~drives_writing_back(drives, session->machine)) {
        notice_show(&stage->notice, "The disc has changed. %s saves it.",
                    stage_keys(stage, ACTION_SAVE_DISC).text);
    }
    drives->writes = writes;
}

/* ---- Changing discs ---- */

static bool open_floppy(const char *path, Floppy *floppy, ArcError *error)
{
    return adfs_open(path, &floppy->image, &floppy->is_bare, error);
}

static void queue_change(Stage *stage, unsigned drive, const Floppy *floppy, const char *path)
{
    Session *session = stage->session;
    ArcError error;
    history_drop_future(debugger_history(stage_debugger(stage)));
    if (!drives_insert(&session->drives, session->machine, drive, floppy->image.bytes,
                       floppy->is_bare ? path : NULL, &error)) {
        notice_complain(&stage->notice, &error);
        return;
    }
    if (debugger_is_running(stage_debugger(stage))) {
        debugger_advance(stage_debugger(stage),
                         &(ArcLimits){.time = arc_machine_status(session->machine).time + 1});
    }
    notice_show(&stage->notice, "%s is in %s", file_leaf(path), drive ? "drive 1" : "the drive");
    ArcError remark = {""};
    adfs_remark_on_copy(path, &remark);
    if (remark.message[0]) {
        notice_announce(&stage->notice, "%s", remark.message);
    }
}

/* It is opened before the question, so as not to ask in vain, and again after it, since saving may
 * have changed that very file. */
static void insert(Stage *stage, unsigned drive, const Errand *errand)
{
    Floppy floppy;
    ArcError error;
    bool is_open = open_floppy(errand->path, &floppy, &error);
    if (is_open && discs_may_drop(stage, errand)) {
        buffer_free(&floppy.image);
        is_open = open_floppy(errand->path, &floppy, &error);
        if (is_open) {
            queue_change(stage, drive, &floppy, errand->path);
        }
    }
    if (!is_open) {
        notice_complain(&stage->notice, &error);
    }
    buffer_free(&floppy.image);
}

static void insert_first(Stage *stage, const Errand *errand)
{
    insert(stage, 0, &(Errand){insert_first, errand->path, .may_drop_disc = errand->may_drop_disc});
}

void discs_insert_second(Stage *stage, const Errand *errand)
{
    insert(stage, 1,
           &(Errand){discs_insert_second, errand->path, .may_drop_disc = errand->may_drop_disc});
}

/* What fits on no floppy, such as a hard disc's image, can only be started afresh. */
bool discs_insert_dropped(Stage *stage, const Errand *errand)
{
    Floppy floppy;
    bool is_open = open_floppy(errand->path, &floppy, NULL);
    buffer_free(&floppy.image);
    bool is_for_second = is_open && (SDL_GetModState() & KMOD_SHIFT);
    bool is_for_drive = is_open && (floppy.is_bare || !stage->session->program.image.bytes);
    if (is_for_second) {
        discs_insert_second(stage, errand);
    } else if (is_for_drive) {
        insert_first(stage, errand);
    }
    return is_for_second || is_for_drive;
}
