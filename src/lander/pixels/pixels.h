/* What a pixel shows, found by replaying the frame that drew it.
 *
 * Attaching adds the commands `pixel` and `origin` to the debugger.
 */
#pragma once

#include "lander/particles/particles.h"

typedef struct {
    int x, y;
    char what[SYMBOL_NAME_SIZE + 80]; /* such as "a rocket, face 3, on tile 7, 1" */
    uint64_t origin;                  /* the number of the instruction that asked for it */
    bool was_queued;                  /* so that instruction puts it in a graphics buffer */
} PixelStory;

typedef struct PixelModel PixelModel;

/* `profile` and `particles` must outlast the model. NULL if memory is short. */
PixelModel *pixels_attach(Debugger *debugger, const ProgramInfo *info, ParticleModel *particles);
void pixels_detach(PixelModel *model);

/* Of the pixel last asked about; NULL if there is none, or the history has since changed. */
const PixelStory *pixels_latest(const PixelModel *model);
