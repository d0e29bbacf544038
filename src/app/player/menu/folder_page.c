/* Looking through the host's folders for a file to open. */
#include <stdlib.h>
#include <string.h>

#include "app/player/menu/pages.h"
#include "app/player/opening.h"
#include "host/file.h"

static bool is_folder_name(const char *name)
{
    return text_ends_with(name, "/");
}

static int compare_entries(const void *a, const void *b)
{
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    int order = is_folder_name(second) - is_folder_name(first);
    return order != 0 ? order : text_compare(first, second);
}

static const char *inside(const Browser *browser, const char *name, Buffer *path)
{
    const char *folder = buffer_text(&browser->path);
    return buffer_set(path, "%s%s%s", folder, *file_leaf(folder) ? "/" : "", name);
}

/* Pipes and devices are left out, since opening one could hold up the window. */
static void take_names(Browser *browser, const Buffer *names)
{
    LOCAL_BUFFER path = {0};
    buffer_free(&browser->names);
    array_free(&browser->entries);
    for (const char *name = NULL; (name = buffer_next_text(names, name));) {
        FileKind kind = file_info(inside(browser, name, &path)).kind;
        if (kind == FILE_PLAIN || kind == FILE_FOLDER) {
            buffer_printf(&browser->names, "%s%s%c", name, kind == FILE_FOLDER ? "/" : "", 0);
        }
    }
    for (const char *name = NULL; (name = buffer_next_text(&browser->names, name));) {
        array_push(&browser->entries, name);
    }
    array_sort(&browser->entries, compare_entries);
}

/* To the folder in the tray. If that cannot be read, the list stays as it is. */
static void go_to_folder(PauseMenu *menu)
{
    Browser *browser = &menu->browser;
    LOCAL_BUFFER folder = {0}, names = {0};
    ArcError error = {"there is no such folder"};
    if (file_resolve(buffer_text(&menu->path), &folder) &&
        file_list_folder(buffer_text(&folder), &names, &error)) {
        buffer_set(&browser->path, "%s", buffer_text(&folder));
        take_names(browser, &names);
        browser->search = (Field){0};
        menu->sheet.place = (SheetPlace){.row = browser->entries.count > 0};
    } else {
        notice_show(&menu->window->notice, "%s: %s", buffer_text(&menu->path), error.message);
    }
}

static void choose(PauseMenu *menu, const char *path)
{
    menu_open_path(menu, menu->browser.open, path);
    if (file_info(path).kind == FILE_FOLDER) {
        menu->deed = go_to_folder;
    }
}

static bool contains(const char *text, const char *part)
{
    while (*text && !text_starts_with(text, part)) {
        text++;
    }
    return text_starts_with(text, part);
}

/* Returns the path that has been typed, if it is more than a name to look for; or NULL. */
static const char *typed_path(const Browser *browser, Buffer *path)
{
    const char *text = browser->search.text;
    if (text[0] == '~' && (text[1] == '/' || text[1] == '\0') && file_home_folder(path)) {
        buffer_append_text(path, text + 1);
        return buffer_text(path);
    }
    if (file_leaf(text) == text) {
        return NULL;
    }
    bool is_here = file_info(inside(browser, text, path)).kind != FILE_ABSENT && text[0] != '/';
    return is_here ? buffer_text(path) : buffer_set(path, "%s", text);
}

/* It takes what is typed wherever the focus is, and leaves the keys that move that alone. */
static void describe_search(PauseMenu *menu)
{
    Sheet *sheet = &menu->sheet;
    Ui *ui = &sheet->ui;
    Field *search = &menu->browser.search;
    SDL_Rect strip = sheet_strip(sheet, bar_height(ui));
    size_t length = strlen(search->text);
    SDL_Keycode key = ui->event.kind == UI_KEY ? ui->event.key : SDLK_UNKNOWN;
    LOCAL_BUFFER path = {0};
    if (length == 0 && ui_key(ui, SDLK_BACKSPACE)) {
        choose(menu, inside(&menu->browser, "..", &path));
    } else if (length > 0 && ui_key(ui, SDLK_ESCAPE)) {
        field_set(search, "");
    }
    ui->has_keys = ui->draws || ui->event.kind == UI_TEXT || key == SDLK_BACKSPACE ||
                   (key == SDLK_v && ui->event.modifiers == UI_CTRL);
    ui_outline(ui, strip, ui->line, COLOUR_BUTTON_HOVER);
    Pen pen = ui_pen(ui, strip);
    field_edit(search, &pen, "Type part of a name, or a path");
    ui->has_keys = true;
    if (strlen(search->text) != length) {
        sheet->place = (SheetPlace){.row = 1};
    }
}

static void describe_places(PauseMenu *menu)
{
    Sheet *sheet = &menu->sheet;
    const Browser *browser = &menu->browser;
    bool takes_folders = browser->open != opening_rom;
    LOCAL_BUFFER path = {0};
    sheet_row(sheet, 3 + takes_folders);
    if (sheet_button(sheet, "Up", "To the folder above.\nKey: Backspace")) {
        choose(menu, inside(browser, "..", &path));
    }
    if (sheet_button(sheet, "Home", "To your home folder.") && file_home_folder(&path)) {
        choose(menu, buffer_text(&path));
    }
    if (sheet_button(sheet, "Data", "To arclander's own folder.") && file_data_folder(&path)) {
        choose(menu, buffer_text(&path));
    }
    if (takes_folders &&
        sheet_button(sheet, "This folder", "Opens the whole folder, as if it were an archive.")) {
        menu_open_path(menu, browser->open, buffer_text(&browser->path));
    }
}

static void describe_entries(PauseMenu *menu)
{
    const Browser *browser = &menu->browser;
    const char *const *names = browser->entries.items;
    SafeText folder = safe_text(buffer_text(&browser->path));
    LOCAL_BUFFER path = {0};
    size_t shown = 0;
    for (size_t i = 0; i < browser->entries.count; i++) {
        if (!contains(names[i], browser->search.text)) {
            continue;
        }
        shown++;
        if (sheet_item(&menu->sheet, safe_text(names[i]).text, "", folder.text).is_chosen) {
            choose(menu, inside(browser, names[i], &path));
        }
    }
    if (shown == 0) {
        sheet_text(&menu->sheet, COLOUR_DIM,
                   browser->search.text[0] ? "No name here has that in it."
                                           : "This folder is empty.");
    }
}

static void describe(Sheet *sheet, void *context)
{
    PauseMenu *menu = context;
    const char *folder = buffer_text(&menu->browser.path);
    sheet_subtitle(sheet, menu->browser.title,
                   safe_text(*file_leaf(folder) ? file_leaf(folder) : folder).text);
    sheet_fill_window(sheet);
    describe_search(menu);
    describe_places(menu);
    LOCAL_BUFFER path = {0};
    const char *typed = typed_path(&menu->browser, &path);
    if (!typed) {
        describe_entries(menu);
    } else if (sheet_item(sheet, safe_text(typed).text, "", "Enter goes there.").is_chosen) {
        choose(menu, typed);
    }
}

static void enter(PauseMenu *menu)
{
    buffer_set(&menu->path, "%s", buffer_text(&menu->browser.path));
    go_to_folder(menu);
}

const Page folder_page = {describe, enter};
