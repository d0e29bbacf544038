/* Fast handlers for runs of data operations, in any registers and under any conditions. The host
 * then makes one jump for the run. They were chosen by profiling a flight of Lander. */
#include "cpu/fast_data.h"

/* If the time would be up before the last instruction, it runs only the first. */
ALWAYS_INLINE Next run_idiom(ArcCpu *cpu, const Op *op, Cost meter, Flags flags,
                             const DataKind *kinds, unsigned length)
{
    flags = operate_on_data(cpu, op, flags, kinds[0]);
    if (!LIKELY(meter + op->lead_cost < 0)) {
        return finish(op, meter, flags);
    }
#pragma GCC unroll 8
    for (unsigned index = 1; index < length; index++) {
        flags = operate_on_data(cpu, op + index, flags, kinds[index]);
    }
    return finish_data(op + length - 1, meter + op->lead_cost, flags, kinds[length - 1]);
}

typedef struct {
    Handler *handler;
    const DataKind *kinds;
    unsigned length;
} Idiom;

#define IDIOM(name, ...)                                                                           \
    static const DataKind name##_kinds[] = {__VA_ARGS__};                                          \
    _Static_assert(COUNT_OF(name##_kinds) <= LONGEST_IDIOM, "a store could not undo it");          \
    static HANDLER(name##_handler,                                                                 \
                   run_idiom(cpu, op, meter, flags, name##_kinds, COUNT_OF(name##_kinds)));        \
    static const Idiom name = {name##_handler, name##_kinds, COUNT_OF(name##_kinds)}

/* One instruction of an idiom. S sets the flags, and IF has a condition. */
/* clang-format off */
#define DO(opcode, form) {opcode, false, OPERAND_##form, false}
#define DO_IF(opcode, form) {opcode, false, OPERAND_##form, true}
#define DO_S(opcode, form) {opcode, true, OPERAND_##form, false}
#define DO_S_IF(opcode, form) {opcode, true, OPERAND_##form, true}
/* clang-format on */

/* The ARM2 cannot divide, and is slow to multiply, so both are often done a bit at a time. */
IDIOM(divide_step, DO_S(MOV, LSL), DO_S_IF(CMP, REGISTER), DO_IF(SUB, REGISTER),
      DO_IF(ORR, REGISTER), DO_S(MOV, LSR));
IDIOM(multiply_step, DO(MOV, LSR), DO_IF(ADD, REGISTER), DO_S(MOV, LSL));
IDIOM(normalise_step, DO_S(MOV, LSL), DO_IF(ADD, IMMEDIATE));
IDIOM(step_triangle_edges, DO(ADD, REGISTER), DO(ADD, REGISTER), DO(ADD, LSR), DO(MOV, LSR),
      DO_S(SUB, LSR));
IDIOM(pack_particle_to_draw, DO(MOV, LSL), DO(AND, IMMEDIATE), DO(ORR, IMMEDIATE),
      DO(MOV, IMMEDIATE));
IDIOM(magnitude, DO_S(TEQ, IMMEDIATE), DO_IF(RSB, IMMEDIATE));
IDIOM(copy_magnitude, DO_S(MOV, REGISTER), DO_IF(RSB, IMMEDIATE));
IDIOM(count_down, DO(SUB, IMMEDIATE), DO_S(SUB, IMMEDIATE));
IDIOM(limit, DO_S(CMP, IMMEDIATE), DO_IF(MOV, IMMEDIATE));

IDIOM(two_tests, DO_S(CMP, IMMEDIATE), DO_S_IF(CMP, IMMEDIATE));
IDIOM(two_more_tests, DO_S_IF(CMP, IMMEDIATE), DO_S_IF(CMP, IMMEDIATE));
IDIOM(two_copies, DO(MOV, REGISTER), DO(MOV, REGISTER));
IDIOM(two_constants, DO(MOV, IMMEDIATE), DO(MOV, IMMEDIATE));
IDIOM(two_sums, DO(ADD, REGISTER), DO(ADD, REGISTER));
IDIOM(two_scaled_sums, DO(ADD, LSL), DO(ADD, LSL));

/* The first that fits is taken. */
static const Idiom *const idioms[] = {
    &divide_step,
    &multiply_step,
    &normalise_step,
    &step_triangle_edges,
    &pack_particle_to_draw,
    &magnitude,
    &copy_magnitude,
    &count_down,
    &limit,
    &two_tests,
    &two_more_tests,
    &two_copies,
    &two_constants,
    &two_sums,
    &two_scaled_sums,
};

static bool is_of_kind(const Op *op, DataKind kind)
{
    return op->opcode == kind.opcode &&
           op->handler ==
               fast_data_handler(kind.opcode, kind.sets_flags, kind.form, kind.conditional);
}

/* `run` starts with the first word's Op, and gets those that follow. */
static bool fits(const Idiom *idiom, const ArcCpu *cpu, const CodePage *page, Op *run)
{
    bool is_like = is_of_kind(run, idiom->kinds[0]) &&
                   run->address / 4 % WORDS_PER_PAGE + idiom->length <= WORDS_PER_PAGE;
    for (unsigned index = 1; is_like && index < idiom->length; index++) {
        run[index] = cpu_decode(cpu, page, run->address + 4 * index);
        is_like = is_of_kind(&run[index], idiom->kinds[index]);
    }
    return is_like;
}

/* A later word that is still undecoded gets only its operands. It may start an idiom itself. */
static void join(const Idiom *idiom, CodePage *page, unsigned word, const Op *run)
{
    Op *ops = &page->ops[word];
    ops->handler = idiom->handler;
    ops->lead_cost = 0;
    for (unsigned index = 1; index < idiom->length; index++) {
        ops->lead_cost += run[index - 1].cost;
        if (ops[index].handler == fast_undecoded) {
            ops[index] = run[index];
            ops[index].handler = fast_undecoded;
        }
        page->is_in_idiom[word + index] = true;
    }
}

void fast_join_idiom(const ArcCpu *cpu, CodePage *page, unsigned word)
{
    Op run[LONGEST_IDIOM];
    run[0] = page->ops[word];
    for (size_t index = 0; index < COUNT_OF(idioms); index++) {
        if (fits(idioms[index], cpu, page, run)) {
            join(idioms[index], page, word, run);
            return;
        }
    }
}
