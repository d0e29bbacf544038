/* Unicorn itself, as a 32-bit ARM. No other file calls it.
 *
 * It has no page table that could be MEMC's, so its memory is only a view. Each word that it loads
 * is put there just in time, its stores go to a hook and nowhere else, and it must be shown the
 * code that it is to run. It does keep the banked registers, and switches them itself. */
#pragma once

#include "arclander/error.h"
#include "xcheck/compare/memory.h"

typedef struct {
    void *context;
    /* In front of each instruction, whatever its condition. False stops the run there. */
    bool (*instruction)(void *context, uint32_t address);
    /* For each access, a stand-in's included. `load` gives the word that holds the address. */
    uint32_t (*load)(void *context, uint32_t address, uint8_t size);
    void (*store)(void *context, Store store);
} EngineHooks;

typedef enum {
    ENGINE_STOPPED,
    ENGINE_NO_CODE, /* the last instruction was done, but the next cannot be fetched */
    ENGINE_NO_DATA,
    ENGINE_REFUSED, /* Unicorn does not know the instruction */
} EngineStop;

typedef struct Engine Engine;

/* It starts in user mode. Accesses outside the regions do not reach the hooks. */
Engine *engine_create(const Regions *regions, const EngineHooks *hooks, ArcError *error);
void engine_destroy(Engine *engine);

/* Whether it would run this word at this address. */
bool engine_has_code(const Engine *engine, uint32_t address, uint32_t word);

/* Shows it the MEMORY_PAGE bytes of the page that holds the address. Not during a run. */
void engine_show_code(Engine *engine, uint32_t address, const uint8_t *bytes);

/* Starts at the address in R15, with its flags. The mode must be the one that it is in. */
EngineStop engine_run(Engine *engine, const Registers *registers);

/* Runs one instruction that does not use R15, from a place that the guest cannot address. */
EngineStop engine_run_word(Engine *engine, uint32_t word, Registers *registers);

/* Both read the flags into R15, and leave the rest of it. The second reads only two registers. */
void engine_read_registers(Engine *engine, Registers *registers);
void engine_read_pair(Engine *engine, unsigned first, unsigned second, Registers *registers);
uint32_t engine_read_pc(Engine *engine);
void engine_write_register(Engine *engine, unsigned number, uint32_t value);

/* Puts `registers` away in the bank of their mode, and replaces them with those of another. */
void engine_change_mode(Engine *engine, Registers *registers, ProcessorMode mode);
