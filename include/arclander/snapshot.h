/* Snapshots: a machine's whole state, in memory or as the bytes of a save state.
 *
 * A snapshot holds the configuration, the chips, the OS and RAM. It does not hold the input queue,
 * breakpoints, observers or the picture. A restored machine runs on exactly as the original did.
 */
#ifndef ARCLANDER_SNAPSHOT_H
#define ARCLANDER_SNAPSHOT_H

#include "arclander/machine.h"

typedef struct ArcSnapshot ArcSnapshot;

/* Pages of RAM that equal those of `similar`, which may be NULL, are shared with it. Either may
 * be destroyed first. Returns NULL if memory is short. */
ArcSnapshot *arc_snapshot_take(const ArcMachine *machine, const ArcSnapshot *similar);
void arc_snapshot_destroy(ArcSnapshot *snapshot);

void arc_snapshot_restore(ArcMachine *machine, const ArcSnapshot *snapshot);

/* The bytes that destroying it now would free. Right after it is taken, that is what it added. */
size_t arc_snapshot_footprint(const ArcSnapshot *snapshot);

/* A save state, as docs/save-states.md describes it. The caller frees the bytes. */
uint8_t *arc_snapshot_encode(const ArcSnapshot *snapshot, size_t *size, ArcError *error);

/* Refuses a state that is damaged, impossible, or from a newer version. */
ArcSnapshot *arc_snapshot_decode(const uint8_t *bytes, size_t size, ArcError *error);

#endif
