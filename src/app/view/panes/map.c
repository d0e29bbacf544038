/* The objects round the ship, with the score and the fuel. */
#include <math.h>

#include "app/view/figures.h"
#include "app/view/panes/pane.h"

typedef struct {
    ViewModel *model;
    SDL_Point cursor; /* from the middle */
} MapPane;

static bool has_changed(const MapPane *map, const WorldCell *cell)
{
    const World *before = &map->model->figures.before;
    for (int row = 0; row < before->rows && !map->model->glance.is_running; row++) {
        for (int column = 0; column < before->columns; column++) {
            if (before->map[row][column].address == cell->address) {
                return before->map[row][column].value != cell->value;
            }
        }
    }
    return false;
}

static bool is_over(const MapPane *map, const int32_t position[3], const WorldCell *cell)
{
    int x = (int)floor(in_tiles(map->model, position[0]));
    int z = (int)floor(in_tiles(map->model, position[map->model->figures.now.is_flat ? 1 : 2]));
    return (uint8_t)x == (uint8_t)cell->x && (uint8_t)z == (uint8_t)cell->z;
}

static void draw_cell(MapPane *map, const WorldCell *cell, SDL_Rect area)
{
    Ui *ui = &map->model->ui;
    const Particle *current = map->model->glance.current, *followed = map->model->glance.followed;
    bool is_new = has_changed(map, cell);
    Colour ground = current && is_over(map, current->position, cell)     ? COLOUR_CURRENT
                    : followed && is_over(map, followed->position, cell) ? COLOUR_SELECTED
                                                                         : COLOUR_BAR;
    ui_fill(ui, area, ground);
    SDL_Rect inside = inset(area, area.w / 7, area.h / 7);
    if (cell->kind == CELL_OBJECT) {
        ui_shape(ui, SHAPE_UP, inside, COLOUR_GREEN);
    } else if (cell->kind == CELL_RUIN) {
        ui_fill(ui, cut_bottom(&inside, inside.h / 2), COLOUR_RED);
    }
    if (is_over(map, map->model->figures.now.ship, cell)) {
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

static void show_cell(MapPane *map, const WorldCell *cell, SDL_Rect area, bool has_cursor)
{
    Ui *ui = &map->model->ui;
    draw_cell(map, cell, inset(area, ui->line, ui->line));
    if (ui_hovers(ui, area) || (has_cursor && ui->has_keys)) {
        ui_outline(ui, area, ui->line, COLOUR_DIM);
    }
    ui_hint(ui, area, "Tile %d, %d: %s%s. Its byte, at &%X, is %u. Click to show it in memory",
            cell->x, cell->z, cell->name[0] ? cell->name : "nothing",
            is_over(map, map->model->figures.now.ship, cell) ? ", and the ship" : "",
            (unsigned)cell->address, cell->value);
    if (ui_clicked(ui, area) || (has_cursor && ui_key(ui, SDLK_RETURN))) {
        map->model->shows_bytes = true;
        model_show(map->model, PANE_MEMORY, cell->address);
    }
}

/* Memory starts as zeros, and zero is an object. */
static bool is_blank(const MapPane *map)
{
    const World *world = &map->model->figures.now;
    for (int i = 0; i < world->rows * world->columns; i++) {
        if (world->map[i / world->columns][i % world->columns].value != 0) {
            return false;
        }
    }
    return map->model->glance.status.frames == 0;
}

static void describe(void *state, SDL_Rect area)
{
    MapPane *map = state;
    Ui *ui = &map->model->ui;
    const World *world = &map->model->figures.now;
    if (!figures_read(map->model)) {
        ui_notice(ui, area, "No map is known for this program.");
        return;
    }
    figures_show(map->model, cut_top(&area, figures_height(ui, area.w)));
    if (is_blank(map)) {
        ui_notice(ui, area, "The program has not laid out its map yet.");
        return;
    }
    area = inset(area, ui->line, ui->line);
    int size = MIN(area.w / world->columns, area.h / world->rows);
    int left = area.x + (area.w - size * world->columns) / 2;
    int top = area.y + (area.h - size * world->rows) / 2;
    SDL_Point move = ui_arrows(ui, world->rows), *cursor = &map->cursor;
    SDL_Point middle = {world->columns / 2, world->rows / 2};
    cursor->x = clamp(middle.x + cursor->x + move.x, 0, world->columns - 1) - middle.x;
    cursor->y = clamp(middle.y + cursor->y + move.y, 0, world->rows - 1) - middle.y;
    for (int row = 0; row < world->rows; row++) {
        for (int column = 0; column < world->columns; column++) {
            show_cell(map, &world->map[row][column],
                      (SDL_Rect){left + column * size, top + row * size, size, size},
                      column == middle.x + cursor->x && row == middle.y + cursor->y);
        }
    }
}

const PaneKind map_pane = {"Map", sizeof(MapPane), .describe = describe};
