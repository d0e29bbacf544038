#include "debug/engine/waypoints.h"

#include "cpu/instruction.h"

enum { PAGES = ARC_ADDRESS_SPACE / ARC_PAGE_SIZE, PAGE_WORDS = ARC_PAGE_SIZE / 4 };

struct Waypoints {
    ArcMachine *machine;
    const Symbols *symbols;
    ArcWatch *watch;
    bool is_read[PAGES];
    bool has_swi[1 << 16]; /* at some address with these low bits */
};

static void mark(Waypoints *waypoints, uint32_t address)
{
    arc_watch_address(waypoints->watch, address, true);
}

static size_t swi_slot(const Waypoints *waypoints, uint32_t address)
{
    return address / 4 % COUNT_OF(waypoints->has_swi);
}

/* OS_WriteS returns after the text that follows it. */
static uint32_t return_from_swi(const Waypoints *waypoints, uint32_t address, uint32_t word)
{
    enum { X_FORM = 0x20000, OS_WRITE_S = 1 };
    uint32_t next = address + 4;
    uint8_t letter = (bits(word, 23, 0) & ~(uint32_t)X_FORM) == OS_WRITE_S;
    while (letter && arc_machine_peek(waypoints->machine, next, &letter, 1)) {
        next++;
    }
    return (next + 3) & ~3U;
}

static void read_word(Waypoints *waypoints, uint32_t address, uint32_t word)
{
    const Symbols *symbols = waypoints->symbols;
    const Symbol *routine = symbols_routine(symbols, address);
    if (routine && address - routine->value < 4) {
        mark(waypoints, address);
    }
    if (classify(word) == CLASS_SWI) {
        waypoints->has_swi[swi_slot(waypoints, address)] = true;
        mark(waypoints, address);
        mark(waypoints, return_from_swi(waypoints, address, word));
    } else if (classify(word) == CLASS_BRANCH && !bit(word, BIT_LINK)) {
        uint32_t target = branch_target(word, address);
        if (target / ARC_PAGE_SIZE != address / ARC_PAGE_SIZE ||
            symbols_routine(symbols, target) != routine) {
            mark(waypoints, target);
        }
    }
}

void waypoints_note_place(Waypoints *waypoints, uint32_t address)
{
    uint32_t page = address / ARC_PAGE_SIZE, start = page * ARC_PAGE_SIZE;
    uint8_t bytes[ARC_PAGE_SIZE];
    if (waypoints->is_read[page] ||
        !arc_machine_peek(waypoints->machine, start, bytes, sizeof bytes)) {
        return;
    }
    waypoints->is_read[page] = true;
    for (uint32_t i = 0; i < PAGE_WORDS; i++) {
        read_word(waypoints, start + 4 * i, read_le32(bytes + 4 * i));
    }
    mark(waypoints, start + ARC_PAGE_SIZE);
}

bool waypoints_note_jump(Waypoints *waypoints, const ArcJump *jump)
{
    /* An interrupt may return to anywhere, and soon everywhere would be watched. */
    uint32_t word = jump->instruction;
    if (!range_contains(waypoints->symbols->image, jump->from) &&
        (classify(word) == CLASS_DATA ? bit(word, BIT_SET_FLAGS)
                                      : classify(word) == CLASS_BLOCK && bit(word, BIT_HAT))) {
        return false;
    }
    mark(waypoints, jump->to);
    return true;
}

bool waypoints_may_call_os(const Waypoints *waypoints, uint32_t address)
{
    return waypoints->has_swi[swi_slot(waypoints, address)];
}

void waypoints_look_again(Waypoints *waypoints)
{
    uint32_t pc = arc_cpu_register(arc_machine_cpu(waypoints->machine), PC) & ARC_PC_MASK;
    memset(waypoints->is_read, 0, sizeof waypoints->is_read);
    waypoints_note_place(waypoints, pc);
    mark(waypoints, pc);
}

Waypoints *waypoints_begin(ArcMachine *machine, const Symbols *symbols, const ArcWatcher *watcher)
{
    Waypoints *waypoints = calloc(1, sizeof *waypoints);
    if (!waypoints) {
        return NULL;
    }
    waypoints->machine = machine;
    waypoints->symbols = symbols;
    waypoints->watch = arc_watch_begin(arc_machine_cpu(machine), watcher);
    for (uint32_t vector = 0; vector <= ARC_EXCEPTION_FIQ; vector++) {
        mark(waypoints, 4 * vector);
    }
    waypoints_look_again(waypoints);
    return waypoints;
}

void waypoints_end(Waypoints *waypoints)
{
    arc_watch_end(waypoints->watch);
    free(waypoints);
}
