/* What the pause menu's pages share.
 *
 * A page only describes itself. One that wants another page shown, or something done, leaves that
 * in the tray, and the menu sees to it once the pass is over.
 */
#pragma once

#include "app/player/commands.h"
#include "app/player/front_download.h"
#include "app/session/preview.h"
#include "formats/program/recent.h"
#include "launch/states.h"

typedef enum {
    PAGE_NONE,
    PAGE_DOOR,
    PAGE_MAIN,
    PAGE_SETTINGS,
    PAGE_KEYS,
    PAGE_SLOTS,
    PAGE_SLOT,
    PAGE_SCORES,
    PAGE_OPEN,
    PAGE_FOLDER,
    PAGE_BACK, /* no page, but a request for the one before */
} PageId;

typedef struct PauseMenu PauseMenu;
typedef void Deed(PauseMenu *menu);

/* A folder being looked through. */
typedef struct {
    void (*open)(PlayerWindow *window, const Task *task); /* for the file that is chosen */
    const char *title;
    Buffer path;
    Buffer names;                /* texts, of which a folder's ends in '/' */
    ARRAY(const char *) entries; /* pointers to those, in order */
    Field search;
} Browser;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by topic, and there is one */
struct PauseMenu {
    PlayerWindow *window;
    Commands *commands;
    Sheet sheet;
    bool is_open;
    struct {
        PageId page;
        SheetPlace place;
    } trail[4]; /* the pages that lead to this one, and last this one */
    size_t depth;
    uint8_t clicked_with;   /* the mouse button that made the last event, or 0 */
    double deaf_until;      /* after opening by surprise */
    double still_until;     /* the mouse may yet be moving for the ship */
    bool returns_to_scores; /* and to this row, once its flight has been watched */
    int watched_row;
    ArcTime holds_at; /* a loaded game stands still for a moment at this time, or 0 */

    /* What the pages show, read as they are entered. */
    Preview slots[STATE_SLOTS], left;
    Scores scores, assisted_scores;
    Buffer recent[RECENT_LIST_COUNT], mods;
    Browser browser;
    Action rebinding; /* waits for its key, or is ACTION_NONE */
    Download download;
    bool expects_game; /* the door has sent the user for it */
    Buffer headline;

    /* The tray. */
    PageId next_page;
    Deed *deed;
    Action action;
    Buffer path;
    void (*open)(PlayerWindow *window, const Task *task);
};

typedef struct {
    SheetPage *describe; /* its context is the menu */
    Deed *enter;         /* on coming to it from the page before; or NULL */
} Page;

extern const Page door_page, main_page, settings_page, keys_page, slots_page, slot_page,
    scores_page, open_page, folder_page;

/* ---- Filling the tray ---- */

void menu_perform(PauseMenu *menu, Action action);
void menu_open_path(PauseMenu *menu, void (*open)(PlayerWindow *, const Task *), const char *path);

/* ---- Deeds ---- */

/* A click gives the game the mouse. Anything else gives it back only if the game had it. */
void menu_resume(PauseMenu *menu);
/* Holds a running game for a moment: a ship would be falling before its pilot had found it. */
void menu_get_ready(PauseMenu *menu);
void menu_load_slot(PauseMenu *menu);
void menu_resume_left_game(PauseMenu *menu);
/* By the host's picker, or else the folder page. */
void menu_pick_file(PauseMenu *menu);

/* ---- Parts of pages ---- */

void menu_deed_button(PauseMenu *menu, const char *label, Deed *deed, const char *hint);

/* A row, if there is a game that was left unfinished. */
void menu_left_game_row(PauseMenu *menu);
void menu_read_left_game(PauseMenu *menu);

/* It is always there, so that nothing moves when there comes to be something to undo. */
void menu_undo_row(PauseMenu *menu);

/* The name of what is running, for a title. */
SafeText menu_program_name(const PauseMenu *menu);
