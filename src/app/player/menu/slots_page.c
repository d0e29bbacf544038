/* The nine slots, and one of them at a larger size. */
#include "app/player/menu/pages.h"
#include "app/session/workbench/workbench.h"
#include "host/page.h"

/* Every screen mode fills the same monitor. */
static int picture_height(int width)
{
    return width * 4 / 5;
}

static void draw_preview(Ui *ui, SDL_Rect area, const Preview *preview)
{
    ui_fill(ui, area, COLOUR_GAP);
    if (preview->pixels.size > 0) {
        ui_picture(ui, area, (const uint32_t *)preview->pixels.bytes, preview->width,
                   preview->height);
    } else {
        bool is_bad = preview->problem.message[0];
        ui_centred(ui, area, is_bad ? COLOUR_RED : COLOUR_FAINT,
                   is_bad            ? "damaged"
                   : preview->exists ? "no picture"
                                     : "empty");
    }
}

static void read_slot(PauseMenu *menu, unsigned slot)
{
    preview_read(&menu->slots[slot], menu->window->session, (char[]){(char)('1' + slot), '\0'});
}

static void save(PauseMenu *menu)
{
    commands_perform(menu->commands, ACTION_SAVE_STATE, true);
    read_slot(menu, menu->commands->slot);
}

static void undo(PauseMenu *menu)
{
    commands_perform(menu->commands, ACTION_UNDO, true);
    for (unsigned slot = 0; slot < STATE_SLOTS; slot++) {
        if (menu->slots[slot].exists) {
            read_slot(menu, slot);
        }
    }
}

void menu_undo_row(PauseMenu *menu)
{
    const char *label = workbench_undo_label(menu->window->session->tools.workbench);
    sheet_row(&menu->sheet, 1);
    Cell cell = sheet_cell(&menu->sheet, label ? "Nothing is lost by trying this."
                                               : "A save, a load or a reset can be undone here.");
    Colour ink = cell.has_focus ? COLOUR_WHITE : COLOUR_TEXT;
    ui_centred(&menu->sheet.ui, cell.area, label ? ink : COLOUR_FAINT,
               label ? label : "Nothing to undo");
    if (label && cell.is_chosen) {
        menu->deed = undo;
    }
}

/* ---- All of them ---- */

static void describe_card(PauseMenu *menu, unsigned slot)
{
    Ui *ui = &menu->sheet.ui;
    const Preview *preview = &menu->slots[slot];
    char text[96];
    snprintf(text, sizeof text,
             preview->exists ? "Slot %u: load it, or save over it." : "Slot %u: save here.",
             slot + 1);
    Cell cell = sheet_cell(&menu->sheet, text);
    SDL_Rect area = inset(cell.area, 2 * ui->line, 2 * ui->line);
    SDL_Rect lower = cut_bottom(&area, ui->row), upper = cut_bottom(&area, ui->row);
    draw_preview(ui, area, preview);
    snprintf(text, sizeof text, preview->exists ? "%u  %s" : "%u", slot + 1, preview->time);
    ui_centred(ui, upper, slot == menu->commands->slot ? COLOUR_YELLOW : COLOUR_TEXT, text);
    ui_centred(ui, lower, cell.has_focus ? COLOUR_WHITE : COLOUR_DIM, preview->date);
    if (cell.is_chosen) {
        menu->commands->slot = slot;
        menu->next_page = preview->exists ? PAGE_SLOT : PAGE_NONE;
        menu->deed = preview->exists ? NULL : save;
    }
}

static int cards_across(const Sheet *sheet)
{
    enum { DATE_COLUMNS = 11 };
    return sheet_cell_width(sheet, 5) >= DATE_COLUMNS * sheet->ui.column ? 5 : 3;
}

static void describe_all(Sheet *sheet, void *context)
{
    PauseMenu *menu = context;
    sheet_subtitle(sheet, "Save and load", menu_program_name(menu).text);
    int across = cards_across(sheet);
    int height = picture_height(sheet_cell_width(sheet, across)) + 2 * sheet->ui.row;
    for (unsigned slot = 0; slot < STATE_SLOTS; slot++) {
        if (slot % (unsigned)across == 0) {
            sheet_tall_row(sheet, across, height);
        }
        describe_card(menu, slot);
    }
    menu_undo_row(menu);
    menu_left_game_row(menu);
}

static void enter_all(PauseMenu *menu)
{
    for (unsigned slot = 0; slot < STATE_SLOTS; slot++) {
        read_slot(menu, slot);
    }
    int slot = (int)menu->commands->slot, across = cards_across(&menu->sheet);
    menu->sheet.place = (SheetPlace){.row = slot / across, .column = slot % across};
}

const Page slots_page = {describe_all, enter_all};

/* ---- One ---- */

static void save_over(PauseMenu *menu)
{
    save(menu);
    menu->next_page = PAGE_BACK;
}

static void download(PauseMenu *menu)
{
    LOCAL_BUFFER path = {0};
    if (state_path(run_identity(&menu->window->session->run),
                   (char[]){(char)('1' + menu->commands->slot), '\0'}, false, &path, NULL)) {
        page_offer_file(buffer_text(&path));
    }
}

static void describe_one(Sheet *sheet, void *context)
{
    enum { ROWS_AROUND_PICTURE = 8 };
    PauseMenu *menu = context;
    Ui *ui = &sheet->ui;
    const Preview *preview = &menu->slots[menu->commands->slot];
    char title[16], aside[64];
    snprintf(title, sizeof title, "Slot %u", menu->commands->slot + 1);
    int length = snprintf(aside, sizeof aside, "%s %s", preview->date, preview->time);
    if (preview->standing.phase != GAME_ABSENT) {
        snprintf(aside + length, sizeof aside - (size_t)length, "  score %d",
                 (int)preview->standing.score);
    }
    sheet_subtitle(sheet, title, aside);
    if (preview->problem.message[0]) {
        sheet_text(sheet, COLOUR_RED, safe_text(preview->problem.message).text);
    } else {
        int height = MIN(picture_height(sheet->body.w * 2 / 3),
                         sheet->window.h - (ROWS_AROUND_PICTURE + sheet->has_touch) * ui->row);
        SDL_Rect strip = sheet_strip(sheet, MAX(height, ui->row));
        draw_preview(ui, inset(strip, (strip.w - strip.h * 5 / 4) / 2, 0), preview);
    }
    bool downloads = !host_can(HOST_SHOWS_FOLDERS);
    sheet_row(sheet, 2 + downloads);
    if (sheet_button(sheet, "Load", "Goes on from this state.")) {
        menu->deed = menu_load_slot;
    }
    if (sheet_button(sheet, "Save over it", "Puts the present state in its place.")) {
        menu->deed = save_over;
    }
    if (downloads && sheet_button(sheet, "Download", "A state works on every host.")) {
        menu->deed = download;
    }
}

const Page slot_page = {.describe = describe_one};
