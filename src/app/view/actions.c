#include "app/view/actions.h"

#include <stdio.h>

#include "host/page.h"

#include "host/page.h"

static const ViewAction actions[DO_COUNT] = {
    [DO_FLY] = {"Fly", SDLK_F7, 0, "Run, with the mouse and keys in the game",
                .heading = "Forwards"},
    [DO_CONTINUE] = {"Continue", SDLK_F5, 0, .description = "Run and watch; or pause"},
    [DO_STEP] = {"Step", SDLK_F11, 0, "Run one instruction", .command = "stepi", .repeats = true},
    [DO_STEP_OVER] = {"Over", SDLK_F10, 0, "Run one instruction, or one whole call",
                      .command = "nexti", .repeats = true},
    [DO_STEP_OUT] = {"Out", SDLK_F11, UI_SHIFT, "Run until this routine is left",
                     .command = "finish"},
    [DO_FRAME] = {"Frame", SDLK_F6, 0, "Run to the end of the frame", .command = "step-frame",
                  .repeats = true},

    [DO_STEP_BACK] = {"Step back", SDLK_F10, UI_SHIFT, "Undo one instruction",
                      .command = "reverse-stepi", .need = NEEDS_PAST, .repeats = true,
                      .heading = "Through time"},
    [DO_OVER_BACK] = {"Over back", SDLK_F10, UI_CTRL, "Undo one instruction, or one whole call",
                      .command = "reverse-nexti", .need = NEEDS_PAST, .repeats = true},
    [DO_FRAME_BACK] = {"Frame back", SDLK_F6, UI_SHIFT, "Go back to the end of the frame before",
                       .command = "reverse-frame", .need = NEEDS_PAST, .repeats = true},
    [DO_RUN_BACK] = {"Run back", SDLK_F5, UI_SHIFT, "Run backwards to a breakpoint",
                     .command = "reverse-continue", .need = NEEDS_PAST},
    [DO_AGAIN] = {"Again", SDLK_F8, 0, "Return to the last stop, to watch again",
                  .need = NEEDS_MARK},
    [DO_PRESENT] = {"Now", SDLK_F8, UI_SHIFT, "Return to the latest moment", .command = "goto-end",
                    .need = NEEDS_FUTURE},

    [DO_NEXT_PLUME] = {"Next plume", SDLK_F2, 0, "Stop as the engine next makes a plume",
                       .command = "next-plume", .need = NEEDS_PARTICLES, .is_played = true,
                       .heading = "Play until"},
    [DO_NEXT_COLLISION] = {"Next hit test", SDLK_F3, 0,
                           "Stop at the next call of the destruction routine",
                           .command = "next-collision", .need = NEEDS_PARTICLES, .is_played = true},
    [DO_NEXT_DESTRUCTION] = {"Next destroyed", SDLK_F4, 0, "Stop as an object is next destroyed",
                             .command = "next-destruction", .need = NEEDS_PARTICLES,
                             .is_played = true},

    [DO_NEXT_ROCK] = {"Next rock", SDLK_F4, UI_SHIFT,
                      "Make rocks fall; stop as one destroys an object", .command = "next-rock",
                      .need = NEEDS_PARTICLES, .is_played = true},

    [DO_NEXT_UPDATE] = {"Next update", SDLK_u, UI_CTRL, "Stop as the followed one is next moved",
                        .command = "next-update", .need = NEEDS_FOLLOWED, .repeats = true,
                        .heading = "Particles"},
    [DO_NEXT_DEATH] = {"Death", SDLK_e, UI_CTRL, "Stop as the followed one is deleted",
                       .command = "next-death", .need = NEEDS_FOLLOWED},
    [DO_BIRTH] = {"Birth", SDLK_n, UI_CTRL, "Go back to the instruction that made it",
                  .command = "birth", .need = NEEDS_FOLLOWED},
    [DO_LET_GO] = {"Let go", SDLK_o, UI_CTRL, "Stop following it", .command = "follow off",
                   .need = NEEDS_FOLLOWED},
    [DO_FILTER] = {"Kind", SDLK_f, UI_CTRL, "Show each kind alone in turn, then all",
                   .need = NEEDS_PARTICLES},
    [DO_BANK] = {"Being drawn", SDLK_d, UI_CTRL, "Show the bank being drawn, while stopped",
                 .heading = "The picture"},
    [DO_MARKERS] = {"Markers", SDLK_k, UI_CTRL, "Mark the particles", .need = NEEDS_PARTICLES},
    [DO_WHO_DREW] = {"Who drew?", SDLK_p, UI_CTRL, "Go back to what drew the chosen pixel",
                     .need = NEEDS_PAST},
    [DO_ORIGIN] = {"Origin", SDLK_b, UI_CTRL | UI_SHIFT, "Go back through the buffer to its shape",
                   .command = "origin", .need = NEEDS_PIXEL},

    [DO_BREAKPOINT] = {"Break", SDLK_b, UI_CTRL, "Set or clear a breakpoint at the cursor",
                       .heading = "Code"},
    [DO_RUN_TO_CURSOR] = {"Run to", SDLK_r, UI_CTRL, .description = "Run to the cursor"},
    [DO_SHOW_CODE] = {"Find", SDLK_g, UI_CTRL, .description = "Show the code at a name or address"},
    [DO_SHOW_PC] = {"PC", SDLK_h, UI_CTRL, .description = "Show the next instruction"},
    [DO_COMMENTARY] = {"Comments", SDLK_t, UI_CTRL, "Show the source's commentary",
                       .need = NEEDS_SOURCE},
    [DO_BACK_TO_CALL] = {"Back to call", SDLK_j, UI_CTRL, "Go back to the chosen call in the stack",
                         .need = NEEDS_PAST},
    [DO_SORT_PROFILE] = {"Sort", SDLK_s, UI_CTRL,
                         .description = "Sort the profile by its next column"},
    [DO_SEARCH] = {"Search", SDLK_f, UI_CTRL | UI_SHIFT, "Search the names and the commentary",
                   .heading = "Reading"},
    [DO_ROUTINES] = {"Routines", SDLK_l, UI_CTRL | UI_SHIFT, "List the routines",
                     .command = "routines"},
    [DO_CALLERS] = {"Callers", SDLK_h, UI_CTRL | UI_SHIFT,
                    .description = "List what leads to the cursor's routine"},
    [DO_ABOUT] = {"About", SDLK_x, UI_CTRL | UI_SHIFT, "Print the whole of that routine's header",
                  .need = NEEDS_SOURCE},
    [DO_DISPLAY] = {"Add", SDLK_d, UI_CTRL | UI_SHIFT,
                    .description = "Add a value to the watch list"},

    [DO_SHOW_MEMORY] = {"Find", SDLK_g, UI_CTRL | UI_SHIFT, "Show the memory at a name or address",
                        .heading = "Memory"},
    [DO_EDIT_MEMORY] = {"Edit", SDLK_i, UI_CTRL, .description = "Change the value at the cursor"},
    [DO_WATCH] = {"Watch", SDLK_w, UI_CTRL,
                  .description = "Stop when it changes; or stop watching it"},
    [DO_WHO_WROTE] = {"Who wrote?", SDLK_w, UI_CTRL | UI_SHIFT, "Go back to what last wrote it",
                      .need = NEEDS_PAST},
    [DO_TOUCHES] = {"Uses", SDLK_y, UI_CTRL | UI_SHIFT,
                    .description = "List what reads or writes it"},
    [DO_BYTES] = {"Bytes", SDLK_y, UI_CTRL, .description = "Show bytes in place of words"},
    [DO_NEXT_PANE] = {"Next pane", SDLK_TAB, UI_CTRL, "Give the keys to the next pane",
                      .repeats = true, .heading = "The window"},
    [DO_MAXIMISE] = {"Maximise", SDLK_m, UI_CTRL,
                     .description = "Fill the window with this pane; or undo that"},
    [DO_LARGER] = {"Larger", SDLK_EQUALS, UI_CTRL, "Enlarge the text", .repeats = true},
    [DO_SMALLER] = {"Smaller", SDLK_MINUS, UI_CTRL, "Shrink the text", .repeats = true},
    [DO_RESET_LAYOUT] = {"Reset", SDLK_l, UI_CTRL,
                         .description = "Restore the panes' and the text's sizes"},
    [DO_COPY] = {"Copy", SDLK_c, UI_CTRL, .description = "Copy the text that this pane shows"},
    [DO_SHARE] = {"Share", SDLK_s, UI_CTRL | UI_SHIFT,
                  .description = "Save this moment, to send to someone"},
    [DO_HELP] = {"Help", SDLK_F1, 0, .description = "List every key"},
    [DO_CLOSE] = {"Close", SDLK_F9, 0, .description = "Leave the debugger and play on"},
};

const ViewAction *view_action(ActionId id)
{
    return &actions[id];
}

/* A browser keeps Ctrl with N, T, W and Tab. There the letters take Alt, and Tab becomes `. */
static ViewAction as_on_host(ActionId id)
{
    ViewAction action = actions[id];
    if (host_can(HOST_GIVES_ALL_KEYS) || !(action.modifiers & UI_CTRL)) {
        return action;
    }
    if (action.key == SDLK_TAB) {
        action.key = SDLK_BACKQUOTE;
    } else if (action.key == SDLK_n || action.key == SDLK_t || action.key == SDLK_w) {
        action.modifiers ^= UI_CTRL | UI_ALT;
    }
    return action;
}

KeyText view_action_key(ActionId id)
{
    ViewAction action = as_on_host(id);
    KeyText name;
    snprintf(name.text, sizeof name.text, "%s%s%s%s", action.modifiers & UI_CTRL ? "Ctrl+" : "",
             action.modifiers & UI_ALT ? "Alt+" : "", action.modifiers & UI_SHIFT ? "Shift+" : "",
             SDL_GetKeyName(action.key));
    return name;
}

ActionId view_action_for_key(SDL_Keycode key, unsigned modifiers)
{
    for (ActionId id = DO_NOTHING + 1; id < DO_COUNT; id++) {
        ViewAction action = as_on_host(id);
        if (action.key == key && action.modifiers == modifiers) {
            return id;
        }
    }
    return DO_NOTHING;
}

const char *view_action_obstacle(const ViewModel *model, ActionId id)
{
    Instant oldest = history_oldest(debugger_history(model->debugger));
    switch (actions[id].need) {
    case NEEDS_PAST:
        return instant_compare(oldest, instant_of(model->machine)) < 0 ? NULL
                                                                       : "the history starts here";
    case NEEDS_FUTURE: return model_is_in_past(model) ? NULL : "this is the latest moment";
    case NEEDS_MARK: return model->glance.has_other_stop ? NULL : "there has been no other stop";
    case NEEDS_PARTICLES:
        return model_has_particles(model) ? NULL : "this program's particles are unknown";
    case NEEDS_FOLLOWED:
        return model->glance.follow != FOLLOW_NONE ? NULL : "first click a particle to follow it";
    case NEEDS_SOURCE:
        return model->tools->commentary
                   ? NULL
                   : "start with --source and the folder of the annotated source";
    case NEEDS_PIXEL: return pixels_latest(model->tools->pixels) ? NULL : "first click a pixel";
    default: return NULL;
    }
}

/* ---- Buttons ---- */

static bool is_on(const ViewModel *model, ActionId id)
{
    switch (id) {
    case DO_FLY: return model->release_keys;
    case DO_BANK: return model->shows_drawn_bank;
    case DO_MARKERS: return !model->hides_markers;
    case DO_COMMENTARY: return !model->hides_commentary;
    case DO_BYTES: return model->shows_bytes;
    default: return false;
    }
}

void view_action_button(ViewModel *model, ActionId id, SDL_Rect area)
{
    Ui *ui = &model->ui;
    const char *obstacle = view_action_obstacle(model, id);
    const char *label = id == DO_CONTINUE && model->glance.is_running ? "Pause" : actions[id].label;
    ButtonLook look = obstacle ? BUTTON_DISABLED : is_on(model, id) ? BUTTON_ON : BUTTON_PLAIN;
    KeyText key = view_action_key(id);
    ui_hint(ui, area, "%s (%s)%s%s", actions[id].description, key.text, obstacle ? ": " : "",
            obstacle ? obstacle : "");
    if (ui_button(ui, area, label, area.h >= 2 * ui->row ? key.text : NULL, look)) {
        model->action = id;
    }
}

void view_action_buttons(ViewModel *model, const ActionId *ids, SDL_Rect *bar)
{
    Ui *ui = &model->ui;
    int gap = 2 * ui->line, width = 0;
    size_t count = 0;
    for (; ids[count] != DO_NOTHING; count++) {
        int more = ui_button_width(ui, actions[ids[count]].label) + gap;
        if (width + more > bar->w) {
            break;
        }
        width += more;
    }
    SDL_Rect strip = inset(cut_right(bar, width), 0, gap);
    for (size_t i = 0; i < count; i++) {
        view_action_button(model, ids[i],
                           cut_left(&strip, ui_button_width(ui, actions[ids[i]].label)));
        cut_left(&strip, gap);
    }
}
