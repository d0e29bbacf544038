#include "formats/symbols/symbols.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Symbols symbols_copy(const Symbols *symbols)
{
    Symbols copy = *symbols;
    copy.table = (SymbolArray){0};
    array_copy(&copy.table, &symbols->table);
    return copy;
}

void symbols_free(Symbols *symbols)
{
    array_free(&symbols->table);
    *symbols = (Symbols){0};
}

size_t symbols_count(const Symbols *symbols)
{
    return symbols->table.count;
}

Symbol *symbols_item(const Symbols *symbols, size_t index)
{
    return symbols->table.items + index;
}

void symbols_add(Symbols *symbols, const char *name, uint32_t value, SymbolKind kind)
{
    Symbol *symbol = array_add(&symbols->table);
    if (symbol) {
        *symbol = (Symbol){.value = value, .kind = kind};
        snprintf(symbol->name, sizeof symbol->name, "%s", name);
    }
}

static int compare_symbols(const void *left, const void *right)
{
    const Symbol *a = left, *b = right;
    if (a->value != b->value) {
        return a->value < b->value ? -1 : 1;
    }
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name, b->name);
}

void symbols_sort(Symbols *symbols)
{
    if (symbols_count(symbols) > 0) {
        array_sort(&symbols->table, compare_symbols);
    }
}

const Symbol *symbols_find(const Symbols *symbols, const char *name)
{
    const Symbol *other_case = NULL;
    for (size_t i = 0; i < symbols_count(symbols); i++) {
        const Symbol *symbol = symbols_item(symbols, i);
        if (strcmp(symbol->name, name) == 0) {
            return symbol;
        }
        if (!other_case && text_equal(symbol->name, name)) {
            other_case = symbol;
        }
    }
    return other_case;
}

/* The index of the first symbol whose value is `value` or more. */
static size_t first_from(const Symbols *symbols, uint32_t value)
{
    size_t low = 0, high = symbols_count(symbols);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (symbols_item(symbols, middle)->value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Symbol *symbols_at(const Symbols *symbols, uint32_t address)
{
    size_t index = first_from(symbols, address);
    if (index == symbols_count(symbols)) {
        return NULL;
    }
    const Symbol *symbol = symbols_item(symbols, index);
    return symbol->value == address && symbol->kind != SYMBOL_CONSTANT ? symbol : NULL;
}

const Symbol *symbols_routine(const Symbols *symbols, uint32_t address)
{
    if (!range_contains(symbols->image, address)) {
        return NULL;
    }
    for (size_t i = first_from(symbols, address + 1); i-- > 0;) {
        const Symbol *symbol = symbols_item(symbols, i);
        if (symbol->value < symbols->image.start) {
            break;
        }
        if (symbol->kind == SYMBOL_LABEL) {
            return symbols_at(symbols, symbol->value);
        }
    }
    return NULL;
}

const Symbol *symbols_constant_used(const Symbols *symbols, uint32_t address, uint32_t value)
{
    const Symbol *routine = symbols->uses ? symbols_routine(symbols, address) : NULL;
    for (const ConstantUse *use = symbols->uses; routine && use->routine; use++) {
        const Symbol *constant =
            strcmp(use->routine, routine->name) == 0 ? symbols_find(symbols, use->constant) : NULL;
        if (constant && constant->value == value) {
            return constant;
        }
    }
    return NULL;
}

AddressRange symbols_routine_range(const Symbols *symbols, uint32_t address)
{
    const Symbol *routine = symbols_routine(symbols, address);
    if (!routine) {
        return (AddressRange){0};
    }
    for (size_t i = first_from(symbols, address + 1); i < symbols_count(symbols); i++) {
        const Symbol *next = symbols_item(symbols, i);
        if (next->kind == SYMBOL_LABEL && next->value < symbols->image.end) {
            return (AddressRange){routine->value, next->value};
        }
    }
    return (AddressRange){routine->value, symbols->image.end};
}

SymbolText symbols_describe(const Symbols *symbols, uint32_t address)
{
    SymbolText result = {""};
    const Symbol *exact = symbols_at(symbols, address);
    const Symbol *routine = symbols_routine(symbols, address);
    if (exact && (exact->kind != SYMBOL_LOCAL || !routine)) {
        snprintf(result.text, sizeof result.text, "%s", exact->name);
    } else if (routine) {
        snprintf(result.text, sizeof result.text, "%s+0x%X", routine->name,
                 (unsigned)(address - routine->value));
    }
    return result;
}

static const char *name_label(const void *context, uint32_t address)
{
    const Symbol *symbol = symbols_at(context, address);
    return symbol ? symbol->name : NULL;
}

static const char *name_offset(const void *context, uint32_t address, unsigned base,
                               uint32_t offset)
{
    const Symbols *symbols = context;
    if (!symbols->has_workspace || base != symbols->workspace_register ||
        !range_contains(symbols->image, address) || range_contains(symbols->borrowed, address)) {
        return NULL;
    }
    uint32_t wanted = symbols->workspace + offset;
    for (size_t i = first_from(symbols, wanted);
         i < symbols_count(symbols) && symbols_item(symbols, i)->value == wanted; i++) {
        if (symbols_item(symbols, i)->kind == SYMBOL_VARIABLE) {
            return symbols_item(symbols, i)->name;
        }
    }
    return NULL;
}

ArcNames symbols_names(const Symbols *symbols)
{
    return (ArcNames){.context = symbols, .label = name_label, .offset = name_offset};
}
