/* The settings that Acorn's operating systems keep in the clock chip's RAM. */
#pragma once

#include "chips/pcf8583.h"

/* Fills the chip as a boot asks. Returns false if there is no such date. */
bool cmos_prepare(Pcf8583 *chip, const ArcBoot *boot, uint32_t ram_size);

/* The OS units by which a step of the mouse moves the pointer. It is at least 1. */
int cmos_mouse_step(const Pcf8583 *chip);
