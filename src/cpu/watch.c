/* Subscribers, and telling them. */
#include <stdlib.h>
#include <string.h>

#include "cpu/core.h"

static WatchSet with(WatchSet set, const ArcWatch *watch, bool is_member)
{
    unsigned member = 1U << (watch - watch->cpu->watches);
    return (WatchSet)(is_member ? set | member : set & ~member);
}

static void set_watcher(ArcWatch *watch, ArcWatcher watcher)
{
    ArcCpu *cpu = watch->cpu;
    bool watched_jumps = cpu->jump_watchers;
    watch->watcher = watcher;
    cpu->listeners = with(cpu->listeners, watch, watcher.reached);
    cpu->jump_watchers = with(cpu->jump_watchers, watch, watcher.jump);
    if (watched_jumps != (cpu->jump_watchers != 0)) {
        cpu_forget_code(cpu);
    }
}

ArcWatch *arc_watch_begin(ArcCpu *cpu, const ArcWatcher *watcher)
{
    for (ArcWatch *watch = cpu->watches; watch < cpu->watches + COUNT_OF(cpu->watches); watch++) {
        if (!watch->cpu) {
            *watch = (ArcWatch){.cpu = cpu, .first_page = PAGE_COUNT};
            set_watcher(watch, *watcher);
            return watch;
        }
    }
    return NULL;
}

void arc_watch_end(ArcWatch *watch)
{
    if (!watch) {
        return;
    }
    WatchSet self = with(0, watch, true);
    for (unsigned number = watch->first_page; number < watch->end_page; number++) {
        PageWatch *page = &watch->cpu->watched[number];
        if ((page->loads | page->stores) & self) {
            arc_watch_range(watch, number * ARC_PAGE_SIZE, 1, 0);
        }
        for (unsigned word = 0; page->words && word < WORDS_PER_PAGE; word++) {
            if (page->words[word] & self) {
                arc_watch_address(watch, number * ARC_PAGE_SIZE + 4 * word, false);
            }
        }
    }
    set_watcher(watch, (ArcWatcher){0});
    watch->cpu = NULL;
}

static PageWatch *claim_page(ArcWatch *watch, unsigned number)
{
    watch->first_page = MIN(watch->first_page, number);
    watch->end_page = MAX(watch->end_page, number + 1);
    return &watch->cpu->watched[number];
}

bool arc_watch_address(ArcWatch *watch, uint32_t address, bool on)
{
    address &= ARC_PC_MASK;
    PageWatch *page = watch ? claim_page(watch, address / ARC_PAGE_SIZE) : NULL;
    if (page && !page->words && on) {
        page->words = calloc(WORDS_PER_PAGE, sizeof *page->words);
    }
    if (!page || !page->words) {
        return !on;
    }
    WatchSet *set = &page->words[address / 4 % WORDS_PER_PAGE];
    bool was_marked = *set;
    *set = with(*set, watch, on);
    if (was_marked != (*set != 0)) {
        cpu_decode_afresh(watch->cpu, address);
    }
    return true;
}

void arc_watch_range(ArcWatch *watch, uint32_t address, uint32_t length, unsigned kinds)
{
    if (!watch || length == 0 || address >= ARC_ADDRESS_SPACE) {
        return;
    }
    uint32_t last = address + MIN(length, ARC_ADDRESS_SPACE - address) - 1;
    for (uint32_t number = address / ARC_PAGE_SIZE; number <= last / ARC_PAGE_SIZE; number++) {
        PageWatch *page = claim_page(watch, number);
        page->loads = with(page->loads, watch, kinds & ARC_WATCH_LOADS);
        page->stores = with(page->stores, watch, kinds & ARC_WATCH_STORES);
    }
    arc_cpu_map_changed(watch->cpu);
}

bool arc_cpu_is_watched_by(const ArcCpu *cpu, const char *name)
{
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(cpu->watches); i++) {
        const char *other = cpu->watches[i].watcher.name;
        is_found |= other && strcmp(other, name) == 0;
    }
    return is_found;
}

/* ---- The subscriber that is always there ---- */

void arc_cpu_observe(ArcCpu *cpu, const ArcObserver *observer)
{
    ArcObserver new = observer ? *observer : (ArcObserver){0};
    set_watcher(cpu->watches,
                (ArcWatcher){.context = new.context, .access = new.access, .jump = new.jump});
}

void arc_cpu_watch(ArcCpu *cpu, uint32_t address, uint32_t length, unsigned kinds)
{
    arc_watch_range(cpu->watches, address, length, kinds);
}

void arc_cpu_set_breakpoint(ArcCpu *cpu, uint32_t address, bool on)
{
    arc_watch_address(cpu->watches, address, on);
}

bool arc_cpu_has_breakpoint(const ArcCpu *cpu, uint32_t address)
{
    return bit(watchers_of(cpu, address & ARC_PC_MASK), 0);
}

/* ---- Telling ---- */

static void stop_if(ArcCpu *cpu, bool is_asked)
{
    if (is_asked) {
        cpu->observer_asked_to_stop = true;
        request_stop(cpu, ARC_CPU_OBSERVER);
    }
}

void cpu_tell_of_address(ArcCpu *cpu, uint32_t address)
{
    WatchSet listeners = watchers_of(cpu, address) & cpu->listeners;
    for (unsigned i = 0; listeners >> i; i++) {
        const ArcWatcher *watcher = &cpu->watches[i].watcher;
        if (bit(listeners, i) && watcher->reached) {
            watcher->reached(watcher->context, address);
        }
    }
}

void cpu_tell_of_access(ArcCpu *cpu, WatchSet watchers, const ArcAccess *access)
{
    for (unsigned i = 0; watchers >> i; i++) {
        const ArcWatcher *watcher = &cpu->watches[i].watcher;
        stop_if(cpu,
                bit(watchers, i) && watcher->access && watcher->access(watcher->context, access));
    }
}

void cpu_tell_of_jump(ArcCpu *cpu, const ArcJump *jump)
{
    for (unsigned i = 0; cpu->jump_watchers >> i; i++) {
        const ArcWatcher *watcher = &cpu->watches[i].watcher;
        stop_if(cpu, watcher->jump && watcher->jump(watcher->context, jump));
    }
}
