/* Runs the fast handlers. Where they cannot jump to one another, as in a browser, each is a case of
 * one switch, so that what they pass along stays in registers. */
#include "cpu/fast.h"

#ifdef CPU_TAIL_CALL

FastExit fast_run(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    return op->handler(cpu, op, meter, flags);
}

#else

/* clang-format off */
#define TEN(each, tens) \
    each(tens##0) each(tens##1) each(tens##2) each(tens##3) each(tens##4) \
    each(tens##5) each(tens##6) each(tens##7) each(tens##8) each(tens##9)
#define NINETY(each, h) \
    TEN(each, h##1) TEN(each, h##2) TEN(each, h##3) TEN(each, h##4) TEN(each, h##5) \
    TEN(each, h##6) TEN(each, h##7) TEN(each, h##8) TEN(each, h##9)
#define HUNDRED(each, h) TEN(each, h##0) NINETY(each, h)
#define EVERY_NUMBER(each) \
    TEN(each, ) NINETY(each, ) HUNDRED(each, 1) HUNDRED(each, 2) HUNDRED(each, 3) HUNDRED(each, 4)
/* clang-format on */
enum { NUMBERS = 500, FIRST_EXIT = NUMBERS };

/* HANDLER gives some of these their values, and the rest stay NULL. */
#define DECLARE(number) static Next (*const work_##number)(ArcCpu *, const Op *, Cost, Flags);
EVERY_NUMBER(DECLARE)

_Static_assert(__COUNTER__ == 0, "this uses up 0, which would be NULL");

#include "fast_block.c"
#include "fast_data.c"
#include "fast_flow.c"
#include "fast_idioms.c"
#include "fast_psr.c"
#include "fast_transfer.c"

_Static_assert(__COUNTER__ <= NUMBERS, "EVERY_NUMBER needs another hundred");

#define CASE(number)                                                                               \
    case number:                                                                                   \
        if (!work_##number) {                                                                      \
            __builtin_unreachable();                                                               \
        }                                                                                          \
        next = work_##number(cpu, next.op, next.meter, next.flags);                                \
        if (next.handler) {                                                                        \
            continue;                                                                              \
        }                                                                                          \
        break;

FastExit fast_run(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    for (Next next = {op->handler, op, meter, flags};;) {
        switch ((uintptr_t)next.handler) {
            EVERY_NUMBER(CASE)
        default:
            return leave(cpu, next.op, next.meter, next.flags,
                         (FastExit)((uintptr_t)next.handler - FIRST_EXIT));
        }
        if (!LIKELY(next.meter < 0)) {
            return leave(cpu, next.op, next.meter, next.flags, FAST_SUSPENDED);
        }
        next.handler = next.op->handler;
    }
}

#endif
