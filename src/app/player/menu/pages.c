#include "app/player/menu/pages.h"

#include "app/player/opening.h"
#include "app/session/progress/unfinished.h"
#include "host/page.h"

/* Long enough for the picture to be the loaded game's. */
#define FIRST_PICTURE (ARC_SECOND / 20)

static void perform(PauseMenu *menu)
{
    commands_perform(menu->commands, menu->action, true);
}

void menu_perform(PauseMenu *menu, Action action)
{
    menu->action = action;
    menu->deed = perform;
}

static void open_path(PauseMenu *menu)
{
    menu->open(menu->window, &(Task){menu->open, .path = buffer_text(&menu->path)});
}

void menu_open_path(PauseMenu *menu, void (*open)(PlayerWindow *, const Task *), const char *path)
{
    buffer_set(&menu->path, "%s", path);
    menu->open = open;
    menu->deed = open_path;
}

void menu_resume(PauseMenu *menu)
{
    PlayerWindow *window = menu->window;
    window->notice.until = 0;
    if (!window->viewing.waiting && menu->clicked_with) {
        window_play(window, menu->clicked_with);
    }
    window_pause(window, false);
}

void menu_get_ready(PauseMenu *menu)
{
    PlayerWindow *window = menu->window;
    if (window_is_running(window)) {
        menu_resume(menu);
        menu->holds_at = arc_machine_status(window->session->machine).time + FIRST_PICTURE;
        notice_show(&window->notice, "Get ready");
    }
}

void menu_load_slot(PauseMenu *menu)
{
    commands_perform(menu->commands, ACTION_LOAD_STATE, true);
    menu_get_ready(menu);
}

void menu_resume_left_game(PauseMenu *menu)
{
    opening_left_game(menu->window, &(Task){.run = opening_left_game});
    menu_get_ready(menu);
}

void menu_pick_file(PauseMenu *menu)
{
    if (host_can(HOST_PICKS_FILES)) {
        page_pick_file();
        return;
    }
    Browser *browser = &menu->browser;
    browser->open = opening_file;
    browser->title = "Open a file";
    if (browser->path.size == 0) {
        buffer_set(&browser->path, ".");
    }
    menu->next_page = PAGE_FOLDER;
}

void menu_deed_button(PauseMenu *menu, const char *label, Deed *deed, const char *hint)
{
    if (sheet_button(&menu->sheet, label, hint)) {
        menu->deed = deed;
    }
}

void menu_read_left_game(PauseMenu *menu)
{
    const Progress *progress = &menu->window->progress;
    preview_free(&menu->left);
    if (progress->left && (!menu->window->viewing.waiting || menu->window->mode == MODE_DOOR)) {
        LOCAL_BUFFER path = {0};
        preview_read(&menu->left, progress->session,
                     unfinished_state(progress->owner, progress->left, &path));
    }
}

void menu_left_game_row(PauseMenu *menu)
{
    const Preview *left = &menu->left;
    if (!left->exists) {
        return;
    }
    char detail[32], hint[96];
    snprintf(detail, sizeof detail, "score %d", (int)left->standing.score);
    snprintf(hint, sizeof hint, "Goes on from where you left it, on %s at %s.", left->date,
             left->time);
    if (sheet_item(&menu->sheet, "Continue your last game", detail, hint).is_chosen) {
        menu->deed = menu_resume_left_game;
    }
}

SafeText menu_program_name(const PauseMenu *menu)
{
    return safe_text(panels_program_name(menu->window->session));
}
