#include "app/player/discs.h"

#include "app/session/choose.h"

#include "host/file.h"

bool discs_save(Stage *stage)
{
    Session *session = stage->session;
    ArcError error;
    if (!disc_file_save(&session->disc, session->machine, &error)) {
        notice_complain(&stage->notice, &error);
        return false;
    }
    notice_announce(&stage->notice, "The disc is saved in %s", buffer_text(&session->disc.path));
    return true;
}

static void take_answer(Stage *stage, Errand errand, int answer)
{
    enum { SAVE, DISCARD };
    /* Asking twice to quit is an answer too, and leaves a copy in the data folder. */
    stage->wants_quit |= answer == MENU_QUIT && errand.run == discs_quit;
    errand.may_drop_disc = true;
    if (answer == SAVE ? discs_save(stage) : answer == DISCARD) {
        stage->session->drops_disc = true;
        errand.run(stage, &errand);
        stage->session->drops_disc &= stage->wants_quit;
    }
}

bool discs_may_drop(Stage *stage, const Errand *errand)
{
    Session *session = stage->session;
    if (errand->may_drop_disc || !session ||
        !disc_file_has_unsaved_writes(&session->disc, session->machine)) {
        return true;
    }
    if (session->options.write_disc) {
        return discs_save(stage);
    }
    Menu menu = {"Unsaved disc - arclander",
                 .question = "The disc has changes that are not saved."};
    if (disc_file_can_write_back(&session->disc, session->machine)) {
        buffer_printf(&menu.answers, "Write them to %s",
                      safe_text(file_leaf(buffer_text(&session->disc.path))).text);
    } else {
        buffer_append_text(&menu.answers, "Save a copy in the data folder");
    }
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
    uint64_t writes = arc_board_status(stage->session->machine).disc_writes;
    if (writes > stage->session->disc.writes && !stage->session->disc.is_change_known &&
        !stage->session->options.write_disc) {
        stage->session->disc.is_change_known = true;
        notice_show(&stage->notice, "The disc has changed. %s saves it.",
                    stage_keys(stage, ACTION_SAVE_DISC).text);
    }
    stage->session->disc.writes = writes;
}

/* A lone program gets a disc of its own. If it is not that either, the first error stands. */
static bool open_as_disc(const char *path, DiscFile *disc, ArcError *error)
{
    if (disc_file_open(disc, path, error)) {
        return true;
    }
    ArcProgram program;
    ArcError unused;
    Options options = options_default();
    options.image = path;
    if (!choose_program(&options, &program, &unused, &unused)) {
        return false;
    }
    bool ok = disc_file_open_program(disc, &program, error);
    arc_program_close(&program);
    return ok;
}

static void insert(Stage *stage, DiscFile *disc, const Errand *errand)
{
    Session *session = stage->session;
    ArcError error;
    if (session->options.record) {
        arc_fail(&error,
                 "a flight could not replay a change of disc, so --record does not allow it");
        notice_complain(&stage->notice, &error);
        return;
    }
    bool had_writes = disc_file_has_unsaved_writes(&session->disc, session->machine);
    if (!discs_may_drop(stage, errand)) {
        return;
    }
    if (had_writes) { /* saving them may have changed the very file that was dropped */
        disc_file_close(disc);
        if (!open_as_disc(errand->path, disc, &error)) {
            notice_complain(&stage->notice, &error);
            return;
        }
    }
    DiscFile old = session->disc;
    session->disc = *disc;
    *disc = old;
    session->options.write_disc = false; /* that was asked of another file */
    arc_disc_insert(session->machine, session->disc.saved.bytes);
    debugger_restart(stage_debugger(stage)); /* a replay would miss the change */
    stage_begin(stage);
    notice_show(&stage->notice, "%s is in the drive", file_leaf(errand->path));
}

bool discs_insert_dropped(Stage *stage, const Errand *errand)
{
    DiscFile disc;
    ArcError error;
    bool is_open = open_as_disc(errand->path, &disc, &error);
    bool is_for_drive = !stage->session->program.image.bytes || disc.path.size > 0;
    if (is_for_drive && is_open) {
        insert(stage, &disc, errand);
    } else if (is_for_drive) {
        notice_complain(&stage->notice, &error);
    }
    disc_file_close(&disc);
    return is_for_drive;
}
