/* The subject of a check: our core on plain memory, with no machine around it.
 *
 * There are two copies, because the core has two ways to run an instruction. One copy is observed,
 * so that its general executor runs and reports each access. The other is left to the fast
 * handlers, and its stores are found by looking at its memory.
 */
#pragma once

#include "arclander/cpu.h"
#include "arclander/error.h"
#include "xcheck/compare/memory.h"

typedef enum { PATH_GENERAL, PATH_FAST, PATH_COUNT } Path;

const char *subject_path_name(Path path);

typedef struct Subject Subject;

/* Its memory starts as zeros. */
Subject *subject_create(const Regions *regions, ArcError *error);
void subject_destroy(Subject *subject);

/* From now on it enters exceptions, memory has its guard, and steps have their banks. */
void subject_enter_exceptions(Subject *subject);

/* Gives the page that holds this address memory, or takes it away. False if no more will fit. */
bool subject_set_page(Subject *subject, uint32_t address, bool is_present);

const Memory *subject_memory(const Subject *subject, Path path);

/* Does nothing where there is no memory. */
void subject_poke(Subject *subject, Store store);
void subject_set_registers(Subject *subject, const Registers *registers);

void subject_set_banks(Subject *subject, const Banks *banks);

/* These lines, as R15_I and R15_F, rise during the next instruction and fall after its step. */
void subject_raise_interrupts(Subject *subject, uint32_t lines);

void subject_step(Subject *subject, Step steps[PATH_COUNT]);

/* The cycles and clocks of the last step. */
ArcCounts subject_cost(const Subject *subject, Path path);

/* The first path whose step is not as expected, or PATH_COUNT. */
Path subject_first_wrong(const Step *expected, const Step steps[PATH_COUNT]);

/* ---- For any processor of ours ---- */

void subject_read_registers(const ArcCpu *cpu, Registers *registers);
void subject_read_banks(const ArcCpu *cpu, Banks *banks);
StepEnd subject_trap_ending(const ArcCpu *cpu);
