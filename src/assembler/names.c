/* Labels, constants and variables. Each keeps its value from one run to the next, which is how a
 * name can be used above the line that sets it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "assembler/internal.h"
#include "assembler/swis.h"
#include "base/suggest.h"

/* ---- The table: open addressing, never more than half full ---- */

static uint32_t *slot_of(Assembler *as, Word word)
{
    uint32_t hash = 2166136261U, mask = (uint32_t)as->name_slots.count - 1;
    for (int i = 0; i < word.length; i++) {
        hash = (hash ^ (uint8_t)word.start[i]) * 16777619U;
    }
    for (hash ^= hash >> 15;; hash++) {
        as->work++; /* names can be made to collide */
        uint32_t *slot = as->name_slots.items + (hash & mask);
        const char *text = *slot ? name_at(as, *slot - 1)->text : NULL;
        if (!text || (strncmp(text, word.start, (size_t)word.length) == 0 && !text[word.length])) {
            return slot;
        }
    }
}

uint32_t names_find(Assembler *as, Word word)
{
    return as->name_slots.count > 0 ? *slot_of(as, word) - 1 : NONE;
}

static bool make_room(Assembler *as, uint32_t count)
{
    if (2 * (count + 1) <= (uint32_t)as->name_slots.count) {
        return true;
    }
    size_t size = MAX(2 * as->name_slots.count, 256);
    as->name_slots.count = 0;
    if (!asm_added(as, array_extend(&as->name_slots, size))) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        *slot_of(as, word_of(name_at(as, i)->text)) = i + 1;
    }
    return true;
}

uint32_t names_add(Assembler *as, Word word)
{
    uint32_t index = names_find(as, word), count = (uint32_t)as->names.count;
    if (index != NONE) {
        return index;
    }
    asm_charge(as, sizeof(Name));
    const char *text = make_room(as, count) ? asm_copy(as, word.start, (size_t)word.length) : NULL;
    Name *name = text ? asm_added(as, array_add(&as->names)) : NULL;
    if (!name) {
        return NONE;
    }
    *name = (Name){
        .text = text, .kind = NAME_CONSTANT, .statement = NONE, .define = NONE, .routine = NONE};
    *slot_of(as, word) = count + 1;
    return count;
}

static bool is_counter(Word word)
{
    return word.length == 2 && word.start[1] == '%' && (*word.start == 'P' || *word.start == 'O');
}

/* BASIC has A% to Z% from the start. */
static bool is_resident(const Assembler *as, Word word)
{
    return as->is_program && word.length == 2 && word.start[1] == '%' && *word.start >= 'A' &&
           *word.start <= 'Z';
}

bool names_is_set_anywhere(Assembler *as, Word word)
{
    uint32_t index = names_find(as, word);
    return (index != NONE && name_at(as, index)->run > 0) || is_counter(word) ||
           is_resident(as, word);
}

/* ---- Reading ---- */

static void ask_outside(Assembler *as, Name *name)
{
    uint32_t number;
    const AssemblerInput *input = &as->input;
    if ((input->look_up && input->look_up(input->context, name->text, &number)) ||
        swi_from_name(name->text, &number)) {
        name->value = word_value(number);
        name->is_given = name->is_sure = true;
    }
}

/* Only its first use is reported. */
static void fail_unknown(Assembler *as, Word word, Name *unknown)
{
    as->has_failed |= unknown->is_reported;
    unknown->is_reported |= as->is_reporting && (asm_would_report(as) || as->result.needs_basic);
    asm_charge(as, 64);
    Word keyword = tokens_keyword_at(word.start);
    if (keyword.length >= word.length || (keyword.length > 0 && as->is_program)) {
        asm_unsupported(as, word.start, keyword.length >= word.length ? word : keyword);
        scan_skip_rest(as);
        return;
    }
    Suggestion suggestion = {.typed = unknown->text};
    for (uint32_t i = 0; asm_would_report(as) && i < (uint32_t)as->names.count; i++) {
        if (name_at(as, i)->run > 0 &&
            (name_at(as, i)->statement != NONE || !name_at(as, i)->is_used)) {
            suggest_consider(&suggestion, name_at(as, i)->text);
        }
    }
    if (suggestion.best) {
        asm_fail(as, word.start, "%s is not defined. Did you mean %s?", unknown->text,
                 suggestion.best);
    } else {
        asm_fail(as, word.start, "%s is not defined. Add a label or a constant of that name",
                 unknown->text);
    }
}

Value names_get(Assembler *as, Word word)
{
    if (is_counter(word)) {
        return word_value(*word.start == 'P' ? as->run.address : as->run.store);
    }
    uint32_t index = names_add(as, word);
    if (index == NONE) {
        return (Value){0};
    }
    Name *name = name_at(as, index);
    if (!name->is_used && name->run == 0) {
        ask_outside(as, name);
    }
    name->is_used = true;
    if (name->run != as->run_number && name->kind != NAME_LABEL && is_resident(as, word)) {
        return word_value(0);
    }
    if (name->run != as->run_number && !name->is_foreseen) {
        name->is_foreseen = true;
        name->was_sure = name->is_sure;
        name->foreseen = name->value.number;
    }
    if (name->run == 0 && !name->is_given) {
        fail_unknown(as, word, name);
        name->value.is_text = word.start[word.length - 1] == '$';
    }
    if (!name->is_sure) {
        as->is_unsure = true;
        as->run.first_unsure = MIN(as->run.first_unsure, as->statement);
    }
    return name->value;
}

/* ---- Setting ---- */

Value names_fit(Assembler *as, Word word, Value value)
{
    word.length -= word.start[word.length - 1] == '(';
    char suffix = word.start[word.length - 1];
    if (value.is_text != (suffix == '$')) {
        asm_refuse(as, word.start, "%.*s cannot hold %s. Only the name of text ends in $",
                   word.length, word.start, value.is_text ? "text" : "a number");
        return (Value){.is_text = suffix == '$'};
    }
    value.is_integer = false;
    return suffix == '%' ? word_value(value_to_word(as, value.number, word.start)) : value;
}

/* BASIC lets the later of two labels win, and a branch to one that is ahead silently goes astray.
 */
static bool may_set(Assembler *as, Word word, const Name *name, NameKind kind)
{
    if (name->define != NONE && kind != NAME_CONSTANT) {
        asm_fail(as, word.start, "%s is not a constant, so it cannot be given a value from outside",
                 name->text);
        return false;
    }
    bool is_only_behind = as->reads_as_basic && as->run.is_in_brackets && !name->is_foreseen;
    if (name->run != as->run_number || name->setter == as->statement || as->is_program ||
        is_only_behind || (kind != NAME_LABEL && name->kind != NAME_LABEL)) {
        return true;
    }
    const AssemblyLine *line = line_at(as, statement_at(as, name->setter)->line);
    asm_fail(as, word.start, "%s is already defined, on line %u of %s. Rename one of them",
             name->text, line->number, line->file);
    return false;
}

void names_set(Assembler *as, Word word, Value value, NameKind kind, const char *expression)
{
    value = word.start[word.length - 1] == '(' ? value : names_fit(as, word, value);
    as->run.has_set_registers |=
        word.length == 2 && word.start[1] == '%' && *word.start >= 'A' && *word.start <= 'H';
    if (is_counter(word)) {
        *(*word.start == 'P' ? &as->run.address : &as->run.store) = (uint32_t)(int32_t)value.number;
        return;
    }
    uint32_t index = names_add(as, word);
    if (index != NONE && name_at(as, index)->shadows > 0) {
        name_at(as, index)->value = value;
        name_at(as, index)->is_sure = !as->is_unsure && !as->has_failed;
        return;
    }
    if (index == NONE || !may_set(as, word, name_at(as, index), kind)) {
        return;
    }
    Name *name = name_at(as, index);
    const Statement *statement = statement_at(as, as->statement);
    if (statement->is_define) {
        name->define = as->statement;
        name->kind = kind;
    } else if (name->statement == NONE) {
        name->statement = as->statement;
        name->expression = expression ? (uint32_t)(expression - statement->text) : 0;
        name->kind = kind;
    } else if (name->kind == NAME_CONSTANT && name->define == NONE) {
        bool changes = name->run == as->run_number && name->is_sure && as->run_number > 1 &&
                       name->value.number != value.number;
        name->kind = changes || name->statement != as->statement ? NAME_VARIABLE : name->kind;
    }
    if (name->define == NONE || statement->is_define) {
        name->value = value;
        name->run = as->run_number;
        name->setter = as->statement;
        name->is_sure = !as->is_unsure && !as->has_failed;
    }
}

static uint32_t *counter_named(Assembler *as, const Name *name)
{
    return !is_counter(word_of(name->text)) ? NULL
           : *name->text == 'P'             ? &as->run.address
                                            : &as->run.store;
}

void names_shadow(Assembler *as, Word word, Value value)
{
    asm_charge(as, sizeof(Shadowed));
    uint32_t index = names_add(as, word);
    Shadowed *old = index != NONE ? asm_added(as, array_add(&as->shadowed)) : NULL;
    if (old) {
        Name *name = name_at(as, index);
        const uint32_t *counter = counter_named(as, name);
        *old = (Shadowed){index, counter ? word_value(*counter) : name->value, name->run,
                          name->is_sure};
        name->shadows++;
        name->run = as->run_number;
        names_set(as, word, value, NAME_VARIABLE, NULL);
    }
}

void names_unshadow(Assembler *as, size_t count)
{
    while (as->shadowed.count > count) {
        const Shadowed *old = as->shadowed.items + --as->shadowed.count;
        Name *name = name_at(as, old->name);
        uint32_t *counter = counter_named(as, name);
        if (counter) {
            *counter = (uint32_t)(int32_t)old->value.number;
        }
        name->value = old->value;
        name->run = old->run;
        name->is_sure = old->is_sure;
        name->shadows--;
    }
}

/* ---- After a run ---- */

uint32_t names_end_run(Assembler *as)
{
    uint32_t unsettled = NONE;
    for (uint32_t i = (uint32_t)as->names.count; i-- > 0;) {
        Name *name = name_at(as, i);
        bool has_moved = name->is_sure && name->foreseen != name->value.number;
        if (name->is_foreseen && name->run > 0 && (has_moved || name->was_sure != name->is_sure)) {
            unsettled = i;
        }
        name->is_foreseen = false;
    }
    return unsettled;
}

static bool is_needless_define(const Name *name)
{
    return name->define != NONE && !name->is_used && name->statement == NONE;
}

void names_check_defines(Assembler *as)
{
    uint32_t count = (uint32_t)as->names.count;
    for (uint32_t i = 0; i < count; i++) {
        const Name *name = name_at(as, i);
        if (!is_needless_define(name)) {
            continue;
        }
        Suggestion suggestion = {.typed = name->text};
        for (uint32_t j = 0; j < count; j++) {
            if (name_at(as, j)->kind == NAME_CONSTANT && name_at(as, j)->statement != NONE) {
                suggest_consider(&suggestion, name_at(as, j)->text);
            }
        }
        asm_problem(as, statement_at(as, name->define)->line, 0, "the source has no %s. %s%s%s",
                    name->text, suggestion.best ? "Did you mean " : "Check the spelling",
                    suggestion.best ? suggestion.best : "", suggestion.best ? "?" : "");
    }
}

static int by_place(const void *first, const void *second)
{
    const AssemblyName *a = first, *b = second;
    return a->line != b->line ? (a->line < b->line ? -1 : 1) : strcmp(a->name, b->name);
}

void names_list(Assembler *as)
{
    as->result.takes_defines = true;
    for (uint32_t i = 0; i < (uint32_t)as->names.count; i++) {
        const Name *name = name_at(as, i);
        as->result.takes_defines &= !is_needless_define(name);
        AssemblyName *listed = name->run > 0 && !name->value.is_text && !strchr(name->text, '(')
                                   ? asm_added(as, array_add(&as->listed_names))
                                   : NULL;
        if (!listed) {
            continue;
        }
        bool is_in_source = name->statement != NONE;
        const Statement *statement =
            statement_at(as, is_in_source ? name->statement : name->define);
        *listed = (AssemblyName){.name = name->text,
                                 .kind = name->kind,
                                 .value = (uint32_t)(int64_t)fmod(name->value.number, 0x1p32),
                                 .number = name->value.number,
                                 .line = statement->line,
                                 .is_overruled = name->define != NONE};
        if (name->kind == NAME_CONSTANT) {
            size_t start = is_in_source ? name->expression : strcspn(statement->text, "=") + 1;
            listed->expression = statement->text + start;
            listed->offset = statement->offset + (uint32_t)start;
        }
    }
    array_sort(&as->listed_names, by_place);
}
