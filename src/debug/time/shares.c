#include "debug/time/shares.h"

#include "cpu/instruction.h"

enum { STACK = 13, MOST_ROUTINES = 64, BUSY = 16 };

struct Shares {
    ArcMachine *machine;
    const Symbols *symbols;
    ArcWatch *watch;

    uint32_t routine; /* that has the time since `since` */
    uint64_t since;
    LaneShare spent[MOST_ROUTINES];
    size_t count;

    /* The main loop's call that is in progress. A frame starts in one to the OS. */
    bool is_in_call;
    uint32_t back, sp;
    AddressRange caller;

    uint8_t visits[4096]; /* in this frame, by the low bits of the address */
};

static bool is_call(uint32_t word)
{
    return classify(word) == CLASS_SWI || (classify(word) == CLASS_BRANCH && bit(word, BIT_LINK));
}

static void turn_to(Shares *shares, uint32_t routine)
{
    uint64_t now = instant_of(shares->machine).time / ARC_TICK;
    size_t i = 0;
    while (i < shares->count && shares->spent[i].routine != shares->routine) {
        i++;
    }
    if (i < MOST_ROUTINES) {
        uint64_t ticks = now - shares->since + (i < shares->count ? shares->spent[i].ticks : 0);
        shares->spent[i] = (LaneShare){shares->routine, (uint32_t)MIN(ticks, UINT32_MAX)};
        shares->count = MAX(shares->count, i + 1);
    }
    shares->routine = routine;
    shares->since = now;
}

static void enter(Shares *shares, uint32_t site, uint32_t routine)
{
    turn_to(shares, routine);
    shares->is_in_call = true;
    shares->back = site + 4;
    shares->sp = arc_cpu_register(arc_machine_cpu(shares->machine), STACK);
    shares->caller = symbols_routine_range(shares->symbols, site);
    arc_watch_address(shares->watch, shares->back, true);
}

static uint32_t routine_at(const Shares *shares, uint32_t address, uint32_t otherwise)
{
    const Symbol *routine = symbols_routine(shares->symbols, address);
    return routine ? routine->value : otherwise;
}

static void note_place(void *context, uint32_t address)
{
    Shares *shares = context;
    const ArcCpu *cpu = arc_machine_cpu(shares->machine);
    uint32_t sp = arc_cpu_register(cpu, STACK), word = 0;
    if (shares->is_in_call) {
        bool is_back = address == shares->back || range_contains(shares->caller, address);
        if (sp < shares->sp || (sp == shares->sp && !is_back)) {
            if (++shares->visits[address / 4 % sizeof shares->visits] >= BUSY &&
                address != shares->back) {
                arc_watch_address(shares->watch, address, false);
            }
            return;
        }
        shares->is_in_call = false;
    }
    arc_machine_peek_word(shares->machine, address, &word);
    if (is_call(word) && arc_condition_passes(word, arc_cpu_register(cpu, PC))) {
        uint32_t target = branch_target(word, address);
        enter(shares, address,
              classify(word) == CLASS_SWI ? LANES_OS : routine_at(shares, target, target));
    } else {
        turn_to(shares, routine_at(shares, address, 0));
    }
}

static void watch_calls(Shares *shares)
{
    AddressRange image = shares->symbols->image;
    for (uint32_t address = image.start & ~3U, word = 0; address < image.end; address += 4) {
        if (arc_machine_peek_word(shares->machine, address, &word) && is_call(word)) {
            arc_watch_address(shares->watch, address, true);
        }
    }
}

static void start_frame(Shares *shares)
{
    enter(shares, arc_cpu_register(arc_machine_cpu(shares->machine), PC) & ARC_PC_MASK, LANES_OS);
    shares->is_in_call = instant_of(shares->machine).in_call;
    shares->count = 0;
    memset(shares->visits, 0, sizeof shares->visits);
}

Shares *shares_begin(ArcMachine *machine, const Symbols *symbols)
{
    Shares *shares = calloc(1, sizeof *shares);
    if (shares) {
        shares->machine = machine;
        shares->symbols = symbols;
        shares->watch = arc_watch_begin(arc_machine_cpu(machine),
                                        &(ArcWatcher){"shares", shares, .reached = note_place});
        watch_calls(shares);
        start_frame(shares);
    }
    return shares;
}

void shares_end(Shares *shares)
{
    if (shares) {
        arc_watch_end(shares->watch);
        free(shares);
    }
}

static int compare_shares(const void *left, const void *right)
{
    const LaneShare *a = left, *b = right;
    return (a->ticks < b->ticks) - (a->ticks > b->ticks);
}

void shares_end_frame(Shares *shares, LaneShare largest[LANES_MAX_SHARES])
{
    turn_to(shares, LANES_OS);
    qsort(shares->spent, shares->count, sizeof *shares->spent, compare_shares);
    memcpy(largest, shares->spent, MIN(shares->count, LANES_MAX_SHARES) * sizeof *largest);
    if (arc_machine_status(shares->machine).frames == 1) {
        watch_calls(shares); /* it may since have been loaded, or have unpacked itself */
    }
    start_frame(shares);
}
