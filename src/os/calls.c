/* The SWIs. */
#include "arclander/disassemble.h"
#include "os/internal.h"

#include <stdio.h>
#include <string.h>

#define SWI_ALWAYS 0xEF000000U

enum {
    OS_WRITE_C = 0x00,
    OS_WRITE_S = 0x01,
    OS_WRITE_0 = 0x02,
    OS_NEW_LINE = 0x03,
    OS_READ_C = 0x04,
    OS_BYTE = 0x06,
    OS_WORD = 0x07,
    OS_GET_ENV = 0x10,
    OS_EXIT = 0x11,
    OS_INT_ON = 0x13,
    OS_INT_OFF = 0x14,
    OS_ENTER_OS = 0x16,
    OS_MOUSE = 0x1C,
    OS_BINARY_TO_DECIMAL = 0x28,
    OS_GENERATE_ERROR = 0x2B,
    OS_READ_ESCAPE_STATE = 0x2C,
    OS_READ_VDU_VARIABLES = 0x31,
    OS_REMOVE_CURSORS = 0x36,
    OS_RESTORE_CURSORS = 0x37,
    OS_READ_MONOTONIC_TIME = 0x42,
    OS_WRITE_N = 0x46,
    OS_SYNCHRONISE_CODE_AREAS = 0x6E,
    OS_WRITE_I = 0x100,
    X_BIT = 0x20000, /* asks for errors to be returned */
};

enum { ERROR_BAD_COMMAND = 0xFE, ERROR_BUFFER_OVERFLOW = 0x1E4, ERROR_NO_SUCH_SWI = 0x1E6 };
enum { MAX_VDU_VARIABLES = 1024 };

static uint32_t swi_number(uint32_t instruction)
{
    return bits(instruction, 23, 0) & ~(uint32_t)X_BIT;
}

bool os_call_ends_frame(const ArcCpu *cpu, uint32_t instruction)
{
    return swi_number(instruction) == OS_BYTE &&
           (arc_cpu_register(cpu, 0) & 0xFF) == BYTE_WAIT_FOR_FLYBACK;
}

bool os_call_controls_pointer(const ArcCpu *cpu, uint32_t instruction)
{
    return swi_number(instruction) == OS_WORD && (arc_cpu_register(cpu, 0) & 0xFF) == WORD_POINTER;
}

/* The operand is the name of the call in progress, or else its number. */
static ArcDisassembly call_as_text(const Os *os)
{
    return arc_disassemble(SWI_ALWAYS | swi_number(os->state->swi), 0, NULL);
}

/* ---- The caller's memory and flags ---- */

static void fault_access(Os *os, uint32_t address)
{
    os->state->missing_address = address;
    ArcDisassembly call = call_as_text(os);
    os_fault(os->state, "data abort on an access to 0x%08X by SWI %s", address,
             call.text + ARC_MNEMONIC_WIDTH);
}

uint32_t os_load(Os *os, uint32_t address, unsigned size)
{
    uint32_t value = 0;
    if (!arc_cpu_load(os->cpu, address, size, true, &value)) {
        fault_access(os, address);
    }
    return value;
}

void os_store(Os *os, uint32_t address, unsigned size, uint32_t value)
{
    if (!arc_cpu_store(os->cpu, address, size, true, value)) {
        fault_access(os, address);
    }
}

static void store_text(Os *os, uint32_t address, const char *text, size_t length)
{
    for (uint32_t index = 0; index < length; index++) {
        os_store(os, address + index, 1, (uint8_t)text[index]);
    }
}

void os_set_flag(Os *os, uint32_t flag, bool set)
{
    uint32_t r15 = os_register(os, 15);
    os_set_register(os, 15, set ? r15 | flag : r15 & ~flag);
}

/* ---- Errors ---- */

static void raise_error(Os *os, uint32_t number, const char *message)
{
    if (!(os->state->swi & X_BIT)) {
        os_fault(os->state, "%s", message);
        return;
    }
    os_store(os, ERROR_BLOCK_ADDRESS, 4, number);
    store_text(os, ERROR_BLOCK_ADDRESS + 4, message, strlen(message) + 1);
    os_set_register(os, 0, ERROR_BLOCK_ADDRESS);
    os_set_flag(os, ARC_PSR_V, true);
}

void os_refuse_reason(Os *os, const char *call, uint32_t reason)
{
    os->state->refused_swi = SWI_ALWAYS | os->state->swi;
    char message[80];
    snprintf(message, sizeof message, "%s %u is not known to the built-in OS", call, reason);
    raise_error(os, ERROR_BAD_COMMAND, message);
}

static void refuse_swi(Os *os)
{
    os->state->refused_swi = SWI_ALWAYS | os->state->swi;
    ArcDisassembly call = call_as_text(os);
    char message[sizeof call.text + 40];
    snprintf(message, sizeof message, "SWI %s is not known to the built-in OS",
             call.text + ARC_MNEMONIC_WIDTH);
    raise_error(os, ERROR_NO_SUCH_SWI, message);
}

static void generate_error(Os *os)
{
    if (os->state->swi & X_BIT) {
        os_set_flag(os, ARC_PSR_V, true);
        return;
    }
    char message[160] = "";
    for (uint32_t index = 0; index + 1 < sizeof message; index++) {
        message[index] = (char)os_load(os, os_register(os, 0) + 4 + index, 1);
        if (message[index] == '\0') {
            break;
        }
    }
    os_fault(os->state, "error \"%s\"", message);
}

/* ---- Calls that return at once ---- */

static void get_environment(Os *os)
{
    os_set_register(os, 0, COMMAND_LINE_ADDRESS);
    os_set_register(os, 1, os->state->memory_limit);
    os_set_register(os, 2, START_TIME_ADDRESS);
}

static void read_mouse(Os *os)
{
    Devices *devices = &os->state->devices;
    os_set_register(os, 0, (uint32_t)(int32_t)devices->x);
    os_set_register(os, 1, (uint32_t)(int32_t)devices->y);
    os_set_register(os, 2, devices_take_buttons(devices));
    os_set_register(os, 3, (uint32_t)os->state->centiseconds);
}

static void binary_to_decimal(Os *os)
{
    char digits[16];
    uint32_t length = (uint32_t)snprintf(digits, sizeof digits, "%d", (int32_t)os_register(os, 0));
    if (length > os_register(os, 2)) {
        raise_error(os, ERROR_BUFFER_OVERFLOW, "buffer overflow in OS_BinaryToDecimal");
        return;
    }
    store_text(os, os_register(os, 1), digits, length);
    os_set_register(os, 2, length);
}

static void read_vdu_variables(Os *os)
{
    for (uint32_t offset = 0; offset < 4 * MAX_VDU_VARIABLES; offset += 4) {
        uint32_t number = os_load(os, os_register(os, 0) + offset, 4);
        if (number == UINT32_MAX || os->state->has_faulted) {
            return;
        }
        os_store(os, os_register(os, 1) + offset, 4, mode_variable(&os->state->vdu, number));
    }
    raise_error(os, ERROR_BUFFER_OVERFLOW, "the list given to OS_ReadVduVariables has no end");
}

/* ---- Dispatch ---- */

static void start_printing(OsState *state, OsTask task, uint32_t address, uint32_t length)
{
    state->task = (uint8_t)task;
    state->cursor = address;
    state->remaining = length;
}

/* These are charged by the character. Returns false if the call is none of them. */
static bool begin_output(Os *os, uint32_t number)
{
    uint32_t r0 = os_register(os, 0);
    switch (number) {
    case OS_WRITE_C: vdu_write(os, (uint8_t)r0); break;
    case OS_WRITE_S:
        start_printing(os->state, OS_PRINT_INLINE_STRING, (os_register(os, 15) + 4) & ARC_PC_MASK,
                       0);
        break;
    case OS_WRITE_0: start_printing(os->state, OS_PRINT_STRING, r0, 0); break;
    case OS_WRITE_N: start_printing(os->state, OS_PRINT_BYTES, r0, os_register(os, 1)); break;
    case OS_NEW_LINE:
        vdu_write(os, '\n');
        vdu_write(os, '\r');
        break;
    default:
        if (number - OS_WRITE_I > UINT8_MAX) {
            return false;
        }
        vdu_write(os, (uint8_t)number);
        break;
    }
    return true;
}

static void begin_other(Os *os, uint32_t number)
{
    OsState *state = os->state;
    switch (number) {
    case OS_READ_C: state->task = OS_AWAIT_CHARACTER; break;
    case OS_BYTE: os_byte(os); return;
    case OS_WORD: os_word(os); break;
    case OS_GET_ENV: get_environment(os); break;
    case OS_EXIT: state->has_exited = true; break;
    case OS_INT_ON: os_set_flag(os, ARC_PSR_I, false); break;
    case OS_INT_OFF: os_set_flag(os, ARC_PSR_I, true); break;
    case OS_ENTER_OS: os_set_flag(os, ARC_MODE_SVC, true); break;
    case OS_MOUSE:
        read_mouse(os);
        os_charge(os, COST_MOUSE);
        return;
    case OS_BINARY_TO_DECIMAL:
        binary_to_decimal(os);
        os_charge(os, COST_BINARY_TO_DECIMAL);
        return;
    case OS_GENERATE_ERROR: generate_error(os); break;
    case OS_READ_ESCAPE_STATE: os_set_flag(os, ARC_PSR_C, state->devices.escape); break;
    case OS_READ_VDU_VARIABLES: read_vdu_variables(os); break;
    case OS_READ_MONOTONIC_TIME: os_set_register(os, 0, (uint32_t)state->centiseconds); break;
    /* No text cursor is ever drawn, and an ARM2 has no cache. */
    case OS_REMOVE_CURSORS:
    case OS_RESTORE_CURSORS:
    case OS_SYNCHRONISE_CODE_AREAS: break;
    default: refuse_swi(os); break;
    }
    os_charge(os, COST_OTHER);
}

void os_begin_call(Os *os, uint32_t instruction)
{
    os->state->swi = bits(instruction, 23, 0);
    os->state->task = OS_RETURN;
    os_set_flag(os, ARC_PSR_V, false);
    if (!begin_output(os, swi_number(instruction))) {
        begin_other(os, swi_number(instruction));
    }
}

/* ---- Calls that take their time ---- */

static OsProgress return_to(Os *os, uint32_t address)
{
    os_set_register(os, 15, (address & ARC_PC_MASK) | (os_register(os, 15) & ARC_PSR_MASK));
    return OS_CALL_RETURNED;
}

static OsProgress return_to_caller(Os *os)
{
    return return_to(os, os_register(os, 15) + 4);
}

static OsProgress print_next(Os *os)
{
    OsState *state = os->state;
    bool counted = state->task == OS_PRINT_BYTES;
    if (counted && state->remaining-- == 0) {
        return return_to_caller(os);
    }
    uint8_t byte = (uint8_t)os_load(os, state->cursor++, 1);
    if (state->has_faulted) {
        return OS_CALL_WORKS;
    }
    if (counted || byte != 0) {
        vdu_write(os, byte);
        return OS_CALL_WORKS;
    }
    if (state->task == OS_PRINT_INLINE_STRING) {
        return return_to(os, state->cursor + 3);
    }
    os_set_register(os, 0, state->cursor);
    return return_to_caller(os);
}

/* OS_ReadC answers in R0. OS_Byte 129 answers in R1, and says in R2 why there was no character. */
static OsProgress await_character(Os *os)
{
    OsState *state = os->state;
    bool timed = state->task == OS_AWAIT_CHARACTER_OR_TIME;
    bool escape = state->devices.escape;
    uint8_t character = escape ? ESCAPE : UINT8_MAX;
    bool typed = !escape && devices_take_character(&state->devices, &character);
    if (!typed && !escape && (!timed || state->centiseconds < state->deadline)) {
        return OS_CALL_WAITS;
    }
    os_set_register(os, timed ? 1 : 0, character);
    if (timed) {
        os_set_register(os, 2, typed ? 0 : character);
    }
    os_set_flag(os, ARC_PSR_C, !typed);
    return return_to_caller(os);
}

OsProgress os_continue_call(Os *os)
{
    OsState *state = os->state;
    switch (state->task) {
    case OS_PRINT_STRING:
    case OS_PRINT_INLINE_STRING:
    case OS_PRINT_BYTES: return print_next(os);
    case OS_AWAIT_CHARACTER:
    case OS_AWAIT_CHARACTER_OR_TIME: return await_character(os);
    case OS_AWAIT_FLYBACK:
        if (state->flybacks < state->deadline) {
            return OS_CALL_WAITS;
        }
        state->frame_flyback = state->flybacks;
        return return_to_caller(os);
    default: return return_to_caller(os);
    }
}
