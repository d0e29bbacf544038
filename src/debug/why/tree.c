/* The tree: its nodes, their words, and opening them. */
#include <inttypes.h>

#include "base/safe_text.h"
#include "debug/engine/engine.h"
#include "debug/why/formula.h"

enum { MAX_NODES = 20000, SUMMARY_DEPTH = 4, SUMMARY_LENGTH = 100 };

typedef struct {
    WhyNode node;
    Source source;
    Fold fold;
    Use use;
} Entry;

struct WhyTree {
    Debugger *debugger;
    Flow flow;
    ARRAY(Entry) entries;
    Formula summary;
    uint64_t origin;
    unsigned revision;
};

/* ---- Words ---- */

/* Keeps to one line, with single spaces, and cuts no character in two. */
static void copy_line(char *line, size_t size, const char *text)
{
    size_t length = 0;
    for (; *text && length + 1 < size; text++) {
        char letter = *text == '\n' ? ' ' : *text;
        if (letter != ' ' || (length > 0 && line[length - 1] != ' ')) {
            line[length++] = letter;
        }
    }
    while (length > 0 && utf8_is_continuation((uint8_t)*text)) {
        length--;
        text--;
    }
    line[length] = '\0';
}

#define COPY_LINE(array, text) copy_line(array, sizeof(array), text)

static Formula name_of_address(const Symbols *symbols, uint32_t address)
{
    SymbolText name = symbols_describe(symbols, address);
    return *name.text ? formula_of(BINDS_TIGHTLY, "%s", name.text)
                      : formula_of(BINDS_TIGHTLY, "0x%X", (unsigned)address);
}

static Formula name_of_datum(const Symbols *symbols, const Datum *datum)
{
    if (datum->holder == IN_MEMORY) {
        return formula_of(BINDS_TIGHTLY, "%s[%s]", datum->size == 1 ? "byte" : "",
                          name_of_address(symbols, datum->where).text);
    }
    if (datum->holder == IN_REGISTER) {
        return formula_of(BINDS_TIGHTLY, "R%u", (unsigned)datum->where);
    }
    return formula_of(BINDS_TIGHTLY, "%s",
                      datum->flag == ARC_PSR_N   ? "N"
                      : datum->flag == ARC_PSR_Z ? "Z"
                      : datum->flag == ARC_PSR_C ? "C"
                                                 : "V");
}

/* A value that no instruction made is known by where it was found. */
static const Datum *named_datum(const Source *source)
{
    bool is_saved_flag = source->made.flag && source->made.holder != IN_FLAG;
    return source->number == 0 && !is_saved_flag ? &source->made : &source->asked;
}

static void name_node(const WhyTree *tree, Entry *entry)
{
    const Source *source = &entry->source;
    const Datum *named = named_datum(source);
    WhyNode *node = &entry->node;
    node->is_in_memory = source->variable || named->holder == IN_MEMORY;
    node->memory = source->variable ? source->variable->value : named->where;
    COPY_LINE(node->name, source->variable ? source->variable->name
                                           : name_of_datum(tree->flow.symbols, named).text);
}

static Formula describe_kind(const WhyTree *tree, const Entry *entry, const Executed *step)
{
    const Source *source = &entry->source;
    const Symbols *symbols = tree->flow.symbols;
    const char *text = "";
    switch (entry->node.kind) {
    case WHY_STEP: return formula_of_step(source, (Formula[FORMULA_USES]){0});
    case WHY_SKIPPED: text = "kept, as this step was skipped"; break;
    case WHY_ROUTINE:
        return formula_of(BINDS_TIGHTLY, "%s(...)",
                          name_of_address(symbols, step->next & ARC_PC_MASK).text);
    case WHY_LOOP: text = "worked out by a loop"; break;
    case WHY_LOOKUP: {
        Datum loaded = effect_loaded(step, source->number, &source->made);
        return formula_of(BINDS_TIGHTLY, "looked up at %s",
                          name_of_address(symbols, loaded.where).text);
    }
    case WHY_BYTES: text = "four bytes"; break;
    case WHY_OS: return formula_of(BINDS_TIGHTLY, "%s", strchr(entry->node.code, ' ') + 1);
    case WHY_DEVICE:
        return formula_of(BINDS_TIGHTLY, "read from the chip at 0x%X",
                          (unsigned)source->made.where);
    case WHY_CONSTANT:
        text = source->number ? "a constant" : "constant since the program began";
        break;
    case WHY_EARLIER:
        if (source->left_from) {
            return formula_of(BINDS_TIGHTLY, "left from frame %" PRIu64, source->left_from);
        }
        text = "left from earlier";
        break;
    case WHY_INITIAL: text = "unchanged since the history began"; break;
    case WHY_OUTSIDE: text = "set from outside the program"; break;
    }
    return formula_of(BINDS_TIGHTLY, "%s", text);
}

/* The code may have changed since it ran, and the source then has nothing to say of it. */
static void quote_code(const WhyTree *tree, WhyNode *node, const Executed *step)
{
    node->address = executed_address(step);
    node->frame = step->frame;
    ArcNames names = symbols_names(tree->flow.symbols);
    COPY_LINE(node->code, arc_disassemble(step->word, node->address, &names).text);
    const Remark *remark = commentary_at(tree->debugger->commentary, node->address);
    if (remark && (!remark->is_exact || remark->word == step->word)) {
        COPY_LINE(node->comment, remark->comment);
    }
}

/* ---- Growing ---- */

static bool is_rom_call(const Source *source)
{
    return source->kind == WHY_OS && (source->step.next & ARC_PC_MASK) == 4 * ARC_EXCEPTION_SWI;
}

/* `user` is the instruction that took the value, or 0 if it is not to be folded. */
static void add_node(WhyTree *tree, size_t parent, const Source *source, WhyRole role, Use use,
                     uint64_t user)
{
    Entry entry = {.source = *source, .use = use};
    entry.fold = user ? flow_fold(&tree->flow, source, user) : (Fold){WHY_STEP, 0};
    WhyNode *node = &entry.node;
    *node = (WhyNode){.kind = entry.fold.first ? entry.fold.kind : source->kind,
                      .role = role,
                      .value = source->asked.value,
                      .is_flag = source->asked.holder == IN_FLAG,
                      .instruction = entry.fold.first ? entry.fold.first : source->number,
                      .frame = source->frame,
                      .is_last_change = source->is_last_change,
                      .parent = parent};
    const Executed *found =
        entry.fold.first ? past_executed(tree->flow.past, node->instruction) : NULL;
    Executed step = found ? *found : source->step;
    if (node->instruction) {
        quote_code(tree, node, &step);
    }
    const Executed *copy = past_executed(tree->flow.past, source->last_copy);
    if (copy) {
        node->copied_by = source->last_copy;
        node->copy_address = executed_address(copy);
    }
    name_node(tree, &entry);
    Formula formula = describe_kind(tree, &entry, &step);
    if (source->number == 0 && source->variable && source->made.where != node->memory) {
        formula = formula_of(BINDS_TIGHTLY, "a copy of %s, %s",
                             name_of_datum(tree->flow.symbols, &source->made).text, formula.text);
    }
    COPY_LINE(node->formula, formula.text);
    node->can_open = source->kind == WHY_EARLIER || is_rom_call(source) ||
                     flow_inputs(&tree->flow, source).count > 0;
    node->is_detail = role == WHY_CONDITION || role == WHY_INSIDE || node->kind == WHY_EARLIER ||
                      node->kind == WHY_OS;
    array_push(&tree->entries, entry);
}

/* The flags of one comparison are one input. */
static bool is_shown(const WhyTree *tree, size_t first, const Source *source, Use use)
{
    for (size_t i = first; i < tree->entries.count && use == USE_CONDITION; i++) {
        const Entry *entry = &tree->entries.items[i];
        if (entry->use == use && source->number && entry->source.number == source->number &&
            source->kind != WHY_SKIPPED &&
            flow_inputs(&tree->flow, source).count ==
                flow_inputs(&tree->flow, &entry->source).count) {
            return true;
        }
    }
    return false;
}

static void add_inputs(WhyTree *tree, size_t parent, const Source *source)
{
    size_t first = tree->entries.count;
    Inputs inputs = flow_inputs(&tree->flow, source);
    for (unsigned i = 0; i < inputs.count; i++) {
        Use use = inputs.items[i].use;
        const Datum *datum = &inputs.items[i].datum;
        Source input = flow_within_frame(&tree->flow, *datum, source->frame);
        WhyRole role = use == USE_CONDITION ? WHY_CONDITION
                       : use == USE_ADDRESS ? WHY_ADDRESS
                                            : WHY_OPERAND;
        if (!is_shown(tree, first, &input, use)) {
            add_node(tree, parent, &input, role, use, datum->before);
        }
    }
}

static void add_fold(WhyTree *tree, size_t parent, const Entry *entry)
{
    SourceArray inputs = {0};
    flow_inputs_of_fold(&tree->flow, &entry->source, entry->fold, &inputs);
    for (size_t i = 0; i < inputs.count; i++) {
        add_node(tree, parent, &inputs.items[i], WHY_OPERAND, USE_OTHER, entry->fold.first);
    }
    add_node(tree, parent, &entry->source, WHY_INSIDE, USE_OTHER, 0);
    tree->entries.failed |= inputs.failed;
    array_free(&inputs);
}

static bool is_arithmetic(const WhyNode *node)
{
    return node->kind == WHY_STEP || node->kind == WHY_SKIPPED;
}

/* Its formula in the names of its inputs; and in theirs, where they are only registers. */
static Formula compose(const WhyTree *tree, size_t number, unsigned depth)
{
    const Entry *entry = &tree->entries.items[number];
    Formula terms[FORMULA_USES] = {0};
    for (size_t i = entry->node.first; i < entry->node.first + entry->node.count; i++) {
        const Entry *input = &tree->entries.items[i];
        const WhyNode *node = &input->node;
        if (input->use >= (Use)FORMULA_USES) {
            continue;
        }
        bool is_nameless = depth > 0 && !node->is_in_memory && !node->is_flag;
        Formula *term = &terms[input->use];
        if (is_nameless && is_arithmetic(node) && node->is_open) {
            *term = compose(tree, i, depth - 1);
        } else if (is_nameless && node->kind == WHY_CONSTANT) {
            *term = formula_of_number(node->value);
        } else {
            bool is_call = is_nameless && (node->kind == WHY_ROUTINE || node->kind == WHY_OS);
            *term = formula_of(BINDS_TIGHTLY, "%s", is_call ? node->formula : node->name);
        }
    }
    return formula_of_step(&entry->source, terms);
}

static void open_node(WhyTree *tree, size_t number)
{
    Entry entry = tree->entries.items[number];
    if (entry.node.is_open || !entry.node.can_open) {
        return;
    }
    size_t first = tree->entries.count;
    const Source *source = &entry.source;
    if (entry.fold.first) {
        add_fold(tree, number, &entry);
    } else if (source->kind == WHY_EARLIER) {
        Source older = flow_through_history(&tree->flow, source->made);
        add_node(tree, number, &older, WHY_OPERAND, USE_OTHER, 0);
    } else if (is_rom_call(source)) {
        Source inside = flow_within_frame(&tree->flow, source->made, source->frame);
        add_node(tree, number, &inside, WHY_INSIDE, USE_OTHER, 0);
    } else {
        add_inputs(tree, number, source);
    }
    WhyNode *node = &tree->entries.items[number].node;
    node->is_open = true;
    node->first = first;
    node->count = tree->entries.count - first;
    if (node->kind == WHY_STEP) {
        COPY_LINE(node->formula, compose(tree, number, 0).text);
    }
}

/* ---- The summary ---- */

static void open_nameless(WhyTree *tree, size_t number, unsigned depth)
{
    open_node(tree, number);
    WhyNode node = tree->entries.items[number].node;
    for (size_t i = node.first; depth > 0 && i < node.first + node.count; i++) {
        const WhyNode *input = &tree->entries.items[i].node;
        if (is_arithmetic(input) && !input->is_in_memory && !input->is_flag) {
            open_nameless(tree, i, depth - 1);
        }
    }
}

static void summarise(WhyTree *tree)
{
    const Entry *root = tree->entries.items;
    Formula asked = name_of_datum(tree->flow.symbols, &root->source.asked);
    Formula name = formula_of(BINDS_TIGHTLY, "%s", root->node.name);
    bool is_variable = root->source.variable && root->node.memory == root->source.asked.where;
    if (!is_variable && strcmp(asked.text, name.text) != 0) {
        name = formula_of(BINDS_TIGHTLY, "%s = %s", asked.text, root->node.name);
    }
    if (!is_arithmetic(&root->node) || root->node.is_flag) {
        tree->summary =
            formula_of(BINDS_TIGHTLY, "%s: %s%s", name.text,
                       root->node.kind == WHY_STEP ? "set by " : "", root->node.formula);
        return;
    }
    open_nameless(tree, 0, SUMMARY_DEPTH);
    unsigned depth = SUMMARY_DEPTH;
    while (depth > 0 && strlen(compose(tree, 0, depth).text) > SUMMARY_LENGTH) {
        depth--;
    }
    tree->summary = formula_of(BINDS_TIGHTLY, "%s = %s", name.text, compose(tree, 0, depth).text);
}

/* ---- Asking ---- */

static bool place_datum(Debugger *debugger, const Place *place, Datum *datum, ArcError *error)
{
    uint32_t psr = arc_cpu_register(debugger->cpu, PC);
    *datum =
        (Datum){.mode = (ArcMode)(psr & ARC_PSR_MODE), .before = debugger_instruction(debugger)};
    if (place->is_register && place->number != PC) {
        datum->where = place->number;
        datum->value = arc_cpu_register(debugger->cpu, place->number);
        return true;
    }
    if (place->is_register) {
        datum->holder = IN_FLAG;
        datum->flag = place->mask;
        datum->value = (psr & place->mask) != 0;
        return (place->is_flag && (place->mask & ARC_PSR_FLAGS)) ||
               arc_fail(error, "of R15, only $n, $z, $c and $v can be asked about; 'backtrace' "
                               "says how the PC came here");
    }
    uint8_t bytes[4] = {0};
    if (place->address % place->size != 0) {
        return arc_fail(error, "a word's address is a multiple of 4; byte[0x%X] asks about a byte",
                        (unsigned)place->address);
    }
    if (!arc_machine_peek(debugger->machine, place->address, bytes, place->size)) {
        return arc_fail(error, "there is no memory at 0x%08X", (unsigned)place->address);
    }
    datum->holder = IN_MEMORY;
    datum->where = place->address;
    datum->size = place->size;
    datum->value = read_le32(bytes);
    return true;
}

static bool read_datum(Debugger *debugger, const char *what, Datum *datum, ArcError *error)
{
    Expression expression;
    if (!expression_compile(&expression, what, debugger->symbols, error)) {
        return false;
    }
    Place place = {0};
    const Symbol *symbol = symbols_find(debugger->symbols, what);
    if (expression_is_register(&expression) || expression_is_memory(&expression)) {
        if (!expression_place(&expression, debugger->machine, &place, error)) {
            return false;
        }
    } else if (symbol && symbol->kind != SYMBOL_CONSTANT) {
        place = (Place){.address = symbol->value, .size = symbol->value % 4 ? 1 : 4};
    } else {
        return arc_fail(error,
                        "ask about a register, a flag, a variable, [ADDRESS] or byte[ADDRESS]");
    }
    return place_datum(debugger, &place, datum, error);
}

bool why_go_to_writer(Debugger *debugger, const char *what, ArcError *error)
{
    enum { FURTHEST = 2000000 };
    Datum datum = {0};
    if (!read_datum(debugger, what, &datum, error)) {
        return false;
    }
    Past *past = past_create(debugger);
    if (!past) {
        return arc_fail(error, "not enough memory");
    }
    history_leave(debugger->history);
    uint64_t number = datum.before - 1;
    const Executed *step = NULL;
    while ((step = datum.before - number <= FURTHEST ? past_executed(past, number) : NULL) &&
           !(executed_ran(step) && effect_on(step, &datum) != EFFECT_NONE)) {
        number--;
    }
    history_return(debugger->history);
    bool is_found = step != NULL;
    past_destroy(past);
    Formula name = name_of_datum(debugger->symbols, &datum);
    if (!is_found) {
        return arc_fail(error, "none of the last %" PRIu64 " instructions wrote to %s",
                        datum.before - 1 - number, name.text);
    }
    debugger_travel(debugger, number,
                    formula_of(BINDS_TIGHTLY, "This instruction last wrote to %s", name.text).text);
    debugger_print_backtrace(debugger);
    return true;
}

static void destroy(WhyTree *tree)
{
    if (tree) {
        past_destroy(tree->flow.past);
        array_free(&tree->entries);
        free(tree);
    }
}

void why_forget(Debugger *debugger)
{
    destroy(debugger->why);
    debugger->why = NULL;
}

static bool is_whole(const WhyTree *tree, ArcError *error)
{
    return (!tree->entries.failed && !past_has_failed(tree->flow.past)) ||
           arc_fail(error, "not enough memory");
}

bool why_ask(Debugger *debugger, const char *what, ArcError *error)
{
    Datum datum = {0};
    if (!read_datum(debugger, what, &datum, error)) {
        return false;
    }
    WhyTree *tree = calloc(1, sizeof *tree);
    Past *past = tree ? past_create(debugger) : NULL;
    if (!past) {
        free(tree);
        return arc_fail(error, "not enough memory");
    }
    *tree = (WhyTree){debugger,
                      {past, debugger->symbols},
                      .origin = datum.before,
                      .revision = history_revision(debugger->history)};
    history_leave(debugger->history);
    Source source = flow_through_history(&tree->flow, datum);
    add_node(tree, 0, &source, WHY_OPERAND, USE_OTHER, 0);
    if (tree->entries.count > 0) {
        summarise(tree);
    }
    history_return(debugger->history);
    if (!is_whole(tree, error)) {
        destroy(tree);
        return false;
    }
    why_forget(debugger);
    debugger->why = tree;
    debugger->why_serial++;
    return true;
}

static WhyTree *current(const Debugger *debugger)
{
    WhyTree *tree = debugger->why;
    return tree && tree->revision == history_revision(debugger->history) ? tree : NULL;
}

bool why_open(Debugger *debugger, size_t number, ArcError *error)
{
    WhyTree *tree = current(debugger);
    const WhyNode *node = why_node(debugger, number);
    if (!node) {
        return tree ? arc_fail(error, "the answer has no step %zu", number)
                    : arc_fail(error, "there is no answer to open; ask one, as in 'why r0'");
    }
    if (node->is_open || !node->can_open) {
        return true;
    }
    if (tree->entries.count > MAX_NODES) {
        return arc_fail(error, "an answer has at most %d steps; go to one, and ask again there",
                        MAX_NODES);
    }
    history_leave(debugger->history);
    open_node(tree, number);
    history_return(debugger->history);
    return is_whole(tree, error);
}

const WhyNode *why_node(const Debugger *debugger, size_t number)
{
    const WhyTree *tree = current(debugger);
    return tree && number < tree->entries.count ? &tree->entries.items[number].node : NULL;
}

const char *why_summary(const Debugger *debugger)
{
    return current(debugger) ? debugger->why->summary.text : "";
}

unsigned why_serial(const Debugger *debugger)
{
    return debugger->why_serial;
}

uint64_t why_origin(const Debugger *debugger)
{
    return current(debugger) ? debugger->why->origin : 0;
}

bool why_is_same(const WhyNode *a, const WhyNode *b)
{
    return a->kind == b->kind && a->instruction == b->instruction && a->value == b->value &&
           a->is_flag == b->is_flag && (a->instruction || strcmp(a->name, b->name) == 0);
}
