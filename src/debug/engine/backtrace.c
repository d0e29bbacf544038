/* The call stack at the present instant, found by replaying the jumps that led to it. */
#include "base/bits.h"
#include "debug/engine/engine.h"

enum {
    /* Older calls are not seen. A game's longest may last about 12 million. */
    LOOK_BACK = 16000000,
    ANCHOR_REACH = 3000000, /* places this near the present are remembered, for stepping back */
    CLOSE_UP = 2000,        /* plain branches are not reported, so the last few are stepped */
};

typedef struct {
    Debugger *debugger;
    CallStack stack;
    Instant end, marks[MAX_ANCHORS / 4]; /* at which to drop anchors, the next one last */
    size_t mark_count;
} Walk;

static bool observe_jump(void *context, const ArcJump *jump)
{
    Walk *walk = context;
    call_stack_jump(&walk->stack, walk->debugger->symbols, walk->debugger->cpu, jump);
    return false;
}

static void note_exception(void *context, uint32_t vector)
{
    (void)vector;
    Walk *walk = context;
    call_stack_exception(&walk->stack, walk->debugger->cpu);
}

static Instant earlier_by(Instant instant, uint64_t instructions)
{
    return (Instant){.instructions = instant.instructions - MIN(instant.instructions, instructions),
                     .time = UINT64_MAX};
}

static const KnownStack *nearest_anchor(const StackCache *cache, Instant earliest, Instant latest)
{
    const KnownStack *best = NULL;
    for (unsigned i = 0; i < cache->anchor_count; i++) {
        const KnownStack *anchor = &cache->anchors[i];
        if (instant_compare(anchor->instant, earliest) >= 0 &&
            instant_compare(anchor->instant, latest) <= 0) {
            best = anchor;
            earliest = anchor->instant;
        }
    }
    return best;
}

/* Anchors are at checkpoints, so that they can be reached at once. */
static void drop_anchor(Walk *walk, Instant instant)
{
    StackCache *cache = &walk->debugger->stacks;
    cache->anchors[cache->next_anchor] = (KnownStack){instant, walk->stack};
    cache->next_anchor = (cache->next_anchor + 1) % MAX_ANCHORS;
    cache->anchor_count = MIN(cache->anchor_count + 1, MAX_ANCHORS);
}

static bool walk_on(Scan *scan, ArcStop stop)
{
    (void)stop;
    Walk *walk = scan->context;
    Instant now = instant_of(walk->debugger->machine);
    call_stack_settle(&walk->stack, walk->debugger->cpu);
    while (walk->mark_count > 0 && instant_compare(now, walk->marks[walk->mark_count - 1]) >= 0) {
        drop_anchor(walk, walk->marks[--walk->mark_count]);
    }
    Instant close_up = {.instructions = earlier_by(walk->end, CLOSE_UP).instructions};
    scan->is_stepwise = walk->mark_count == 0 && instant_compare(now, close_up) >= 0;
    scan->end = scan->is_stepwise  ? walk->end
                : walk->mark_count ? walk->marks[walk->mark_count - 1]
                                   : close_up;
    return true;
}

static void choose_marks(Walk *walk, Instant start, Instant end)
{
    const History *history = walk->debugger->history;
    for (Instant mark = history_checkpoint_before(history, end);
         walk->mark_count < COUNT_OF(walk->marks) && instant_compare(mark, start) > 0 &&
         (walk->mark_count == 0 || mark.instructions + ANCHOR_REACH > end.instructions);
         mark = history_checkpoint_before(history, mark)) {
        walk->marks[walk->mark_count++] = mark;
    }
}

static CallStack work_out(Debugger *debugger, Instant now)
{
    History *history = debugger->history;
    Instant close_up = earlier_by(now, CLOSE_UP);
    Instant start = history_checkpoint_before(history, earlier_by(now, LOOK_BACK));
    const KnownStack *anchor = nearest_anchor(&debugger->stacks, start, close_up);
    Walk walk = {.debugger = debugger, .end = now};
    if (anchor) {
        walk.stack = anchor->stack;
        start = anchor->instant;
    }
    choose_marks(&walk, start, close_up);
    history_scan(history, &(Scan){.start = start,
                                  .watcher = {"calls", &walk, note_exception, .jump = observe_jump},
                                  .addresses = {{0x04, 0x08, 0x0C, 0x10, 0x14, 0x18, 0x1C}, 7},
                                  .at_stop = walk_on,
                                  .context = &walk});
    call_stack_settle(&walk.stack, debugger->cpu);
    return walk.stack;
}

const CallStack *debugger_call_stack(Debugger *debugger)
{
    StackCache *cache = &debugger->stacks;
    Instant now = instant_of(debugger->machine);
    if (cache->revision != history_revision(debugger->history)) {
        cache->revision = history_revision(debugger->history);
        cache->has_latest = false;
        cache->anchor_count = cache->next_anchor = 0;
    }
    if (!cache->has_latest || instant_compare(cache->latest.instant, now) != 0) {
        cache->latest = (KnownStack){now, work_out(debugger, now)};
        cache->has_latest = true;
    }
    return &cache->latest.stack;
}

void debugger_print_backtrace(Debugger *debugger)
{
    const CallStack *stack = debugger_call_stack(debugger);
    uint32_t address = debugger_pc(debugger);
    for (unsigned level = 0;; level++) {
        debugger_print(debugger, "#%-2u %s", level, debugger_describe(debugger, address).text);
        if (level == stack->depth) {
            debugger_print(debugger, "\n");
            return;
        }
        const Call *call = &stack->calls[stack->depth - 1 - level];
        const Symbol *entered = symbols_routine(debugger->symbols, call->entry);
        if (entered && entered != symbols_routine(debugger->symbols, address)) {
            debugger_print(debugger, ", by way of %s", entered->name);
        }
        debugger_print(debugger, "\n");
        address = call->site;
    }
}
