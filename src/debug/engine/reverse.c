/* Going backwards. Each stretch between checkpoints is replayed, the latest first, and the last
 * hit in it is the answer. */
#include "debug/engine/engine.h"

typedef struct {
    Debugger *debugger;
    bool is_found;
    Hit hit;
    Instant instant;  /* of a breakpoint; or just after an access */
    bool is_accessed; /* the place to stop is then in front of the last instruction counted */
} Finding;

void debugger_travel(Debugger *debugger, uint64_t instruction, const char *reason)
{
    debugger_abandon(debugger);
    history_seek_instruction(debugger->history, instruction);
    if (debugger_instruction(debugger) > instruction) {
        debugger_halt(debugger, DEBUG_STOP_HISTORY_START, "This is the start of the history");
    } else {
        debugger_halt(debugger, DEBUG_STOP_ARRIVED, "%s", reason);
    }
}

void debugger_find_writer(Debugger *debugger, uint32_t address, uint32_t length)
{
    debugger_abandon(debugger);
    Instant now = instant_of(debugger->machine);
    debugger->search =
        (Search){.origin = now, .cursor = now, .written = {address, address + length}};
    debugger->direction = BACKWARDS;
}

void debugger_reverse(Debugger *debugger)
{
    debugger_find_writer(debugger, 0, 0);
}

static void step_back_over(Debugger *debugger)
{
    unsigned depth = debugger_call_stack(debugger)->depth;
    uint64_t target = instant_of(debugger->machine).instructions;
    history_seek_instruction(debugger->history, target);
    const CallStack *stack = debugger_call_stack(debugger);
    target = stack->depth > depth ? stack->calls[depth].instruction : target;
    history_seek_instruction(debugger->history, target);
    Search *search = &debugger->search;
    if (++search->steps_done == search->steps || debugger_instruction(debugger) != target) {
        debugger->direction = STOPPED;
        debugger_travel(debugger, target, "");
    }
}

void debugger_step_back_over(Debugger *debugger, uint32_t count)
{
    debugger_reverse(debugger);
    debugger->search.steps = count;
    step_back_over(debugger);
}

static bool seeks_writer(const Search *search)
{
    return search->written.end > search->written.start;
}

static bool observe_store(void *context, const ArcAccess *access)
{
    Search *search = context;
    search->was_written |= access->address < search->written.end &&
                           access->address + access->size > search->written.start;
    return search->was_written;
}

static bool note_hits(Scan *scan, ArcStop stop)
{
    Finding *finding = scan->context;
    Debugger *debugger = finding->debugger;
    Search *search = &debugger->search;
    Instant now = instant_of(debugger->machine);
    Hit hit = {0};
    if (search->was_written || breakpoints_check_watches(debugger, &hit)) {
        *finding = (Finding){debugger, true, hit, now, .is_accessed = true};
        search->was_written = false;
    }
    if (stop == ARC_STOP_BREAKPOINT && now.instructions < search->origin.instructions &&
        breakpoints_check_pc(debugger, &hit)) {
        *finding = (Finding){debugger, true, hit, now, .is_accessed = false};
    }
    return true;
}

static Finding search_stretch(Debugger *debugger)
{
    Search *search = &debugger->search;
    Finding finding = {.debugger = debugger};
    ArcWatch *breakpoints =
        seeks_writer(search) ? NULL : breakpoints_watch(&debugger->breakpoints, debugger->machine);
    history_scan(debugger->history,
                 &(Scan){.start = instant_of(debugger->machine),
                         .end = search->cursor,
                         .stays = true,
                         .watcher = {"last write", search, .access = observe_store},
                         .address = search->written.start,
                         .length = search->written.end - search->written.start,
                         .accesses = seeks_writer(search) ? ARC_WATCH_STORES : 0,
                         .at_stop = note_hits,
                         .context = &finding});
    arc_watch_end(breakpoints);
    return finding;
}

static void land(Debugger *debugger, const Finding *finding)
{
    const Search *search = &debugger->search;
    if (finding->is_accessed) {
        history_seek_instruction(debugger->history, finding->instant.instructions);
    } else {
        history_seek(debugger->history, finding->instant);
    }
    if (!seeks_writer(search)) {
        breakpoints_stop_at(debugger, &finding->hit);
        return;
    }
    debugger_halt(debugger, DEBUG_STOP_ARRIVED, "This instruction last wrote to %s",
                  debugger_describe(debugger, search->written.start).text);
    debugger_print_backtrace(debugger);
}

static void give_up(Debugger *debugger)
{
    const Search *search = &debugger->search;
    if (seeks_writer(search)) {
        history_seek(debugger->history, search->origin);
        debugger_halt(debugger, DEBUG_STOP_NOT_FOUND, "No instruction in the history wrote to %s",
                      debugger_describe(debugger, search->written.start).text);
    } else {
        history_seek(debugger->history, history_oldest(debugger->history));
        debugger_halt(debugger, DEBUG_STOP_HISTORY_START, "This is the start of the history");
    }
}

void reverse_advance(Debugger *debugger)
{
    Search *search = &debugger->search;
    if (search->steps > 0) {
        step_back_over(debugger);
        return;
    }
    Instant start = history_checkpoint_before(debugger->history, search->cursor);
    bool has_quarry = seeks_writer(search) || debugger->breakpoints.count > 0;
    if (!has_quarry || instant_compare(start, search->cursor) >= 0) {
        give_up(debugger);
        return;
    }
    history_seek(debugger->history, start);
    Finding finding = search_stretch(debugger);
    search->cursor = start;
    if (finding.is_found) {
        land(debugger, &finding);
    }
}
