/* Keeping states usable after their hard disc has been saved.
 *
 * A state names the image that its run opened, and holds only what was written over it. So each
 * save keeps the pages that it replaces, in the data folder, and they lead from the saved image
 * back to every earlier one. */
#pragma once

#include "arclander/board.h"
#include "arclander/snapshot.h"

/* Call before saving the machine's changes to `disc`. `saved_crc` is of the disc with them. */
bool earlier_discs_keep(const ArcMachine *machine, const ArcHardDisc *disc, uint32_t saved_crc,
                        ArcError *error);

/* If the snapshot needs an earlier form of the machine's hard disc, makes it suit this one, and
 * returns true. Its guest sees the disc as it was. */
bool earlier_discs_adapt(ArcSnapshot *snapshot, const ArcMachine *machine);

/* The same, if the image that it needs is `other`. `fitted` is the machine's. */
bool earlier_discs_adapt_from(ArcSnapshot *snapshot, const ArcMachine *machine,
                              const ArcHardDisc *fitted, const ArcHardDisc *other);
