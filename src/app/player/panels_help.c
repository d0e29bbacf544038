#include "app/player/panels_help.h"

#include "app/player/panels_controls.h"
#include "host/page.h"

bool help_lists_action(const PlayerWindow *window, Action action)
{
    switch (action) {
    case ACTION_SAVE_DISC: return window->session->run.launch.rom != NULL;
    case ACTION_PILOT:
    case ACTION_FLY_HOME: return pilot_can_fly(&window->session->tools.info);
    case ACTION_VIDEO: return host_can(HOST_RUNS_PROGRAMS);
    case ACTION_QUIT: return host_can(HOST_QUITS);
    default: return true;
    }
}

static void describe_keys(Sheet *sheet, const PlayerWindow *window)
{
    enum { DESCRIPTION_COLUMNS = 23 };
    sheet_text(sheet, COLOUR_TEXT,
               window->session->run.launch.rom ? "All other keys go to the Archimedes."
               : host_can(HOST_GIVES_ALL_KEYS) ? "In flight, Escape quits the game."
                                               : "Escape pauses the game.");
    for (Action action = ACTION_FIRST; action < ACTION_FIRST_OF_VIEW; action++) {
        KeyNames keys = bindings_describe(&window->bindings, action, window_key_scope(window));
        if (keys.text[0] && help_lists_action(window, action)) {
            sheet_definition(sheet, action_description(action), DESCRIPTION_COLUMNS, keys.text);
        }
    }
}

static void describe(Sheet *sheet, void *context)
{
    const PlayerWindow *window = context;
    bool is_finger = window_device(window) == DEVICE_FINGER;
    sheet_title(sheet, "Help", is_finger ? "Tap to close" : "Escape closes");
    if (window->has_flying_keys) {
        controls_picture_draw(&sheet->ui, sheet_strip(sheet, CONTROLS_PICTURE_ROWS * sheet->ui.row),
                              window, (ControlsInUse){0});
    }
    if (info_is_lander(&window->session->tools.info)) {
        sheet_text(sheet, COLOUR_WHITE,
                   "Take off before you tilt. Shoot trees and buildings, and land gently on the "
                   "pad to refuel.");
    }
    if (!is_finger) {
        describe_keys(sheet, window);
    }
    if (sheet->content_height > sheet->body.h) {
        sheet_hint(sheet, is_finger ? "Swipe for more." : "The wheel or the arrows show more.");
    }
}

void help_draw(PlayerWindow *window, Sheet *sheet)
{
    sheet_draw(sheet, &window->canvas, describe, window);
}

bool help_handle(PlayerWindow *window, Sheet *sheet, const UiEvent *event)
{
    bool scrolls =
        event->kind == UI_WHEEL || (ui_event_navigates(event) && event->key != SDLK_ESCAPE);
    if (scrolls) {
        sheet_handle(sheet, &window->canvas, event, describe, window);
        window->needs_drawing = true;
    }
    return scrolls;
}
