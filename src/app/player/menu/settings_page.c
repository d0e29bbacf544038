#include "app/player/menu/settings_page.h"

#include <string.h>

#include "app/player/preferences.h"
#include "base/number.h"

#define MAX_VALUES 16

typedef enum { ALWAYS, FOR_GAMES, FOR_LANDER, FOR_SOUND } Use;

typedef struct {
    const char *name, *label;
    Use use;
    const char *unit;               /* follows a number */
    const char *values[MAX_VALUES]; /* as the file has them, in rising order */
    const char *hint;
} Setting;

/* clang-format off */
static const Setting settings[] = {
    {"picture", "Picture", FOR_LANDER, "", {"original", "sharp", "smooth"},
     "Sharp redraws the game at the window's size. Smooth also moves it at every refresh."},
    {"speed", "Speed", ALWAYS, " x", {"0.25", "0.5", "0.6", "0.7", "0.8", "0.9", "1", "1.25", "1.5", "2", "4"},
     "Times the real machine's. A slower game is easier."},
    {"distance", "View distance", FOR_LANDER, " tiles", {"0", "16", "24", "32", "48", "64", "100"},
     "How far a sharp or smooth picture reaches from the ship. 0 is the game's own view."},
    {"map", "Small map", FOR_LANDER, "", {"no", "yes"},
     "Adds a map to a sharp or smooth picture: the pad in blue, and what still stands in white."},
    {"assist", "Assistance", FOR_GAMES, "", {"no", "yes"},
     "You say where to go and when to fire. The ship keeps its height, and lands itself."},
    {"aid", "Flying aid", FOR_GAMES, "", {"no", "yes"},
     "Shows your height, the tilt that the mouse asks for, and in blue the way home."},
    {"sensitivity", "Mouse sensitivity", ALWAYS, " x",
     {"0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7", "0.85", "1", "1.25", "1.5", "2", "3", "4"},
     "Lower it if the ship tips over too easily."},
    {"stick-range", "Stick and arrow range", ALWAYS, "",
     {"64", "96", "128", "160", "192", "224", "256", "320", "384", "511"},
     "How far they can tilt the ship. At 256 Lander's is on its side."},
    {"fullscreen", "Full screen", ALWAYS, "", {"no", "yes"}, "Fills the screen."},
    {"border", "Border", ALWAYS, "", {"no", "yes"}, "Shows the border that a monitor would."},
    {"show-fps", "Frame rate", ALWAYS, "", {"no", "yes"}, "Shows the program's frames a second."},
    {"fast-forward", "Fast-forward", ALWAYS, " x", {"2", "3", "4", "6", "8", "16"},
     "The speed while its key is held."},
    {"hints", "Hints", FOR_LANDER, "", {"no", "yes"}, "Guides your next flight, from the launchpad."},
    {"effects", "Sound effects", FOR_GAMES, "", {"no", "yes"},
     "Engine, shots and explosions. The original is silent."},
    {"volume", "Volume", FOR_SOUND, "%", {"0", "10", "20", "30", "40", "50", "60", "70", "80", "90", "100"},
     "Sound is heard only at a speed of 1."},
};
/* clang-format on */

static bool is_of_use(const Setting *setting, const Session *session)
{
    switch (setting->use) {
    case FOR_GAMES: return session->tools.info.game;
    case FOR_LANDER: return info_is_lander(&session->tools.info);
    case FOR_SOUND: return session->run.launch.rom || session->tools.info.game;
    default: return true;
    }
}

/* A number that puts a setting's values in order. */
static double rank_of(const OptionRow *row, const Settings *values)
{
    const void *value = (const char *)values + row->offset;
    switch (row->kind) {
    case OPTION_FLAG: return *(const bool *)value;
    case OPTION_WHOLE: return (double)*(const int64_t *)value;
    case OPTION_REAL: return *(const double *)value;
    default: return values->picture;
    }
}

/* The present value may be one from the file or the command line, between two that are listed. */
typedef struct {
    const char *less, *same, *more;
} Neighbours;

static Neighbours neighbours_of(const Setting *setting, const OptionRow *row, double present)
{
    Neighbours near = {0};
    for (const char *const *value = setting->values; *value && !near.more; value++) {
        Settings trial = {0};
        option_set(row, &trial, *value, NULL);
        double rank = rank_of(row, &trial);
        *(rank < present ? &near.less : rank > present ? &near.more : &near.same) = *value;
    }
    return near;
}

static void describe_setting(PauseMenu *menu, const Setting *setting)
{
    PlayerWindow *window = menu->window;
    if (!is_of_use(setting, window->session)) {
        return;
    }
    window->settings.fullscreen = canvas_is_fullscreen(&window->canvas);
    const OptionRow *row = option_find(option_table, setting->name);
    double present = rank_of(row, &window->settings);
    Neighbours near = neighbours_of(setting, row, present);
    char shown[48];
    if (row->kind == OPTION_FLAG) {
        snprintf(shown, sizeof shown, "%s", present != 0 ? "on" : "off");
    } else {
        snprintf(shown, sizeof shown, "%s%s",
                 near.same ? near.same : number_format_real(present).text, setting->unit);
    }
    Step step =
        sheet_stepper(&menu->sheet, setting->label, shown, near.less, near.more, setting->hint);
    if (step != STEP_NONE) {
        const char *next = near.more ? near.more : setting->values[0];
        preferences_set(window, setting->name, step == STEP_DOWN ? near.less : next);
    }
}

void settings_page_row(PauseMenu *menu, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (strcmp(settings[i].name, name) == 0) {
            describe_setting(menu, &settings[i]);
        }
    }
}

/* ---- As in 1987, or modern ---- */

typedef enum { STYLE_1987, STYLE_MODERN, STYLE_COUNT } Style;

static const struct {
    const char *name, *values[STYLE_COUNT];
} styled[] = {{"picture", {"original", "smooth"}},
              {"distance", {"0", "32"}},
              {"effects", {"no", "yes"}},
              {"assist", {"no", "yes"}}};

static bool has_style(const Settings *present, Style style)
{
    bool has = true;
    for (size_t i = 0; i < COUNT_OF(styled); i++) {
        const OptionRow *row = option_find(option_table, styled[i].name);
        Settings trial = {0};
        option_set(row, &trial, styled[i].values[style], NULL);
        has &= rank_of(row, &trial) == rank_of(row, present);
    }
    return has;
}

void settings_page_style(PauseMenu *menu)
{
    static const char *const labels[] = {"As in 1987", "Modern"};
    static const char *const hints[] = {"The original's picture and controls, in silence.",
                                        "Smooth, with a wide view, sound and help with flying."};
    PlayerWindow *window = menu->window;
    sheet_row(&menu->sheet, STYLE_COUNT);
    for (Style style = 0; style < STYLE_COUNT; style++) {
        if (sheet_option(&menu->sheet, labels[style], has_style(&window->settings, style),
                         hints[style])) {
            for (size_t i = 0; i < COUNT_OF(styled); i++) {
                preferences_set(window, styled[i].name, styled[i].values[style]);
            }
            window->picture_was_asked_for = false; /* the demo need not say that it has none */
        }
    }
}

static void describe(Sheet *sheet, void *context)
{
    enum { ON_MAIN_PAGE = 2 };
    sheet_subtitle(sheet, "Settings", "Changes are remembered");
    for (size_t i = ON_MAIN_PAGE; i < COUNT_OF(settings); i++) {
        describe_setting(context, &settings[i]);
    }
    if (is_of_use(&(Setting){.use = FOR_GAMES}, ((PauseMenu *)context)->window->session)) {
        settings_page_style(context);
    }
}

const Page settings_page = {.describe = describe};
