/* The picture, and the chips that make it.
 *
 * Scan-out is off until it is asked for. Whether it is on makes no difference to the guest.
 */
#ifndef ARCLANDER_VIDEO_H
#define ARCLANDER_VIDEO_H

#include "arclander/machine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int x, y, width, height;
} ArcRect;

typedef struct {
    const uint32_t *pixels; /* 0xFFRRGGBB, in rows of `width`; the border is included */
    int width, height;
    ArcRect display;     /* the part inside the border; may be empty */
    double pixel_aspect; /* a pixel's width over its height: 1 in MODE 13, 0.5 in MODE 15 */
} ArcField;

/* Returns false if memory is short. */
bool arc_video_enable(ArcMachine *machine, bool on);

/* The last field that was scanned out whole, valid until the machine next runs or is loaded.
 * False if there is none. Restoring a snapshot leaves it as it was. */
bool arc_video_field(const ArcMachine *machine, ArcField *field);

/* ---- For debuggers: none of these has a side effect ---- */

typedef struct {
    uint32_t shown, drawn; /* logical addresses of the bank on display and of the OS's text bank */
    int width, height, bits_per_pixel;
} ArcScreen;

ArcScreen arc_video_screen(const ArcMachine *machine);

/* Draws the memory at `address` as a screen of the present mode and palette, into width x height
 * pixels. False if it is not all memory. */
bool arc_video_draw_bank(const ArcMachine *machine, uint32_t address, uint32_t *pixels);

/* The colour that each value of a pixel shows, in the present mode and palette. */
void arc_video_colours(const ArcMachine *machine, uint32_t colours[256]);

typedef struct {
    int line, pixel; /* from the start of sync */
    bool flyback;
} ArcBeam;

ArcBeam arc_video_beam(const ArcMachine *machine);

/* When vertical flyback will next begin, if the display's timing stays as it is. */
ArcTime arc_video_next_flyback(const ArcMachine *machine);

/* Whether a change of bank would still show in the next field to end. */
bool arc_video_is_before_display(const ArcMachine *machine);

typedef struct {
    const char *chip, *name;
    uint32_t value;
} ArcChipRegister;

#define ARC_MAX_CHIP_REGISTERS 128

/* Lists the registers of MEMC, VIDC and IOC, write-only ones included, and returns how many. Under
 * a ROM, those of the floppy controller and the keyboard follow. */
size_t arc_chip_registers(const ArcMachine *machine,
                          ArcChipRegister registers[ARC_MAX_CHIP_REGISTERS]);

#ifdef __cplusplus
}
#endif

#endif
