/* The disassembly, with the source's commentary beside it. */
#include <ctype.h>
#include <string.h>

#include "app/view/panes/pane.h"
#include "app/view/prompt.h"
#include "debug/edit/patches.h"

/* A place in the listing, where each instruction takes one row or more. */
typedef struct {
    uint32_t address;
    int row;
} CodePlace;

typedef struct {
    ViewModel *model;
    CodePlace top;
    uint32_t cursor;
    bool reveals;
    SDL_Point size; /* of the listing: the cursor is kept in sight as that changes */
} CodePane;

enum {
    MARGIN_COLUMNS = 4, /* for a breakpoint and the arrow */
    LEAST_CODE_COLUMNS = 28,
    MOST_CODE_COLUMNS = 33,
    WORD_COLUMNS = 9,
    MARK_COLUMNS = 2,           /* in front of a comment */
    LEAST_COMMENT_COLUMNS = 42, /* as Lander's source has; with fewer, each line would be broken */
};

typedef struct {
    CodePane *code;
    SDL_Rect area;
    int rows, columns, digits;
    int code_column, comment_column;
    bool shows_words, has_comments;
    bool is_narrow; /* comments go under their instructions */
} Listing;

/* An instruction, and the rows that go with it. */
typedef struct {
    CodeLine line;
    const char *heading, *arguments, *comment;
    int above, rows; /* before the instruction's own row; in all */
    int comment_rows;
    bool starts_comment;
} Block;

static uint32_t word_after(uint32_t address, int words)
{
    return (address + 4 * (uint32_t)words) & ARC_PC_MASK;
}

static Listing plan_listing(CodePane *code, SDL_Rect area)
{
    const Ui *ui = &code->model->ui;
    Listing listing = {code, area, area.h / ui->row, (area.w - ui->pad) / ui->column, .digits = 4};
    while (word_after(code->top.address, listing.rows) >> (4 * listing.digits) != 0) {
        listing.digits++;
    }
    listing.has_comments = code->model->tools->commentary && !code->model->hides_commentary;
    listing.shows_words = listing.columns >= (listing.has_comments ? 100 : 60);
    listing.code_column = MARGIN_COLUMNS + listing.digits + 1 + listing.shows_words * WORD_COLUMNS;
    int room = listing.columns - listing.code_column - MARK_COLUMNS - LEAST_COMMENT_COLUMNS;
    listing.comment_column = listing.code_column + MIN(room, MOST_CODE_COLUMNS) + MARK_COLUMNS;
    listing.is_narrow = room < LEAST_CODE_COLUMNS;
    if (listing.is_narrow) {
        listing.comment_column = listing.code_column + 2;
    }
    return listing;
}

/* Whether an instruction leaves no room for a comment on its own row. */
static bool is_crowded(const Listing *listing, uint32_t address)
{
    int room = listing->comment_column - MARK_COLUMNS - listing->code_column;
    return listing->is_narrow ||
           (int)strlen(debugger_code_line(listing->code->model->debugger, address).text) >= room;
}

static const char *comment_at(const Listing *listing, uint32_t address)
{
    const Remark *remark = commentary_at(listing->code->model->tools->commentary, address);
    return listing->has_comments && remark ? remark->comment : NULL;
}

/* Instructions that share a comment take a row of it each, and the last takes what is left. */
static void share_comment(const Listing *listing, Block *block)
{
    uint32_t address = block->line.address, first = address;
    const char *comment = comment_at(listing, address);
    int columns = listing->columns - listing->comment_column;
    bool is_last = comment_at(listing, address + 4) != comment;
    while (comment_at(listing, first - 4) == comment) {
        first -= 4;
    }
    size_t length = 0;
    for (; first < address; first += 4) {
        comment = is_crowded(listing, first) ? comment : wrap_line(comment, columns, &length);
    }
    int rows = wrapped_rows(comment, columns);
    block->starts_comment = comment == comment_at(listing, address);
    block->comment = comment;
    block->comment_rows = is_last ? rows : MIN(rows, !is_crowded(listing, address));
}

static Block block_at(const Listing *listing, uint32_t address)
{
    Block block = {debugger_code_line(listing->code->model->debugger, address), "", "", "",
                   .rows = 1};
    if (comment_at(listing, address)) {
        block.heading = block.line.remark->heading;
        block.arguments = block.line.remark->arguments;
        share_comment(listing, &block);
    }
    int columns = listing->columns - MARGIN_COLUMNS;
    block.above = (block.line.label != NULL) + wrapped_rows(block.heading, columns) +
                  wrapped_rows(block.arguments, columns);
    int drop = block.comment_rows > 0 && is_crowded(listing, address);
    block.rows = block.above + MAX(1, drop + block.comment_rows);
    return block;
}

/* ---- Scrolling ---- */

static CodePlace moved_by(const Listing *listing, CodePlace place, int rows)
{
    place.row += rows;
    while (place.row < 0 && place.address > 0) {
        place.address -= 4;
        place.row += block_at(listing, place.address).rows;
    }
    place.row = MAX(place.row, 0);
    for (int length; place.row >= (length = block_at(listing, place.address).rows);) {
        place = (CodePlace){word_after(place.address, 1), place.row - length};
    }
    return place;
}

/* Scrolls as little as keeps some rows round the cursor; after a jump, puts it a third down. */
static void reveal_cursor(const Listing *listing, CodePane *code)
{
    Block block = block_at(listing, code->cursor);
    CodePlace place = {code->cursor, block.above};
    int row = block.above - code->top.row;
    bool is_near = code->cursor >= code->top.address;
    for (uint32_t at = code->top.address; is_near && at < code->cursor; at += 4) {
        row += block_at(listing, at).rows;
        is_near = row <= listing->rows + 1;
    }
    int highest = MAX(MIN(2, listing->rows / 4), MIN(block.above, 2 * listing->rows / 3));
    int lowest = listing->rows - (block.rows - block.above) - listing->rows / 5;
    row = clamp(is_near && row >= 0 ? row : listing->rows / 3,
                MIN(highest, MAX(lowest, MIN(2, listing->rows / 4))), lowest);
    code->top = moved_by(listing, place, -row);
}

/* Goes by rows, since an instruction may have many, and keeps one of the old page in sight. */
static void turn_page(const Listing *listing, CodePane *code, int pages)
{
    code->top = moved_by(listing, code->top, pages * MAX(1, listing->rows - 1));
    bool is_cut_off = code->top.row > block_at(listing, code->top.address).above;
    code->cursor = word_after(code->top.address, is_cut_off);
}

static void scroll(const Listing *listing, SDL_Rect whole)
{
    Ui *ui = &listing->code->model->ui;
    CodePane *code = listing->code;
    int pages = ui_key(ui, SDLK_PAGEDOWN) - ui_key(ui, SDLK_PAGEUP), move = ui_arrows(ui, 0).y;
    if (pages != 0) {
        turn_page(listing, code, pages);
    }
    code->cursor = word_after(code->cursor, move);
    if (code->reveals || move != 0) {
        reveal_cursor(listing, code);
        code->reveals = false;
    }
    code->top = moved_by(listing, code->top, ui_wheel(ui, whole));
    AddressRange image = debugger_symbols(listing->code->model->debugger)->image;
    int count = (int)(image.end - image.start) / 4 + listing->rows;
    int top = clamp(((int)code->top.address - (int)image.start) / 4, 0, count - listing->rows);
    int dragged_to = ui_scroll_bar(ui, code, &whole, top, count);
    if (dragged_to != top) {
        code->top = (CodePlace){word_after(image.start, dragged_to), 0};
    }
}

/* ---- Actions ---- */

static void show(void *state, uint32_t address)
{
    CodePane *code = state;
    code->cursor = address & ARC_PC_MASK;
    code->reveals = true;
    model_reveal(code->model, PANE_CODE);
}

static void code_toggle_breakpoint(CodePane *code)
{
    uint32_t address = code->cursor;
    const Breakpoint *breakpoint =
        debugger_find_breakpoint(code->model->debugger, BREAK_EXECUTE, address);
    if (breakpoint) {
        model_command(code->model, "delete %u", breakpoint->number);
    } else {
        model_command(code->model, "break 0x%X", (unsigned)address);
    }
}

static void follow_target(ViewModel *model, const CodeLine *line)
{
    bool is_transfer = !line->is_data && bits(line->word, 27, 26) == 1;
    const Symbol *symbol = symbols_at(debugger_symbols(model->debugger), line->code.target);
    bool is_memory = is_transfer || (symbol && symbol->kind == SYMBOL_VARIABLE);
    if (line->code.has_target) {
        model_show(model, is_memory ? PANE_MEMORY : PANE_CODE, line->code.target);
    }
}

/* ---- Rows ---- */

static bool is_register(const char *word, size_t length)
{
    return (text_lower(word[0]) == 'r' && length > 1 && isdigit((unsigned char)word[1])) ||
           (length == 2 && text_starts_with(word, "PC"));
}

static Colour operand_colour(const char *word, size_t length)
{
    if (word[0] == '&' || word[0] == '%' || isdigit((unsigned char)word[0])) {
        return COLOUR_PURPLE;
    }
    if (is_register(word, length)) {
        return COLOUR_TEXT;
    }
    bool is_shift = length == 3 && strspn(word, "ALORSXalorsx") == 3;
    return is_shift ? COLOUR_BLUE : COLOUR_CYAN;
}

/* Returns the cells of the last name or number, which for a branch is where it goes. */
static SDL_Rect write_instruction(Pen *pen, const CodeLine *line)
{
    const char *text = line->text;
    size_t length = strcspn(text, " ");
    SDL_Rect last = pen_write(pen, line->is_data ? COLOUR_DIM : COLOUR_BLUE, text, length);
    for (text += length; *text; text += length) {
        length = strcspn(text, " ,[]{}#!^-+*/()");
        if (length > 0) {
            last = pen_write(pen, operand_colour(text, length), text, length);
        } else {
            pen_write(pen, COLOUR_DIM, text, ++length);
        }
    }
    return last;
}

static void margin(CodePane *code, const CodeLine *line, Pen *pen, SDL_Rect clickable)
{
    Ui *ui = &code->model->ui;
    const Breakpoint *breakpoint =
        debugger_find_breakpoint(code->model->debugger, BREAK_EXECUTE, line->address);
    SDL_Rect dot = square_at(centre_of(pen_skip(pen, 2)), ui->row / 3);
    if (breakpoint) {
        Colour colour = breakpoint->condition[0] ? COLOUR_ORANGE : COLOUR_RED;
        ui_shape(ui, SHAPE_DISC, dot, breakpoint->enabled ? colour : COLOUR_FAINT);
    } else if (ui_hovers(ui, clickable)) {
        ui_shape(ui, SHAPE_DISC, dot, COLOUR_BUTTON_HOVER);
    }
    SDL_Rect arrow = square_at(centre_of(pen_skip(pen, 2)), ui->row / 3);
    if (line->is_current) {
        ui_shape(ui, SHAPE_RIGHT, inset(arrow, ui->line, 0),
                 line->passes ? COLOUR_YELLOW : COLOUR_FAINT);
    }
    ui_hint(ui, clickable, "Click to %s a breakpoint (%s)%s%s", breakpoint ? "clear" : "set",
            view_action_key(code->model, DO_BREAKPOINT).text,
            breakpoint && breakpoint->condition[0] ? ". It stops if " : "",
            breakpoint ? breakpoint->condition : "");
    if (ui_clicked(ui, clickable)) {
        code->cursor = line->address;
        code->model->action = DO_BREAKPOINT;
    }
}

/* Source is shown with what it assembles to, and the other way about. */
static const char *other_wording(const CodeLine *line)
{
    if (line->remark && strcmp(line->remark->code, line->text) != 0) {
        return line->remark->code;
    }
    return !line->is_data && strcmp(line->code.text, line->text) != 0 ? line->code.text : "";
}

static void instruction_row(const Listing *listing, const CodeLine *line, SDL_Rect row)
{
    CodePane *code = listing->code;
    Ui *ui = &code->model->ui;
    Pen pen = ui_pen(ui, row);
    ui_hint(ui, row, "%s\n%s%sDouble-click to patch it",
            name_or_address(code->model, line->address).text, other_wording(line),
            *other_wording(line) ? "\n" : "");
    margin(
        code, line, &pen,
        (SDL_Rect){row.x, row.y, ui->pad + (MARGIN_COLUMNS + listing->digits) * ui->column, row.h});
    bool is_patched = debugger_is_patched(code->model->debugger, line->address);
    pen_print(&pen, is_patched ? COLOUR_CHANGED : COLOUR_DIM, "%0*X%c", listing->digits,
              (unsigned)line->address, is_patched ? '+' : ' ');
    if (!line->is_memory) {
        pen_print(&pen, COLOUR_FAINT, "no memory");
        return;
    }
    if (listing->shows_words) {
        pen_print(&pen, COLOUR_FAINT, "%08X ", (unsigned)line->word);
    }
    SDL_Rect link = write_instruction(&pen, line);
    if (line->code.has_target && ui_hovers(ui, link)) {
        ui->cursor = SDL_SYSTEM_CURSOR_HAND;
        ui_hint(ui, link, "Click to show &%X (Enter)", (unsigned)line->code.target);
        if (ui_clicked(ui, link)) {
            follow_target(code->model, line);
        }
        ui_fill(ui, cut_bottom(&link, ui->line), COLOUR_CYAN);
    }
    if (ui_double_clicked(ui, row)) {
        char where[16];
        snprintf(where, sizeof where, "0x%X ", (unsigned)line->address);
        prompt_to_edit(code->model, PANE_CODE, "Patch",
                       &(PromptCommand){"asm", .placeholder = "an instruction"}, where, line->text);
    }
}

static void write_wrapped(const Listing *listing, SDL_Rect row, int column, Colour colour,
                          const char *text, int rows)
{
    for (; *text && rows-- > 0; row.y += row.h) {
        size_t length = 0;
        const char *rest = wrap_line(text, listing->columns - column, &length);
        Pen pen = ui_pen(&listing->code->model->ui, row);
        pen_tab(&pen, column);
        pen_write(&pen, colour, text, length);
        text = rest;
    }
}

static void label_link(ViewModel *model, const CodeLine *line, SDL_Rect name)
{
    Ui *ui = &model->ui;
    if (ui_hovers(ui, name)) {
        ui->cursor = SDL_SYSTEM_CURSOR_HAND;
        ui_hint(ui, name, "Click to list what %s here",
                line->is_data ? "reads or writes" : "leads");
    }
    if (ui_clicked(ui, name)) {
        model_command(model, "%s 0x%X", line->is_data ? "touches" : "callers",
                      (unsigned)line->address);
    }
}

static void show_block(const Listing *listing, Block *block, int y)
{
    CodePane *code = listing->code;
    Ui *ui = &code->model->ui;
    CodeLine *line = &block->line;
    SDL_Rect row = {listing->area.x, y, listing->area.w, ui->row};
    if (line->label) {
        const Symbol *symbol = symbols_at(debugger_symbols(code->model->debugger), line->address);
        bool is_local = symbol && symbol->kind == SYMBOL_LOCAL;
        if (!is_local) {
            ui_fill(ui, (SDL_Rect){row.x, row.y, row.w, ui->line}, COLOUR_BUTTON);
        }
        Pen pen = ui_pen(ui, row);
        pen_tab(&pen, MARGIN_COLUMNS);
        SDL_Rect name = pen_print(&pen, is_local ? COLOUR_CYAN : COLOUR_YELLOW, ".%s", line->label);
        label_link(code->model, line, name);
        row.y += row.h;
    }
    write_wrapped(listing, row, MARGIN_COLUMNS, COLOUR_DIM, block->heading, block->above);
    row.y += row.h * wrapped_rows(block->heading, listing->columns - MARGIN_COLUMNS);
    write_wrapped(listing, row, MARGIN_COLUMNS, COLOUR_TEXT, block->arguments, block->above);
    row.y = y + block->above * row.h;
    line->is_current &= !code->model->glance.is_running;
    SDL_Rect body = {row.x, row.y, row.w, (block->rows - block->above) * row.h};
    if (line->is_current) {
        ui_fill(ui, body, COLOUR_CURRENT);
    } else if (line->address == code->cursor && !code->model->glance.is_running) {
        ui_fill(ui, body, COLOUR_SELECTED);
    } else if (ui_hovers(ui, body)) {
        ui_fill(ui, body, COLOUR_HOVER);
    }
    instruction_row(listing, line, row);
    bool is_apt = comment_at(listing, line->address) == comment_at(listing, code->model->glance.pc);
    row.y += body.h - block->comment_rows * row.h;
    if (block->starts_comment && block->comment_rows > 0) {
        write_wrapped(listing, row, listing->comment_column - MARK_COLUMNS, COLOUR_DIM, ";", 1);
    }
    write_wrapped(listing, row, listing->comment_column,
                  is_apt && !code->model->glance.is_running ? COLOUR_YELLOW : COLOUR_GREEN,
                  block->comment, block->comment_rows);
    bool wants_menu = ui_right_clicked(ui, body);
    if (wants_menu || ui_clicked(ui, body)) {
        code->cursor = line->address;
    }
    if (wants_menu) {
        popup_action(code->model, DO_BREAKPOINT);
        popup_action(code->model, DO_RUN_TO_CURSOR);
        popup_action(code->model, DO_CALLERS);
        popup_action(code->model, DO_ABOUT);
    }
}

/* ---- What the next instruction will do ---- */

/* For LDR and STR with a constant offset. */
static bool transfer_address(ViewModel *model, const CodeLine *line, uint32_t *address)
{
    if (bits(line->word, 27, 25) != 2) {
        return false;
    }
    unsigned base = bits(line->word, 19, 16);
    uint32_t offset = bit(line->word, 24) ? bits(line->word, 11, 0) : 0;
    *address =
        base == 15 ? line->address + 8 : arc_cpu_register(arc_machine_cpu(model->machine), base);
    *address += bit(line->word, 23) ? offset : -offset;
    return true;
}

static void say_operand(ViewModel *model, const CodeLine *line, Pen *pen)
{
    uint32_t address = 0, value = 0;
    if (transfer_address(model, line, &address) &&
        arc_machine_peek_word(model->machine, address & ~3U, &value)) {
        value = bit(line->word, 22) ? (uint8_t)(value >> 8 * (address & 3)) : value;
        pen_print(pen, COLOUR_CYAN, "  %s", name_or_address(model, address).text);
        SDL_Point pixel;
        if (find_pixel(model, address, &pixel)) {
            pen_print(pen, COLOUR_DIM, " holds &%02X, at pixel %d, %d", (unsigned)value, pixel.x,
                      pixel.y);
        } else {
            pen_print(pen, COLOUR_DIM, " holds %s", variable_meaning(model, address, value).text);
        }
    }
}

/* Two letters. CS and CC are also spelt HS and LO, and the line's own spelling is used. */
static const char *condition_name(const CodeLine *line)
{
    enum { CS = 2, CC = 3 };
    static const char names[] = "EQNECSCCMIPLVSVCHILSGELTGTLEALNV";
    size_t condition = bits(line->word, 31, 28);
    const char *alias = condition == CS ? "HS" : condition == CC ? "LO" : NULL;
    for (const char *letter = line->text; alias && *letter && *letter != ' '; letter++) {
        if (text_starts_with(letter, alias)) {
            return alias;
        }
    }
    return names + 2 * condition;
}

static void forecast(ViewModel *model, SDL_Rect bar)
{
    enum { ALWAYS = 14 };
    Ui *ui = &model->ui;
    ui_fill(ui, bar, COLOUR_BAR);
    CodeLine line = debugger_code_line(model->debugger, model->glance.pc);
    if (model->glance.is_running || model->glance.status.has_ended || !line.is_memory) {
        return;
    }
    ui_hint(ui, bar, "What the next instruction will do. A tick is 125 ns; video DMA is left out");
    Pen pen = ui_pen(ui, bar);
    pen_print(&pen, COLOUR_DIM, "Next: ");
    if (model->glance.status.in_call) {
        pen_print(&pen, COLOUR_TEXT, "the OS finishes this call");
        return;
    }
    pen_print(&pen, line.passes ? COLOUR_GREEN : COLOUR_RED, line.passes ? "will run" : "skipped");
    if (bits(line.word, 31, 28) != ALWAYS) {
        pen_print(&pen, COLOUR_TEXT, ", as %.2s %s", condition_name(&line),
                  line.passes ? "holds" : "fails");
    }
    pen_print(&pen, COLOUR_TEXT, ", %u tick%s", line.ticks, line.ticks == 1 ? "" : "s");
    say_operand(model, &line, &pen);
}

static void describe(void *state, SDL_Rect area)
{
    CodePane *code = state;
    Ui *ui = &code->model->ui;
    forecast(code->model, cut_bottom(&area, ui->row + 2 * ui->line));
    area.h -= area.h % ui->row;
    if (area.h == 0) {
        return;
    }
    ui_section(ui, code_pane.title, area);
    code->reveals |= area.w != code->size.x || area.h != code->size.y;
    code->size = (SDL_Point){area.w, area.h};
    SDL_Rect whole = area;
    cut_right(&area, scroll_bar_width(ui));
    Listing listing = plan_listing(code, area);
    scroll(&listing, whole);
    listing = plan_listing(code, area);
    if (ui_key(ui, SDLK_RETURN)) {
        CodeLine line = debugger_code_line(code->model->debugger, code->cursor);
        follow_target(code->model, &line);
    }
    uint32_t address = code->top.address;
    for (int row = -code->top.row; row < listing.rows; address = word_after(address, 1)) {
        Block block = block_at(&listing, address);
        show_block(&listing, &block, area.y + row * ui->row);
        row += block.rows;
    }
}

static void perform(void *state, Action id)
{
    CodePane *code = state;
    switch (id) {
    case DO_BREAKPOINT: code_toggle_breakpoint(code); break;
    case DO_RUN_TO_CURSOR: model_command(code->model, "until 0x%X", (unsigned)code->cursor); break;
    case DO_SHOW_CODE: prompt_for_address(code->model, PANE_CODE, "Show code at"); break;
    case DO_SHOW_PC: show(code, debugger_pc(code->model->debugger)); break;
    case DO_CALLERS: model_command(code->model, "callers 0x%X", (unsigned)code->cursor); break;
    case DO_ABOUT:
        model_reveal(code->model, PANE_CONSOLE);
        model_command(code->model, "about 0x%X", (unsigned)code->cursor);
        break;
    case DO_COMMENTARY:
        code->model->hides_commentary = !code->model->hides_commentary;
        code->reveals = true;
        break;
    default: break;
    }
}

static void note_stop(void *state)
{
    CodePane *code = state;
    code->cursor = debugger_pc(code->model->debugger);
    code->reveals = true;
}

static uint32_t cursor(const void *state)
{
    return ((const CodePane *)state)->cursor;
}

const PaneKind code_pane = {"Code",
                            sizeof(CodePane),
                            describe,
                            .show = show,
                            .cursor = cursor,
                            .perform = perform,
                            .note_stop = note_stop,
                            .buttons = {DO_SHOW_CODE, DO_SHOW_PC},
                            .menu = {DO_SHOW_CODE, DO_SHOW_PC, DO_SEARCH, DO_COMMENTARY}};
