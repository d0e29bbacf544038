/* The subject of a check: our core on plain memory, with no machine around it.
 *
 * There are two copies, because the core has two ways to run an instruction. One copy is observed,
 * so that its general executor runs and reports each store. The other is left to the fast handlers,
 * and its stores are found by looking at its memory.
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

const Memory *subject_memory(const Subject *subject, Path path);

/* Does nothing where there is no memory. */
void subject_poke(Subject *subject, Store store);
void subject_set_registers(Subject *subject, const Registers *registers);

void subject_step(Subject *subject, Step steps[PATH_COUNT]);

/* The first path whose step is not as expected, or PATH_COUNT. */
Path subject_first_wrong(const Step *expected, const Step steps[PATH_COUNT]);

/* ---- For any processor of ours ---- */

void subject_read_registers(const ArcCpu *cpu, Registers *registers);
StepEnd subject_trap_ending(const ArcCpu *cpu);
