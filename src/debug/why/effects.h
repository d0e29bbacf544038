/* What one instruction reads and writes. Nothing here looks at any other. */
#pragma once

#include "debug/why/past.h"

typedef enum { IN_REGISTER, IN_FLAG, IN_MEMORY } Holder;

/* What some place held in front of an instruction. */
typedef struct {
    Holder holder;
    uint32_t where; /* a register's number, or an address */
    uint32_t size;  /* of memory: 1 or 4 */
    uint32_t flag;  /* its bit; or in a saved PSR, the only bit that matters; or else 0 */
    ArcMode mode;
    uint64_t before;
    uint32_t value;
} Datum;

/* What an instruction uses a datum for. The first four are those of a formula. */
typedef enum {
    USE_FIRST,  /* Rn; what is stored or loaded; or what a skipped instruction left alone */
    USE_SECOND, /* Rm */
    USE_THIRD,  /* Rs */
    USE_CARRY,
    USE_CONDITION,
    USE_ADDRESS,
    USE_OTHER,
} Use;

enum { FORMULA_USES = USE_CARRY + 1 };

typedef struct {
    struct {
        Datum datum;
        Use use;
    } items[12];
    unsigned count;
} Inputs;

static inline uint32_t executed_address(const Executed *step)
{
    return step->r[15] & ARC_PC_MASK;
}

static inline ArcMode executed_mode(const Executed *step)
{
    return (ArcMode)(step->r[15] & ARC_PSR_MODE);
}

static inline bool executed_ran(const Executed *step)
{
    return arc_condition_passes(step->word, step->r[15]);
}

/* `number` is the instruction's own. */
Datum datum_of_register(const Executed *step, uint64_t number, unsigned which);
Datum datum_of_flag(const Executed *step, uint64_t number, uint32_t flag);

/* Whether it is in this register, as code in that mode sees it. */
bool datum_is_register(const Datum *datum, ArcMode mode, unsigned which);

typedef enum {
    EFFECT_NONE,
    EFFECT_CALCULATES, /* a data operation or a multiply, even if it was skipped */
    EFFECT_LOADS,
    EFFECT_WRITES_BACK,
    EFFECT_LINKS,
    EFFECT_CALLS_OS, /* the built-in one */
} Effect;

/* On a register or a flag. */
Effect effect_on(const Executed *step, const Datum *datum);

/* The register whose value an EFFECT_CALCULATES only passes on, or whose flag it does; or -1. */
int effect_copied_register(const Executed *step, const Datum *datum);

/* The memory from which an EFFECT_LOADS took the datum. */
Datum effect_loaded(const Executed *step, uint64_t number, const Datum *datum);

/* The register that a store put at this address. */
Datum effect_stored(const Executed *step, uint64_t number, const ArcAccess *access);

/* The address of a single load or store, which may not be aligned. */
uint32_t effect_address(const Executed *step);

void inputs_add(Inputs *inputs, Use use, Datum datum);

/* Each adds what the instruction's result, `datum`, depended on in that way. */
void inputs_of_calculation(Inputs *inputs, const Executed *step, uint64_t number,
                           const Datum *datum);
void inputs_of_condition(Inputs *inputs, const Executed *step, uint64_t number);
void inputs_of_address(Inputs *inputs, const Executed *step, uint64_t number, bool is_lookup);
void inputs_of_os_call(Inputs *inputs, const Executed *step, uint64_t number);
