#include "chips/pcf8583.h"

#include "base/bits.h"

#define CENTISECOND (ARC_SECOND / 100)

enum { CONTROL, HUNDREDTHS, SECONDS, MINUTES, HOURS, YEAR_AND_DAY, WEEKDAY_AND_MONTH };
enum { STOP_COUNTING = 0x80, DEVICE = 0xA0, READ = 1, ACK_CLOCK = 9 };

void pcf_reset(Pcf8583 *pcf)
{
    *pcf = (Pcf8583){
        .registers = {[YEAR_AND_DAY] = 1, [WEEKDAY_AND_MONTH] = 1}, .scl = true, .sda = true};
}

/* ---- The clock ---- */

static unsigned from_bcd(unsigned bcd)
{
    return bcd / 16 * 10 + bcd % 16;
}

static uint8_t to_bcd(unsigned number)
{
    return (uint8_t)(number / 10 * 16 + number % 10);
}

static unsigned days_in(unsigned month, unsigned year)
{
    if (month == 2) {
        return year % 4 == 0 ? 29 : 28;
    }
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

static void set_day(Pcf8583 *pcf, unsigned year, unsigned month, unsigned day, unsigned weekday)
{
    pcf->registers[YEAR_AND_DAY] = (uint8_t)(year % 4 << 6 | to_bcd(day));
    pcf->registers[WEEKDAY_AND_MONTH] = (uint8_t)(weekday % 7 << 5 | to_bcd(month));
}

static bool is_within(int value, int lowest, int highest)
{
    return value >= lowest && value <= highest;
}

bool pcf_set_date(Pcf8583 *pcf, const ArcDate *date)
{
    unsigned year = (unsigned)date->year;
    unsigned month = (unsigned)date->month;
    if (!is_within(date->year, 1900, 9999) || !is_within(date->month, 1, 12) ||
        !is_within(date->day, 1, (int)days_in(month, year)) || !is_within(date->hour, 0, 23) ||
        !is_within(date->minute, 0, 59) || !is_within(date->second, 0, 60)) {
        return false;
    }
    pcf->registers[HUNDREDTHS] = 0;
    pcf->registers[SECONDS] = to_bcd((unsigned)MIN(date->second, 59));
    pcf->registers[MINUTES] = to_bcd((unsigned)date->minute);
    pcf->registers[HOURS] = to_bcd((unsigned)date->hour);
    set_day(pcf, year, month, (unsigned)date->day, 0);
    return true;
}

static void count_day(Pcf8583 *pcf)
{
    unsigned year = bits(pcf->registers[YEAR_AND_DAY], 7, 6);
    unsigned month = from_bcd(bits(pcf->registers[WEEKDAY_AND_MONTH], 4, 0));
    unsigned day = from_bcd(bits(pcf->registers[YEAR_AND_DAY], 5, 0)) + 1;
    if (day > days_in(month, year)) {
        day = 1;
        month++;
    }
    if (month > 12) {
        month = 1;
        year++;
    }
    set_day(pcf, year, month, day, bits(pcf->registers[WEEKDAY_AND_MONTH], 7, 5) + 1);
}

/* The counters are brought up to date only as a transfer starts, so it sees one instant. */
static void count_until(Pcf8583 *pcf, ArcTime now)
{
    static const unsigned moduli[] = {[HUNDREDTHS] = 100, 60, 60, 24};
    uint64_t carry = now > pcf->counted_to ? (now - pcf->counted_to) / CENTISECOND : 0;
    pcf->counted_to += carry * CENTISECOND;
    if (pcf->registers[CONTROL] & STOP_COUNTING) {
        return;
    }
    for (unsigned counter = HUNDREDTHS; counter <= HOURS && carry > 0; counter++) {
        carry += from_bcd(pcf->registers[counter] & (counter == HOURS ? 0x3FU : 0xFFU));
        pcf->registers[counter] = to_bcd((unsigned)(carry % moduli[counter]));
        carry /= moduli[counter];
    }
    for (; carry > 0; carry--) {
        count_day(pcf);
    }
}

/* ---- The bus ---- */

static void hear_byte(Pcf8583 *pcf)
{
    if (pcf->stage == PCF_HEARS_DATA) {
        pcf->registers[pcf->address++] = pcf->shifter;
    } else if (pcf->stage == PCF_HEARS_ADDRESS) {
        pcf->address = pcf->shifter;
        pcf->stage = PCF_HEARS_DATA;
    } else if ((pcf->shifter & ~READ) == DEVICE) {
        pcf->stage = pcf->shifter & READ ? PCF_SENDS_DATA : PCF_HEARS_ADDRESS;
    } else {
        pcf->stage = PCF_IGNORES;
    }
    pcf->pulls_sda_low = pcf->stage != PCF_IGNORES;
}

static void clock_rises(Pcf8583 *pcf)
{
    bool line = pcf->sda && !pcf->pulls_sda_low;
    if (++pcf->clocks < ACK_CLOCK) {
        pcf->shifter = (uint8_t)(pcf->shifter << 1 | line);
    } else if (line) {
        pcf->stage = PCF_IGNORES; /* the computer wants no more */
    }
}

static void clock_falls(Pcf8583 *pcf)
{
    bool sends = pcf->stage == PCF_SENDS_DATA;
    if (pcf->clocks >= ACK_CLOCK) {
        pcf->clocks = 0;
        pcf->shifter = sends ? pcf->registers[pcf->address++] : 0;
    }
    pcf->pulls_sda_low = sends && pcf->clocks < 8 && !bit(pcf->shifter, 7);
    if (!sends && pcf->clocks == 8) {
        hear_byte(pcf);
    }
}

void pcf_drive(Pcf8583 *pcf, bool scl, bool sda, ArcTime now)
{
    bool is_start_or_stop = scl && pcf->scl && sda != pcf->sda;
    bool is_edge = scl != pcf->scl && pcf->stage != PCF_IGNORES;
    pcf->scl = scl;
    pcf->sda = sda;
    if (is_start_or_stop) {
        count_until(pcf, now);
        pcf->stage = sda ? PCF_IGNORES : PCF_HEARS_DEVICE;
        pcf->clocks = 0;
        pcf->pulls_sda_low = false;
    } else if (is_edge && scl) {
        clock_rises(pcf);
    } else if (is_edge) {
        clock_falls(pcf);
    }
}
