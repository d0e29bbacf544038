#include "xcheck/compare/step_text.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "xcheck/compare/encoding.h"
#include "xcheck/compare/memory.h"

static const char *const endings[] = {
    [STEP_CALL] = "call", [STEP_UNDEFINED] = "undefined", [STEP_ABORT] = "abort"};

void step_text_append_registers(Buffer *text, const Registers *before, const Registers *after)
{
    for (unsigned i = 0; i < REGISTER_COUNT; i++) {
        if (!before || before->r[i] != after->r[i]) {
            buffer_printf(text, " r%u=%X", i, after->r[i]);
        }
    }
}

void step_text_append_stores(Buffer *text, const Store *stores, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        const Store *store = &stores[i];
        if (i > 0 && store->size == 4 && store[-1].size == 4 &&
            store->address == store[-1].address + 4) {
            buffer_printf(text, ",%X", store->value);
        } else {
            buffer_printf(text, " [%X]%s=%X", store->address, store->size == 1 ? ".b" : "",
                          store->value);
        }
    }
}

void step_text_append(Buffer *text, const Registers *before, const Step *step)
{
    if (step->end != STEP_DONE) {
        buffer_printf(text, " %s", endings[step->end]);
        return;
    }
    Registers unremarkable = *before;
    unremarkable.r[PC] = encoding_r15_ahead(before->r[PC], 4);
    step_text_append_registers(text, &unremarkable, &step->after);
    step_text_append_stores(text, step->stores, step->store_count);
}

/* ---- Reading ----
 *
 * These pass a cursor along, which becomes NULL at the first mistake. */

static const char *scan_number(const char *cursor, unsigned base, uint32_t most, uint32_t *value)
{
    uint64_t wide = 0;
    cursor = cursor ? number_scan_digits(cursor, base, &wide) : NULL;
    *value = (uint32_t)wide;
    return wide <= most ? cursor : NULL;
}

static const char *scan_text(const char *cursor, const char *text)
{
    return cursor && text_starts_with(cursor, text) ? cursor + strlen(text) : NULL;
}

static const char *scan_register(const char *cursor, Registers *registers)
{
    uint32_t number = 0;
    cursor = scan_text(scan_number(scan_text(cursor, "r"), 10, PC, &number), "=");
    return cursor ? scan_number(cursor, 16, UINT32_MAX, &registers->r[number]) : NULL;
}

static const char *scan_stores(const char *cursor, Step *step)
{
    Store store = {.size = 4};
    cursor = scan_text(scan_number(scan_text(cursor, "["), 16, UINT32_MAX, &store.address), "]");
    if (scan_text(cursor, ".b")) {
        cursor = scan_text(cursor, ".b");
        store.size = 1;
    }
    for (const char *separator = "="; cursor; separator = ",", store.address += store.size) {
        cursor = scan_number(scan_text(cursor, separator), 16,
                             store.size == 1 ? UINT8_MAX : UINT32_MAX, &store.value);
        if (store.address >= MEMORY_SIZE || store.address % store.size != 0 ||
            step->store_count == REGISTER_COUNT) {
            return NULL;
        }
        step_add_store(step, store);
        if (!scan_text(cursor, ",")) {
            break;
        }
    }
    return cursor;
}

static bool parse_item(const char *item, Step *step)
{
    for (StepEnd end = STEP_CALL; end <= STEP_ABORT; end++) {
        if (text_equal(item, endings[end])) {
            step->end = end;
            return true;
        }
    }
    const char *rest = item[0] == '[' ? scan_stores(item, step) : scan_register(item, &step->after);
    return rest && *rest == '\0';
}

const char *step_text_parse(char *text, bool advance, Step *step)
{
    uint32_t r15 = step->after.r[PC];
    step->after.r[PC] = advance ? encoding_r15_ahead(r15, 4) : r15;
    for (const char *item; (item = text_next_word(&text));) {
        if (!parse_item(item, step)) {
            return item;
        }
    }
    if (step->end != STEP_DONE) {
        step->after.r[PC] = r15;
    }
    return NULL;
}
