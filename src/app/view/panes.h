/* The view's state, shared by the files that make it:
 *
 *     view.c     passes, and commands     input.c    SDL's events, and the focus
 *     actions.c  every key and button     layout.c   where the panes go
 *     toolbar.c  buttons and the status   timeline.c the history's slider, and past stops
 *     help.c     the list of keys         prompt.c   asking for a value
 *     pane_*.c   one pane each
 */
#ifndef ARCLANDER_VIEW_PANES_H
#define ARCLANDER_VIEW_PANES_H

#include "app/view/actions.h"
#include "app/view/ui.h"
#include "lander/sightings.h"

typedef enum {
    PANE_GAME,
    PANE_CODE,
    PANE_REGISTERS,
    PANE_STACK,
    PANE_MAP,
    PANE_PARTICLES, /* from here to PANE_BREAKPOINTS are tabs of one place */
    PANE_MEMORY,
    PANE_PROFILE,
    PANE_CHIPS,
    PANE_BREAKPOINTS,
    PANE_CONSOLE,
    PANE_COUNT,
} PaneId;

enum { DIVIDER_COUNT = 6 };

typedef struct {
    PaneId focus, tab;
    bool is_maximised; /* the pane with the focus fills the window */
    int zoom;
    double moved[DIVIDER_COUNT]; /* how far each divider was dragged, as a share of the window */
} Layout;

/* The machine, as read at the start of a pass. */
typedef struct {
    bool is_running;
    bool is_searching; /* it is running, and its state is not worth showing */
    ArcStatus status;
    uint32_t pc;
    const Particle *particles, *current, *followed;
    size_t particle_count;
    FollowState follow;
} Glance;

typedef struct {
    SDL_Texture *texture;
    Buffer bank, enlarged;
    Sightings sightings;
    bool shows_drawn_bank, hides_markers;
    SDL_Point pixel; /* the one chosen */
    bool has_pixel;
    uint32_t sought_bank; /* that pixel's, while what drew it is being looked for */
} GamePane;

/* A place in the listing, where each instruction takes one row or more. */
typedef struct {
    uint32_t address;
    int row;
} CodePlace;

typedef struct {
    CodePlace top;
    uint32_t cursor;
    bool reveals, hides_commentary;
} CodePane;

typedef struct {
    World now, at_stop, before; /* `before` is from the stop before */
    bool has_begun;             /* at that stop, the program had laid out its world */
    SDL_Point cursor;           /* from the middle */
} MapPane;

typedef struct {
    List list;
    unsigned hidden_kinds; /* a bit for each */
    enum { REVEAL_NONE, REVEAL_CURRENT, REVEAL_FOLLOWED } reveals;
} ParticlePane;

typedef struct {
    uint32_t address;
    uint8_t bytes[4096];
    bool is_valid[4096 / 4];
} MemoryCopy;

typedef struct {
    uint32_t top, cursor;
    bool reveals, shows_bytes;
    MemoryCopy now, before;
} MemoryPane;

typedef struct {
    List list;
    unsigned order;
} ProfilePane;

typedef struct {
    List list;
    ArcChipRegister at_stop[ARC_MAX_CHIP_REGISTERS], before[ARC_MAX_CHIP_REGISTERS];
} ChipPane;

enum { CONSOLE_HISTORY = 100 };

typedef struct {
    Buffer log;
    int rows_back; /* how far it is scrolled from the end */
    Field field, draft;
    Field history[CONSOLE_HISTORY]; /* the newest first */
    int history_count, recalled;    /* 0 for the draft, 1 for the newest */
} ConsolePane;

typedef void ShowAddress(View *view, uint32_t address);

typedef struct {
    bool is_open, is_entered;
    char label[48];
    Field field;
    ShowAddress *show; /* is given the answer; if NULL, the label and the answer follow `set` */
} Prompt;

enum { TIMELINE_MARKS = 64 };

typedef struct {
    uint64_t marks[TIMELINE_MARKS]; /* the instructions at which runs have stopped, oldest first */
    int mark_count;
    uint64_t last_stop;
    uint64_t target; /* where the slider has been dragged to, if not yet there */
} Timeline;

struct View {
    SDL_Window *window;
    DebugTools *tools;
    Debugger *debugger;
    ArcMachine *machine;

    Ui ui;
    unsigned key_modifiers; /* as the last key went down */
    char *font_path;
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
    const char *transcript_path;
    Buffer transcript;

    const ArcField *live;     /* during a pass that draws */
    const char *release_keys; /* likewise */
    Glance glance;
    unsigned stop_serial;
    bool is_stale, was_flown;
    uint32_t drawn_at; /* in SDL's ticks */
    uint32_t fired_at; /* likewise: the pilot's last click, or the stop that ended the flying */
    bool is_firing;    /* clicks may still be meant for the game */

    /* What a pass has asked for, to be done after it. */
    char command[sizeof(Field)];
    ActionId action;
    ViewRequest request;

    /* Steps that were asked for while an earlier one was still being taken. */
    ActionId waiting[16];
    size_t waiting_count;

    ArcError complaint; /* shown until the next key or click */

    Layout layout;
    Timeline timeline;
    Prompt prompt;
    bool shows_help;
    List help;

    GamePane game;
    CodePane code;
    List registers, stack, breakpoints;
    MapPane map;
    ParticlePane particles;
    MemoryPane memory;
    ProfilePane profile;
    ChipPane chips;
    ConsolePane console;
};

/* ---- view.c ---- */

/* Offers an event to every widget, and then does what they asked for. */
void view_offer(View *view, const UiEvent *event);

/* Asks for a command to be given once the pass is over. */
ARC_PRINTF(2) void view_command(View *view, const char *format, ...);

/* Gives a command now, as if it had been typed. Not for use during a pass. */
bool view_execute(View *view, const char *line, ArcError *error);
void view_execute_quietly(View *view, const char *line);

void view_copy_pane(View *view);

/* ---- input.c ---- */

/* For when the machine has just taken the mouse back from the game. */
void input_note_landing(View *view);

/* ---- layout.c ---- */

const char *pane_title(PaneId pane);
void layout_show(View *view, PaneId pane);
void layout_focus(View *view, PaneId pane);
void layout_panes(View *view, SDL_Rect area);

/* ---- The bars, and what lies over the panes ---- */

void toolbar(View *view, SDL_Rect *window);
void status_bar(View *view, SDL_Rect area);
void hint_bar(View *view, SDL_Rect area);
void help_sheet(View *view, SDL_Rect area);

void timeline_slider(View *view, SDL_Rect area);
void timeline_note_stop(View *view);
void timeline_follow_slider(View *view);
bool timeline_is_past(const View *view);
bool timeline_has_mark(const View *view);
void timeline_go_to_mark(View *view);

/* Each opens a prompt in the pane that has the focus. `target` is as the `set` command has it. */
void prompt_for_address(View *view, const char *label, ShowAddress *show);
void prompt_to_set(View *view, const char *target, uint32_t value, int digits);
void prompt_bar(View *view, SDL_Rect area);
void prompt_finish(View *view);

/* ---- values.c ---- */

typedef struct {
    char text[160];
} ValueText;

bool has_particles(const View *view);
double in_tiles(const View *view, int32_t coordinate);

/* The name of an address, or failing that its number. */
SymbolText name_or_address(const View *view, uint32_t address);

/* Where an address is in the bank on display, or in the one being drawn. */
bool find_pixel(const View *view, uint32_t address, SDL_Point *pixel);

/* The likeliest reading of a word: a name, a pixel, a number of tiles or a decimal. */
ValueText value_meaning(const View *view, uint32_t value);

/* All of them. */
ValueText value_readings(const View *view, uint32_t value);

/* With commas between the thousands. */
ValueText grouped(uint64_t number);

/* ---- The panes ---- */

void game_pane(View *view, SDL_Rect area);
void game_find_painter(View *view);
void game_note_stop(View *view);
void game_free(GamePane *game);

void code_pane(View *view, SDL_Rect area);
void code_show(View *view, uint32_t address);
void code_ask_address(View *view);
void code_toggle_breakpoint(View *view);
void code_run_to_cursor(View *view);

void registers_pane(View *view, SDL_Rect area);

void stack_pane(View *view, SDL_Rect area);
void stack_go_to_call(View *view);

void map_pane(View *view, SDL_Rect area);
void map_note_stop(View *view);

void particles_pane(View *view, SDL_Rect area);
Colour particle_colour(ParticleKind kind);
bool particle_is_shown(const View *view, const Particle *particle);
void particle_hint(View *view, SDL_Rect area, const Particle *particle);
void particle_follow(View *view, const Particle *particle);
void particles_next_filter(View *view);

void memory_pane(View *view, SDL_Rect area);
void memory_show(View *view, uint32_t address);
void memory_note_stop(View *view);
void memory_ask_address(View *view);
void memory_edit(View *view);
void memory_watch(View *view);
void memory_find_writer(View *view);

void profile_pane(View *view, SDL_Rect area);
void profile_next_order(View *view);

void chips_pane(View *view, SDL_Rect area);
void chips_note_stop(View *view);

void breakpoints_pane(View *view, SDL_Rect area);

typedef enum { LINE_OUTPUT = 'o', LINE_COMMAND = 'c', LINE_ERROR = 'e', LINE_NOTE = 'n' } LineKind;

void console_pane(View *view, SDL_Rect area);
void console_print(View *view, LineKind kind, const char *text);

/* Finishes the word before the caret, as if the field followed `prefix`. */
void console_complete(View *view, Field *field, const char *prefix);

#endif
