/* The page that pausing opens. It is low enough to leave most of the picture in sight. */
#include <string.h>

#include "app/player/front_door.h"
#include "app/player/menu/settings_page.h"
#include "app/player/viewing.h"
#include "host/page.h"

#define REWIND (5 * ARC_SECOND)

static void rewind_a_little(PauseMenu *menu)
{
    PlayerWindow *window = menu->window;
    ArcStatus status = arc_machine_status(window->session->machine);
    history_seek_time(debugger_history(window_debugger(window)),
                      status.time - MIN(REWIND, status.time));
    window_refresh_picture(window);
    if (status.has_ended && !arc_machine_status(window->session->machine).has_ended) {
        debugger_resume(window_debugger(window)); /* so that it no longer tells of that stop */
        debugger_pause(window_debugger(window));
        menu->sheet.place = (SheetPlace){0};
        notice_show(&window->notice, "Rewound. Resume when you are ready.");
    }
}

static void stop_watching(PauseMenu *menu)
{
    viewing_stop(menu->window);
    menu->is_open = false; /* so that it opens afresh, on the player's own game */
}

static void open_door(PauseMenu *menu)
{
    front_door_open(menu->window);
}

static void page_button(PauseMenu *menu, const char *label, PageId page, const char *hint)
{
    if (sheet_button(&menu->sheet, label, hint)) {
        menu->next_page = page;
    }
}

/* The hint teaches the key. */
static const char *with_keys(const PauseMenu *menu, const char *hint, Action action, Buffer *text)
{
    const PlayerWindow *window = menu->window;
    KeyNames keys = bindings_describe(&window->bindings, action, window_key_scope(window));
    return keys.text[0] && window_device(window) != DEVICE_FINGER
               ? buffer_set(text, "%s\nKey: %s", hint, keys.text)
               : hint;
}

static void action_button(PauseMenu *menu, const char *label, Action action, const char *hint)
{
    LOCAL_BUFFER text = {0};
    if (sheet_button(&menu->sheet, label, with_keys(menu, hint, action, &text))) {
        menu_perform(menu, action);
    }
}

/* Returns whether there is anything to resume. */
static bool describe_heading(PauseMenu *menu)
{
    Sheet *sheet = &menu->sheet;
    const Session *session = menu->window->session;
    SafeText name = menu_program_name(menu);
    ArcError fault;
    if (arc_machine_fault(session->machine, &fault)) {
        sheet_title(sheet, "The program has crashed", name.text);
        fault.message[strcspn(fault.message, "\n")] = '\0';
        sheet_text(sheet, COLOUR_RED, safe_text(fault.message).text);
        return false;
    }
    bool has_ended = arc_machine_status(session->machine).has_ended;
    sheet_title(sheet, has_ended ? "The program has ended" : "Paused", name.text);
    return !has_ended;
}

static void describe_playing(PauseMenu *menu, bool can_resume)
{
    LOCAL_BUFFER text = {0};
    sheet_row(&menu->sheet, 2 + can_resume);
    if (can_resume) {
        menu_deed_button(menu, "Resume", menu_resume,
                         with_keys(menu, "Goes on from here.", ACTION_PAUSE, &text));
    }
    menu_deed_button(
        menu, "Rewind", rewind_a_little,
        with_keys(menu,
                  can_resume ? "Goes back five seconds." : "Goes back five seconds, to try again.",
                  ACTION_REWIND, &text));
    action_button(menu, "Start again", ACTION_RESET, "Resets the machine.");
}

/* The door's show would have to boot a ROM again. */
static void describe_pilot(PauseMenu *menu)
{
    bool has_door = !menu->window->session->run.launch.rom;
    sheet_row(&menu->sheet, 2 + has_door);
    action_button(menu, "Pilot", ACTION_PILOT, "The pilot flies until you touch the controls.");
    action_button(menu, "Fly home", ACTION_FLY_HOME, "The pilot lands, and hands back.");
    if (has_door) {
        menu_deed_button(menu, "Front door", open_door, "The first screen. Your game waits.");
    }
}

static void describe_elsewhere(PauseMenu *menu)
{
    Sheet *sheet = &menu->sheet;
    bool has_scores = menu->window->progress.session != NULL;
    sheet_row(sheet, 2 + has_scores);
    page_button(menu, "Save and load", PAGE_SLOTS, "Nine slots, for this program.");
    if (has_scores) {
        page_button(menu, "High scores", PAGE_SCORES, "Your best games, which you can watch.");
    }
    page_button(menu, "Open", PAGE_OPEN, "A file, a recent one, a ROM or a disc.");
    menu_undo_row(menu);
}

static void describe(Sheet *sheet, void *context)
{
    PauseMenu *menu = context;
    const PlayerWindow *window = menu->window;
    bool can_resume = describe_heading(menu);
    describe_playing(menu, can_resume);
    if (!window->viewing.waiting && can_resume && pilot_can_fly(&window->session->tools.info)) {
        describe_pilot(menu);
    }
    if (window->viewing.waiting) {
        sheet_row(sheet, 1);
        menu_deed_button(menu, "Stop watching",
                         front_door_has_show(window) ? open_door : stop_watching,
                         "Goes back to where you were.");
    } else {
        describe_elsewhere(menu);
    }
    sheet_row(sheet, 3 + host_can(HOST_QUITS));
    page_button(menu, "Settings", PAGE_SETTINGS, "The flying aid, the mouse and the window.");
    page_button(menu, "Keys", PAGE_KEYS, "See them all, or choose your own.");
    action_button(menu, "Debugger", ACTION_DEBUGGER, "Looks inside the machine.");
    if (host_can(HOST_QUITS)) {
        action_button(menu, "Quit", ACTION_QUIT,
                      window->progress.session ? "An unfinished game is kept for next time."
                                               : "Closes the window.");
    }
    settings_page_row(menu, "picture");
    settings_page_row(menu, "speed");
    if (window_standing(window).phase != GAME_UNDER_WAY || window->session->run.launch.tour) {
        menu_left_game_row(menu);
    }
}

const Page main_page = {describe, menu_read_left_game};
