#include "app/view/figures.h"

#include "app/view/popup.h"
#include "app/view/tour_bar.h"

enum { COLUMNS_FOR_ONE_ROW = 46 };

bool figures_read(ViewModel *model)
{
    return model_has_particles(model) &&
           world_read(&model->tools->info, model->machine, &model->figures.now);
}

void figures_note_stop(ViewModel *model)
{
    Figures *figures = &model->figures;
    if (figures_read(model)) {
        figures->before = figures->has_begun ? figures->at_stop : figures->now;
        figures->has_begun = arc_machine_status(model->machine).frames > 0;
        figures->at_stop = figures->now;
    }
}

static void figure(ViewModel *model, Pen *pen, const char *name, const char *variable,
                   int32_t value, int32_t before)
{
    Ui *ui = &model->ui;
    bool has_changed = value != before && !model->glance.is_running;
    SDL_Rect cells = pen_print(pen, COLOUR_DIM, "%s ", name);
    cells.w += pen_print(pen, has_changed ? COLOUR_CHANGED : COLOUR_WHITE, "%d", (int)value).w;
    cells = inset(cells, -ui->column / 2, -2 * ui->line);
    tour_light(model, variable, cells);
    ui_hint(ui, cells, "%s: %d, and %d at the stop before. Click to see why", variable, (int)value,
            (int)before);
    if (ui_clicked(ui, cells)) {
        model_ask_why(model, variable);
    } else if (ui_right_clicked(ui, cells)) {
        popup_value(model, variable);
        popup_command(model, "Go back to what wrote it", "last-write %s", variable);
        popup_show(model, "Show it in Memory", PANE_MEMORY,
                   info_value(&model->tools->info, variable));
    }
}

int figures_height(const Ui *ui, int width)
{
    return bar_height(ui) + (width < COLUMNS_FOR_ONE_ROW * ui->column ? ui->row : 0);
}

void figures_show(ViewModel *model, SDL_Rect area)
{
    Ui *ui = &model->ui;
    const GameDescription *game = model->tools->info.game;
    const World *now = &model->figures.now, *before = &model->figures.before;
    area = inset(area, 0, (bar_height(ui) - ui->row) / 2);
    Pen pen = ui_pen(ui, cut_top(&area, ui->row));
    figure(model, &pen, "score", game->score, now->score, before->score);
    pen_skip(&pen, 2);
    figure(model, &pen, "fuel", game->fuel, now->fuel, before->fuel);
    pen_skip(&pen, 2);
    pen = area.h >= ui->row ? ui_pen(ui, area) : pen;
    figure(model, &pen, "burn rate", game->burn_rate, now->burn_rate, before->burn_rate);
    pen_print(&pen, COLOUR_DIM, "%s%s%s", *now->engine ? " " : "", now->engine,
              now->is_firing ? " fire" : "");
}
