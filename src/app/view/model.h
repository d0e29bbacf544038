/* What the parts of the view share: the machine, the focus, and a tray for requests.
 *
 * No pane knows another, or the view. One that wants a command given, an action performed or an
 * address shown leaves that here, and the view sees to it once the pass is over.
 */
#pragma once

#include "app/session/debug_tools.h"
#include "app/ui/bindings.h"
#include "app/ui/ui.h"
#include "arclander/video.h"
#include "lander/known_values.h"

enum { ROUTINE_COLOURS = 7 };

typedef enum {
    PANE_GAME,
    PANE_CODE,
    PANE_REGISTERS,
    PANE_STACK,
    PANE_MAP,
    PANE_PARTICLES,
    PANE_MEMORY,
    PANE_PROFILE,
    PANE_CHIPS,
    PANE_BREAKPOINTS,
    PANE_INDEX,
    PANE_WATCHES,
    PANE_SOURCE,
    PANE_CONSTANTS,
    PANE_PATCHES,
    PANE_CONSOLE,
    PANE_WHY,
    PANE_SCENE,
    PANE_COUNT,
} PaneId;

/* The panes of one area are its tabs. layout.h shows where each is. */
typedef enum {
    AREA_LISTS,
    AREA_PICTURE,
    AREA_CODE,
    AREA_REGISTERS,
    AREA_CALLS,
    AREA_MAP,
    AREA_CONSOLE,
    AREA_COUNT,
} PaneArea;

extern const PaneArea pane_areas[PANE_COUNT];

/* These are always open, and at first no others are. */
enum { FIRST_PANES = 1 << PANE_GAME | 1 << PANE_CODE | 1 << PANE_REGISTERS | 1 << PANE_PARTICLES };

/* Ctrl and a digit choose one of these. */
enum { NUMBERED_PANES = PANE_BREAKPOINTS + 1 };

/* The machine, as read at the start of a pass. */
typedef struct {
    bool is_running;
    bool is_searching;   /* it is running, and its state is not worth showing */
    bool has_other_stop; /* to return to */
    bool can_go_back, can_go_forward;
    ArcStatus status;
    uint32_t pc;
    const Particle *particles, *current, *followed;
    size_t particle_count;
    FollowState follow;
} Glance;

/* What a prompt's answer is the arguments of. */
typedef struct {
    const char *name;
    const char *then; /* a command to give next, or alone if the answer is empty; or NULL */
    const char *placeholder;
} PromptCommand;

typedef struct {
    bool is_open, is_entered;
    bool is_asked_once; /* its command has done its work even if it fails */
    char label[48];
    PromptCommand command; /* if it has a name, `pane` is not used */
    char start[200];       /* the command's arguments in front of the answer */
    Field field;
    PaneId pane; /* shows the answer; if PANE_COUNT, the label and the answer follow `set` */
} Prompt;

typedef enum {
    ITEM_RULE,
    ITEM_ACTION,
    ITEM_COMMAND,
    ITEM_WHY,
    ITEM_PLOT,
    ITEM_SHOW,
    ITEM_SET,
    ITEM_PANE
} ItemKind;

typedef struct {
    ItemKind kind;
    char label[48];
    char text[SYMBOL_NAME_SIZE + 32]; /* a command, or what to set */
    Action action;
    PaneId pane;
    uint32_t value;
} PopupItem;

/* The menu at the pointer. It is open while it has items. */
typedef struct {
    PopupItem items[PANE_COUNT + 16];
    int count, cursor; /* the cursor counts from 1, and is 0 until a key moves it */
    SDL_Point corner;
    bool is_for_finger;
    char heading[sizeof((Ui *)0)->hint]; /* the tip, which a finger cannot point for */
} Popup;

/* The game's score and map: now, at this stop, and at the stop before. */
typedef struct {
    World now, at_stop, before;
    bool has_begun; /* at this stop, the program had laid out its world */
} Figures;

typedef struct {
    DebugTools *tools;
    Debugger *debugger;
    ArcMachine *machine;
    Glance glance;
    Ui ui;
    const Bindings *bindings;
    KeyScope key_scope;
    const ArcField *live;     /* during a pass that draws */
    const char *release_keys; /* likewise */

    PaneId focus, front[AREA_COUNT];
    PaneId latest;       /* to be revealed, the picture's aside: a small window shows only those */
    unsigned open_panes; /* a bit for each */
    unsigned panes_in_sight;
    bool is_maximised; /* the pane with the focus fills the window */
    bool shows_help;
    Prompt prompt;
    Popup popup;
    Figures figures;
    RegisterKinds kinds; /* at this stop, once they have been asked for */
    bool has_kinds;

    /* Switches that buttons, or several panes, show. */
    bool shows_drawn_bank, hides_markers, hides_commentary, shows_bytes, shows_lanes;
    uint32_t charted[ROUTINE_COLOURS]; /* the routines that the lanes show, in order of colour */
    size_t charted_count;
    unsigned hidden_kinds; /* a bit for each kind of particle */

    unsigned index_serial, why_serial; /* of the last answers that were brought into sight */
    bool is_unfinished;                /* what was drawn, so that it must be drawn again */

    Buffer log;         /* texts, each a LineKind and one line */
    int log_rows_back;  /* how far it is scrolled from the end */
    ArcError complaint; /* shown until the next key or click */
    char news[400];     /* likewise: the latest answer, if the console is out of sight */

    /* The tray. */
    char command[sizeof(Field)]; /* or several, with '\n' between */
    Action action;
    PaneId showing; /* or PANE_COUNT */
    uint32_t shown_address;
} ViewModel;

ARC_PRINTF(2) void model_command(ViewModel *model, const char *format, ...);
/* Asks where a value came from. `what` is as the `why` command has it. */
void model_ask_why(ViewModel *model, const char *what);
void model_show(ViewModel *model, PaneId pane, uint32_t address);

/* Brings a pane into sight; and gives it the keys too. */
void model_reveal(ViewModel *model, PaneId pane);
void model_focus(ViewModel *model, PaneId pane);

/* Another of its area comes to the front, if there is one. */
void model_close(ViewModel *model, PaneId pane);

typedef enum { LINE_OUTPUT = 'o', LINE_COMMAND = 'c', LINE_ERROR = 'e', LINE_NOTE = 'n' } LineKind;
void model_print(ViewModel *model, LineKind kind, const char *text);

/* Shows text that is in the log, if the console is out of sight. A long one brings it there. */
void model_announce(ViewModel *model, const char *text);

/* Finishes the word before the caret, as if the field followed `prefix`. */
void model_complete(ViewModel *model, Field *field, const char *prefix);

/* The number of the next. */
uint64_t model_instruction(const ViewModel *model);

bool model_has_particles(const ViewModel *model);
bool model_is_in_past(const ViewModel *model);

/* A flight, or the history, flies the ship as it did before; otherwise someone has to. */
bool model_needs_pilot(const ViewModel *model);
