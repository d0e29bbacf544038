#include <stdio.h>
#include <string.h>

#include "app/view/panes.h"
#include "arclander/input.h"

enum { MAX_ZOOM = 12 };

/* ---- The actions that are more than one command ---- */

static void fly(View *view)
{
    view->request = VIEW_PLAY;
}

static void continue_or_pause(View *view)
{
    view_command(view, debugger_is_running(view->debugger) ? "interrupt" : "continue");
}

static void switch_bank(View *view)
{
    view->game.shows_drawn_bank = !view->game.shows_drawn_bank;
}

static void switch_markers(View *view)
{
    view->game.hides_markers = !view->game.hides_markers;
}

static void show_pc(View *view)
{
    code_show(view, debugger_pc(view->debugger));
}

static void switch_commentary(View *view)
{
    view->code.hides_commentary = !view->code.hides_commentary;
    view->code.reveals = true;
}

static void switch_bytes(View *view)
{
    view->memory.shows_bytes = !view->memory.shows_bytes;
    layout_focus(view, PANE_MEMORY);
}

static void next_pane(View *view)
{
    layout_focus(view, (view->layout.focus + 1) % PANE_COUNT);
}

static void maximise(View *view)
{
    view->layout.is_maximised = !view->layout.is_maximised;
    view->code.reveals = true;
}

static void enlarge_text(View *view)
{
    view->layout.zoom = MIN(view->layout.zoom + 1, MAX_ZOOM);
}

static void shrink_text(View *view)
{
    view->layout.zoom = MAX(view->layout.zoom - 1, -MAX_ZOOM / 2);
}

static void reset_layout(View *view)
{
    view->layout = (Layout){.focus = view->layout.focus, .tab = view->layout.tab};
}

static void switch_help(View *view)
{
    view->shows_help = !view->shows_help;
}

static void close_view(View *view)
{
    view->request = VIEW_CLOSE;
}

/* ---- The table ---- */

static const ViewAction actions[DO_COUNT] = {
    [DO_FLY] = {"Fly", SDLK_F7, 0, "Run, with the mouse and keys in the game", .perform = fly,
                .heading = "Forwards"},
    [DO_CONTINUE] = {"Continue", SDLK_F5, 0, "Run and watch; or pause",
                     .perform = continue_or_pause},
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
                  .perform = timeline_go_to_mark, .need = NEEDS_MARK},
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
                   .perform = particles_next_filter, .need = NEEDS_PARTICLES},

    [DO_BANK] = {"Being drawn", SDLK_d, UI_CTRL, "Show the bank being drawn, while stopped",
                 .perform = switch_bank, .heading = "The picture"},
    [DO_MARKERS] = {"Markers", SDLK_k, UI_CTRL, "Mark the particles", .perform = switch_markers,
                    .need = NEEDS_PARTICLES},
    [DO_WHO_DREW] = {"Who drew?", SDLK_p, UI_CTRL, "Go back to what drew the chosen pixel",
                     .perform = game_find_painter, .need = NEEDS_PAST},

    [DO_BREAKPOINT] = {"Break", SDLK_b, UI_CTRL, "Set or clear a breakpoint at the cursor",
                       .perform = code_toggle_breakpoint, .heading = "Code"},
    [DO_RUN_TO_CURSOR] = {"Run to", SDLK_r, UI_CTRL, "Run to the cursor",
                          .perform = code_run_to_cursor},
    [DO_SHOW_CODE] = {"Find", SDLK_g, UI_CTRL, "Show the code at a name or address",
                      .perform = code_ask_address},
    [DO_SHOW_PC] = {"PC", SDLK_h, UI_CTRL, "Show the next instruction", .perform = show_pc},
    [DO_COMMENTARY] = {"Comments", SDLK_t, UI_CTRL, "Show the source's commentary",
                       .perform = switch_commentary, .need = NEEDS_SOURCE},
    [DO_BACK_TO_CALL] = {"Back to call", SDLK_j, UI_CTRL, "Go back to the chosen call in the stack",
                         .perform = stack_go_to_call, .need = NEEDS_PAST},
    [DO_SORT_PROFILE] = {"Sort", SDLK_s, UI_CTRL, "Sort the profile by its next column",
                         .perform = profile_next_order},

    [DO_SHOW_MEMORY] = {"Find", SDLK_g, UI_CTRL | UI_SHIFT, "Show the memory at a name or address",
                        .perform = memory_ask_address, .heading = "Memory"},
    [DO_EDIT_MEMORY] = {"Edit", SDLK_i, UI_CTRL, "Change the value at the cursor",
                        .perform = memory_edit},
    [DO_WATCH] = {"Watch", SDLK_w, UI_CTRL, "Stop when it changes; or stop watching it",
                  .perform = memory_watch},
    [DO_WHO_WROTE] = {"Who wrote?", SDLK_w, UI_CTRL | UI_SHIFT, "Go back to what last wrote it",
                      .perform = memory_find_writer, .need = NEEDS_PAST},
    [DO_BYTES] = {"Bytes", SDLK_y, UI_CTRL, "Show bytes in place of words",
                  .perform = switch_bytes},

    [DO_NEXT_PANE] = {"Next pane", SDLK_TAB, UI_CTRL, "Give the keys to the next pane",
                      .perform = next_pane, .repeats = true, .heading = "The window"},
    [DO_MAXIMISE] = {"Maximise", SDLK_m, UI_CTRL, "Fill the window with this pane; or undo that",
                     .perform = maximise},
    [DO_LARGER] = {"Larger", SDLK_EQUALS, UI_CTRL, "Enlarge the text", .perform = enlarge_text,
                   .repeats = true},
    [DO_SMALLER] = {"Smaller", SDLK_MINUS, UI_CTRL, "Shrink the text", .perform = shrink_text,
                    .repeats = true},
    [DO_RESET_LAYOUT] = {"Reset", SDLK_l, UI_CTRL, "Restore the panes' and the text's sizes",
                         .perform = reset_layout},
    [DO_COPY] = {"Copy", SDLK_c, UI_CTRL, "Copy the text that this pane shows",
                 .perform = view_copy_pane},
    [DO_HELP] = {"Help", SDLK_F1, 0, "List every key", .perform = switch_help},
    [DO_CLOSE] = {"Close", SDLK_F9, 0, "Leave the debugger and play on", .perform = close_view},
};

const ViewAction *view_action(ActionId id)
{
    return &actions[id];
}

KeyText view_action_key(ActionId id)
{
    KeyText name;
    snprintf(name.text, sizeof name.text, "%s%s%s", actions[id].modifiers & UI_CTRL ? "Ctrl+" : "",
             actions[id].modifiers & UI_SHIFT ? "Shift+" : "", SDL_GetKeyName(actions[id].key));
    return name;
}

ActionId view_action_for_key(SDL_Keycode key, unsigned modifiers)
{
    for (ActionId id = DO_NOTHING + 1; id < DO_COUNT; id++) {
        if (actions[id].key == key && actions[id].modifiers == modifiers) {
            return id;
        }
    }
    return DO_NOTHING;
}

const char *view_action_obstacle(const View *view, ActionId id)
{
    Moment oldest = history_oldest(debugger_history(view->debugger));
    switch (actions[id].need) {
    case NEEDS_PAST:
        return moment_compare(oldest, moment_of(view->machine)) < 0 ? NULL
                                                                    : "the history starts here";
    case NEEDS_FUTURE: return timeline_is_past(view) ? NULL : "this is the latest moment";
    case NEEDS_MARK: return timeline_has_mark(view) ? NULL : "there has been no other stop";
    case NEEDS_PARTICLES:
        return has_particles(view) ? NULL : "this program's particles are unknown";
    case NEEDS_FOLLOWED:
        return view->glance.follow != FOLLOW_NONE ? NULL : "first click a particle to follow it";
    case NEEDS_SOURCE:
        return view->tools->commentary
                   ? NULL
                   : "start with --source and the folder of the annotated source";
    default: return NULL;
    }
}

bool view_needs_pilot(const View *view)
{
    size_t count = 0;
    const ArcStampedInput *flight = arc_input_events(view->machine, ARC_AT_FRAME, &count);
    bool has_flight =
        count > 0 && flight[count - 1].stamp >= arc_machine_status(view->machine).frames;
    return !has_flight && !timeline_is_past(view);
}

void view_action_perform(View *view, ActionId id)
{
    const ViewAction *action = &actions[id];
    if (action->command && debugger_is_running(view->debugger) &&
        debugger_is_hurrying(view->debugger)) {
        if (view->waiting_count < COUNT_OF(view->waiting)) {
            view->waiting[view->waiting_count++] = id;
        }
        return;
    }
    const char *obstacle = view_action_obstacle(view, id);
    view->shows_help &= id == DO_HELP;
    view->prompt.is_open = false;
    if (obstacle) {
        arc_fail(&view->complaint, "%s: %s", action->label, obstacle);
    } else if (action->perform) {
        action->perform(view);
    } else {
        bool takes_off = action->is_played && view_needs_pilot(view);
        if (view_execute(view, action->command, &view->complaint) && takes_off) {
            view->request = VIEW_PLAY;
        }
    }
}

void view_action_resume(View *view)
{
    if (view->waiting_count == 0 || debugger_is_running(view->debugger)) {
        return;
    }
    if (debugger_stop(view->debugger)->kind != DEBUG_STOP_ARRIVED) {
        view->waiting_count = 0;
        return;
    }
    while (view->waiting_count > 0 && !debugger_is_running(view->debugger)) {
        ActionId id = view->waiting[0];
        memmove(view->waiting, view->waiting + 1, --view->waiting_count * sizeof id);
        view_action_perform(view, id);
    }
}

/* ---- Buttons ---- */

static bool is_on(const View *view, ActionId id)
{
    switch (id) {
    case DO_FLY: return view->release_keys;
    case DO_BANK: return view->game.shows_drawn_bank;
    case DO_MARKERS: return !view->game.hides_markers;
    case DO_COMMENTARY: return !view->code.hides_commentary;
    case DO_BYTES: return view->memory.shows_bytes;
    default: return false;
    }
}

void view_action_button(View *view, ActionId id, SDL_Rect area)
{
    Ui *ui = &view->ui;
    const char *obstacle = view_action_obstacle(view, id);
    const char *label = id == DO_CONTINUE && view->glance.is_running ? "Pause" : actions[id].label;
    ButtonLook look = obstacle ? BUTTON_DISABLED : is_on(view, id) ? BUTTON_ON : BUTTON_PLAIN;
    KeyText key = view_action_key(id);
    ui_hint(ui, area, "%s (%s)%s%s", actions[id].description, key.text, obstacle ? ": " : "",
            obstacle ? obstacle : "");
    if (ui_button(ui, area, label, area.h >= 2 * ui->row ? key.text : NULL, look)) {
        view->action = id;
    }
}

void view_action_buttons(View *view, const ActionId *ids, SDL_Rect *bar)
{
    Ui *ui = &view->ui;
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
        view_action_button(view, ids[i],
                           cut_left(&strip, ui_button_width(ui, actions[ids[i]].label)));
        cut_left(&strip, gap);
    }
}
