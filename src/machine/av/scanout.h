/* The monitor: it collects VIDC's lines into fields of host pixels. */
#pragma once

#include "arclander/video.h"
#include "chips/vidc.h"

typedef struct Scanout Scanout;

/* What DMA fetched for one line. */
typedef struct {
    int number;
    const uint8_t *video; /* or NULL */
    uint64_t cursor;      /* two bits a pixel, from the left; 0 is transparent */
} ScanLine;

Scanout *scanout_create(void);
void scanout_destroy(Scanout *scanout);

/* Line 0 begins a field, and fixes its size. */
void scanout_line(Scanout *scanout, const Vidc *vidc, const Raster *raster, const ScanLine *line);
void scanout_end_field(Scanout *scanout);
void scanout_abandon_field(Scanout *scanout);

/* A colour changes at `position`, which counts on into the next line. `vidc` is as it was. */
void scanout_change_colour(Scanout *scanout, const Vidc *vidc, const Raster *raster, int position);

/* Before and after the raster changes, which shows from the next line. */
void scanout_finish_line(Scanout *scanout, const Vidc *vidc, const Raster *raster);
void scanout_forget_lines(Scanout *scanout);

bool scanout_last_field(const Scanout *scanout, ArcField *field);
