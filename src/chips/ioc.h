/* IOC, the I/O controller: interrupts, four timers, the control pins and the keyboard's link. */
#pragma once

#include "arclander/machine.h"

#define NEVER UINT64_MAX
#define IOC_TIMER_COUNT_TIME (ARC_MICROSECOND / 2)

enum { IOC_BASE = 0x3200000, IOC_TIMERS = 4 };

/* Offsets of its own registers. */
enum {
    IOC_CONTROL = 0x00,
    IOC_SERIAL = 0x04,
    IOC_IRQ_A = 0x10,
    IOC_IRQ_B = 0x20,
    IOC_FIQ = 0x30,
    IOC_TIMER_0 = 0x40,
};

/* Within each of the three interrupt groups. */
enum { IOC_STATUS = 0x0, IOC_REQUEST = 0x4, IOC_CLEAR = 0x4, IOC_MASK = 0x8 };

/* Within each timer. */
enum { IOC_TIMER_LOW = 0x0, IOC_TIMER_HIGH = 0x4, IOC_TIMER_GO = 0x8, IOC_TIMER_LATCH = 0xC };

typedef enum { IOC_GROUP_A, IOC_GROUP_B, IOC_GROUP_FIQ, IOC_GROUPS } IocGroup;

enum {
    IOC_A_FLYBACK = 1 << 3,
    IOC_A_POWER_ON = 1 << 4,
    IOC_A_TIMER_0 = 1 << 5,
    IOC_A_TIMER_1 = 1 << 6,
    IOC_B_SOUND = 1 << 1,
    IOC_B_HARD_DISC = 1 << 3,
    IOC_B_DISC_CHANGED = 1 << 4,
    IOC_B_SERIAL_SENT = 1 << 6,
    IOC_B_SERIAL_RECEIVED = 1 << 7,
    IOC_FIQ_FLOPPY_DATA = 1 << 0,
    IOC_FIQ_FLOPPY_DONE = 1 << 1,
    IOC_FORCED = 1 << 7, /* always set in groups A and FIQ, so that software can interrupt */
    IOC_PIN_I2C_DATA = 1 << 0,
    IOC_PIN_I2C_CLOCK = 1 << 1,
    IOC_PIN_FLOPPY_READY = 1 << 2,
    IOC_PIN_FLYBACK = 1 << 7,
};

typedef struct {
    uint8_t status[IOC_GROUPS], mask[IOC_GROUPS];
    uint8_t pins_out, pins_in; /* open-drain: a pin is high only if both sides release it */

    /* The timers are not ticked. Each knows when it will next reload. */
    uint16_t reload[IOC_TIMERS], latched[IOC_TIMERS];
    ArcTime reloads_at[IOC_TIMERS];

    uint8_t serial_in, serial_out;
    ArcTime serial_sent_at; /* or NEVER */
} Ioc;

void ioc_reset(Ioc *ioc);

uint8_t ioc_read(Ioc *ioc, unsigned offset, ArcTime now);
void ioc_write(Ioc *ioc, unsigned offset, uint8_t value, ArcTime now);

/* Brings the timers, and their interrupts, up to `now`. */
void ioc_advance(Ioc *ioc, ArcTime now);

/* When a timer will next set a status bit that is clear, or NEVER. */
ArcTime ioc_next_timer_interrupt(const Ioc *ioc);

uint16_t ioc_timer_count(const Ioc *ioc, unsigned timer, ArcTime now);

/* For the interrupts that follow a device's line, and do not latch. */
void ioc_set_level(Ioc *ioc, IocGroup group, unsigned bit_mask, bool high);

void ioc_set_pin(Ioc *ioc, unsigned bit_mask, bool high);

/* Returns true if a byte has reached the keyboard by `now`. */
bool ioc_serial_deliver(Ioc *ioc, ArcTime now, uint8_t *byte);
void ioc_serial_receive(Ioc *ioc, uint8_t byte);

/* The start of flyback latches its interrupt. */
void ioc_set_flyback(Ioc *ioc, bool flyback);

static inline uint8_t ioc_requests(const Ioc *ioc, IocGroup group)
{
    return ioc->status[group] & ioc->mask[group];
}

static inline bool ioc_irq(const Ioc *ioc)
{
    return ioc_requests(ioc, IOC_GROUP_A) || ioc_requests(ioc, IOC_GROUP_B);
}
