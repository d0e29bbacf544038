#include "debug/engine/ledger.h"

#include "debug/engine/engine.h"

void ledger_open(Ledger *ledger, ArcMachine *machine, const Symbols *symbols, FrameProfile *profile)
{
    *profile = (FrameProfile){.row_count = 1};
    profile->rows[LEDGER_OS_ROW] =
        (ProfilerRow){.name = {"(the OS)"}, .address = UINT32_MAX, .is_os = true};
    *ledger = (Ledger){machine, arc_machine_cpu(machine), symbols, .profile = profile};
}

const ProfilerRow *profiler_row(const FrameProfile *profile, uint32_t address)
{
    for (unsigned i = 0; i < profile->row_count; i++) {
        if (profile->rows[i].address == address) {
            return &profile->rows[i];
        }
    }
    return NULL;
}

/* When the table is full, its last row takes all the rest. */
unsigned ledger_row_for(FrameProfile *profile, uint32_t address, const char *name)
{
    const ProfilerRow *found = profiler_row(profile, address);
    if (found) {
        return (unsigned)(found - profile->rows);
    }
    if (profile->row_count == PROFILER_MAX_ROWS) {
        profile->rows[PROFILER_MAX_ROWS - 1].name = (SymbolText){"(others)"};
        return PROFILER_MAX_ROWS - 1;
    }
    ProfilerRow *row = &profile->rows[profile->row_count];
    *row = (ProfilerRow){.address = address};
    if (name) {
        snprintf(row->name.text, sizeof row->name.text, "%.*s", SYMBOL_NAME_SIZE, name);
    } else {
        snprintf(row->name.text, sizeof row->name.text, "0x%X", (unsigned)address);
    }
    return profile->row_count++;
}

/* Code without a name belongs to the routine that was last called, `depth` calls down. */
static uint8_t row_at(Ledger *ledger, const CallStack *stack, uint32_t address, unsigned depth)
{
    FrameProfile *profile = ledger->profile;
    KnownPlace *place = &ledger->places[address / 4 % COUNT_OF(ledger->places)];
    if (!place->is_known || place->address != address) {
        const Symbol *routine = symbols_routine(ledger->symbols, address);
        unsigned row = routine ? ledger_row_for(profile, routine->value, routine->name) : 0;
        *place = (KnownPlace){address, true, routine != NULL, (uint8_t)row};
    }
    if (place->is_named) {
        return place->row;
    }
    if ((arc_cpu_register(ledger->cpu, PC) & ARC_PSR_MODE) != ARC_MODE_USER &&
        !range_contains(ledger->symbols->image, address)) {
        return LEDGER_OS_ROW;
    }
    return (uint8_t)(depth > 0 ? ledger_row_for(profile, stack->calls[depth - 1].entry, NULL)
                               : ledger_row_for(profile, 0, "(outermost)"));
}

void ledger_jump(const Ledger *ledger, Position *position, uint32_t from)
{
    CallStack *stack = &position->stack;
    ArcJump jump = {.from = from, .to = arc_cpu_register(ledger->cpu, PC) & ARC_PC_MASK};
    call_stack_jump(stack, ledger->symbols, ledger->cpu, &jump);
    position->has_called = stack->depth > 0 && stack->calls[stack->depth - 1].site == from;
}

void ledger_arrive(Ledger *ledger, Position *position, bool calls_os)
{
    CallStack *stack = &position->stack;
    uint32_t pc = arc_cpu_register(ledger->cpu, PC) & ARC_PC_MASK;
    call_stack_settle(stack, ledger->cpu);
    uint8_t row = calls_os ? LEDGER_OS_ROW : row_at(ledger, stack, pc, stack->depth);
    bool has_moved = row != position->row || stack->depth != position->depth;
    bool has_called = position->has_called && stack->depth > 0;
    position->entered = LEDGER_OS_ROW;
    if (has_called) {
        unsigned top = stack->depth - 1;
        position->caller_rows[top] = row_at(ledger, stack, stack->calls[top].site, top);
        position->entered = position->entry_rows[top] = row_at(ledger, stack, pc, stack->depth);
    } else if (has_moved && pc == ledger->profile->rows[row].address &&
               stack->depth >= position->depth) {
        position->entered = row;
    }
    position->row = row;
    position->depth = (uint8_t)stack->depth;
    position->has_called = false;
    position->calls_os = calls_os;
}

/* A routine that waits more than once, as in recursion, is charged once. */
void ledger_charge(Ledger *ledger, const Position *position, uint64_t visits, uint64_t ticks)
{
    ProfilerRow *rows = ledger->profile->rows;
    bool is_charged[PROFILER_MAX_ROWS] = {false};
    for (unsigned i = 0; i <= 2U * position->depth; i++) {
        const uint8_t *waiting = i % 2 ? position->entry_rows : position->caller_rows;
        unsigned row = i == 2U * position->depth ? position->row : waiting[i / 2];
        rows[row].all_ticks += is_charged[row] ? 0 : ticks;
        is_charged[row] = true;
    }
    rows[position->row].own_ticks += ticks;
    rows[position->entered].calls += position->entered != LEDGER_OS_ROW ? visits : 0;
    rows[LEDGER_OS_ROW].calls += position->calls_os ? visits : 0;
}
