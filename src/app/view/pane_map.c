/* The objects round the ship, with the score and the fuel. */
#include <math.h>

#include "app/view/panes.h"

static bool read_world(View *view)
{
    return has_particles(view) && world_read(&view->tools->profile, view->machine, &view->map.now);
}

void map_note_stop(View *view)
{
    MapPane *map = &view->map;
    if (read_world(view)) {
        map->before = map->has_begun ? map->at_stop : map->now;
        map->has_begun = arc_machine_status(view->machine).frames > 0;
        map->at_stop = map->now;
    }
}

static void figure(View *view, Pen *pen, const char *name, int32_t value, int32_t before)
{
    bool has_changed = value != before && !view->glance.is_running;
    SDL_Rect cells = pen_print(pen, COLOUR_DIM, "%s ", name);
    cells.w += pen_print(pen, has_changed ? COLOUR_CHANGED : COLOUR_WHITE, "%d", (int)value).w;
    ui_hint(&view->ui, cells, "%s: %d, and %d at the stop before", name, (int)value, (int)before);
}

static bool is_firing(const View *view)
{
    return view->tools->profile.kind == PROFILE_LANDER && bit((uint32_t)view->map.now.burn_rate, 0);
}

static void figures(View *view, SDL_Rect *area)
{
    Ui *ui = &view->ui;
    const World *now = &view->map.now, *before = &view->map.before;
    Pen pen = ui_pen(ui, cut_top(area, ui->row));
    figure(view, &pen, "score", now->score, before->score);
    pen_skip(&pen, 2);
    figure(view, &pen, "fuel", now->fuel, before->fuel);
    pen = ui_pen(ui, cut_top(area, ui->row));
    figure(view, &pen, "burn rate", now->burn_rate, before->burn_rate);
    pen_print(&pen, COLOUR_DIM,
              now->burn_rate & 4   ? " thrust"
              : now->burn_rate & 2 ? " hover"
                                   : "");
    pen_print(&pen, COLOUR_DIM, is_firing(view) ? " fire" : "");
}

static bool has_changed(const View *view, const WorldCell *cell)
{
    const World *before = &view->map.before;
    for (int row = 0; row < before->rows && !view->glance.is_running; row++) {
        for (int column = 0; column < before->columns; column++) {
            if (before->map[row][column].address == cell->address) {
                return before->map[row][column].value != cell->value;
            }
        }
    }
    return false;
}

/* The demo is seen from the side, so its map's rows go by height. */
static unsigned row_axis(const View *view)
{
    return view->tools->profile.kind == PROFILE_DEMO ? 1 : 2;
}

static bool is_over(const View *view, const int32_t position[3], const WorldCell *cell)
{
    int x = (int)floor(in_tiles(view, position[0]));
    int z = (int)floor(in_tiles(view, position[row_axis(view)]));
    return (uint8_t)x == (uint8_t)cell->x && (uint8_t)z == (uint8_t)cell->z;
}

static void draw_cell(View *view, const WorldCell *cell, SDL_Rect area)
{
    Ui *ui = &view->ui;
    const Particle *current = view->glance.current, *followed = view->glance.followed;
    bool is_new = has_changed(view, cell);
    Colour ground = current && is_over(view, current->position, cell)     ? COLOUR_CURRENT
                    : followed && is_over(view, followed->position, cell) ? COLOUR_SELECTED
                                                                          : COLOUR_BAR;
    ui_fill(ui, area, ground);
    SDL_Rect inside = inset(area, area.w / 7, area.h / 7);
    if (cell->kind == CELL_OBJECT) {
        ui_shape(ui, SHAPE_UP, inside, COLOUR_GREEN);
    } else if (cell->kind == CELL_RUIN) {
        ui_fill(ui, cut_bottom(&inside, inside.h / 2), COLOUR_RED);
    }
    if (is_over(view, view->map.now.ship, cell)) {
        SDL_Rect above = area;
        ui_shape(ui, SHAPE_DIAMOND, cell->kind == CELL_EMPTY ? area : cut_top(&above, area.h / 2),
                 COLOUR_WHITE);
    }
    if (is_new || ground != COLOUR_BAR) {
        ui_outline(ui, inset(area, -ui->line, -ui->line), ui->line,
                   is_new                     ? COLOUR_CHANGED
                   : ground == COLOUR_CURRENT ? COLOUR_YELLOW
                                              : COLOUR_BLUE);
    }
}

static void show_cell(View *view, const WorldCell *cell, SDL_Rect area, bool has_cursor)
{
    Ui *ui = &view->ui;
    draw_cell(view, cell, inset(area, ui->line, ui->line));
    if (ui_hovers(ui, area) || (has_cursor && ui->has_keys)) {
        ui_outline(ui, area, ui->line, COLOUR_DIM);
    }
    ui_hint(ui, area, "Tile %d, %d: %s%s. Its byte, at &%X, is %u. Click to show it in memory",
            cell->x, cell->z, cell->name[0] ? cell->name : "nothing",
            is_over(view, view->map.now.ship, cell) ? ", and the ship" : "",
            (unsigned)cell->address, cell->value);
    if (ui_clicked(ui, area) || (has_cursor && ui_key(ui, SDLK_RETURN))) {
        view->memory.shows_bytes = true;
        memory_show(view, cell->address);
    }
}

/* Memory starts as zeros, and zero is an object. */
static bool is_blank(const View *view)
{
    const World *world = &view->map.now;
    for (int i = 0; i < world->rows * world->columns; i++) {
        if (world->map[i / world->columns][i % world->columns].value != 0) {
            return false;
        }
    }
    return view->glance.status.frames == 0;
}

void map_pane(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    const World *world = &view->map.now;
    if (!read_world(view)) {
        ui_notice(ui, area, "No map is known for this program.");
        return;
    }
    figures(view, &area);
    if (is_blank(view)) {
        ui_notice(ui, area, "The program has not laid out its map yet.");
        return;
    }
    area = inset(area, ui->line, ui->line);
    int size = MIN(area.w / world->columns, area.h / world->rows);
    int left = area.x + (area.w - size * world->columns) / 2;
    int top = area.y + (area.h - size * world->rows) / 2;
    SDL_Point move = ui_arrows(ui, world->rows), *cursor = &view->map.cursor;
    SDL_Point middle = {world->columns / 2, world->rows / 2};
    cursor->x = clamp(middle.x + cursor->x + move.x, 0, world->columns - 1) - middle.x;
    cursor->y = clamp(middle.y + cursor->y + move.y, 0, world->rows - 1) - middle.y;
    for (int row = 0; row < world->rows; row++) {
        for (int column = 0; column < world->columns; column++) {
            show_cell(view, &world->map[row][column],
                      (SDL_Rect){left + column * size, top + row * size, size, size},
                      column == middle.x + cursor->x && row == middle.y + cursor->y);
        }
    }
}
