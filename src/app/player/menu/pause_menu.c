#include "app/player/menu/pause_menu.h"

#include "app/player/front_door.h"
#include "app/player/menu/door_page.h"
#include "app/player/menu/keys_page.h"
#include "app/player/viewing.h"
#include "host/clock.h"

/* In seconds. A crash takes the pilot by surprise, and their next shots are not meant for a menu.
 */
#define SURPRISE 0.7
#define SETTLING 0.3
#define TIME_TO_GET_READY 1.0

static const Page *const pages[] = {
    [PAGE_MAIN] = &main_page,   [PAGE_SETTINGS] = &settings_page, [PAGE_KEYS] = &keys_page,
    [PAGE_SLOTS] = &slots_page, [PAGE_SLOT] = &slot_page,         [PAGE_SCORES] = &scores_page,
    [PAGE_OPEN] = &open_page,   [PAGE_FOLDER] = &folder_page,     [PAGE_DOOR] = &door_page,
};

static PageId present_page(const PauseMenu *menu)
{
    return menu->trail[menu->depth - 1].page;
}

/* ---- Going from page to page ---- */

static void go_forward(PauseMenu *menu, PageId page)
{
    if (menu->depth > 0) {
        menu->trail[menu->depth - 1].place = menu->sheet.place;
    }
    menu->trail[menu->depth++].page = page;
    menu->sheet.place = (SheetPlace){0};
    menu->sheet.is_docked = page == PAGE_DOOR;
    if (pages[page]->enter) {
        pages[page]->enter(menu);
    }
}

static void go_back(PauseMenu *menu)
{
    if (menu->depth > 1) {
        menu->sheet.place = menu->trail[--menu->depth - 1].place;
        menu->sheet.is_docked = present_page(menu) == PAGE_DOOR;
    } else if (present_page(menu) != PAGE_DOOR) {
        menu_resume(menu);
    }
}

static void empty_tray(PauseMenu *menu)
{
    Deed *deed = menu->deed;
    menu->deed = NULL;
    if (deed) {
        deed(menu);
    }
    PageId page = menu->next_page;
    menu->next_page = PAGE_NONE;
    if (page == PAGE_BACK) {
        go_back(menu);
    } else if (page != PAGE_NONE) {
        go_forward(menu, page);
    }
}

/* ---- Opening and shutting ---- */

static void open_menu(PauseMenu *menu, PageId first)
{
    PlayerWindow *window = menu->window;
    ArcError fault;
    bool has_crashed = arc_machine_fault(window->session->machine, &fault);
    menu->deaf_until = has_crashed ? wall_clock() + SURPRISE : 0;
    menu->still_until = wall_clock() + SETTLING;
    menu->rebinding = ACTION_NONE;
    menu->depth = 0;
    menu->holds_at = 0;
    sheet_restart(&menu->sheet);
    if (window->notice.is_welcome) {
        window->notice.until = 0;
    }
    window_keep_progress(window);
    go_forward(menu, first);
    if (menu->returns_to_scores && !window->viewing.waiting) {
        menu->returns_to_scores = false;
        go_forward(menu, PAGE_SCORES);
        menu->sheet.place.row = menu->watched_row;
    }
}

static void follow_window(PauseMenu *menu)
{
    PlayerWindow *window = menu->window;
    Mode mode = window_base_mode(window);
    bool is_due = mode == MODE_MENU || mode == MODE_DOOR;
    PageId first = mode == MODE_DOOR ? PAGE_DOOR : PAGE_MAIN;
    if (is_due && (!menu->is_open || menu->trail[0].page != first)) {
        open_menu(menu, first);
    }
    menu->returns_to_scores &= window->viewing.waiting != NULL;
    window->needs_drawing |= is_due != menu->is_open;
    menu->is_open = is_due;
}

static bool is_showing(const PauseMenu *menu)
{
    return menu->is_open && (menu->window->mode == MODE_MENU || menu->window->mode == MODE_DOOR);
}

/* The picture makes room for the door. */
static void place_picture(PauseMenu *menu)
{
    PlayerWindow *window = menu->window;
    SDL_Rect area = {0};
    if (is_showing(menu) && present_page(menu) == PAGE_DOOR) {
        menu->sheet.message = buffer_text(&window->notice.text);
        sheet_measure(&menu->sheet, &window->canvas, door_page.describe, menu);
        area = door_page_picture_area(menu);
    }
    if (!SDL_RectEquals(&area, &window->canvas.area)) {
        window->canvas.area = area;
        window_refresh_picture(window);
        window->needs_drawing = true;
    }
}

void pause_menu_update(PauseMenu *menu)
{
    PlayerWindow *window = menu->window;
    door_page_await_game(menu);
    follow_window(menu);
    place_picture(menu);
    if (menu->holds_at && arc_machine_status(window->session->machine).time >= menu->holds_at) {
        menu->holds_at = 0;
        menu->commands->playback->pacer.due = wall_clock() + TIME_TO_GET_READY;
        window->notice.until = menu->commands->playback->pacer.due;
    }
}

void pause_menu_close(PauseMenu *menu)
{
    for (size_t slot = 0; slot < STATE_SLOTS; slot++) {
        preview_free(&menu->slots[slot]);
    }
    preview_free(&menu->left);
    for (RecentList list = 0; list < RECENT_LIST_COUNT; list++) {
        buffer_free(&menu->recent[list]);
    }
    buffer_free(&menu->mods);
    buffer_free(&menu->browser.path);
    buffer_free(&menu->browser.names);
    array_free(&menu->browser.entries);
    buffer_free(&menu->path);
    buffer_free(&menu->headline);
}

/* ---- Events ---- */

static bool is_press_of(const UiEvent *event, SDL_Keycode key)
{
    return ui_event_navigates(event) && event->key == key && !event->is_repeat &&
           event->source != UI_CONTROLLER;
}

static void take_up_offer(PauseMenu *menu)
{
    PlayerWindow *window = menu->window;
    uint32_t game = window->progress.left;
    window_pause(window, true);
    window->wants_mouse = true;
    menu->clicked_with = 0;
    menu_resume_left_game(menu);
    if (window->progress.left == game) {
        window->progress.left = 0; /* it could not be loaded */
    }
}

/* What the lines at the foot of the window offer while the program runs. */
static bool handle_while_shut(PauseMenu *menu, const UiEvent *event)
{
    PlayerWindow *window = menu->window;
    if (window->view || window->mode == MODE_HELP) {
        return false;
    }
    bool goes_back =
        event->kind == UI_PRESS || (event->kind == UI_KEY && event->key == SDLK_ESCAPE);
    if (front_door_has_show(window) && goes_back) {
        front_door_open(window);
    } else if (window->viewing.waiting && is_press_of(event, SDLK_ESCAPE)) {
        viewing_stop(window);
    } else if (window->viewing.waiting && event->kind == UI_PRESS) {
        window_pause(window, true);
    } else if (is_press_of(event, SDLK_RETURN) && window_offers_left_game(window)) {
        take_up_offer(menu);
    } else {
        return false;
    }
    return true;
}

/* The keys of commands work in the menu too, unless something is being typed. */
static bool is_for_sheet(const PauseMenu *menu, const UiEvent *event)
{
    if (event->kind != UI_KEY || event->source == UI_CONTROLLER) {
        return event->kind != UI_KEY_UP;
    }
    bool is_typed = !(event->key & SDLK_SCANCODE_MASK) && !(event->modifiers & UI_ALT);
    return ui_event_navigates(event) || (present_page(menu) == PAGE_FOLDER && is_typed);
}

static bool is_leftover_movement(const PauseMenu *menu, const UiEvent *event)
{
    return event->kind == UI_MOVE && wall_clock() < menu->still_until;
}

static void offer_to_sheet(PauseMenu *menu, const UiEvent *event)
{
    PlayerWindow *window = menu->window;
    if (event->kind == UI_KEY || event->kind == UI_PRESS) {
        window->notice.until = 0; /* it has been read, and the hints are wanted again */
    }
    menu->sheet.message = buffer_text(&window->notice.text);
    menu->clicked_with = event->kind == UI_PRESS && event->source != UI_FINGER ? event->button : 0;
    SheetNews news = sheet_handle(&menu->sheet, &window->canvas, event,
                                  pages[present_page(menu)]->describe, menu);
    if (news == SHEET_BACK || (news == SHEET_CLICKED_OFF && menu->depth == 1)) {
        menu->next_page = PAGE_BACK;
    }
    window->needs_drawing |= news != SHEET_IGNORED;
    empty_tray(menu);
}

bool pause_menu_handle(PauseMenu *menu, const UiEvent *event)
{
    follow_window(menu);
    bool is_taken = true;
    if (!is_showing(menu)) {
        is_taken = handle_while_shut(menu, event);
    } else if (menu->rebinding != ACTION_NONE) {
        is_taken = keys_page_listen(menu, event);
        menu->window->needs_drawing |= event->kind != UI_MOVE;
    } else if (!is_for_sheet(menu, event)) {
        is_taken = false;
    } else if (wall_clock() >= menu->deaf_until && !is_leftover_movement(menu, event)) {
        offer_to_sheet(menu, event);
    }
    follow_window(menu);
    return is_taken;
}

void pause_menu_draw(PauseMenu *menu)
{
    if (is_showing(menu)) {
        menu->sheet.message = buffer_text(&menu->window->notice.text);
        sheet_draw(&menu->sheet, &menu->window->canvas, pages[present_page(menu)]->describe, menu);
        if (present_page(menu) == PAGE_DOOR) {
            door_page_draw_controls(menu);
        }
    }
}
