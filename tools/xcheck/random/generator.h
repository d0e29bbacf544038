/* Random instructions, and states that make the most of them. */
#pragma once

#include "xcheck/compare/case.h"
#include "xcheck/compare/dice.h"
#include "xcheck/compare/memory.h"

/* Code is at both ends of the address space, where addresses wrap, and data is in the middle, just
 * below a page that user mode may not touch. */
extern const Regions generator_regions;

bool generator_is_code(uint32_t address);

/* What memory holds, apart from the instruction under test. */
Store generator_background(uint32_t address);

/* The instruction, as the store that puts it in its place. */
Store generator_instruction(Dice *dice);

Case generator_state(Dice *dice, Store instruction);
