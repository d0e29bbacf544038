/* Opening a file, a ROM or a disc, and those that were opened lately. */
#include "app/player/discs.h"
#include "app/player/menu/pages.h"
#include "app/player/opening.h"
#include "host/file.h"
#include "host/page.h"
#include "launch/mods.h"

static const struct {
    RecentList list;
    const char *label, *title, *tag, *hint;
    void (*open)(PlayerWindow *window, const Task *task);
} kinds[] = {
    {RECENT_FILES, "File", "Open a file", "",
     "A program, an archive, a folder or a saved state. You can drop one on the window too.",
     opening_file},
    {RECENT_ROMS, "ROM", "Start a ROM", "ROM", "Starts your copy of Arthur or RISC OS.",
     opening_rom},
    {RECENT_DISCS, "Disc", "Put in a disc", "disc",
     "Goes in the drive. With no ROM running, your last one is started.", opening_disc},
};

static void pick_from_page(PauseMenu *menu)
{
    (void)menu;
    page_pick_file();
}

/* It starts beside the last file of the kind. */
static void browse(PauseMenu *menu, size_t kind)
{
    Browser *browser = &menu->browser;
    const char *last = buffer_next_text(&menu->recent[kinds[kind].list], NULL);
    browser->open = kinds[kind].open;
    browser->title = kinds[kind].title;
    if (last) {
        file_folder_of(last, &browser->path);
    } else if (browser->path.size == 0) {
        buffer_set(&browser->path, ".");
    }
    menu->next_page = PAGE_FOLDER;
}

static void describe_recent(PauseMenu *menu, size_t kind)
{
    const Buffer *paths = &menu->recent[kinds[kind].list];
    for (const char *path = NULL; (path = buffer_next_text(paths, path));) {
        SafeText hint = safe_text(host_can(HOST_SHOWS_FOLDERS) ? path : "");
        if (sheet_item(&menu->sheet, safe_text(file_leaf(path)).text, kinds[kind].tag, hint.text)
                .is_chosen) {
            menu_open_path(menu, kinds[kind].open, path);
        }
    }
}

static void describe_mods(PauseMenu *menu)
{
    if (menu->mods.size > 0) {
        sheet_text(&menu->sheet, COLOUR_DIM, "Mods");
    }
    for (const char *path = NULL; (path = buffer_next_text(&menu->mods, path));) {
        SafeText name = safe_text(file_leaf(path));
        name.text[strcspn(name.text, ".")] = '\0';
        if (sheet_item(&menu->sheet, name.text, "mod", "Plays this mod of your copy.").is_chosen) {
            menu_open_path(menu, opening_file, path);
        }
    }
}

static void describe(Sheet *sheet, void *context)
{
    PauseMenu *menu = context;
    bool has_rom = menu->window->session->run.launch.rom, has_recent = false;
    sheet_subtitle(sheet, "Open", "");
    bool has_second_drive = arc_board_status(menu->window->session->machine).has_two_drives &&
                            !host_can(HOST_PICKS_FILES);
    sheet_row(sheet, COUNT_OF(kinds) + has_second_drive);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        has_recent |= menu->recent[kinds[kind].list].size > 0;
        if (!sheet_button(sheet, kinds[kind].label, kinds[kind].hint)) {
            continue;
        }
        if (host_can(HOST_PICKS_FILES)) {
            menu->deed = pick_from_page;
        } else {
            browse(menu, kind);
        }
    }
    if (has_second_drive && sheet_button(sheet, "Disc in 1", "Goes in the second drive.")) {
        browse(menu, COUNT_OF(kinds) - 1);
        menu->browser.open = discs_insert_second;
    }
    sheet_row(sheet, 2 + has_rom);
    if (sheet_button(sheet, "Lander", "Finds your copy, and runs it without a ROM.")) {
        menu_open_path(menu, opening_lander, "");
    }
    if (sheet_button(sheet, "The demo", "Afterglow, which is built in.")) {
        menu_open_path(menu, opening_demo, "");
    }
    if (has_rom && sheet_button(sheet, "Save the disc", "Writes its changes to your file.")) {
        menu_perform(menu, ACTION_SAVE_DISC);
    }
    describe_mods(menu);
    if (has_recent) {
        sheet_text(sheet, COLOUR_DIM, "Recent");
    }
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        describe_recent(menu, kind);
    }
}

static void enter(PauseMenu *menu)
{
    buffer_free(&menu->mods);
    menu->mods = mods_list();
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        buffer_free(&menu->recent[kinds[kind].list]);
        menu->recent[kinds[kind].list] = recent_read(kinds[kind].list);
    }
}

const Page open_page = {describe, enter};
