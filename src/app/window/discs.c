#include "app/choose.h"
#include "app/window/menu.h"
#include "app/window/player.h"
#include "formats/file.h"

bool player_save_disc(Player *player)
{
    Session *session = player->session;
    ArcError error;
    if (!drive_save(&session->drive, session->machine, &error)) {
        player_complain(player, &error);
        return false;
    }
    player->knows_of_disc_writes = false;
    player_announce(player, "The disc is saved in %s", buffer_text(&session->drive.path));
    return true;
}

bool player_may_drop_disc(Player *player)
{
    Session *session = player->session;
    if (!drive_has_unsaved_writes(&session->drive, session->machine)) {
        return true;
    }
    if (session->options.write_disc) {
        return player_save_disc(player);
    }
    enum { SAVE, DISCARD };
    Buffer save = {0};
    if (drive_can_write_back(&session->drive, session->machine)) {
        buffer_printf(&save, "Write them to %s",
                      safe_text(file_leaf(buffer_text(&session->drive.path))).text);
    } else {
        buffer_append_text(&save, "Save a copy in the data folder");
    }
    const char *const answers[] = {[SAVE] = buffer_text(&save), [DISCARD] = "Discard them"};
    int answer = player_ask(player, &(Menu){.title = "Unsaved disc - arclander",
                                            .question = "The disc has changes that are not saved.",
                                            .answers = answers,
                                            .count = 2});
    buffer_free(&save);
    /* Asking twice to quit is an answer too: it must be possible to end the program by signal. */
    bool insists = answer == MENU_QUIT && player->wants_quit;
    return answer == SAVE ? player_save_disc(player) : answer == DISCARD || insists;
}

void player_watch_disc(Player *player)
{
    uint64_t writes = arc_board_status(player->session->machine).disc_writes;
    if (writes > player->disc_writes && !player->knows_of_disc_writes &&
        !player->session->options.write_disc) {
        player->knows_of_disc_writes = true;
        player_notify(player, "The disc has changed. %s saves it.",
                      player_keys(player, ACTION_SAVE_DISC).text);
    }
    player->disc_writes = writes;
}

/* A lone program gets a disc of its own. If it is not that either, the first error stands. */
static bool open_as_disc(const char *path, Drive *drive, ArcError *error)
{
    if (drive_open(drive, path, error)) {
        return true;
    }
    ArcProgram program;
    ArcError unused;
    Options options = options_default();
    options.image = path;
    if (!choose_program(&options, &program, &unused, &unused)) {
        return false;
    }
    bool ok = drive_open_program(drive, &program, error);
    arc_program_close(&program);
    return ok;
}

static void insert(Player *player, Drive *drive, const char *path)
{
    Session *session = player->session;
    ArcError error;
    if (session->options.record) {
        arc_fail(&error,
                 "a flight could not replay a change of disc, so --record does not allow it");
        player_complain(player, &error);
        return;
    }
    bool had_writes = drive_has_unsaved_writes(&session->drive, session->machine);
    if (!player_may_drop_disc(player)) {
        return;
    }
    if (had_writes) { /* saving them may have changed the very file that was dropped */
        drive_close(drive);
        if (!open_as_disc(path, drive, &error)) {
            player_complain(player, &error);
            return;
        }
    }
    Drive old = session->drive;
    session->drive = *drive;
    *drive = old;
    session->options.write_disc = false; /* that was asked of another file */
    arc_disc_insert(session->machine, session->drive.saved.bytes);
    player->knows_of_disc_writes = false;
    debugger_restart(player_debugger(player)); /* a replay would miss the change */
    player_begin(player);
    player_notify(player, "%s is in the drive", file_leaf(path));
}

bool player_insert_dropped(Player *player, const char *path)
{
    Drive drive;
    ArcError error;
    bool is_open = open_as_disc(path, &drive, &error);
    bool is_for_drive = !player->session->program.image.bytes || drive.path.size > 0;
    if (is_for_drive && is_open) {
        insert(player, &drive, path);
    } else if (is_for_drive) {
        player_complain(player, &error);
    }
    drive_close(&drive);
    return is_for_drive;
}
