/* Where a value came from, as a tree that opens. */
#include "debug/why/why.h"
#include "app/view/panes/pane.h"
#include "base/number.h"
#include "debug/engine/expression.h"

/* What the pane knows of the node of the same number. */
typedef struct {
    bool is_expanded, has_kind;
    ValueKind kind;
} Step;

typedef struct {
    size_t node;
    int depth;
} Row;

typedef struct {
    ViewModel *model;
    List list;
    unsigned serial; /* of the tree that it shows */
    ARRAY(Step) steps;
    ARRAY(Row) rows;
    uint32_t deadline; /* in SDL's ticks, for finding meanings in this pass */
} WhyPane;

enum {
    FIRST_LEVELS = 2,
    MOST_OPENED_AT_ONCE = 60,
    OPENING_PATIENCE = 700, /* milliseconds */
    MEANING_PATIENCE = 30,
    DEEPEST_INDENT = 16,
    LEAST_CODE_COLUMN = 46,
};

static WhyNode node_at(const WhyPane *pane, size_t number)
{
    return *why_node(pane->model->debugger, number);
}

/* NULL if memory is short. */
static Step *step_at(WhyPane *pane, size_t number)
{
    if (number >= pane->steps.count) {
        size_t more = number + 1 - pane->steps.count;
        (void)array_extend(&pane->steps, more);
    }
    return array_at(&pane->steps, number);
}

static bool is_expanded(const WhyPane *pane, size_t number)
{
    return number < pane->steps.count && pane->steps.items[number].is_expanded;
}

/* ---- Opening ---- */

static bool open_node(WhyPane *pane, size_t number)
{
    ViewModel *model = pane->model;
    return why_open(model->debugger, number, &model->complaint);
}

/* A skipped instruction changed nothing, so the value that it kept is listed straight after it, and
 * only its condition waits to be opened. */
static bool keeps_value(const WhyNode *node)
{
    return node->kind == WHY_SKIPPED && node->is_open && node->count > 0;
}

static void expand(WhyPane *pane, size_t number)
{
    if (!step_at(pane, number) || !open_node(pane, number)) {
        return;
    }
    step_at(pane, number)->is_expanded = true;
    WhyNode node = node_at(pane, number);
    for (size_t input = node.first; input < node.first + node.count; input++) {
        for (size_t kept = input; node_at(pane, kept).kind == WHY_SKIPPED &&
                                  open_node(pane, kept) && node_at(pane, kept).count > 0;) {
            kept = node_at(pane, kept).first;
        }
    }
}

static void list_rows(WhyPane *pane, size_t number, int depth)
{
    WhyNode node = node_at(pane, number);
    bool is_kept = keeps_value(&node);
    array_push(&pane->rows, (Row){number, depth});
    for (size_t input = is_kept; is_expanded(pane, number) && input < node.count; input++) {
        const WhyNode *next = why_node(pane->model->debugger, node.first + input);
        if (input == 0 ||
            !why_is_same(next, why_node(pane->model->debugger, node.first + input - 1))) {
            list_rows(pane, node.first + input, depth + 1);
        }
    }
    if (is_kept) {
        list_rows(pane, node.first, depth);
    }
}

static void list_tree(WhyPane *pane)
{
    pane->rows.count = 0;
    list_rows(pane, 0, 0);
}

/* A value that is used twice is opened only where it first comes. */
static bool is_repeat(const WhyPane *pane, size_t index)
{
    WhyNode node = node_at(pane, pane->rows.items[index].node);
    for (size_t i = 0; i < index; i++) {
        WhyNode other = node_at(pane, pane->rows.items[i].node);
        if (why_is_same(&other, &node)) {
            return true;
        }
    }
    return false;
}

/* Leaves shut the insides of routines, the conditions and the earlier frames. */
static void expand_levels(WhyPane *pane, int levels)
{
    uint32_t start = SDL_GetTicks();
    int opened = 0;
    list_tree(pane);
    for (size_t i = 0; i < pane->rows.count && opened < MOST_OPENED_AT_ONCE &&
                       SDL_GetTicks() - start < OPENING_PATIENCE;
         i++) {
        Row row = pane->rows.items[i];
        WhyNode node = node_at(pane, row.node);
        bool is_wanted = i == 0 || (row.depth < levels && !node.is_detail &&
                                    node.kind != WHY_SKIPPED && !is_repeat(pane, i));
        if (is_wanted && node.can_open && !is_expanded(pane, row.node)) {
            expand(pane, row.node);
            list_tree(pane);
            opened++;
        }
    }
}

/* ---- Rows ---- */

/* That of a sum is found by replay, so a few are found in each pass. */
static ValueKind kind_of(WhyPane *pane, size_t number, const WhyNode *node)
{
    ViewModel *model = pane->model;
    const ProgramInfo *info = &model->tools->info;
    ValueKind kind = node->is_in_memory ? known_word_kind(info, node->memory) : VALUE_UNKNOWN;
    Step *step = step_at(pane, number);
    if (kind != VALUE_UNKNOWN || !step || !node->instruction || node->is_flag) {
        return kind;
    }
    if (!step->has_kind && model->ui.draws && !model->glance.is_running) {
        step->has_kind = (int32_t)(pane->deadline - SDL_GetTicks()) > 0;
        model->is_unfinished |= !step->has_kind;
        uint32_t word = 0;
        if (step->has_kind && arc_machine_peek_word(model->machine, node->address, &word) &&
            (node->kind == WHY_STEP || node->kind == WHY_SKIPPED)) {
            RegisterKinds kinds = known_register_kinds(info, debugger_history(model->debugger),
                                                       model->machine, node->instruction + 1);
            step->kind = known_register_kind(&kinds, bits(word, 15, 12), node->value);
        }
    }
    return step->kind;
}

static ValueText value_of(WhyPane *pane, size_t number, const WhyNode *node)
{
    enum { LARGEST_DECIMAL = 9999 };
    ValueKind kind = kind_of(pane, number, node);
    ValueText text = value_meaning(pane->model, kind, node->value);
    if (kind == VALUE_UNKNOWN && node->value + LARGEST_DECIMAL > 2 * LARGEST_DECIMAL) {
        SDL_snprintf(text.text, sizeof text.text, "&%08X", (unsigned)node->value);
    }
    return text;
}

static Colour formula_colour(WhyKind kind)
{
    switch (kind) {
    case WHY_OS:
    case WHY_DEVICE:
    case WHY_OUTSIDE: return COLOUR_YELLOW;
    case WHY_CONSTANT:
    case WHY_INITIAL:
    case WHY_EARLIER: return COLOUR_PURPLE;
    case WHY_SKIPPED: return COLOUR_FAINT;
    default: return COLOUR_TEXT;
    }
}

/* The engine knows nothing of particles, so it gives their words as addresses, and the first as
 * the table's name. Returns the length of such a word at the start of the text, or 0. */
static size_t particle_word(const ProgramInfo *info, const char *text, const char **field)
{
    const Symbol *table = info->game ? symbols_at(&info->symbols, info->particles.table) : NULL;
    uint64_t address = info->particles.table;
    const char *end = *text == '[' ? number_scan(text + 1, &address) : NULL;
    size_t length = end && *end == ']' ? (size_t)(end + 1 - text) : 0;
    if (!end && table && text_starts_with(text, table->name) &&
        expression_name_length(text) == strlen(table->name)) {
        length = strlen(table->name);
    }
    *field = known_particle_field(info, (uint32_t)address);
    return *field ? length : 0;
}

/* `is_of_particle` says that the table's name stands for its first word, and not its address. */
static void write_formula(const WhyPane *pane, Pen *pen, Colour colour, const char *text,
                          bool is_of_particle)
{
    while (*text) {
        const char *field = NULL;
        size_t length = *text == '[' || is_of_particle
                            ? particle_word(&pane->model->tools->info, text, &field)
                            : 0;
        if (length > 0) {
            pen_print(pen, colour, "%s", field);
        } else {
            length = MAX(1, strcspn(text, " ("));
            pen_write(pen, colour, text, length);
        }
        text += length;
    }
}

static const char *field_of(const WhyPane *pane, const WhyNode *node)
{
    return node->is_in_memory ? known_particle_field(&pane->model->tools->info, node->memory)
                              : NULL;
}

static void write_step(WhyPane *pane, Pen *pen, size_t number, const WhyNode *node)
{
    static const char *const roles[] = {[WHY_OPERAND] = "",
                                        [WHY_CONDITION] = "as ",
                                        [WHY_ADDRESS] = "at ",
                                        [WHY_INSIDE] = "inside: "};
    const char *field = field_of(pane, node);
    bool is_skipped = node->kind == WHY_SKIPPED;
    pen_print(pen, COLOUR_DIM, "%s", roles[node->role]);
    pen_print(pen, is_skipped ? COLOUR_FAINT : COLOUR_CYAN, "%s%s", field ? "particle's " : "",
              field ? field : node->name);
    pen_print(pen, is_skipped ? COLOUR_FAINT : COLOUR_WHITE,
              " = %s: ", value_of(pane, number, node).text);
    write_formula(pane, pen, formula_colour(node->kind), node->formula, field);
    if (node->instruction) {
        pen_skip(pen, 2);
        pen_tab(pen, LEAST_CODE_COLUMN);
        pen_print(pen, COLOUR_FAINT, "%X %s", (unsigned)node->address, node->code);
        pen_print(pen, COLOUR_GREEN, "%s%s", *node->comment ? "  ; " : "", node->comment);
    }
}

/* Returns true if it is to be opened or shut. */
static bool show_row(WhyPane *pane, int index)
{
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    Row row = pane->rows.items[index];
    WhyNode node = node_at(pane, row.node);
    bool is_here = node.instruction == model_instruction(model) && !model->glance.is_running;
    bool is_open = is_expanded(pane, row.node);
    SDL_Rect area = list_row(ui, &pane->list, index, is_here ? COLOUR_CURRENT : 0);
    Pen pen = ui_pen(ui, area);
    for (int level = 0; level < MIN(row.depth, DEEPEST_INDENT); level++) {
        SDL_Rect cell = pen_skip(&pen, 1);
        ui_fill(ui, (SDL_Rect){cell.x + cell.w / 2, cell.y, ui->line, cell.h}, COLOUR_BUTTON);
    }
    SDL_Rect arrow = pen_skip(&pen, 2),
             handle = {area.x, area.y, pen.x + ui->column - area.x, area.h};
    if (node.can_open) {
        arrow.w = 3 * ui->column / 2;
        ui_shape(ui, is_open ? SHAPE_DOWN : SHAPE_RIGHT, square_at(centre_of(arrow), ui->row / 4),
                 ui_hovers(ui, handle) ? COLOUR_WHITE : COLOUR_BLUE);
    }
    write_step(pane, &pen, row.node, &node);

    if (node.instruction) {
        ui_hint(ui, area, "&%08X, by %s at %s, after frame %llu. Click to go there%s%s",
                (unsigned)node.value, node.code, name_or_address(model, node.address).text,
                (unsigned long long)node.frame, *node.comment ? "\n" : "", node.comment);
    } else {
        ui_hint(ui, area, "%s = &%08X: %s", node.name, (unsigned)node.value, node.formula);
    }
    if (node.can_open) {
        ui_hint(ui, handle, is_open ? "Hide what this came from" : "Show what this came from");
    }
    bool is_keyed = index == pane->list.cursor && ui_key(ui, is_open ? SDLK_LEFT : SDLK_RIGHT);
    if (node.can_open && (is_keyed || ui_clicked(ui, handle))) {
        pane->list.cursor = index;
        return true;
    }
    if (!list_chose(ui, &pane->list, index, area)) {
        return false;
    }
    if (node.instruction) {
        model_command(model, "goto %llu", (unsigned long long)node.instruction);
    }
    return node.can_open && !(node.instruction && is_open);
}

/* ---- The pane ---- */

static void heading(WhyPane *pane, SDL_Rect bar)
{
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    uint64_t origin = why_origin(model->debugger);
    if (ui_bar_button(ui, &bar, "Open all", "Follow it back to the start of its frame")) {
        debugger_pause(model->debugger);
        expand_levels(pane, INT32_MAX);
    }
    if (origin != model_instruction(model) &&
        ui_bar_button(ui, &bar, "Return", "Go to where you asked")) {
        model_command(model, "goto %llu", (unsigned long long)origin);
    }
    Pen pen = ui_pen(ui, bar);
    write_formula(pane, &pen, COLOUR_YELLOW, why_summary(model->debugger),
                  field_of(pane, why_node(model->debugger, 0)));
    ui_hint(ui, bar, "%s", why_summary(model->debugger));
}

static void describe(void *state, SDL_Rect area)
{
    WhyPane *pane = state;
    ViewModel *model = pane->model;
    Ui *ui = &model->ui;
    if (!why_node(model->debugger, 0)) {
        ui_notice(
            ui, area,
            "Click a register, a word of memory, a particle's field or the score, to see where "
            "its value came from.");
        return;
    }
    if (pane->serial != why_serial(model->debugger)) {
        pane->serial = why_serial(model->debugger);
        pane->list = (List){0};
        pane->steps.count = 0;
        expand_levels(pane, model->glance.is_running ? 0 : FIRST_LEVELS);
    }
    pane->deadline = SDL_GetTicks() + MEANING_PATIENCE;
    heading(pane, cut_top(&area, bar_height(ui)));

    /* The list would take the arrows that open and shut. */
    bool has_keys = ui->has_keys;
    ui->has_keys &= ui->event.key != SDLK_LEFT && ui->event.key != SDLK_RIGHT;
    list_begin(ui, &pane->list, area, (int)pane->rows.count);
    ui->has_keys = has_keys;
    for (int i = pane->list.top; i < pane->list.end; i++) {
        if (show_row(pane, i)) {
            size_t number = pane->rows.items[i].node;
            if (is_expanded(pane, number)) {
                pane->steps.items[number].is_expanded = false;
            } else {
                debugger_pause(model->debugger);
                expand(pane, number);
            }
            list_tree(pane);
            break;
        }
    }
}

static void close_pane(void *state)
{
    WhyPane *pane = state;
    array_free(&pane->steps);
    array_free(&pane->rows);
}

const PaneKind why_pane = {"Why", sizeof(WhyPane), describe, .close = close_pane};
