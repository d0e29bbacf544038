/* Snapshots: a machine's whole state, in memory or as the bytes of a save state.
 *
 * A snapshot holds the configuration, the chips, the OS, RAM, the floppies and what has been
 * written to the hard disc. It does not hold the input queue, breakpoints, observers or the
 * picture, and of a ROM or a hard disc's image it holds only the checksum. A restored machine runs
 * on exactly as the original did.
 *
 * Take and restore snapshots between runs, and not from a callback. Those that share pages belong
 * to one thread, as does a machine with a hard disc, which shares pages with its snapshots.
 */
#ifndef ARCLANDER_SNAPSHOT_H
#define ARCLANDER_SNAPSHOT_H

#include "arclander/machine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ArcSnapshot ArcSnapshot;

/* Pages that equal those of `similar`, which may be NULL, are shared with it. Either may
 * be destroyed first. Returns NULL if memory is short. */
ArcSnapshot *arc_snapshot_take(const ArcMachine *machine, const ArcSnapshot *similar);
void arc_snapshot_destroy(ArcSnapshot *snapshot);

/* Whether the machine has the ROM that the snapshot was taken under, or like it has none; and the
 * image of its hard disc, if it had one. */
bool arc_snapshot_suits(const ArcMachine *machine, const ArcSnapshot *snapshot, ArcError *error);

/* Returns false, and changes nothing, unless the snapshot suits the machine. */
bool arc_snapshot_restore(ArcMachine *machine, const ArcSnapshot *snapshot);

/* Gives a spare machine the ROM and the hard disc of `model`, so that the same snapshots suit both.
 * Restore one before running it. The disc's image is not copied. */
bool arc_machine_equip_like(ArcMachine *machine, const ArcMachine *model, ArcError *error);

/* For a snapshot whose hard disc's image, which has this CRC-32 (0 for none), has since been
 * changed. Give it each page that was replaced, the oldest first: it takes those that it lacks.
 * It can then adopt the changed image, which `machine` has. */
uint32_t arc_snapshot_hard_disc_crc(const ArcSnapshot *snapshot);
bool arc_snapshot_keep_disc_page(ArcSnapshot *snapshot, uint32_t number, const uint8_t *bytes);
void arc_snapshot_adopt_hard_disc(ArcSnapshot *snapshot, const ArcMachine *machine);

/* How often the machine has been restored, loaded or booted. While this stays the same, a watcher
 * has missed nothing. */
uint64_t arc_machine_restarts(const ArcMachine *machine);

/* The bytes that destroying it now would free. Right after it is taken, that is what it added. */
size_t arc_snapshot_footprint(const ArcSnapshot *snapshot);

/* Compresses the pages that it shares with no other, and returns the bytes that this frees. It is
 * then a little slower to restore. */
size_t arc_snapshot_compact(ArcSnapshot *snapshot);

/* A save state, as docs/save-states.md describes it. The caller frees the bytes. */
uint8_t *arc_snapshot_encode(const ArcSnapshot *snapshot, size_t *size, ArcError *error);

/* Refuses a state that is damaged, impossible, or from a newer version. */
ArcSnapshot *arc_snapshot_decode(const uint8_t *bytes, size_t size, ArcError *error);

#ifdef __cplusplus
}
#endif

#endif
