/* The PCF8583: a clock and 240 bytes of RAM, on an I2C bus that the OS drives bit by bit.
 *
 * It counts emulated time. Its alarm and timer are mere RAM, as nothing is wired to them. */
#pragma once

#include "arclander/board.h"

typedef enum {
    PCF_IGNORES,
    PCF_HEARS_DEVICE,
    PCF_HEARS_ADDRESS,
    PCF_HEARS_DATA,
    PCF_SENDS_DATA,
    PCF_STAGES,
} PcfStage;

typedef struct {
    uint8_t registers[256];
    ArcTime counted_to;

    uint8_t stage, address;
    uint8_t shifter, clocks; /* `clocks` counts the nine of each byte */
    bool scl, sda;           /* as the computer last drove them */
    bool pulls_sda_low;
} Pcf8583;

void pcf_reset(Pcf8583 *pcf);

/* The chip keeps the year only modulo 4. Returns false if there is no such date. */
bool pcf_set_date(Pcf8583 *pcf, const ArcDate *date);

void pcf_drive(Pcf8583 *pcf, bool scl, bool sda, ArcTime now);
