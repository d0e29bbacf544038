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

typedef enum {
    PANE_GAME,
    PANE_CODE,
    PANE_REGISTERS,
    PANE_STACK,
    PANE_MAP,
    PANE_PARTICLES, /* from here to PANE_WATCHES are tabs of one place */
    PANE_MEMORY,
    PANE_PROFILE,
    PANE_CHIPS,
    PANE_BREAKPOINTS,
    PANE_INDEX,
    PANE_WATCHES,
    PANE_SOURCE, /* these three share the code's place */
    PANE_CONSTANTS,
    PANE_PATCHES,
    PANE_CONSOLE,
    PANE_COUNT,
} PaneId;

/* Ctrl and a digit choose one of these. */
enum { NUMBERED_PANES = PANE_BREAKPOINTS + 1 };

/* The machine, as read at the start of a pass. */
typedef struct {
    bool is_running;
    bool is_searching;   /* it is running, and its state is not worth showing */
    bool has_other_stop; /* to return to */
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

    PaneId focus, tab, code_tab;
    bool is_maximised; /* the pane with the focus fills the window */
    bool shows_help;
    Prompt prompt;

    /* Switches that buttons, or several panes, show. */
    bool shows_drawn_bank, hides_markers, hides_commentary, shows_bytes;
    unsigned hidden_kinds; /* a bit for each kind of particle */

    unsigned index_serial; /* of the last findings that were brought into sight */

    Buffer log;         /* texts, each a LineKind and one line */
    int log_rows_back;  /* how far it is scrolled from the end */
    ArcError complaint; /* shown until the next key or click */

    /* The tray. */
    char command[sizeof(Field)]; /* or several, with '\n' between */
    Action action;
    PaneId showing; /* or PANE_COUNT */
    uint32_t shown_address;
} ViewModel;

ARC_PRINTF(2) void model_command(ViewModel *model, const char *format, ...);
void model_show(ViewModel *model, PaneId pane, uint32_t address);

/* Brings a pane into sight; and gives it the keys too. */
void model_reveal(ViewModel *model, PaneId pane);
void model_focus(ViewModel *model, PaneId pane);

static inline bool pane_is_tab(PaneId pane)
{
    return pane >= PANE_PARTICLES && pane <= PANE_WATCHES;
}

static inline bool pane_is_code_tab(PaneId pane)
{
    return pane == PANE_CODE || (pane >= PANE_SOURCE && pane <= PANE_PATCHES);
}

typedef enum { LINE_OUTPUT = 'o', LINE_COMMAND = 'c', LINE_ERROR = 'e', LINE_NOTE = 'n' } LineKind;
void model_print(ViewModel *model, LineKind kind, const char *text);

/* Finishes the word before the caret, as if the field followed `prefix`. */
void model_complete(ViewModel *model, Field *field, const char *prefix);

bool model_has_particles(const ViewModel *model);
bool model_is_in_past(const ViewModel *model);

/* A flight, or the history, flies the ship as it did before; otherwise someone has to. */
bool model_needs_pilot(const ViewModel *model);
