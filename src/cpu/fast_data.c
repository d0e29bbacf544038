/* Fast handlers for data operations that leave the PC alone. */
#include "cpu/fast_data.h"

ALWAYS_INLINE Next data_operation(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, DataKind kind)
{
    if (kind.conditional && kind.form == OPERAND_OTHER && !passes(op, flags)) {
        return skip(op, meter, flags); /* unlike the other forms, it may cost less when skipped */
    }
    return finish_data(op, meter, operate_on_data(cpu, op, flags, kind), kind);
}

/* Defines the handlers of one mnemonic, such as ADDS_lsl and ADDS_lsl_if, and their table. */
#define DATA(...) data_operation(cpu, op, meter, flags, (DataKind){__VA_ARGS__})
/* clang-format off */
#define DATA_HANDLERS(name, opcode, s)                                                             \
    static HANDLER(name##_immediate, DATA(opcode, s, OPERAND_IMMEDIATE, false));                   \
    static HANDLER(name##_immediate_if, DATA(opcode, s, OPERAND_IMMEDIATE, true));                 \
    static HANDLER(name##_register, DATA(opcode, s, OPERAND_REGISTER, false));                     \
    static HANDLER(name##_register_if, DATA(opcode, s, OPERAND_REGISTER, true));                   \
    static HANDLER(name##_lsl, DATA(opcode, s, OPERAND_LSL, false));                               \
    static HANDLER(name##_lsl_if, DATA(opcode, s, OPERAND_LSL, true));                             \
    static HANDLER(name##_lsr, DATA(opcode, s, OPERAND_LSR, false));                               \
    static HANDLER(name##_lsr_if, DATA(opcode, s, OPERAND_LSR, true));                             \
    static HANDLER(name##_asr, DATA(opcode, s, OPERAND_ASR, false));                               \
    static HANDLER(name##_asr_if, DATA(opcode, s, OPERAND_ASR, true));                             \
    static HANDLER(name##_other, DATA(opcode, s, OPERAND_OTHER, true));                            \
    static const DataHandlers name##_handlers = {{                                                     \
        [OPERAND_IMMEDIATE] = {name##_immediate, name##_immediate_if},                             \
        [OPERAND_REGISTER] = {name##_register, name##_register_if},                                \
        [OPERAND_LSL] = {name##_lsl, name##_lsl_if},                                               \
        [OPERAND_LSR] = {name##_lsr, name##_lsr_if},                                               \
        [OPERAND_ASR] = {name##_asr, name##_asr_if},                                               \
        [OPERAND_OTHER] = {name##_other, name##_other},                                            \
    }}
/* clang-format on */

typedef struct {
    Handler *by_form[OPERAND_FORMS][2];
} DataHandlers;

DATA_HANDLERS(AND, AND, false);
DATA_HANDLERS(ANDS, AND, true);
DATA_HANDLERS(EOR, EOR, false);
DATA_HANDLERS(EORS, EOR, true);
DATA_HANDLERS(SUB, SUB, false);
DATA_HANDLERS(SUBS, SUB, true);
DATA_HANDLERS(RSB, RSB, false);
DATA_HANDLERS(RSBS, RSB, true);
DATA_HANDLERS(ADD, ADD, false);
DATA_HANDLERS(ADDS, ADD, true);
DATA_HANDLERS(ADC, ADC, false);
DATA_HANDLERS(ADCS, ADC, true);
DATA_HANDLERS(SBC, SBC, false);
DATA_HANDLERS(SBCS, SBC, true);
DATA_HANDLERS(RSC, RSC, false);
DATA_HANDLERS(RSCS, RSC, true);
DATA_HANDLERS(ORR, ORR, false);
DATA_HANDLERS(ORRS, ORR, true);
DATA_HANDLERS(MOV, MOV, false);
DATA_HANDLERS(MOVS, MOV, true);
DATA_HANDLERS(BIC, BIC, false);
DATA_HANDLERS(BICS, BIC, true);
DATA_HANDLERS(MVN, MVN, false);
DATA_HANDLERS(MVNS, MVN, true);
DATA_HANDLERS(TST, TST, true);
DATA_HANDLERS(TEQ, TEQ, true);
DATA_HANDLERS(CMP, CMP, true);
DATA_HANDLERS(CMN, CMN, true);

Handler *fast_data_handler(Opcode opcode, bool set_flags, OperandForm form, bool conditional)
{
    static const DataHandlers *const by_opcode[16][2] = {
        [AND] = {&AND_handlers, &ANDS_handlers}, [EOR] = {&EOR_handlers, &EORS_handlers},
        [SUB] = {&SUB_handlers, &SUBS_handlers}, [RSB] = {&RSB_handlers, &RSBS_handlers},
        [ADD] = {&ADD_handlers, &ADDS_handlers}, [ADC] = {&ADC_handlers, &ADCS_handlers},
        [SBC] = {&SBC_handlers, &SBCS_handlers}, [RSC] = {&RSC_handlers, &RSCS_handlers},
        [ORR] = {&ORR_handlers, &ORRS_handlers}, [MOV] = {&MOV_handlers, &MOVS_handlers},
        [BIC] = {&BIC_handlers, &BICS_handlers}, [MVN] = {&MVN_handlers, &MVNS_handlers},
        [TST] = {NULL, &TST_handlers},           [TEQ] = {NULL, &TEQ_handlers},
        [CMP] = {NULL, &CMP_handlers},           [CMN] = {NULL, &CMN_handlers},
    };
    const DataHandlers *handlers = by_opcode[opcode][set_flags];
    return handlers ? handlers->by_form[form][conditional] : fast_defer;
}

/* ADD Rd, PC, Rm, LSL #n, with the PC's value in `constant`: the way into a table. */
ALWAYS_INLINE Next index_from_pc(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    uint32_t *r = cpu->state.r;
    if (passes(op, flags)) {
        r[op->rd] = op->constant + (r[op->rm] << op->amount);
    }
    return finish(op, meter, flags);
}
HANDLER(fast_index_from_pc, index_from_pc(cpu, op, meter, flags));

/* On MEMC1a. For MUL, `rn` is the PC, whose place in the registers holds zero. */
ALWAYS_INLINE Next multiply(ArcCpu *cpu, const Op *op, Cost meter, Flags flags)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    uint32_t *r = cpu->state.r;
    unsigned idle_steps = booth_steps(r[op->rs]) - 1;
    r[op->rd] = r[op->rn] + r[op->rm] * r[op->rs];
    report_idle(cpu, idle_steps);
    return finish(op, meter + cost_internal(idle_steps),
                  op->sets_flags ? multiply_flags(r[op->rd], flags) : flags);
}
HANDLER(fast_multiply, multiply(cpu, op, meter, flags));
