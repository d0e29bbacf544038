/* The adapter: what it takes to make Unicorn an ARM2.
 *
 * Most instructions need nothing. For the rest, the adapter has Unicorn run a stand-in: the same
 * operation on ordinary registers, which hold the operands as an ARM2 would read them. It then puts
 * the results where an ARM2 would. The condition, the shifter, the arithmetic, the flags and the
 * memory accesses thus stay Unicorn's work, as does the switching of banks.
 */
#pragma once

#include "xcheck/compare/step.h"

/* An instruction that needs several kinds of help is counted under the first that is found. */
typedef enum {
    HELP_NONE,
    HELP_LINK,
    HELP_JUMP,
    HELP_READ_R15,
    HELP_WRITE_PSR,
    HELP_UNALIGNED,
    HELP_BASE_IN_LIST,
    HELP_CARET,
    HELP_UNUSED_FIELD,
    HELP_WRAP,
    HELP_PREFETCH,
    HELP_NEVER,
    HELP_ODD_MULTIPLY,
    HELP_IDLE_COMPARE,
    HELP_EMPTY_LIST,
    HELP_UNDEFINED,
    HELP_CALL,
    HELP_ABORT,
    HELP_INTERRUPT,
    HELP_KINDS,
} Help;

const char *adapter_help_name(Help help);

typedef struct {
    Help help;
    bool in_place; /* Unicorn can run it where it stands, with any help given around that */
    bool jumps;    /* it refills the pipeline */
    bool is_block, is_translated, moves_user_bank;
} Plan;

/* For `word`, if it is next and its condition holds. */
void adapter_plan(Plan *plan, uint32_t word, const Registers *registers);

typedef struct {
    void *context;
    /* Runs one instruction on Unicorn with these registers, of which R15 gives only the flags.
     * False if it aborts. */
    bool (*run)(void *context, uint32_t word, Registers *registers);
    /* Whether an LDM or STM would go through without an abort, and without wrapping. */
    bool (*block_is_clear)(void *context, uint32_t word, uint32_t base);
    /* Has Unicorn put these registers away, and give those of another mode. */
    void (*change_mode)(void *context, Registers *registers, ProcessorMode mode);
} StandIn;

/* Carries out any instruction whose condition holds. If it raises an exception, R15 stays. */
Vector adapter_execute(const StandIn *stand_in, uint32_t word, Registers *registers);

/* What a transfer raises if it fails, by its first address. */
Vector adapter_abort_at(uint32_t address);

/* R15 addresses the instruction that raised it, or the one that an interrupt keeps waiting. */
void adapter_enter(const StandIn *stand_in, Vector vector, Registers *registers);
