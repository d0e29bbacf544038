/* The discs that a machine holds outside its state. Start from {0}. */
#pragma once

#include "machine/state/state.h"
#include "machine/state/written_pages.h"

typedef struct {
    uint32_t key;
    uint8_t *image;
} OfferedDisc;

typedef struct {
    /* The caller's hard disc, which is only read, and what the guest has put over it. */
    ArcHardDisc hard_disc;
    ImageName hard_disc_name;
    WrittenPages written;

    /* The floppies that input can put in a drive. */
    OfferedDisc *offered;
    size_t offered_count;
} Media;

void media_free(Media *media);

/* ---- floppies.c ---- */

/* The drive that is selected, or else the first. */
unsigned floppies_selected(const Board *board);
void floppies_take_input(ArcMachine *machine, const ArcInput *input);

/* ---- hard_disc.c ---- */

bool hard_disc_check(const ArcHardDisc *disc, ArcError *error);

/* Just after power-on. */
void hard_disc_fit(ArcMachine *machine, const ArcHardDisc *disc, bool keeps_writes);
Platters hard_disc_platters(ArcMachine *machine);
