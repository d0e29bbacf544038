/* Watching the guest, by several subscribers at once.
 *
 *     ArcWatch *watch = arc_watch_begin(cpu, &(ArcWatcher){"score", &game, .reached = note});
 *     arc_watch_address(watch, 0x8A1C, true);
 *
 * Each subscriber hears only of what it asked for, and cannot remove what another asked for. None
 * of this changes what the guest does or when, and none of it costs anything while off. The
 * breakpoints and observer of cpu.h are those of one more subscriber, which is always there.
 */
#ifndef ARCLANDER_WATCH_H
#define ARCLANDER_WATCH_H

#include "arclander/cpu.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ARC_MAX_WATCHES 15

/* Any callback may be NULL. `access` and `jump` are as in ArcObserver. */
typedef struct {
    const char *name;
    void *context;
    /* Once, just before each execution of a watched address, whether or not its condition will
     * pass. Without this, the addresses are breakpoints. */
    void (*reached)(void *context, uint32_t address);
    bool (*access)(void *context, const ArcAccess *access);
    bool (*jump)(void *context, const ArcJump *jump);
    /* When either interrupt line changes, masked or not. The counts are up to date. */
    void (*interrupts)(void *context, bool irq, bool fiq);
} ArcWatcher;

typedef struct ArcWatch ArcWatch;

/* Returns NULL if there are too many. The other functions then do nothing. */
ArcWatch *arc_watch_begin(ArcCpu *cpu, const ArcWatcher *watcher);
void arc_watch_end(ArcWatch *watch);

/* Returns false if memory is short. */
bool arc_watch_address(ArcWatch *watch, uint32_t address, bool on);

/* As arc_cpu_watch: for the whole of every page that the range touches. */
void arc_watch_range(ArcWatch *watch, uint32_t address, uint32_t length, unsigned kinds);

/* Whether a subscriber of this name has begun and not ended. */
bool arc_cpu_is_watched_by(const ArcCpu *cpu, const char *name);

#ifdef __cplusplus
}
#endif

#endif
