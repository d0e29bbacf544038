/* The high scores, each of which plays its flight. */
#include "app/player/menu/pages.h"
#include "app/player/viewing.h"

static void watch(PauseMenu *menu)
{
    viewing_start(menu->window, buffer_text(&menu->path));
    menu->returns_to_scores = menu->window->viewing.waiting != NULL;
    menu->watched_row = menu->sheet.place.row;
}

static void list(Sheet *sheet, PauseMenu *menu, const Scores *scores, uint32_t owner)
{
    for (size_t i = 0; i < scores->count; i++) {
        const Score *score = &scores->rows[i];
        char label[32];
        snprintf(label, sizeof label, "%2u %7d", (unsigned)i + 1, (int)score->score);
        if (sheet_item(sheet, label, score->date, "Watch this flight. Your own game will wait.")
                .is_chosen) {
            scores_flight(owner, score, &menu->path);
            menu->deed = watch;
        }
    }
}

static void describe(Sheet *sheet, void *context)
{
    PauseMenu *menu = context;
    uint32_t owner = menu->window->progress.owner;
    sheet_subtitle(sheet, "High scores", menu_program_name(menu).text);
    list(sheet, menu, &menu->scores, owner);
    if (menu->assisted_scores.count > 0) {
        sheet_text(sheet, COLOUR_YELLOW, "With assistance");
        list(sheet, menu, &menu->assisted_scores, scores_assisted_owner(owner));
    }
    if (menu->scores.count + menu->assisted_scores.count == 0) {
        char text[128];
        snprintf(text, sizeof text,
                 "None yet. End a game with more than %d, and it will be here to watch.",
                 (int)window_standing(menu->window).par);
        sheet_text(sheet, COLOUR_TEXT, text);
        sheet_row(sheet, 1);
        menu->next_page = sheet_button(sheet, "Back", "") ? PAGE_BACK : menu->next_page;
    }
}

static void enter(PauseMenu *menu)
{
    menu->scores = scores_read(menu->window->progress.owner);
    menu->assisted_scores = scores_read(scores_assisted_owner(menu->window->progress.owner));
}

const Page scores_page = {describe, enter};
