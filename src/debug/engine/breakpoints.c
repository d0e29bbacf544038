#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "debug/engine/engine.h"

#define MAX_WATCH_LENGTH 0x100000U

const char *breakpoints_kind_name(BreakKind kind)
{
    static const char *const names[] = {
        [BREAK_EXECUTE] = "Breakpoint",       [BREAK_CHANGE] = "Watchpoint",
        [BREAK_WRITE] = "Write watchpoint",   [BREAK_READ] = "Read watchpoint",
        [BREAK_ACCESS] = "Access watchpoint",
    };
    return names[kind];
}

/* ---- The table ---- */

const Breakpoint *debugger_breakpoint(const Debugger *debugger, size_t index)
{
    const BreakTable *table = &debugger->breakpoints;
    return index < table->count ? &table->entries[index]->point : NULL;
}

const Breakpoint *debugger_find_breakpoint(const Debugger *debugger, BreakKind kind,
                                           uint32_t address)
{
    const Breakpoint *point = NULL;
    for (size_t i = 0; (point = debugger_breakpoint(debugger, i)); i++) {
        if (point->kind == kind && point->address == address) {
            break;
        }
    }
    return point;
}

static size_t index_of(const BreakTable *table, unsigned number)
{
    size_t index = 0;
    while (index < table->count && table->entries[index]->point.number != number) {
        index++;
    }
    return index;
}

BreakEntry *breakpoints_find(const Debugger *debugger, unsigned number)
{
    const BreakTable *table = &debugger->breakpoints;
    size_t index = index_of(table, number);
    return index < table->count ? table->entries[index] : NULL;
}

bool breakpoints_set_condition(Debugger *debugger, BreakEntry *entry, const char *text,
                               ArcError *error)
{
    if (strlen(text) >= DEBUG_CONDITION_SIZE) {
        return arc_fail(error, "a condition may have at most %d characters",
                        DEBUG_CONDITION_SIZE - 1);
    }
    Expression condition = {0};
    if (*text && !expression_compile(&condition, text, debugger->symbols, error)) {
        return false;
    }
    entry->condition = condition;
    memcpy(entry->point.condition, text, strlen(text) + 1);
    return true;
}

bool breakpoints_check_code(uint32_t address, ArcError *error)
{
    return breakpoints_check_data(address, 1, error) &&
           (address % 4 == 0 ||
            arc_fail(error, "no instruction starts at 0x%X, which is not a multiple of 4",
                     (unsigned)address));
}

bool breakpoints_check_data(uint32_t address, uint32_t length, ArcError *error)
{
    if (address >= ARC_ADDRESS_SPACE) {
        return arc_fail(error, "0x%08X is beyond the ARM2's 26-bit addresses", (unsigned)address);
    }
    uint32_t most = MIN(MAX_WATCH_LENGTH, ARC_ADDRESS_SPACE - address);
    return (length >= 1 && length <= most) ||
           arc_fail(error, "the length must be from 1 to %u bytes", (unsigned)most);
}

static void free_entry(BreakEntry *entry)
{
    if (entry) {
        free(entry->shadow);
        free(entry);
    }
}

static bool fill_entry(Debugger *debugger, BreakEntry *entry, const Breakpoint *wanted,
                       ArcError *error)
{
    entry->point = *wanted;
    entry->point.hits = 0;
    if (wanted->kind == BREAK_CHANGE) {
        entry->shadow = malloc(wanted->length);
        if (!entry->shadow) {
            return arc_fail(error, "not enough memory");
        }
        if (!arc_machine_peek(debugger->machine, wanted->address, entry->shadow, wanted->length)) {
            return arc_fail(error, "0x%08X is not memory that can be read back; try 'awatch'",
                            (unsigned)wanted->address);
        }
    }
    return breakpoints_set_condition(debugger, entry, wanted->condition, error);
}

unsigned debugger_add_breakpoint(Debugger *debugger, const Breakpoint *wanted, ArcError *error)
{
    BreakTable *table = &debugger->breakpoints;
    if (table->count == DEBUG_MAX_BREAKPOINTS) {
        return arc_fail(error, "there may be at most %d breakpoints", DEBUG_MAX_BREAKPOINTS);
    }
    if (!(wanted->kind == BREAK_EXECUTE
              ? breakpoints_check_code(wanted->address, error)
              : breakpoints_check_data(wanted->address, wanted->length, error))) {
        return 0;
    }
    BreakEntry *entry = calloc(1, sizeof *entry);
    if (!entry) {
        return arc_fail(error, "not enough memory");
    }
    if (!fill_entry(debugger, entry, wanted, error)) {
        free_entry(entry);
        return 0;
    }
    table->entries[table->count++] = entry;
    entry->point.number = ++table->last_number;
    return entry->point.number;
}

bool debugger_delete_breakpoint(Debugger *debugger, unsigned number)
{
    BreakTable *table = &debugger->breakpoints;
    size_t index = index_of(table, number);
    if (index == table->count) {
        return false;
    }
    free_entry(table->entries[index]);
    for (table->count--; index < table->count; index++) {
        table->entries[index] = table->entries[index + 1];
    }
    return true;
}

/* ---- Arming ---- */

static unsigned watched_kinds(const Breakpoint *point)
{
    if (!point->enabled || point->kind == BREAK_EXECUTE) {
        return 0;
    }
    bool loads = point->kind == BREAK_READ || point->kind == BREAK_ACCESS;
    return (loads ? ARC_WATCH_LOADS : 0U) | (point->kind != BREAK_READ ? ARC_WATCH_STORES : 0U);
}

/* ---- Hits ---- */

/* Brings the shadow up to date with a store, and returns what the stored bytes were before. */
static uint32_t update_shadow(BreakEntry *entry, const ArcAccess *access)
{
    uint8_t bytes[4];
    write_le32(bytes, access->value);
    for (uint32_t i = 0; i < access->size && i < sizeof bytes; i++) {
        uint32_t offset = access->address + i - entry->point.address;
        if (offset < entry->point.length) {
            uint8_t old = entry->shadow[offset];
            entry->shadow[offset] = bytes[i];
            bytes[i] = old;
        }
    }
    return read_le32(bytes);
}

static bool note_access(void *context, const ArcAccess *access)
{
    BreakTable *table = context;
    for (size_t i = 0; i < table->count; i++) {
        BreakEntry *entry = table->entries[i];
        const Breakpoint *point = &entry->point;
        if (!(watched_kinds(point) & (access->is_store ? ARC_WATCH_STORES : ARC_WATCH_LOADS)) ||
            access->address >= point->address + point->length ||
            access->address + access->size <= point->address) {
            continue;
        }
        uint32_t old = entry->shadow ? update_shadow(entry, access) : ~access->value;
        if (old != access->value && !entry->is_triggered) {
            entry->access = *access;
            entry->old_value = old;
            entry->is_triggered = table->is_triggered = true;
        }
    }
    return table->is_triggered;
}

void breakpoints_read_memory(BreakTable *table, const ArcMachine *machine)
{
    for (size_t i = 0; i < table->count; i++) {
        BreakEntry *entry = table->entries[i];
        if (entry->shadow) {
            arc_machine_peek(machine, entry->point.address, entry->shadow, entry->point.length);
        }
    }
}

ArcWatch *breakpoints_watch(BreakTable *table, ArcMachine *machine)
{
    ArcWatch *watch = arc_watch_begin(arc_machine_cpu(machine),
                                      &(ArcWatcher){"breakpoints", table, .access = note_access});
    /* Watchpoints may share a page, so each asks for all that any needs. */
    unsigned kinds = 0;
    for (size_t i = 0; i < table->count; i++) {
        kinds |= watched_kinds(&table->entries[i]->point);
    }
    for (size_t i = 0; i < table->count; i++) {
        const Breakpoint *point = &table->entries[i]->point;
        if (watched_kinds(point)) {
            arc_watch_range(watch, point->address, point->length, kinds);
        } else if (point->enabled) {
            arc_watch_address(watch, point->address, true);
        }
    }
    breakpoints_read_memory(table, machine);
    return watch;
}

/* A condition that cannot be worked out stops the run, so that it is not missed. */
static bool condition_holds(Debugger *debugger, const BreakEntry *entry, Hit *hit)
{
    const Breakpoint *point = &entry->point;
    ArcError error;
    uint32_t value = 1;
    bool is_known = !*point->condition ||
                    expression_evaluate(&entry->condition, debugger->machine, &value, &error);
    if (is_known && value == 0) {
        return false;
    }
    *hit = (Hit){.number = point->number};
    snprintf(hit->reason, sizeof hit->reason, "%s %u%s%.60s", breakpoints_kind_name(point->kind),
             point->number,
             is_known ? "" : ", whose condition failed: ", is_known ? "" : error.message);
    return true;
}

static void describe_access(const Debugger *debugger, const BreakEntry *entry, Hit *hit)
{
    const ArcAccess *access = &entry->access;
    uint32_t mask = access->size == 1 ? 0xFF : UINT32_MAX;
    int old = (int32_t)(entry->old_value & mask), new = (int32_t)(access->value & mask);
    hit->kind = DEBUG_STOP_WATCHPOINT;
    hit->address = MAX(access->address, entry->point.address);
    AddressText where = debugger_describe(debugger, access->address);
    size_t used = strlen(hit->reason), room = sizeof hit->reason - used;
    if (entry->shadow) {
        snprintf(hit->reason + used, room, ": %s changes from %d to %d", where.text, old, new);
    } else {
        snprintf(hit->reason + used, room, ": %s is %s %d", where.text,
                 access->is_store ? "written with" : "read as", new);
    }
}

bool breakpoints_check_watches(Debugger *debugger, Hit *hit)
{
    BreakTable *table = &debugger->breakpoints;
    bool is_hit = false;
    for (size_t i = 0; table->is_triggered && i < table->count; i++) {
        BreakEntry *entry = table->entries[i];
        if (entry->is_triggered && !is_hit && condition_holds(debugger, entry, hit)) {
            describe_access(debugger, entry, hit);
            is_hit = true;
        }
        entry->is_triggered = false;
    }
    table->is_triggered = false;
    return is_hit;
}

bool breakpoints_check_pc(Debugger *debugger, Hit *hit)
{
    const BreakTable *table = &debugger->breakpoints;
    uint32_t pc = debugger_pc(debugger);
    for (size_t i = 0; i < table->count; i++) {
        const BreakEntry *entry = table->entries[i];
        const Breakpoint *point = &entry->point;
        if (point->address == pc && point->kind == BREAK_EXECUTE && point->enabled &&
            condition_holds(debugger, entry, hit)) {
            hit->kind = DEBUG_STOP_BREAKPOINT;
            return true;
        }
    }
    return false;
}

void breakpoints_stop_at(Debugger *debugger, const Hit *hit)
{
    BreakEntry *entry = breakpoints_find(debugger, hit->number);
    entry->point.hits++;
    if (entry->point.temporary) {
        debugger_delete_breakpoint(debugger, hit->number);
    }
    debugger_halt(debugger, hit->kind, "%s", hit->reason);
    debugger->stop.breakpoint = hit->number;
    debugger->stop.address = hit->address;
}
