/* An ARM2 alone, on a bus with one page of each kind. */
#pragma once

#include "arclander/cpu.h"
#include "support/arm.h"

/* Any page below RIG_END that is not named here is RAM. */
enum {
    X = 0x1000, /* where each test's first instruction goes */
    RAM = 0x3000,
    ABSENT = 0x4000,
    PRIVILEGED = 0x6000,
    READ_ONLY = 0x7000,
    DEVICE = 0x8000,
    SLOW = 0x9000,  /* as the slowest ROM */
    ALIAS = 0xA000, /* shows the page at X again */
    RIG_END = 0xB000,
    TOP = 0x3FFF000, /* RAM */
};

#define N ARC_PSR_N
#define Z ARC_PSR_Z
#define C ARC_PSR_C
#define V ARC_PSR_V
#define I ARC_PSR_I
#define F ARC_PSR_F
enum { USR, FIQ, IRQ, SVC };

typedef struct {
    ArcCpu *cpu;
    uint8_t memory[RIG_END];
    uint32_t device_address, device_value; /* the last written; reads give the value back */
    uint64_t idle_clocks;
} Rig;

void rig_create(Rig *rig, bool memc1);
void rig_store(Rig *rig, uint32_t address, uint32_t value);

/* One step that cannot take a fast handler. It leaves a breakpoint behind. */
ArcCpuStop rig_step_in_general(Rig *rig);

/* ---- The rig of the test in progress ---- */

#define CPU_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* Tests run twice: through the fast handlers, and through the general executor. */
void rig_use_general_executor(bool general);

uint32_t get(Rig *rig, unsigned number);
void set(Rig *rig, unsigned number, uint32_t value);
uint32_t psr(Rig *rig);
uint32_t banked(Rig *rig, unsigned mode, unsigned number);
void set_banked(Rig *rig, unsigned mode, unsigned number, uint32_t value);
uint32_t word_at(Rig *rig, uint32_t address);
void place(Rig *rig, uint32_t address, Code words);
void step(Rig *rig, size_t count);

/* Puts the code at X, and takes a step for each instruction, starting with this PSR. */
void run_code(Rig *rig, uint32_t first_psr, Code code);
#define run(rig, first_psr, ...) run_code(rig, first_psr, CODE(__VA_ARGS__))

int run_data_tests(void);
int run_transfer_tests(void);
int run_exception_tests(void);
int run_cycle_tests(void);
int run_running_tests(void);
int run_watch_tests(void);
int run_random_tests(void);
