/* The registers of MEMC, VIDC and IOC, and where the beam is. */
#include <string.h>

#include "app/view/panes/pane.h"

typedef struct {
    ViewModel *model;
    List list;
    ArcChipRegister at_stop[ARC_MAX_CHIP_REGISTERS], before[ARC_MAX_CHIP_REGISTERS];
} ChipPane;

enum { CHIP_COLUMNS = 6, VALUE_COLUMNS = 12 };

static void note_stop(void *state)
{
    ChipPane *chips = state;
    memcpy(chips->before, chips->at_stop, sizeof chips->before);
    arc_chip_registers(chips->model->machine, chips->at_stop);
}

static void beam_line(ViewModel *model, SDL_Rect row)
{
    ArcBeam beam = arc_video_beam(model->machine);
    ArcScreen screen = arc_video_screen(model->machine);
    Pen pen = ui_pen(&model->ui, row);
    pen_print(&pen, COLOUR_YELLOW, "%-*s", CHIP_COLUMNS, "Beam");
    pen_print(&pen, COLOUR_WHITE, "line %d, pixel %d%s", beam.line, beam.pixel,
              beam.flyback ? ", in flyback" : "");
    pen_print(&pen, COLOUR_DIM, "  %dx%d, %d bpp, showing &%X", screen.width, screen.height,
              screen.bits_per_pixel, (unsigned)screen.shown);
    ui_hint(&model->ui, row, "The beam's place counts from the start of sync");
}

static void show_register(ChipPane *chips, Pen *pen, const ArcChipRegister *now, size_t index,
                          int width)
{
    const ArcChipRegister *before = &chips->before[index];
    bool has_changed =
        before->name && before->value != now->value && !chips->model->glance.is_running;
    SDL_Rect cells = pen_print(pen, COLOUR_DIM, "%-*s ", width, now->name);
    cells.w +=
        pen_print(pen, has_changed ? COLOUR_CHANGED : COLOUR_TEXT, "%8X", (unsigned)now->value).w;
    pen_skip(pen, VALUE_COLUMNS - 9);
    ui_hint(&chips->model->ui, cells, "%s %s = &%X = %u", now->chip, now->name,
            (unsigned)now->value, (unsigned)now->value);
}

static void describe(void *state, SDL_Rect area)
{
    ChipPane *chips = state;
    Ui *ui = &chips->model->ui;
    beam_line(chips->model, cut_top(&area, ui->row + 3 * ui->line));
    ArcChipRegister registers[ARC_MAX_CHIP_REGISTERS];
    size_t count = arc_chip_registers(chips->model->machine, registers);
    int width = 0;
    for (size_t i = 0; i < count; i++) {
        width = MAX(width, (int)strlen(registers[i].name));
    }
    size_t across = (size_t)MAX(1, (area.w / ui->column - CHIP_COLUMNS) / (width + VALUE_COLUMNS));

    /* Each chip starts a row. */
    size_t starts[ARC_MAX_CHIP_REGISTERS + 1] = {0};
    int rows = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || i - starts[rows - 1] == across ||
            strcmp(registers[i].chip, registers[i - 1].chip) != 0) {
            starts[rows++] = i;
        }
    }
    starts[rows] = count;
    List *list = &chips->list;
    list_scroll(ui, list, area, rows);
    const char *chip = "";
    for (int row = list->top; row < list->end; row++) {
        Pen pen = ui_pen(ui, cut_top(&list->area, ui->row));
        const char *next = registers[starts[row]].chip;
        pen_print(&pen, COLOUR_YELLOW, "%-*s", CHIP_COLUMNS, strcmp(chip, next) != 0 ? next : "");
        chip = next;
        for (size_t i = starts[row]; i < starts[row + 1]; i++) {
            show_register(chips, &pen, &registers[i], i, width);
        }
    }
}

const PaneKind chips_pane = {"Chips", sizeof(ChipPane), .describe = describe,
                             .note_stop = note_stop};
