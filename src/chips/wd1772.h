/* The WD1772 floppy disc controller.
 *
 * While it has a command it takes one step for each byte that passes the head, so changing side or
 * disc in the middle of one has the effect that it would. */
#pragma once

#include "chips/drive.h"
#include "chips/ioc.h"

/* The first is the status when read. */
typedef enum { WD_COMMAND, WD_TRACK, WD_SECTOR, WD_DATA } WdRegister;

typedef enum {
    WD_IDLE,
    WD_WATCHES_INDEX, /* not busy, but interrupts at each pulse */
    WD_SPINS_UP,
    WD_STEPS,
    WD_SEARCHES,
    WD_AWAITS_INDEX,
    WD_READS,
    WD_WRITES,
    WD_FORMATS,
    WD_ENDS,
    WD_STAGES,
} WdStage;

/* What Write Track has made of its bytes so far. */
typedef struct {
    uint8_t previous, mark;
    uint16_t index; /* in the field that follows the mark */
    uint8_t id[4];
} WdFormat;

typedef struct {
    uint8_t command, track, sector, data;
    uint8_t errors; /* as status bits */
    bool data_request, interrupt;
    bool single_density; /* an input pin */

    uint8_t stage, index_pulses;
    bool steps_inwards;
    uint16_t delay, remaining; /* in bytes */
    WdFormat format;
    ArcTime motor_stops_at;
    ArcTime byte_at; /* when the next byte is under the head */
    ArcTime due;     /* that, a little later, or NEVER */
} Wd1772;

void wd_reset(Wd1772 *wd);

uint8_t wd_status(const Wd1772 *wd, const Drive *drive, ArcTime now);
uint8_t wd_read(Wd1772 *wd, const Drive *drive, WdRegister number, ArcTime now);
void wd_write(Wd1772 *wd, WdRegister number, uint8_t value, ArcTime now);

/* Takes the step that is `due`. */
void wd_advance(Wd1772 *wd, Drive *drive, uint8_t *disc);
