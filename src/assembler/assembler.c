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

static void take_up(Assembler *as, uint32_t index)
{
    as->statement = index;
    as->at = statement_at(as, index)->text;
    as->has_failed = as->is_unsure = as->has_emitted = false;
}

static void run_once(Assembler *as)
{
    uint32_t origin = as->input.has_origin ? as->input.origin : ASSEMBLER_DEFAULT_ORIGIN;
    as->run_number++;
    as->run = (Run){.address = origin,
                    .store = origin,
                    .free_memory = origin,
                    .options = DEFAULT_OPTIONS,
                    .first_unsure = NONE};
    as->emitted.count = 0;
    as->emissions.count = 0;
    Run *run = &as->run;
    while (run->next < (uint32_t)as->statements.count && !as->is_stopped) {
        take_up(as, run->next++);
        statement_at(as, as->statement)->has_run_strictly |= bit(run->options, 1);
        asm_charge(as, strlen(as->at) + 8);
        statement_run(as);
    }
    for (unsigned i = 0; i < run->loop_count && !as->is_stopped && run->next != NONE; i++) {
        take_up(as, run->loops[i].statement);
        run->options = DEFAULT_OPTIONS;
        asm_fail(as, as->at, "this FOR has no NEXT. Add one where the loop ends");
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
    array_free(&as->emitted);
    array_free(&as->emissions);
}

Assembly *assemble_text(const AssemblerInput *input, const void *text, size_t size)
{
    Assembler *as = calloc(1, sizeof *as);
    if (!as) {
        return NULL;
    }
    as->input = *input;
    as->input.prefix = input->prefix ? input->prefix : "";
    source_load(as, text, size);
    if (!has_problems(as)) {
        run_until_settled(as);
    }
    if (!has_problems(as)) {
        names_check_defines(as);
    }
    if (!has_problems(as)) {
        output_finish(as);
    }
    names_list(as);
    publish(as);
    free_workings(as);
    if (as->is_out_of_memory) {
        assembly_free(&as->result);
        return NULL;
    }
    return &as->result;
}

Assembly *assemble(const AssemblerInput *input)
{
    return assemble_text(input, NULL, 0);
}

void assembly_free(Assembly *assembly)
{
    Assembler *as = (Assembler *)assembly;
    if (!as) {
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
