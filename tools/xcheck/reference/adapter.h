/* The adapter: what it takes to make Unicorn an ARM2 in user mode.
 *
 * Most instructions need nothing. For the rest, the adapter has Unicorn run a stand-in: the same
 * operation on ordinary registers, which hold the operands as an ARM2 would read them. It then puts
 * the results where an ARM2 would. The condition, the shifter, the arithmetic, the flags and the
 * memory accesses thus stay Unicorn's work.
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
    HELP_KINDS,
} Help;

const char *adapter_help_name(Help help);

/* What `word` needs if it is next and its condition holds. */
Help adapter_help_needed(uint32_t word, const Registers *registers);

/* Runs one instruction on Unicorn with these registers, of which R15 gives only the flags.
 * False if it aborts. */
typedef struct {
    void *context;
    bool (*run)(void *context, uint32_t word, Registers *registers);
} StandIn;

/* Carries out any instruction whose condition holds. */
StepEnd adapter_execute(const StandIn *stand_in, uint32_t word, Registers *registers);
