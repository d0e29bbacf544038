/* `why` against experiment. A seeded program is run again with each of its inputs changed, on a
 * machine with no debugger, and what then changes is compared with what the tree named. */
#include <stdio.h>

#include "debug/rig.h"
#include "debug/why/why.h"

/* R0 to R7 hold values, R8 counts a loop, R9 makes addresses, and R10 points to the data. */
enum { VALUES = 8, WORDS = 8, RESULTS = VALUES + WORDS + 4 };
enum { FIRST_WORD = VALUES, MOUSE = FIRST_WORD + WORDS, FLAGS, INPUTS };
enum { STACK_TOP = GUEST_DATA + 0x1000, LONGEST = 400, TRIALS = 6 };

typedef struct {
    uint32_t words[LONGEST];
    size_t count;
    uint64_t seed;
    bool is_lossless; /* no step forgets a bit, so every input that reaches a result matters */
} Program;

static uint32_t pick(Program *program, uint32_t count)
{
    return random_below(&program->seed, count);
}

static void emit(Program *program, Code code)
{
    assert_true(program->count + code.count <= LONGEST);
    memcpy(program->words + program->count, code.words, code.count * sizeof *code.words);
    program->count += code.count;
}

static void emit_arithmetic(Program *program)
{
    uint32_t rd = pick(program, VALUES), rn = pick(program, VALUES), rm = pick(program, VALUES);
    if (program->is_lossless) {
        uint32_t opcode = 1 + pick(program, 4), rotation = 1 + pick(program, 31);
        emit(program, CODE(DATA(opcode, rd, rn, shifted(rm, SHIFT_ROR, rotation))));
        return;
    }
    uint32_t opcode = pick(program, 16), type = pick(program, 4), amount = pick(program, 32);
    uint32_t rs = pick(program, VALUES), byte = pick(program, 256);
    const uint32_t operands[] = {rm, shifted(rm, type, amount), shifted(rm, type, 0),
                                 shifted_by(rm, type, rs), rotated(byte, amount & 30)};
    uint32_t word = DATA(opcode, rd, rn, operands[pick(program, COUNT_OF(operands))]);
    if (pick(program, 10) == 0) {
        word = pick(program, 2) ? MUL(rd, rm, rs) : MLA(rd, rm, rs, rn);
    }
    word = (opcode >= 8 && opcode <= 11) || pick(program, 3) == 0 ? S(word) : word;
    uint32_t condition = pick(program, 3) ? AL : pick(program, 14);
    emit(program, CODE(IF(condition, word)));
}

static void emit_copy(Program *program)
{
    uint32_t rd = pick(program, VALUES), rm = pick(program, VALUES);
    int word = 4 * (int)pick(program, WORDS);
    uint32_t saved = 1U << rd | 1U << (rd + 1 + pick(program, VALUES - 1)) % VALUES;
    switch (pick(program, 5)) {
    case 0: emit(program, CODE(MOV(rd, rm))); break;
    case 1: emit(program, CODE(STR(rd, at(R10, word)))); break;
    case 2: emit(program, CODE(LDR(rd, at(R10, word)))); break;
    case 3:
        emit(program, CODE(ADD(R9, R10, imm(4 * pick(program, WORDS - 1))),
                           (pick(program, 2) ? LDM(IA, R9, saved) : STM(IA, R9, saved)) | UPDATE));
        break;
    default:
        emit(program, CODE(STM(DB, SP, saved) | UPDATE));
        emit_arithmetic(program);
        emit(program, CODE(LDM(IA, SP, 1U << rm | 1U << (rm + 3) % VALUES) | UPDATE));
    }
}

static void emit_lossy(Program *program)
{
    uint32_t rd = pick(program, VALUES), rm = pick(program, VALUES), condition = pick(program, 14);
    int byte = (int)pick(program, 4 * WORDS);
    switch (pick(program, 8)) {
    case 0: emit(program, CODE(STRB(rd, at(R10, byte)))); break;
    case 1: emit(program, CODE(LDRB(rd, at(R10, byte)))); break;
    case 2: emit(program, CODE(LDR(rd, at(R10, byte)))); break;
    case 3: emit(program, CODE(AND(R9, rm, imm(7)), LDR(rd, at_plus(R10, lsl(R9, 2))))); break;
    case 4: emit(program, CODE(ADD(R9, R10, lsr(rm, 27)), LDRB(rd, at(R9, 0)))); break;
    case 5: emit(program, CODE(IF(condition, STR(rd, at(R10, byte & ~3))))); break;
    case 6: emit(program, CODE(IF(condition, B(2)), MVN(rd, rm))); break;
    default: emit(program, CODE(SWI(OS_Mouse), MOV(R3, R0)));
    }
}

static void emit_piece(Program *program)
{
    switch (pick(program, 12)) {
    case 0: /* a call; one that returns with MOVS gives the flags back */
        emit(program, CODE(BL(2), B(5)));
        for (int i = 0; i < 3; i++) {
            emit_arithmetic(program);
        }
        emit(program, CODE(pick(program, 2) ? MOV(PC, LR) : S(MOV(PC, LR))));
        break;
    case 1:
        emit(program, CODE(MOV(R8, imm(3))));
        emit_arithmetic(program);
        emit_arithmetic(program);
        emit(program, CODE(S(SUB(R8, R8, imm(1))), IF(NE, B(-3))));
        break;
    case 2:
    case 3:
    case 4: emit_copy(program); break;
    case 5:
    case 6: (program->is_lossless ? emit_copy : emit_lossy)(program); break;
    default: emit_arithmetic(program);
    }
}

static Code make_program(Program *program)
{
    emit(program, CODE(MOV(R10, imm(GUEST_DATA)), MOV(SP, imm(STACK_TOP))));
    for (uint32_t pieces = 4 + pick(program, 24); pieces > 0; pieces--) {
        emit_piece(program);
    }
    emit(program, CODE(B(0)));
    return (Code){program->words, program->count};
}

/* ---- The experiment ---- */

static void give_inputs(ArcMachine *machine, const uint32_t inputs[INPUTS])
{
    ArcCpu *cpu = arc_machine_cpu(machine);
    for (unsigned i = 0; i < VALUES; i++) {
        arc_cpu_set_register(cpu, i, inputs[i]);
    }
    guest_put(machine, GUEST_DATA, (Code){inputs + FIRST_WORD, WORDS});
    arc_cpu_set_register(cpu, PC, GUEST_START | (inputs[FLAGS] & ARC_PSR_FLAGS));
    ArcInput pointer = {ARC_INPUT_POINTER, .x = (int32_t)bits(inputs[MOUSE], 9, 0),
                        .y = (int32_t)bits(inputs[MOUSE], 19, 10),
                        .buttons = (uint8_t)bits(inputs[MOUSE], 22, 20)};
    assert_true(arc_input_queue(machine, &(ArcStampedInput){ARC_AT_FRAME, 0, pointer}));
}

typedef struct {
    uint32_t results[RESULTS];
    uint64_t path; /* a hash of the addresses, and of which stores were skipped */
    unsigned length;
} Outcome;

static Outcome run(ArcMachine *machine, Code code, const uint32_t inputs[INPUTS])
{
    Outcome outcome = {0};
    guest_load(machine, code);
    give_inputs(machine, inputs);
    for (uint32_t r15, word;
         (word = guest_word(machine, (r15 = guest_register(machine, PC)) & ARC_PC_MASK)) != B(0);) {
        bool is_skipped = bits(word, 27, 26) == 1 && !arc_condition_passes(word, r15);
        outcome.path = 1000003 * outcome.path + (r15 & ARC_PC_MASK) + is_skipped;
        arc_machine_run(machine, &(ArcLimits){.instruction = ++outcome.length + 1});
        assert_true(outcome.length < 4 * LONGEST);
    }
    for (unsigned i = 0; i < RESULTS; i++) {
        outcome.results[i] = i < VALUES  ? guest_register(machine, i)
                             : i < MOUSE ? guest_word(machine, GUEST_DATA + 4 * (i - FIRST_WORD))
                                         : bit(guest_register(machine, PC), 31 - (i - MOUSE));
    }
    return outcome;
}

/* For each result, the set of inputs that were seen to change it on the same path. */
static Outcome experiment(ArcMachine *machine, Program *program, Code code,
                          const uint32_t inputs[INPUTS], uint32_t matters[RESULTS])
{
    Outcome control = run(machine, code, inputs);
    for (unsigned trial = 0; trial < INPUTS * TRIALS; trial++) {
        uint32_t changed[INPUTS];
        memcpy(changed, inputs, sizeof changed);
        changed[trial % INPUTS] = random_word(&program->seed);
        Outcome outcome = run(machine, code, changed);
        for (unsigned i = 0; outcome.path == control.path && i < RESULTS; i++) {
            matters[i] |= (uint32_t)(outcome.results[i] != control.results[i]) << trial % INPUTS;
        }
    }
    return control;
}

/* ---- The claim ---- */

static uint32_t input_named(const WhyNode *node)
{
    if (node->kind == WHY_OS) {
        return 1U << MOUSE;
    }
    assert_int_not_equal(node->kind, WHY_OUTSIDE);
    if (node->kind != WHY_INITIAL && (node->kind != WHY_CONSTANT || node->instruction)) {
        return 0;
    }
    if (node->is_in_memory) {
        assert_in_range(node->memory, GUEST_DATA, GUEST_DATA + 4 * WORDS - 1);
        return 1U << (FIRST_WORD + (node->memory - GUEST_DATA) / 4);
    }
    return node->is_flag ? 1U << FLAGS : 1U << strtoul(node->name + 1, NULL, 10);
}

static bool is_repeat(const Debugger *debugger, const size_t *seen, size_t count,
                      const WhyNode *node)
{
    for (size_t i = 0; i < count; i++) {
        const WhyNode *other = why_node(debugger, seen[i]);
        if (node->instruction && other->instruction == node->instruction &&
            other->kind == node->kind && other->value == node->value &&
            strcmp(other->name, node->name) == 0) {
            return true;
        }
    }
    return false;
}

/* Opens the whole tree. Of a routine or a loop it takes either the inside, or the list of inputs.
 */
static uint32_t inputs_named(Rig *rig, bool goes_inside)
{
    ARRAY(size_t) queue = {0};
    uint32_t named = 0;
    array_push(&queue, 0);
    for (size_t next = 0; next < queue.count; next++) {
        assert_true(why_open(rig->debugger, queue.items[next], &rig->error));
        const WhyNode *node = why_node(rig->debugger, queue.items[next]);
        bool is_fold = node->kind == WHY_ROUTINE || node->kind == WHY_LOOP;
        named |= input_named(node);
        for (size_t i = node->first; i < node->first + node->count; i++) {
            const WhyNode *input = why_node(rig->debugger, i);
            if ((!is_fold || (input->role == WHY_INSIDE) == goes_inside) &&
                (input->kind == WHY_ROUTINE || input->kind == WHY_LOOP ||
                 !is_repeat(rig->debugger, queue.items, queue.count, input))) {
                array_push(&queue, i);
            }
        }
    }
    array_free(&queue);
    return named;
}

static void ask(Rig *rig, unsigned result)
{
    char what[32];
    if (result < MOUSE) {
        snprintf(what, sizeof what, result < VALUES ? "r%u" : "[%u]",
                 result < VALUES ? result : GUEST_DATA + 4 * (result - FIRST_WORD));
    } else {
        snprintf(what, sizeof what, "$%c", "nzcv"[result - MOUSE]);
    }
    assert_true(why_ask(rig->debugger, what, &rig->error));
}

typedef struct {
    unsigned named, confirmed, unnamed;
} Tally;

static void try_seed(ArcMachine *plain, uint64_t seed, bool is_lossless, Tally *tally)
{
    Program program = {.seed = seed, .is_lossless = is_lossless};
    Code code = make_program(&program);
    uint32_t inputs[INPUTS], matters[RESULTS] = {0};
    for (unsigned i = 0; i < INPUTS; i++) {
        inputs[i] = random_word(&program.seed);
    }
    Outcome control = experiment(plain, &program, code, inputs, matters);

    ArcMachine *machine = guest_create((ArcConfig){0}, code);
    give_inputs(machine, inputs);
    Rig *rig = rig_open(machine, NULL);
    rig_dof(rig, "stepi %u", control.length);
    for (unsigned result = 0; result < (is_lossless ? MOUSE : RESULTS); result++) {
        ask(rig, result);
        assert_int_equal(why_node(rig->debugger, 0)->value, control.results[result]);
        uint32_t named = inputs_named(rig, true);
        if ((matters[result] & ~named) || (is_lossless && named != matters[result])) {
            fail_msg("seed %u, %s: the tree names inputs %05X, but %05X matter", (unsigned)seed,
                     why_summary(rig->debugger), (unsigned)named, (unsigned)matters[result]);
        }
        assert_int_equal(inputs_named(rig, false), named);
        for (unsigned i = 0; i < INPUTS; i++) {
            tally->named += bit(named, i);
            tally->unnamed += !bit(named, i);
            tally->confirmed += bit(matters[result], i);
        }
    }
    rig_close(rig);
}

static Tally try_seeds(unsigned count, bool is_lossless)
{
    Tally tally = {0};
    ArcMachine *plain = guest_create((ArcConfig){0}, CODE(B(0)));
    for (uint64_t seed = 1; seed <= count; seed++) {
        try_seed(plain, seed, is_lossless, &tally);
    }
    arc_machine_destroy(plain);
    print_message("%u inputs named, of which %u changed the value; %u not named\n", tally.named,
                  tally.confirmed, tally.unnamed);
    assert_true(tally.named > 20 * count && tally.unnamed > tally.named);
    return tally;
}

static void an_input_that_is_named_changes_the_value(void **state)
{
    (void)state;
    try_seeds(30, true);
}

/* Masks, shifts and flags can hide an input from a few trials, so not all are confirmed. */
static void an_input_that_is_not_named_changes_nothing(void **state)
{
    (void)state;
    Tally tally = try_seeds(120, false);
    assert_true(2 * tally.confirmed > tally.named);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_that_is_named_changes_the_value),
        cmocka_unit_test(an_input_that_is_not_named_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
