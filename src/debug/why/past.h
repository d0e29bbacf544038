/* The past an instruction at a time, replayed on demand. Use it between history_leave and
 * history_return, since it moves the machine. */
#pragma once

#include "debug/engine/debugger.h"

/* An instruction that was counted. */
typedef struct {
    uint32_t word;
    uint32_t r[16];   /* in front of it */
    uint32_t next;    /* R15 in front of the one after */
    uint32_t frame;   /* how many had ended */
    uint16_t changed; /* a bit for each register that differed afterwards */
    uint16_t set;     /* and for each that the debugger set then */
} Executed;

typedef struct {
    uint64_t number; /* of the instruction, or of the call in which the OS stored */
    uint32_t frame;
    ArcAccess access;
} Store;

typedef struct Past Past;

/* It holds what came before the machine's present instant. NULL if memory is short. */
Past *past_create(Debugger *debugger);
void past_destroy(Past *past);

/* NULL outside the history. It is valid until the next call of any of these. */
const Executed *past_executed(Past *past, uint64_t number);

/* The cost of all the replays so far, in instructions at full speed. */
uint64_t past_effort(const Past *past);

/* Whether memory ran short, so that an answer may have been wrong. */
bool past_has_failed(const Past *past);

typedef struct {
    uint32_t address, size;
    uint64_t before; /* moves back over what has been searched */
    uint32_t frame;  /* it need not look into earlier frames than this, */
    uint64_t floor;  /* nor at instructions before this */
} StoreSearch;

typedef enum { STORE_FOUND, STORE_FURTHER_BACK, STORE_NEVER } StoreResult;

StoreResult past_last_store(Past *past, StoreSearch *search, Store *store);

/* Moves a search back, without replay, for as long as the snapshots show this value. Returns false
 * if they all do. */
bool past_skip_unchanged(Past *past, StoreSearch *search, uint32_t value);

/* Whether it is in the program's image, and has the value that it had once that was running. */
bool past_is_as_loaded(Past *past, uint32_t address, uint32_t size, uint32_t value);
