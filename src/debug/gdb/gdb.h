/* GDB's remote protocol, as bytes in and bytes out. The caller owns the connection.
 *
 * GDB is shown a PC without the PSR, and a CPSR with the flags and the 26-bit mode.
 */
#pragma once

#include "debug/engine/debugger.h"

typedef struct GdbStub GdbStub;

typedef enum {
    GDB_CONNECTED,
    GDB_DETACHED, /* the program is to run on alone */
    GDB_FINISHED, /* it has ended, or GDB has killed it */
} GdbState;

/* One for each connection. It pauses the debugger. NULL if memory is short. */
GdbStub *gdb_create(Debugger *debugger);

/* Pauses the debugger, and deletes the breakpoints that this connection set. */
void gdb_destroy(GdbStub *stub);

void gdb_receive(GdbStub *stub, const uint8_t *bytes, size_t size);

/* While the debugger is running: runs a slice, and tells GDB if it has stopped. */
void gdb_advance(GdbStub *stub);

/* The caller sends this and empties it. */
Buffer *gdb_output(GdbStub *stub);

GdbState gdb_state(const GdbStub *stub);
