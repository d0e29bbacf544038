/* Memory as words or bytes, with what changed since the stop before. */
#include <string.h>

#include "app/view/panes/pane.h"
#include "app/view/prompt.h"

typedef struct {
    uint32_t address;
    uint8_t bytes[4096];
    bool is_valid[4096 / 4];
} MemoryCopy;

typedef struct {
    ViewModel *model;
    uint32_t top, cursor;
    bool reveals;
    MemoryCopy now, before;
} MemoryPane;

enum { ADDRESS_COLUMNS = 9, LONGEST_NAME = 32 /* that fits in a prompt */ };

static uint32_t unit_size(const MemoryPane *memory)
{
    return memory->model->shows_bytes ? 1 : 4;
}

static uint32_t cursor_address(const MemoryPane *memory)
{
    return memory->cursor & -unit_size(memory);
}

/* ---- Changes ---- */

static void copy_memory(MemoryPane *memory)
{
    MemoryCopy *copy = &memory->now;
    copy->address = memory->top & ~3U;
    for (uint32_t i = 0; i < COUNT_OF(copy->is_valid); i++) {
        copy->is_valid[i] = arc_machine_peek(memory->model->machine, copy->address + 4 * i,
                                             &copy->bytes[4 * (size_t)i], 4);
    }
}

static void note_stop(void *state)
{
    MemoryPane *memory = state;
    memory->before = memory->now;
    copy_memory(memory);
}

static bool has_changed(const MemoryPane *memory, uint32_t address, const uint8_t *bytes,
                        size_t size)
{
    const MemoryCopy *before = &memory->before;
    uint32_t offset = address - before->address;
    return !memory->model->glance.is_running && offset < sizeof before->bytes &&
           before->is_valid[offset / 4] && memcmp(before->bytes + offset, bytes, size) != 0;
}

/* ---- Actions ---- */

static void show(void *state, uint32_t address)
{
    MemoryPane *memory = state;
    memory->cursor = address % ARC_ADDRESS_SPACE;
    memory->reveals = true;
    model_reveal(memory->model, PANE_MEMORY);
}

/* As an expression, by name if it has one. */
static ValueText target_at(const MemoryPane *memory, uint32_t address)
{
    ValueText target;
    const Symbol *symbol = symbols_at(debugger_symbols(memory->model->debugger), address);
    const char *size = memory->model->shows_bytes ? "byte" : "";
    if (symbol && symbol->kind == SYMBOL_VARIABLE && strlen(symbol->name) < LONGEST_NAME) {
        SDL_snprintf(target.text, sizeof target.text, "%s[%s]", size, symbol->name);
    } else {
        SDL_snprintf(target.text, sizeof target.text, "%s[0x%X]", size, (unsigned)address);
    }
    return target;
}

static void memory_edit(MemoryPane *memory)
{
    uint32_t address = cursor_address(memory), size = unit_size(memory);
    uint8_t bytes[4] = {0};
    arc_machine_peek(memory->model->machine, address, bytes, size);
    model_focus(memory->model, PANE_MEMORY);
    prompt_to_set(memory->model, target_at(memory, address).text, read_le32(bytes), 2 * (int)size);
}

static const Breakpoint *watchpoint_on(const ViewModel *model, uint32_t address, uint32_t size)
{
    const Breakpoint *point;
    for (size_t i = 0; (point = debugger_breakpoint(model->debugger, i)) != NULL; i++) {
        if (point->kind != BREAK_EXECUTE && address + size > point->address &&
            address < point->address + point->length) {
            break;
        }
    }
    return point;
}

static void command_at_cursor(MemoryPane *memory, const char *command)
{
    model_reveal(memory->model, PANE_MEMORY);
    model_command(memory->model, "%s 0x%X%s", command, (unsigned)cursor_address(memory),
                  memory->model->shows_bytes ? ", 1" : "");
}

static void memory_watch(MemoryPane *memory)
{
    const Breakpoint *point =
        watchpoint_on(memory->model, cursor_address(memory), unit_size(memory));
    if (point) {
        model_command(memory->model, "delete %u", point->number);
    } else {
        command_at_cursor(memory, "watch");
    }
}

/* ---- Rows ---- */

static ValueText summary(const MemoryPane *memory, uint32_t address)
{
    ValueText text;
    uint8_t bytes[4] = {0};
    SymbolText name = name_or_address(memory->model, address);
    if (!arc_machine_peek(memory->model->machine, address, bytes, unit_size(memory))) {
        SDL_snprintf(text.text, sizeof text.text, "%s is not memory", name.text);
    } else {
        SDL_snprintf(text.text, sizeof text.text, "%s holds %s", name.text,
                     variable_meaning(memory->model, address, read_le32(bytes)).text);
    }
    return text;
}

static void show_unit(MemoryPane *memory, Pen *pen, uint32_t address)
{
    Ui *ui = &memory->model->ui;
    uint32_t size = unit_size(memory);
    int digits = 2 * (int)size;
    SDL_Rect cell = {pen->x - ui->column / 2, pen->y, (digits + 1) * ui->column, ui->row};
    if (address == cursor_address(memory) || ui_hovers(ui, cell)) {
        ui_fill(ui, cell, address == cursor_address(memory) ? COLOUR_SELECTED : COLOUR_BUTTON);
    }
    if (watchpoint_on(memory->model, address, size)) {
        ui_outline(ui, cell, ui->line, COLOUR_RED);
    }
    uint8_t bytes[4] = {0};
    if (arc_machine_peek(memory->model->machine, address, bytes, size)) {
        uint32_t value = read_le32(bytes);
        Colour plain = value != 0 ? COLOUR_TEXT : COLOUR_FAINT;
        pen_print(pen, has_changed(memory, address, bytes, size) ? COLOUR_CHANGED : plain, "%0*X ",
                  digits, (unsigned)value);
    } else {
        pen_print(pen, COLOUR_FAINT, "%.*s ", digits, "--------");
    }
    if (!ui_hovers(ui, cell)) {
        return;
    }
    ui_hint(ui, cell, "%s. Click to see why; double-click to change it",
            summary(memory, address).text);
    ValueText target = target_at(memory, address);
    if (ui_double_clicked(ui, cell)) {
        memory->cursor = address;
        memory->model->action = DO_EDIT_MEMORY;
    } else if (ui_clicked(ui, cell)) {
        memory->cursor = address;
        model_ask_why(memory->model, target.text);
    } else if (ui_right_clicked(ui, cell)) {
        memory->cursor = address;
        popup_value(memory->model, target.text);
        popup_action(memory->model, DO_WHO_WROTE);
        popup_action(memory->model, DO_TOUCHES);
        popup_action(memory->model, DO_WATCH);
        popup_action(memory->model, DO_EDIT_MEMORY);
    }
}

/* The names of what is in the row, or if there are none, its bytes as text. */
static void annotate(ViewModel *model, Pen *pen, uint32_t address, uint32_t length)
{
    const Symbols *symbols = debugger_symbols(model->debugger);
    uint32_t named = length;
    while (named > 0 && !symbols_at(symbols, address + named - 4)) {
        named -= 4;
    }
    for (uint32_t offset = 0; offset < named; offset += 4) {
        const Symbol *symbol = symbols_at(symbols, address + offset);
        pen_print(pen, symbol ? COLOUR_CYAN : COLOUR_FAINT, " %s", symbol ? symbol->name : "-");
    }
    if (named > 0) {
        return;
    }
    pen_skip(pen, 1);
    uint8_t byte = 0;
    for (uint32_t i = 0; i < length && arc_machine_peek(model->machine, address + i, &byte, 1);
         i++) {
        bool is_text = byte >= ' ' && byte <= '~';
        pen_print(pen, is_text ? COLOUR_DIM : COLOUR_FAINT, "%c", is_text ? byte : '.');
    }
}

static uint32_t row_length(const ViewModel *model, SDL_Rect area)
{
    int room = area.w / model->ui.column - ADDRESS_COLUMNS - 4;
    int columns_per_word = model->shows_bytes ? 16 : 13;
    return room >= 10 * columns_per_word ? 32 : room >= 4 * columns_per_word ? 16 : 8;
}

static void scroll(MemoryPane *memory, SDL_Rect *area, uint32_t length)
{
    Ui *ui = &memory->model->ui;
    int rows = area->h / ui->row, count = (int)(ARC_ADDRESS_SPACE / length);
    SDL_Point move = ui_arrows(ui, rows);
    int step = move.x * (int)unit_size(memory) + move.y * (int)length;
    memory->cursor = (memory->cursor + (uint32_t)step) % ARC_ADDRESS_SPACE;
    int top = (int)(memory->top / length), cursor = (int)(memory->cursor / length);
    if (step != 0) {
        top = clamp(top, cursor - rows + 1, cursor);
    } else if (memory->reveals && (cursor < top || cursor >= top + rows)) {
        top = cursor - rows / 3;
    }
    memory->reveals = false;
    top = clamp(top + ui_wheel(ui, *area), 0, count - rows);
    memory->top = (uint32_t)ui_scroll_bar(ui, memory, area, top, count) * length;
    if (memory->top != memory->now.address && !memory->model->glance.is_running) {
        copy_memory(memory);
    }
}

static void describe(void *state, SDL_Rect area)
{
    MemoryPane *memory = state;
    static const Action buttons[] = {DO_SHOW_MEMORY, DO_EDIT_MEMORY, DO_WATCH,   DO_WHO_WROTE,
                                     DO_TOUCHES,     DO_BYTES,       ACTION_NONE};
    Ui *ui = &memory->model->ui;
    SDL_Rect bar = cut_bottom(&area, bar_height(ui));
    uint32_t length = row_length(memory->model, area);
    scroll(memory, &area, length);
    for (uint32_t address = memory->top; area.h >= ui->row; address += length) {
        Pen pen = ui_pen(ui, cut_top(&area, ui->row));
        pen_print(&pen, COLOUR_DIM, "%07X  ", (unsigned)address);
        for (uint32_t offset = 0; offset < length; offset += unit_size(memory)) {
            show_unit(memory, &pen, address + offset);
        }
        annotate(memory->model, &pen, address, length);
    }
    ui_fill(ui, bar, COLOUR_BAR);
    view_action_buttons(memory->model, buttons, &bar);
    Pen pen = ui_pen(ui, bar);
    pen_print(&pen, COLOUR_TEXT, "%s", summary(memory, cursor_address(memory)).text);
    if (ui_key(ui, SDLK_RETURN)) {
        memory->model->action = DO_EDIT_MEMORY;
    }
}

static void perform(void *state, Action id)
{
    MemoryPane *memory = state;
    switch (id) {
    case DO_SHOW_MEMORY: prompt_for_address(memory->model, PANE_MEMORY, "Show memory at"); break;
    case DO_EDIT_MEMORY: memory_edit(memory); break;
    case DO_WATCH: memory_watch(memory); break;
    case DO_WHO_WROTE: command_at_cursor(memory, "last-write"); break;
    case DO_TOUCHES: command_at_cursor(memory, "touches"); break;
    case DO_BYTES:
        memory->model->shows_bytes = !memory->model->shows_bytes;
        model_focus(memory->model, PANE_MEMORY);
        break;
    default: break;
    }
}

static uint32_t cursor(const void *state)
{
    return cursor_address(state);
}

static void open_pane(void *state)
{
    MemoryPane *memory = state;
    const Symbols *symbols = debugger_symbols(memory->model->debugger);
    memory->top = memory->cursor =
        symbols->has_workspace ? symbols->workspace : symbols->image.start;
}

const PaneKind memory_pane = {"Memory",
                              sizeof(MemoryPane),
                              .describe = describe,
                              .note_stop = note_stop,
                              .show = show,
                              .perform = perform,
                              .open = open_pane,
                              .cursor = cursor,
                              .menu = {DO_SHOW_MEMORY, DO_BYTES}};
