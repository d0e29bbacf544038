/* Unicorn itself, as a 32-bit ARM in user mode. No other file calls it. */
#pragma once

#include "arclander/error.h"
#include "xcheck/compare/memory.h"

typedef struct {
    void *context;
    /* In front of each instruction, whatever its condition. False stops the run there. */
    bool (*instruction)(void *context, uint32_t address);
    /* In front of each store, a stand-in's included. */
    void (*store)(void *context, Store store);
} EngineHooks;

typedef enum {
    ENGINE_STOPPED,
    ENGINE_NO_CODE, /* the last instruction was done, but the next cannot be fetched */
    ENGINE_NO_DATA,
    ENGINE_REFUSED, /* Unicorn does not know the instruction */
} EngineStop;

typedef struct Engine Engine;

/* Unicorn works directly on `memory`, which must outlive it. */
Engine *engine_create(Memory *memory, const EngineHooks *hooks, ArcError *error);
void engine_destroy(Engine *engine);

bool engine_add_memory(Engine *engine, Region region, ArcError *error);

/* Drops any translation of a word that has been changed from outside. */
void engine_word_changed(Engine *engine, uint32_t address);

/* Starts at the address in R15, with its flags. */
EngineStop engine_run(Engine *engine, const Registers *registers);

/* R0 to R14, and in R15 the address and the flags. */
void engine_read_registers(Engine *engine, Registers *registers);
void engine_write_link(Engine *engine, uint32_t value);

/* Runs one instruction that does not use R15, from a place that the guest cannot address. */
EngineStop engine_run_word(Engine *engine, uint32_t word, Registers *registers);
