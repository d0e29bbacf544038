#include "chips/ioc.h"

#include "base/bits.h"

enum { LATCHING_BITS = 0x7C, INPUT_ONLY_PINS = 0xC0, INTERRUPTING_TIMERS = 2 };
enum { SERIAL_TIMER = 3, SERIAL_PERIODS_PER_BIT = 32, SERIAL_BITS = 11 };

void ioc_reset(Ioc *ioc)
{
    *ioc = (Ioc){
        .status = {[IOC_GROUP_A] = IOC_FORCED | IOC_A_POWER_ON,
                   [IOC_GROUP_B] = IOC_B_SERIAL_SENT,
                   [IOC_GROUP_FIQ] = IOC_FORCED},
        .pins_out = 0xFF,
        .pins_in = 0xFF,
        .serial_sent_at = NEVER,
    };
}

static ArcTime timer_period(const Ioc *ioc, unsigned timer)
{
    return (ioc->reload[timer] + 1U) * IOC_TIMER_COUNT_TIME;
}

static ArcTime next_reload(const Ioc *ioc, unsigned timer, ArcTime now)
{
    ArcTime known = ioc->reloads_at[timer];
    ArcTime period = timer_period(ioc, timer);
    return known > now ? known : now + period - (now - known) % period;
}

void ioc_advance(Ioc *ioc, ArcTime now)
{
    for (unsigned timer = 0; timer < IOC_TIMERS; timer++) {
        if (timer < INTERRUPTING_TIMERS && ioc->reloads_at[timer] <= now) {
            ioc->status[IOC_GROUP_A] |= (uint8_t)(IOC_A_TIMER_0 << timer);
        }
        ioc->reloads_at[timer] = next_reload(ioc, timer, now);
    }
}

ArcTime ioc_next_timer_interrupt(const Ioc *ioc)
{
    ArcTime next = NEVER;
    for (unsigned timer = 0; timer < INTERRUPTING_TIMERS; timer++) {
        if (!(ioc->status[IOC_GROUP_A] & IOC_A_TIMER_0 << timer)) {
            next = MIN(next, ioc->reloads_at[timer]);
        }
    }
    return next;
}

uint16_t ioc_timer_count(const Ioc *ioc, unsigned timer, ArcTime now)
{
    return (uint16_t)((next_reload(ioc, timer, now) - now - 1) / IOC_TIMER_COUNT_TIME);
}

static uint8_t read_interrupts(const Ioc *ioc, IocGroup group, unsigned part)
{
    switch (part) {
    case IOC_STATUS: return ioc->status[group];
    case IOC_REQUEST: return ioc_requests(ioc, group);
    case IOC_MASK: return ioc->mask[group];
    default: return 0;
    }
}

uint8_t ioc_read(Ioc *ioc, unsigned offset, ArcTime now)
{
    ioc_advance(ioc, now);
    unsigned part = offset & 0xC;
    if (offset >= IOC_TIMER_0) {
        uint16_t latched = ioc->latched[bits(offset, 5, 4)];
        return (uint8_t)(part == IOC_TIMER_HIGH ? latched >> 8 : latched);
    }
    if (offset >= IOC_IRQ_A) {
        return read_interrupts(ioc, (IocGroup)(bits(offset, 5, 4) - 1), part);
    }
    if (offset == IOC_SERIAL) {
        ioc_set_level(ioc, IOC_GROUP_B, IOC_B_SERIAL_RECEIVED, false);
        return ioc->serial_in;
    }
    return offset == IOC_CONTROL ? ioc->pins_out & ioc->pins_in : 0;
}

static void write_timer(Ioc *ioc, unsigned timer, unsigned part, uint8_t value, ArcTime now)
{
    uint16_t *reload = &ioc->reload[timer];
    switch (part) {
    case IOC_TIMER_LOW: *reload = (uint16_t)((*reload & 0xFF00) | value); break;
    case IOC_TIMER_HIGH: *reload = (uint16_t)((*reload & 0x00FF) | value << 8); break;
    case IOC_TIMER_GO: ioc->reloads_at[timer] = now + timer_period(ioc, timer); break;
    default: ioc->latched[timer] = ioc_timer_count(ioc, timer, now); break;
    }
}

void ioc_write(Ioc *ioc, unsigned offset, uint8_t value, ArcTime now)
{
    ioc_advance(ioc, now);
    unsigned part = offset & 0xC;
    if (offset >= IOC_TIMER_0) {
        write_timer(ioc, bits(offset, 5, 4), part, value, now);
    } else if (offset == IOC_IRQ_A + IOC_CLEAR) {
        ioc->status[IOC_GROUP_A] &= (uint8_t) ~(value & LATCHING_BITS);
    } else if (offset >= IOC_IRQ_A && part == IOC_MASK) {
        ioc->mask[bits(offset, 5, 4) - 1] = value;
    } else if (offset == IOC_CONTROL) {
        ioc->pins_out = value | INPUT_ONLY_PINS;
    } else if (offset == IOC_SERIAL) {
        ioc->serial_out = value;
        ioc->serial_sent_at =
            now + timer_period(ioc, SERIAL_TIMER) * SERIAL_PERIODS_PER_BIT * SERIAL_BITS;
        ioc_set_level(ioc, IOC_GROUP_B, IOC_B_SERIAL_SENT, false);
    }
}

bool ioc_serial_deliver(Ioc *ioc, ArcTime now, uint8_t *byte)
{
    if (ioc->serial_sent_at > now) {
        return false;
    }
    ioc->serial_sent_at = NEVER;
    ioc_set_level(ioc, IOC_GROUP_B, IOC_B_SERIAL_SENT, true);
    *byte = ioc->serial_out;
    return true;
}

void ioc_serial_receive(Ioc *ioc, uint8_t byte)
{
    ioc->serial_in = byte;
    ioc_set_level(ioc, IOC_GROUP_B, IOC_B_SERIAL_RECEIVED, true);
}

static uint8_t with_bits(uint8_t byte, unsigned mask, bool set)
{
    return (uint8_t)(set ? byte | mask : byte & ~mask);
}

void ioc_set_level(Ioc *ioc, IocGroup group, unsigned bit_mask, bool high)
{
    ioc->status[group] = with_bits(ioc->status[group], bit_mask, high);
}

void ioc_set_pin(Ioc *ioc, unsigned bit_mask, bool high)
{
    ioc->pins_in = with_bits(ioc->pins_in, bit_mask, high);
}

void ioc_set_flyback(Ioc *ioc, bool flyback)
{
    if (flyback && !(ioc->pins_in & IOC_PIN_FLYBACK)) {
        ioc->status[IOC_GROUP_A] |= IOC_A_FLYBACK;
    }
    ioc_set_pin(ioc, IOC_PIN_FLYBACK, flyback);
}
