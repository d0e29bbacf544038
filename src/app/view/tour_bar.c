#include "app/view/tour_bar.h"

#include "app/session/scene.h"
#include "app/view/actions.h"
#include "app/view/toolbar.h"

static SDL_Rect button_area(const Ui *ui, SDL_Rect *row, const char *label)
{
    return inset(cut_right(row, ui_button_width(ui, label) + 2 * ui->column), ui->line,
                 2 * ui->line);
}

static void describe_buttons(ViewModel *model, const TourPlace *place, SDL_Rect row)
{
    Ui *ui = &model->ui;
    SDL_Rect end = button_area(ui, &row, "End");
    ui_hint(ui, end, "Put the tour away, and stay here");
    if (ui_button(ui, end, "End", NULL, BUTTON_PLAIN)) {
        model_command(model, "tour off");
    }
    SDL_Rect next = button_area(ui, &row, "  Next  ");
    view_action_button(model, DO_TOUR_NEXT, next);
    if (!view_action_obstacle(model, DO_TOUR_NEXT)) {
        tour_mark(model, next);
    }
    view_action_button(model, DO_TOUR_BACK, button_area(ui, &row, "Back"));
    if (!place->is_there && !place->is_under_way && !place->has_failed) {
        SDL_Rect area = button_area(ui, &row, "Return");
        ui_hint(ui, area, "You have left this step. Go back to it");
        if (ui_button(ui, area, "Return", NULL, BUTTON_PLAIN)) {
            model_command(model, "tour");
        }
    }
    Pen pen = ui_pen(ui, inset(row, 0, (row.h - ui->row) / 2));
    pen_print(&pen, COLOUR_WHITE, "%zu of %zu  ", place->number, place->count);
    pen_print(&pen, COLOUR_YELLOW, "%s", place->title);
}

/* Only on arriving, so that the user can then move the camera or choose another pane. */
static void show_scene(ViewModel *model, const TourPlace *place)
{
    SceneTools *scene = model->tools->scene;
    if (!scene || !place->is_there || place->arrivals == scene->tour_arrivals) {
        return;
    }
    if (place->camera) {
        scene->camera = (Camera){.kind = *place->camera};
        model_reveal(model, PANE_SCENE);
    } else if (scene->is_shown_by_tour) {
        model_reveal(model, PANE_GAME);
    }
    scene->tour_arrivals = place->arrivals;
    scene->is_shown_by_tour = place->camera;
}

/* It keeps room for a long note, so that the panes stay still from step to step. */
void tour_bar(ViewModel *model, SDL_Rect *window)
{
    enum { USUAL_LENGTH = 220, MOST_COLUMNS = 120 };
    Ui *ui = &model->ui;
    TourPlace place = tour_place(model->tools->tour);
    int columns = MIN((window->w - 2 * ui->pad) / ui->column, MOST_COLUMNS);
    if (!place.note || columns < 1) {
        return;
    }
    show_scene(model, &place);
    const char *note = place.is_under_way ? "On the way there..." : place.note;
    int rows = MAX(wrapped_rows(place.note, columns), (USUAL_LENGTH + columns - 1) / columns);
    SDL_Rect area = cut_top(window, toolbar_height(ui) + rows * ui->row + ui->pad);
    ui_section(ui, "tour", area);
    ui_fill(ui, area, COLOUR_SELECTED);
    area.w = columns * ui->column + 2 * ui->pad;
    describe_buttons(model, &place, cut_top(&area, toolbar_height(ui)));
    ui_selectable(ui, area);
    ui_paragraph(ui, area,
                 place.has_failed ? COLOUR_RED
                 : place.is_there ? COLOUR_WHITE
                                  : COLOUR_DIM,
                 note);
}

void tour_mark(ViewModel *model, SDL_Rect area)
{
    ui_tint(&model->ui, area, COLOUR_YELLOW, 40);
    ui_outline(&model->ui, area, model->ui.line, COLOUR_YELLOW);
}

void tour_light(ViewModel *model, const char *word, SDL_Rect area)
{
    if (tour_lights(model->tools->tour, word)) {
        tour_mark(model, area);
    }
}

bool tour_lights_particle(const ViewModel *model, const Particle *particle)
{
    const Tour *tour = model->tools->tour;
    return tour_lights(tour, particle_kind_name(particle->kind)) ||
           (particle->is_current && tour_lights(tour, "current")) ||
           (particle->is_followed && tour_lights(tour, "followed"));
}
