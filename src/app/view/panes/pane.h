/* What the view knows of a pane. Each keeps its state to itself. */
#pragma once

#include "app/view/actions.h"
#include "app/view/popup.h"
#include "app/view/values.h"

/* Any function but `describe` may be NULL. */
typedef struct {
    const char *title;
    size_t
        size; /* of its state, which starts with a pointer to the model, and is otherwise zeroed */
    void (*describe)(void *state, SDL_Rect area);
    Action buttons[8], menu[8]; /* in its title bar, and on the right button */
    void (*open)(void *state), (*close)(void *state), (*note_stop)(void *state);
    void (*show)(void *state, uint32_t address);
    bool (*find)(void *state, const char *words); /* if its prompt takes more than an address */
    uint32_t (*cursor)(const void *state);        /* the address that it shows */
    void (*perform)(void *state, Action id); /* is offered every action that gives no command */
    bool (*is_offered)(const ViewModel *model);
} PaneKind;

/* The state of a pane that is only a list. */
typedef struct {
    ViewModel *model;
    List list;
} ListPane;

extern const PaneKind game_pane, code_pane, registers_pane, stack_pane, map_pane, particles_pane,
    memory_pane, profile_pane, chips_pane, breakpoints_pane, index_pane, watches_pane, source_pane,
    constants_pane, patches_pane, console_pane, why_pane, scene_pane;
