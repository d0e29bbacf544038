/* The log of the devices comes from a second copy of our machine, which runs ahead of the reference
 * and notes what the devices return and when the interrupt lines change. It runs only as far as it
 * is asked about, so a program that never leaves user mode does not wake it. */
#pragma once

#include "arclander/machine.h"
#include "xcheck/reference/reference.h"

/* A machine that is not in a call, and takes this long over a batch, is stuck. */
#define PATIENCE ARC_SECOND

typedef struct DeviceLog DeviceLog;

/* Takes over the machine, even if memory is short and it returns NULL. The reference's first
 * instruction is the one after `skipped`. */
DeviceLog *device_log_create(ArcMachine *machine, uint64_t skipped);
void device_log_destroy(DeviceLog *device_log);

/* For Outside, with the device log as the context. `number` must never go down. */
Interrupts device_log_interrupts(void *context, uint64_t number);
uint32_t device_log_read_device(void *context, uint64_t number, uint32_t address);
