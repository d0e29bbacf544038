#include "app/player/menu/door_page.h"

#include "app/player/front_door.h"
#include "app/player/menu/settings_page.h"
#include "app/player/opening.h"
#include "app/ui/sheet_shapes.h"
#include "host/file.h"
#include "host/page.h"

static const Session *own_session(const PauseMenu *menu)
{
    const PlayerWindow *window = menu->window;
    return window->viewing.waiting ? window->viewing.waiting : window->session;
}

static bool has_lander(const PauseMenu *menu)
{
    return info_is_lander(&own_session(menu)->tools.info);
}

static bool lacks_game(const PauseMenu *menu)
{
    return own_session(menu)->run.is_demo_unasked;
}

static GamePhase own_phase(const PauseMenu *menu)
{
    const Session *own = own_session(menu);
    return standing_read(&own->tools.info, own->machine).phase;
}

/* ---- Deeds ---- */

static void start_again(PauseMenu *menu)
{
    front_door_leave(menu->window);
    opening_reset(menu->window, &(Task){.run = opening_reset});
    menu_resume(menu);
}

static void play(PauseMenu *menu)
{
    if (own_phase(menu) == GAME_OVER) {
        start_again(menu);
        return;
    }
    front_door_leave(menu->window);
    menu_resume(menu);
}

static void continue_own_game(PauseMenu *menu)
{
    play(menu);
    menu_get_ready(menu);
}

static void continue_left_game(PauseMenu *menu)
{
    front_door_leave(menu->window);
    menu_resume_left_game(menu);
}

static void watch(PauseMenu *menu)
{
    front_door_watch(menu->window);
}

static void show_workings(PauseMenu *menu)
{
    front_door_show_workings(menu->window);
}

static void get_game(PauseMenu *menu)
{
    if (!page_get_game()) {
        download_begin(&menu->download);
    }
    menu->expects_game = true;
}

static void open_own_copy(PauseMenu *menu)
{
    menu->expects_game = true;
    menu_pick_file(menu);
}

/* A newcomer who has just got the game has yet to be shown its goal, and how to fly. */
void door_page_await_game(PauseMenu *menu)
{
    PlayerWindow *window = menu->window;
    if (window->mode == MODE_DOOR && download_has_arrived(&menu->download, &menu->path)) {
        opening_file(window, &(Task){opening_file, .path = buffer_text(&menu->path)});
    }
    if (window->awaited.path && window_base_mode(window) != MODE_DOOR &&
        !front_door_has_show(window)) {
        menu->expects_game = false;
        opening_awaited(window, has_lander(menu));
    }
    if (menu->expects_game && window_base_mode(window) != MODE_DOOR) {
        menu->expects_game = false;
        if (window->mode == MODE_PLAYING && has_lander(menu)) {
            menu->download.is_awaited = false;
            front_door_open(window);
            menu->is_open = false; /* so that it opens afresh */
            notice_show(&window->notice, "Lander is ready.");
        }
    }
}

/* ---- The page ---- */

static void describe_words(PauseMenu *menu)
{
    Sheet *sheet = &menu->sheet;
    Ui *ui = &sheet->ui;
    bool is_lander = has_lander(menu) || lacks_game(menu);
    int height = ui->row * (sheet->window.h > 26 * ui->row ? 3 : 2);
    ui_headline(ui, sheet_strip(sheet, height), is_lander ? "LANDER" : "AFTERGLOW",
                &menu->headline);
    sheet_text(sheet, COLOUR_DIM,
               is_lander ? "David Braben's 1987 game, on an emulated Acorn Archimedes."
                         : "Our own demo, on an emulated Acorn Archimedes.");
    if (lacks_game(menu) && menu->download.is_awaited) {
        sheet_text(sheet, COLOUR_YELLOW,
                   menu->download.has_browser
                       ? "On the page that has opened, choose Code, then Download ZIP. Waiting "
                         "for the file..."
                       : "Go to " GAME_PAGE " and choose Code, then Download ZIP. Waiting for the "
                         "file...");
    } else if (menu->window->awaited.path) {
        LOCAL_BUFFER text = {0};
        sheet_text(sheet, COLOUR_YELLOW,
                   buffer_set(&text, "%s needs the game, and will open when you have it.",
                              safe_text(file_leaf(menu->window->awaited.path)).text));
    } else if (lacks_game(menu)) {
        sheet_text(sheet, COLOUR_WHITE, "The game is not included. Mark Moxon's page has it.");
    } else {
        sheet_text(sheet, COLOUR_WHITE,
                   is_lander ? "Shoot trees and buildings. Land gently on the pad to refuel."
                             : "Destroy all 40 targets. Rest on the ground to refuel.");
    }
}

static void main_button(PauseMenu *menu, const char *label, Deed *deed, const char *hint)
{
    if (sheet_main_button(&menu->sheet, label, hint)) {
        menu->deed = deed;
    }
}

static void describe_getting(PauseMenu *menu)
{
    main_button(menu, "Get Lander", get_game,
                host_can(HOST_PICKS_FILES) ? "Fetches it, and keeps it in this browser."
                                           : "Opens his page, and waits for your download.");
    sheet_row(&menu->sheet, 2);
    bool is_begun = own_phase(menu) == GAME_UNDER_WAY;
    menu_deed_button(menu, is_begun ? "Back to demo" : "Play the demo",
                     is_begun ? continue_own_game : play, "Afterglow: destroy all 40 targets.");
    menu_deed_button(menu, "Open my copy", open_own_copy, "A file, a zip or a disc image.");
}

static void describe_playing(PauseMenu *menu)
{
    if (own_phase(menu) == GAME_UNDER_WAY) {
        main_button(menu, "Continue", continue_own_game, "Goes on with your game.");
        sheet_row(&menu->sheet, 1);
        menu_deed_button(menu, "New game", start_again, "Starts from the launchpad.");
        return;
    }
    if (!menu->left.exists) {
        main_button(menu, "Play", play, "Starts a game.");
        return;
    }
    char hint[64];
    snprintf(hint, sizeof hint, "Goes on with your last game, from a score of %d.",
             (int)menu->left.standing.score);
    main_button(menu, "Continue", continue_left_game, hint);
    sheet_row(&menu->sheet, 1);
    menu_deed_button(menu, "New game", play, "Starts from the launchpad.");
}

static void describe(Sheet *sheet, void *context)
{
    PauseMenu *menu = context;
    describe_words(menu);
    if (lacks_game(menu)) {
        describe_getting(menu);
    } else {
        describe_playing(menu);
    }
    sheet_row(sheet, 1);
    menu_deed_button(menu, "Watch", watch, "The pilot plays.");
    sheet_row(sheet, 1);
    menu_deed_button(menu, "See how it works", show_workings,
                     "Opens the debugger, on the game's own code.");
    sheet_strip(sheet, sheet->ui.row / 3);
    settings_page_style(menu);
}

const Page door_page = {describe, menu_read_left_game};

/* ---- Beside it ---- */

static SDL_Rect cut_controls(const Ui *ui, SDL_Rect *area)
{
    int height = (CONTROLS_PICTURE_ROWS + 1) * ui->row;
    return cut_bottom(area, area->h >= 2 * height ? height : height * 3 / 4);
}

SDL_Rect door_page_picture_area(const PauseMenu *menu)
{
    SDL_Rect area = menu->sheet.beside;
    cut_controls(&menu->sheet.ui, &area);
    return area;
}

void door_page_draw_controls(PauseMenu *menu)
{
    Ui *ui = &menu->sheet.ui;
    SDL_Rect beside = menu->sheet.beside, area = cut_controls(ui, &beside);
    ui_section(ui, "controls", area);
    ui_fill(ui, area, COLOUR_GAP);
    controls_picture_draw(ui, inset(area, 0, area.h / 12), menu->window,
                          front_door_controls_in_use(menu->window));
    SDL_Rect picture = canvas_picture_place(&menu->window->canvas);
    if (lacks_game(menu)) {
        SDL_Rect caption = {beside.x, MIN(picture.y + picture.h, area.y - ui->row), beside.w,
                            ui->row};
        ui_section(ui, "caption", caption);
        ui_fill(ui, caption, 0);
        ui_centred(ui, caption, COLOUR_DIM, "This is our demo, Afterglow");
    }
    ui_end(ui);
}
