#include "debug/engine/watch_list.h"

#include <string.h>

#include "debug/engine/engine.h"

typedef struct WatchedValue {
    char text[DEBUG_CONDITION_SIZE];
} WatchedValue;

static size_t item_count(const Debugger *debugger)
{
    return debugger->watch_list.count;
}

const char *watch_list_item(const Debugger *debugger, size_t index)
{
    return index < item_count(debugger) ? debugger->watch_list.items[index].text : NULL;
}

static bool names_a_place(const Expression *compiled, const char *text, const Symbols *symbols)
{
    const Symbol *symbol = symbols_find(symbols, text);
    return symbol && symbol->kind != SYMBOL_CONSTANT && !expression_is_register(compiled);
}

bool watch_list_compile(Expression *compiled, const char *text, const Symbols *symbols,
                        ArcError *error)
{
    if (!expression_compile(compiled, text, symbols, error)) {
        return false;
    }
    char held[SYMBOL_NAME_SIZE + 2];
    snprintf(held, sizeof held, "[%.*s]", SYMBOL_NAME_SIZE - 1, text);
    return !names_a_place(compiled, text, symbols) ||
           expression_compile(compiled, held, symbols, error);
}

bool watch_list_add(Debugger *debugger, const char *expression, ArcError *error)
{
    Expression compiled;
    if (!expression_compile(&compiled, expression, debugger->symbols, error)) {
        return false;
    }
    bool is_place = names_a_place(&compiled, expression, debugger->symbols);
    WatchedValue item = {""};
    if (snprintf(item.text, sizeof item.text, is_place ? "[%s]" : "%s", expression) >=
        (int)sizeof item.text) {
        return arc_fail(error, "the expression is too long");
    }
    for (size_t i = 0; i < item_count(debugger); i++) {
        if (text_equal(watch_list_item(debugger, i), item.text)) {
            return true;
        }
    }
    if (item_count(debugger) == WATCH_LIST_MAX) {
        return arc_fail(error, "the watch list holds at most %d", WATCH_LIST_MAX);
    }
    array_push(&debugger->watch_list, item);
    return !debugger->watch_list.failed || arc_fail(error, "not enough memory");
}

void watch_list_remove(Debugger *debugger, size_t index)
{
    size_t count = item_count(debugger);
    if (index < count) {
        WatchedValue *item = debugger->watch_list.items + index;
        memmove(item, item + 1, (count - index - 1) * sizeof *item);
        debugger->watch_list.count = (count - 1);
    }
}

void watch_list_print(Debugger *debugger)
{
    for (size_t i = 0; i < item_count(debugger); i++) {
        const char *text = watch_list_item(debugger, i);
        uint32_t value = 0;
        ArcError error;
        debugger_print(debugger, "%zu: %s", i + 1, safe_text(text).text);
        if (debugger_evaluate(debugger, text, &value, &error)) {
            debugger_print(debugger, " = 0x%08X %d\n", (unsigned)value, (int)(int32_t)value);
        } else {
            debugger_print(debugger, ": %s\n", error.message);
        }
    }
}
