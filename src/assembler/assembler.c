/* The runs, and the result. */
#include <stdlib.h>
#include <string.h>

#include "assembler/internal.h"

enum { MAX_RUNS = 24, DEFAULT_OPTIONS = 3 };

/* ---- Memory ---- */

static void *run_short(Assembler *as)
{
    as->is_out_of_memory = as->is_stopped = true;
    return NULL;
}

void *asm_added(Assembler *as, void *added)
{
    return added ? added : run_short(as);
}

char *asm_keep(Assembler *as, Buffer *contents)
{
    char *text = buffer_release(contents);
    char **slot = text ? array_add(&as->owned) : NULL;
    if (!slot) {
        free(text);
        return run_short(as);
    }
    return *slot = text;
}

char *asm_copy(Assembler *as, const char *text, size_t length)
{
    Buffer copy = {0};
    buffer_append(&copy, text, length);
    return asm_keep(as, &copy);
}

/* ---- Runs ---- */

Bookmark asm_visit(Assembler *as, uint32_t index)
{
    Bookmark bookmark = {as->statement, as->at, as->evaluating, as->has_failed, as->is_unsure};
    const Statement *statement = statement_at(as, index);
    as->statement = index;
    as->at = statement->text + (statement->keyword ? strlen(statement->keyword->name) : 0);
    as->evaluating = NULL;
    as->has_failed = as->is_unsure = as->has_emitted = false;
    return bookmark;
}

void asm_return(Assembler *as, Bookmark bookmark)
{
    as->statement = bookmark.statement;
    as->at = bookmark.at;
    as->evaluating = bookmark.evaluating;
    as->has_failed = bookmark.has_failed;
    as->is_unsure = bookmark.is_unsure;
    as->has_emitted = false;
    as->numbered_register = (Word){0};
}

void asm_run(Assembler *as)
{
    Run *run = &as->run;
    while (run->next < (uint32_t)as->statements.count && !as->is_stopped && !run->has_ended &&
           !(run->call && run->call->has_returned)) {
        Statement *statement = statement_at(as, run->next);
        asm_visit(as, run->next++);
        const char *resume = run->resume;
        run->resume = NULL;
        as->at = resume ? resume : statement->text;
        statement->has_run_strictly |= bit(run->options, 1);
        asm_charge(as, strlen(as->at) + 8);
        statement_run(as,
                      resume ? statement_keyword(resume, as->reads_as_basic) : statement->keyword);
    }
}

static void run_once(Assembler *as)
{
    uint32_t origin = asm_origin(as);
    as->run_number++;
    as->run = (Run){.address = origin,
                    .store = origin,
                    .free_memory = origin,
                    .options = DEFAULT_OPTIONS,
                    .first_unsure = NONE};
    as->emitted.count = as->emissions.count = as->memory.count = 0;
    as->arrays.count = as->elements.count = 0;
    asm_run(as);
    if (!as->is_stopped && !as->run.has_ended) {
        as->run.options = DEFAULT_OPTIONS;
        flow_check_loops(as);
    }
}

static bool has_problems(const Assembler *as)
{
    return as->is_stopped || as->problems.count > 0;
}

static void fail_at_statement(Assembler *as, uint32_t index, const char *cause)
{
    const Statement *statement = statement_at(as, index);
    asm_problem(as, statement->line, statement->offset, "%s", cause);
}

/* There are two runs at least, since only the second can tell a constant from a variable. */
static void run_until_settled(Assembler *as)
{
    uint32_t unsettled = NONE;
    do {
        run_once(as);
        unsettled = names_end_run(as);
    } while (!as->is_stopped && as->run_number < MAX_RUNS &&
             (unsettled != NONE || as->run_number < 2));
    if (!as->is_stopped && as->run.failures > 0) {
        as->is_reporting = true;
        run_once(as);
    }
    if (has_problems(as)) {
        return;
    }
    if (unsettled != NONE) {
        const Name *name = name_at(as, unsettled);
        fail_at_statement(as, MIN(name->statement, name->define),
                          "this value changes on every pass. Set it before it is used");
    } else if (as->run.first_unsure != NONE) {
        fail_at_statement(as, as->run.first_unsure,
                          "a name here depends on itself. Give it a value first");
    }
}

static int by_place(const void *first, const void *second)
{
    const AssemblyProblem *a = first, *b = second;
    if (a->line != b->line) {
        return a->line < b->line ? -1 : 1;
    }
    return (a->column > b->column) - (a->column < b->column);
}

static void publish(Assembler *as)
{
    Assembly *result = &as->result;
    result->problems = as->problems.items;
    result->problem_count = (uint32_t)as->problems.count;
    result->lines = as->lines.items;
    result->line_count = (uint32_t)as->lines.count;
    result->names = as->listed_names.items;
    result->name_count = (uint32_t)as->listed_names.count;
    if (result->problem_count > 0) {
        qsort(as->problems.items, result->problem_count, sizeof(AssemblyProblem), by_place);
        return;
    }
    result->bytes = as->image.items;
    result->size = as->image.count;
    result->pieces = as->pieces.items;
    result->piece_count = (uint32_t)as->pieces.count;
}

static void free_workings(Assembler *as)
{
    for (size_t i = 0; i < as->binaries.count; i++) {
        buffer_free(as->binaries.items + i);
    }
    array_free(&as->statements);
    array_free(&as->binaries);
    array_free(&as->names);
    array_free(&as->name_slots);
    array_free(&as->strings);
    array_free(&as->arrays);
    array_free(&as->elements);
    array_free(&as->shadowed);
    array_free(&as->memory);
    array_free(&as->emitted);
    array_free(&as->emissions);
}

static Assembler *load(const AssemblerInput *input, const void *text, size_t size, bool as_basic)
{
    Assembler *as = calloc(1, sizeof *as);
    if (as) {
        as->input = *input;
        as->input.prefix = input->prefix ? input->prefix : "";
        as->reads_as_basic = as_basic;
        source_load(as, text, size);
        as->is_program = as_basic && asm_is_listing(as);
    }
    return as;
}

static Assembler *build(Assembler *as)
{
    if (as && !has_problems(as)) {
        run_until_settled(as);
    }
    if (as && !has_problems(as)) {
        names_check_defines(as);
    }
    if (as && !has_problems(as)) {
        output_finish(as);
    }
    return as;
}

static void discard(Assembler *as)
{
    if (as) {
        free_workings(as);
        assembly_free(&as->result);
    }
}

/* If both ways fail, the one with fewer problems is more likely to be what the author meant. */
static Assembler *read_either_way(const AssemblerInput *input, const void *text, size_t size)
{
    Assembler *first = load(input, text, size, false), *second = NULL;
    if (!first || has_problems(first)) {
        return first;
    }
    if (asm_is_listing(first)) {
        second = first;
        first = load(input, text, size, true);
    }
    if (build(first) && first->problems.count > 0 && !first->is_stopped) {
        second = second ? second : load(input, text, size, true);
        if (second) {
            second->work += first->work / 2; /* so that the two together are not slow to give up */
        }
        /* A keyword that the plain way cannot read hides all the problems after it. */
        if (build(second) && !second->is_stopped &&
            (second->reads_as_basic || !second->result.needs_basic) &&
            second->problems.count < first->problems.count) {
            discard(first);
            return second;
        }
    }
    discard(second);
    return first;
}

Assembly *assemble_text(const AssemblerInput *input, const void *text, size_t size)
{
    Assembler *as = read_either_way(input, text, size);
    if (!as) {
        return NULL;
    }
    names_list(as);
    publish(as);
    if (as->is_out_of_memory) {
        discard(as);
        return NULL;
    }
    free_workings(as);
    return &as->result;
}

Assembly *assemble(const AssemblerInput *input)
{
    return assemble_text(input, NULL, 0);
}

Assembly *assembly_share(Assembly *assembly)
{
    ((Assembler *)assembly)->sharers++;
    return assembly;
}

void assembly_free(Assembly *assembly)
{
    Assembler *as = (Assembler *)assembly;
    if (!as || as->sharers-- > 0) {
        return;
    }
    for (size_t i = 0; i < as->owned.count; i++) {
        free(as->owned.items[i]);
    }
    array_free(&as->owned);
    array_free(&as->lines);
    array_free(&as->problems);
    array_free(&as->image);
    array_free(&as->pieces);
    array_free(&as->listed_names);
    free(as);
}

/* ---- Looking things up ---- */

static int compare_with_piece(const void *key, const void *item)
{
    uint32_t address = *(const uint32_t *)key;
    const AssemblyPiece *piece = item;
    return address < piece->address ? -1 : address - piece->address >= piece->size;
}

const AssemblyPiece *assembly_piece_at(const Assembly *assembly, uint32_t address)
{
    return assembly->piece_count == 0 ? NULL
                                      : bsearch(&address, assembly->pieces, assembly->piece_count,
                                                sizeof(AssemblyPiece), compare_with_piece);
}

const AssemblyName *assembly_find(const Assembly *assembly, const char *name)
{
    for (size_t i = 0; i < assembly->name_count; i++) {
        if (strcmp(assembly->names[i].name, name) == 0) {
            return &assembly->names[i];
        }
    }
    return NULL;
}
