/* Machines for tests, driven through the public headers. Whatever goes wrong fails the test. */
#pragma once

#include "arclander/input.h"
#include "arclander/snapshot.h"
#include "arclander/video.h"
#include "support/arm.h"

enum { GUEST_START = 0x8000, GUEST_DATA = 0x10000, GUEST_SCREEN = 0x1FD8000 };

#define LINE_TIME (64 * ARC_MICROSECOND)
#define FIELD_TIME (312 * LINE_TIME)
#define CENTISECOND (ARC_SECOND / 100)

/* RISC OS's numbers. */
enum {
    OS_WriteC = 0x00,
    OS_WriteS = 0x01,
    OS_Write0 = 0x02,
    OS_NewLine = 0x03,
    OS_ReadC = 0x04,
    OS_Byte = 0x06,
    OS_Word = 0x07,
    OS_GetEnv = 0x10,
    OS_Exit = 0x11,
    OS_IntOn = 0x13,
    OS_IntOff = 0x14,
    OS_EnterOS = 0x16,
    OS_Mouse = 0x1C,
    OS_BinaryToDecimal = 0x28,
    OS_GenerateError = 0x2B,
    OS_ReadEscapeState = 0x2C,
    OS_ReadVduVariables = 0x31,
    OS_ReadMonotonicTime = 0x42,
    OS_WriteN = 0x46,
    OS_SynchroniseCodeAreas = 0x6E,
    OS_WriteI = 0x100,
    X_FORM = 0x20000,
};

#define END_FRAME MOV(R0, imm(19)), SWI(OS_Byte)

/* ---- Starting ---- */

/* `flight` is a name in tests/flights without its extension, or NULL. */
ArcMachine *guest_fly(ArcConfig config, const ArcImage *image, const char *flight);

ArcMachine *guest_create(ArcConfig config, Code program);
void guest_load(ArcMachine *machine, Code program);

/* A test whose state is an A310 that idles in user mode at GUEST_START. */
#define GUEST_TEST(test) cmocka_unit_test_setup_teardown(test, guest_set_up, guest_tear_down)
int guest_set_up(void **state);
int guest_tear_down(void **state);

/* ---- Running ---- */

/* Runs `code` where the machine idles, for five emulated seconds at most. If it reaches its end,
 * the result is ARC_STOP_BREAKPOINT and the machine idles as before. */
ArcStop guest_try(ArcMachine *machine, Code code);
#define guest_do(machine, ...)                                                                     \
    assert_int_equal(guest_try(machine, CODE(__VA_ARGS__)), ARC_STOP_BREAKPOINT)

/* Makes a call with R0, R1 and so on as given. */
void guest_call_with(ArcMachine *machine, uint32_t swi, Code registers);
#define guest_call(machine, swi, ...) guest_call_with(machine, swi, CODE(__VA_ARGS__))

void guest_print(ArcMachine *machine, Code bytes);
#define guest_vdu(machine, ...) guest_print(machine, CODE(__VA_ARGS__))

void guest_wait(ArcMachine *machine, ArcTime duration);
void guest_next_frame(ArcMachine *machine);
void guest_next_field(ArcMachine *machine);
void guest_input(ArcMachine *machine, ArcInput input);

/* Turns scan-out on, and gives the first field that begins after now. */
ArcField guest_picture(ArcMachine *machine);

/* ---- Saving. The caller frees the results. ---- */

uint8_t *guest_save(const ArcMachine *machine, size_t *size);
ArcSnapshot *guest_save_and_open(const ArcMachine *machine);

/* ---- Looking ---- */

ArcTime guest_time(const ArcMachine *machine);
uint32_t guest_register(ArcMachine *machine, unsigned number);
bool guest_flag(ArcMachine *machine, uint32_t flag);
uint32_t guest_word(const ArcMachine *machine, uint32_t address);
void guest_put(ArcMachine *machine, uint32_t address, Code words);
uint32_t guest_crc(const ArcMachine *machine, uint32_t address, size_t length);
uint32_t guest_chip_register(const ArcMachine *machine, const char *chip, const char *name);

/* A pixel, counted from the top left of the display area, in the palette's form: 0xBGR. */
uint32_t field_colour(const ArcField *field, int x, int y);

void assert_contains(const char *text, const char *part);
