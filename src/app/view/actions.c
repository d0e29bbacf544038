#include "app/view/actions.h"

static const ViewAction actions[ACTION_COUNT] = {
    [DO_FLY] = {"Fly", "Run, with the mouse and keys in the game", .heading = "Forwards"},
    [DO_CONTINUE] = {"Continue", .description = "Run and watch; or pause"},
    [DO_STEP] = {"Step", "Run one instruction", .command = "stepi", .repeats = true},
    [DO_STEP_OVER] = {"Over", "Run one instruction, or one whole call", .command = "nexti",
                      .repeats = true},
    [DO_STEP_OUT] = {"Out", "Run until this routine is left", .command = "finish"},
    [DO_FRAME] = {"Frame", "Run to the end of the frame", .command = "step-frame", .repeats = true},

    [DO_STEP_BACK] = {"Step back", "Undo one instruction", .command = "reverse-stepi",
                      .need = NEEDS_PAST, .repeats = true, .heading = "Through time"},
    [DO_OVER_BACK] = {"Over back", "Undo one instruction, or one whole call",
                      .command = "reverse-nexti", .need = NEEDS_PAST, .repeats = true},
    [DO_FRAME_BACK] = {"Frame back", "Go back to the end of the frame before",
                       .command = "reverse-frame", .need = NEEDS_PAST, .repeats = true},
    [DO_RUN_BACK] = {"Run back", "Run backwards to a breakpoint", .command = "reverse-continue",
                     .need = NEEDS_PAST},
    [DO_AGAIN] = {"Again", "Return to the last stop, to watch again", .need = NEEDS_MARK},
    [DO_PRESENT] = {"Now", "Return to the latest moment", .command = "goto-end",
                    .need = NEEDS_FUTURE},
    [DO_LANES] = {"Over time",
                  .description = "Plot values, events and routines along the timeline"},
    [DO_BACK] = {"Back", "Return to where you were before the last leap", .need = NEEDS_BACK},
    [DO_FORWARD] = {"Forward", "Undo Back", .need = NEEDS_FORWARD},

    [DO_NEXT_PLUME] = {"Next plume", "Stop as the engine next makes a plume",
                       .command = "next-plume", .need = NEEDS_PARTICLES, .is_played = true,
                       .heading = "Play until"},
    [DO_NEXT_COLLISION] = {"Next hit test", "Stop at the next call of the destruction routine",
                           .command = "next-collision", .need = NEEDS_PARTICLES, .is_played = true},
    [DO_NEXT_DESTRUCTION] = {"Next destroyed", "Stop as an object is next destroyed",
                             .command = "next-destruction", .need = NEEDS_PARTICLES,
                             .is_played = true},

    [DO_NEXT_ROCK] = {"Next rock", "Make rocks fall; stop as one destroys an object",
                      .command = "next-rock", .need = NEEDS_PARTICLES, .is_played = true},

    [DO_NEXT_UPDATE] = {"Next update", "Stop as the followed one is next moved",
                        .command = "next-update", .need = NEEDS_FOLLOWED, .repeats = true,
                        .heading = "Particles"},
    [DO_NEXT_DEATH] = {"Death", "Stop as the followed one is deleted", .command = "next-death",
                       .need = NEEDS_FOLLOWED},
    [DO_BIRTH] = {"Birth", "Go back to the instruction that made it", .command = "birth",
                  .need = NEEDS_FOLLOWED},
    [DO_LET_GO] = {"Let go", "Stop following it", .command = "follow off", .need = NEEDS_FOLLOWED},
    [DO_FILTER] = {"Kind", "Show each kind alone in turn, then all", .need = NEEDS_PARTICLES},
    [DO_BANK] = {"Being drawn", "Show the bank being drawn, while stopped",
                 .heading = "The picture"},
    [DO_MARKERS] = {"Markers", "Mark the particle in hand, and those at the pointer",
                    .need = NEEDS_PARTICLES},
    [DO_WHO_DREW] = {"Who drew?", "Go back to what drew the chosen pixel", .need = NEEDS_PAST},
    [DO_ORIGIN] = {"Origin", "Go back through the buffer to its shape", .command = "origin",
                   .need = NEEDS_PIXEL},

    [DO_BREAKPOINT] = {"Break", "Set or clear a breakpoint at the cursor", .heading = "Code"},
    [DO_RUN_TO_CURSOR] = {"Run to", .description = "Run to the cursor"},
    [DO_SHOW_CODE] = {"Find", .description = "Show the code at a name or address"},
    [DO_SHOW_PC] = {"PC", .description = "Show the next instruction"},
    [DO_COMMENTARY] = {"Comments", "Show the source's commentary", .need = NEEDS_SOURCE},
    [DO_BACK_TO_CALL] = {"Back to call", "Go back to the chosen call in the stack",
                         .need = NEEDS_PAST},
    [DO_SORT_PROFILE] = {"Sort", .description = "Sort the profile by its next column"},
    [DO_SEARCH] = {"Search", "Search the names and the commentary", .heading = "Reading"},
    [DO_ROUTINES] = {"Routines", "List the routines", .command = "routines"},
    [DO_CALLERS] = {"Callers", .description = "List what leads to the cursor's routine"},
    [DO_ABOUT] = {"About", "Print the whole of that routine's header", .need = NEEDS_SOURCE},
    [DO_DISPLAY] = {"Add", .description = "Add a value to the watch list and the lanes"},

    [DO_SHOW_MEMORY] = {"Find", "Show the memory at a name or address", .heading = "Memory"},
    [DO_EDIT_MEMORY] = {"Edit", .description = "Change the value at the cursor"},
    [DO_WATCH] = {"Watch", .description = "Stop when it changes; or stop watching it"},
    [DO_WHO_WROTE] = {"Who wrote?", "Go back to what last wrote it", .need = NEEDS_PAST},
    [DO_TOUCHES] = {"Uses", .description = "List what reads or writes it"},
    [DO_BYTES] = {"Bytes", .description = "Show bytes in place of words"},
    [DO_NEXT_PANE] = {"Next pane", "Give the keys to the next pane", .repeats = true,
                      .heading = "The window"},
    [DO_ALL_PANES] = {"All panes", .description = "Open every pane; or go back to the first four"},
    [DO_MAXIMISE] = {"Maximise", .description = "Fill the window with this pane; or undo that"},
    [DO_LARGER] = {"Larger", "Enlarge the text", .repeats = true},
    [DO_SMALLER] = {"Smaller", "Shrink the text", .repeats = true},
    [DO_RESET_LAYOUT] = {"Reset", .description = "Restore the first panes and sizes"},
    [DO_COPY] = {"Copy", .description = "Copy the selection, or all that this pane shows"},
    [DO_PLUME_TOUR] = {"The exhaust plume", "Take a tour of the exhaust plume",
                       .heading = "Show me"},
    [DO_DESTRUCTION_TOUR] = {"How objects are destroyed",
                             .description = "Take a tour of the destruction routine"},
    [DO_TOUR_NEXT] = {"Next", "Go to the tour's next step", .command = "tour next",
                      .need = NEEDS_NEXT_STEP},
    [DO_TOUR_BACK] = {"Back", "Go to the step before", .command = "tour back",
                      .need = NEEDS_EARLIER_STEP},
    [DO_SHARE] = {"Share", "Save this moment, to send to someone", .heading = "More"},
    [DO_HELP] = {"Help", .description = "List every key"},
    [DO_CLOSE] = {"Close", .description = "Leave the debugger and play on"},
};

const ViewAction *view_action(Action id)
{
    return &actions[id];
}

KeyNames view_action_key(const ViewModel *model, Action id)
{
    return bindings_describe(model->bindings, id, model->key_scope);
}

const char *view_action_obstacle(const ViewModel *model, Action id)
{
    Instant oldest = history_oldest(debugger_history(model->debugger));
    TourPlace tour = tour_place(model->tools->tour);
    switch (actions[id].need) {
    case NEEDS_NEXT_STEP:
        return !tour.note                                  ? "no tour is being taken"
               : tour.number == tour.count && tour.is_done ? "this is the last step"
                                                           : NULL;
    case NEEDS_EARLIER_STEP:
        return !tour.note         ? "no tour is being taken"
               : tour.number == 1 ? "this is the first step"
                                  : NULL;
    case NEEDS_PAST:
        return instant_compare(oldest, instant_of(model->machine)) < 0 ? NULL
                                                                       : "the history starts here";
    case NEEDS_FUTURE: return model_is_in_past(model) ? NULL : "this is the latest moment";
    case NEEDS_MARK: return model->glance.has_other_stop ? NULL : "there has been no other stop";
    case NEEDS_BACK: return model->glance.can_go_back ? NULL : "you have been nowhere else";
    case NEEDS_FORWARD: return model->glance.can_go_forward ? NULL : "you have not gone back";
    case NEEDS_PARTICLES:
        return model_has_particles(model) ? NULL : "this program's particles are unknown";
    case NEEDS_FOLLOWED:
        return model->glance.follow != FOLLOW_NONE ? NULL : "first click a particle to follow it";
    case NEEDS_SOURCE:
        return model->tools->commentary ? NULL : "this program's source has not been opened";
    case NEEDS_PIXEL: return pixels_latest(model->tools->pixels) ? NULL : "first click a pixel";
    default: return NULL;
    }
}

/* ---- Buttons ---- */

const char *view_action_label(const ViewModel *model, Action id)
{
    return id == DO_CONTINUE && model->glance.is_running ? "Pause" : actions[id].label;
}

bool view_action_is_on(const ViewModel *model, Action id)
{
    switch (id) {
    case DO_FLY: return model->release_keys;
    case DO_BANK: return model->shows_drawn_bank;
    case DO_MARKERS: return !model->hides_markers;
    case DO_COMMENTARY: return !model->hides_commentary;
    case DO_MAXIMISE: return model->is_maximised;
    case DO_ALL_PANES: return model->open_panes == (1U << PANE_COUNT) - 1;
    case DO_LANES: return model->shows_lanes;
    case DO_BYTES: return model->shows_bytes;
    default: return false;
    }
}

void view_action_button(ViewModel *model, Action id, SDL_Rect area)
{
    Ui *ui = &model->ui;
    const char *obstacle = view_action_obstacle(model, id);
    ButtonLook look = obstacle                       ? BUTTON_DISABLED
                      : view_action_is_on(model, id) ? BUTTON_ON
                                                     : BUTTON_PLAIN;
    KeyNames key = view_action_key(model, id);
    ui_hint(ui, area, "%s (%s)%s%s", actions[id].description, key.text, obstacle ? ": " : "",
            obstacle ? obstacle : "");
    if (ui_button(ui, area, view_action_label(model, id), NULL, look)) {
        model->action = id;
    }
}

void view_action_buttons(ViewModel *model, const Action *ids, SDL_Rect *bar)
{
    Ui *ui = &model->ui;
    int gap = 2 * ui->line, width = 0;
    size_t count = 0;
    for (; ids[count] != ACTION_NONE; count++) {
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
