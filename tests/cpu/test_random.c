/* Random programs, which often overwrite themselves: one processor runs them as fast as it can, in
 * slices of any length, and another a step at a time through the general executor. */
#include <string.h>

#include "cpu/tracker.h"
#include "rig.h"

enum { PROGRAMS = 800, ROUNDS = 40, LENGTH = 96 };

/* The program lies across the end of a page. */
enum { PROGRAM = X + ARC_PAGE_SIZE - 2 * LENGTH };

/* R8 to R12 hold addresses, and are seldom overwritten. */
static uint32_t any_target(uint64_t *seed)
{
    return random_below(seed, 24) ? random_below(seed, 8) : random_below(seed, 16);
}

static uint32_t any_base(uint64_t *seed)
{
    return random_below(seed, 6) ? R8 + random_below(seed, 5) : PC;
}

static uint32_t any_data_operation(uint64_t *seed)
{
    uint32_t word = (random_word(seed) & 0x03FF0FFF) | any_target(seed) << 12;
    uint32_t shift_bits = random_below(seed, 3) == 0 ? 0xFF0
                          : random_below(seed, 3)    ? 0x010
                                                     : 0x080;
    return bit(word, 25) ? word : word & ~shift_bits;
}

static uint32_t any_transfer(uint64_t *seed)
{
    uint32_t word = STR(any_target(seed), any_base(seed) << 16) | (random_word(seed) & 0x01F00000);
    if (random_below(seed, 4) == 0) {
        return word | 1U << 25 | lsr(random_below(seed, 8), 26) | random_below(seed, 2) << 6;
    }
    return word | random_below(seed, 4) * 4 |
           (random_below(seed, 8) ? 0 : random_below(seed, 0x1000));
}

static uint32_t any_block(uint64_t *seed)
{
    uint32_t list = random_word(seed) & (random_below(seed, 6) ? 0xFF : 0xFFFF);
    uint32_t options = random_word(seed) & (random_below(seed, 8) ? 0x01B00000 : 0x01F00000);
    return STM(DA, any_base(seed), list) | options;
}

static uint32_t any_jump(uint64_t *seed)
{
    switch (random_below(seed, 8)) {
    case 0: return MOV(PC, LR) | random_below(seed, 2) << 20;
    case 1: return ADD(PC, PC, lsr(random_below(seed, 8), 28));
    case 2: return LDR(PC, at(any_base(seed), 0));
    case 3: return BL(random_below(seed, 16) - 8);
    default: return B(random_below(seed, 16) - 8);
    }
}

/* What an OS does with R15 and the PSR. */
static uint32_t any_use_of_r15(uint64_t *seed)
{
    uint32_t psr = (random_word(seed) & 0x3F) | random_below(seed, 2) * 0x300; /* as an operand */
    switch (random_below(seed, 6)) {
    case 0: return 0xE330F000 | psr | random_below(seed, 16) << 16;              /* TEQP */
    case 1: return 0xE39EF000 | psr | random_below(seed, 2) << 22;               /* ORRS, BICS */
    case 2: return 0xE8D08000 | any_base(seed) << 16 | random_below(seed, 0x80); /* LDM ^ */
    case 3: return 0xE790F000 | any_base(seed) << 16 | lsr(random_below(seed, 8), 28);
    default: return any_data_operation(seed) | (uint32_t)PC << 16 * random_below(seed, 2);
    }
}

static uint32_t any_instruction(uint64_t *seed)
{
    uint32_t condition = random_below(seed, 3) ? AL : random_below(seed, 16);
    switch (random_below(seed, 16)) {
    case 0:
    case 1:
    case 2: return IF(condition, any_transfer(seed));
    case 3: return IF(condition, any_block(seed));
    case 4:
    case 5: return IF(random_below(seed, 16), any_jump(seed));
    case 6: return IF(condition, MUL(any_target(seed), 0, 0) | (random_word(seed) & 0x0030FF0F));
    case 7: return random_below(seed, 4) ? NOP : random_word(seed);
    case 8: return IF(condition, any_use_of_r15(seed));
    default: return IF(condition, any_data_operation(seed));
    }
}

static uint32_t any_address(uint64_t *seed)
{
    switch (random_below(seed, 6)) {
    case 0: return PROGRAM + 4 * random_below(seed, LENGTH);
    case 1: return PROGRAM - X + ALIAS + 4 * random_below(seed, LENGTH / 2);
    case 2:
        return random_below(seed, RIG_END / ARC_PAGE_SIZE) * ARC_PAGE_SIZE - random_below(seed, 24);
    default: return RAM + random_below(seed, ARC_PAGE_SIZE);
    }
}

static uint32_t any_value(uint64_t *seed)
{
    static const uint32_t edges[] = {0, 1, 31, 32, 33, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    switch (random_below(seed, 4)) {
    case 0: return edges[random_below(seed, COUNT_OF(edges))];
    case 1: return any_instruction(seed);
    case 2: return PROGRAM + 4 * random_below(seed, LENGTH);
    default: return random_word(seed);
    }
}

/* The same operation and form, with other registers, constants and conditions. */
static uint32_t any_like(uint32_t shape, uint64_t *seed)
{
    uint32_t operand = random_below(seed, 8);
    if (bit(shape, 25)) {
        operand = random_below(seed, 2) ? random_below(seed, 0x1000) : operand;
    } else if (bits(shape, 11, 7) != 0) {
        operand |= (shape & 0x60) | (1 + random_below(seed, 31)) << 7;
    }
    uint32_t word = (shape & 0xFFF00000) | random_below(seed, 8) << 16 | any_target(seed) << 12;
    return IF(shape >> 28 == AL ? AL : random_below(seed, AL), word | operand);
}

/* Runs that have one handler, each ended by a zero. */
static void scatter_idioms(Rig *rig, uint32_t start, uint64_t *seed)
{
    const uint32_t k = imm(0), left = lsl(R0, 1), right = lsr(R0, 1);
    const uint32_t idioms[][6] = {
        {S(MOV(0, left)), IF(EQ, CMP(0, R0)), IF(EQ, SUB(0, 0, R0)), IF(EQ, ORR(0, 0, R0)),
         S(MOV(0, right))},
        {MOV(0, right), IF(EQ, ADD(0, 0, R0)), S(MOV(0, left))},
        {S(MOV(0, left)), IF(EQ, ADD(0, 0, k))},
        {ADD(0, 0, R0), ADD(0, 0, R0), ADD(0, 0, right), MOV(0, right), S(SUB(0, 0, right))},
        {MOV(0, left), AND(0, 0, k), ORR(0, 0, k), MOV(0, k), MOV(0, k)},
        {TEQ(0, k), IF(EQ, RSB(0, 0, k)), S(MOV(0, R0)), IF(EQ, RSB(0, 0, k))},
        {SUB(0, 0, k), S(SUB(0, 0, k))},
        {CMP(0, k), IF(EQ, MOV(0, k))},
        {CMP(0, k), IF(EQ, CMP(0, k)), IF(EQ, CMP(0, k)), IF(EQ, CMP(0, k))},
        {MOV(0, R0), MOV(0, R0), MOV(0, R0), ADD(0, 0, left), ADD(0, 0, left)},
    };
    for (unsigned count = 0; count < LENGTH / 6; count++) {
        const uint32_t *shape = idioms[random_below(seed, COUNT_OF(idioms))];
        for (uint32_t at = start + 4 * random_below(seed, LENGTH); *shape; at += 4) {
            rig_store(rig, at, any_like(*shape++, seed));
        }
    }
}

/* Each handler skips the instruction that raised its exception. */
static void write_program(Rig *rig, uint64_t seed, bool has_idioms)
{
    place(rig, 4,
          CODE(S(MOV(PC, LR)), S(MOV(PC, LR)), B((PROGRAM - 12) / 4), S(SUB(PC, LR, imm(4))),
               S(SUB(PC, LR, imm(4))), S(SUB(PC, LR, imm(0))), S(SUB(PC, LR, imm(0)))));
    for (uint32_t index = 0; index < LENGTH; index++) {
        rig_store(rig, PROGRAM + 4 * index, any_instruction(&seed));
        rig_store(rig, SLOW + 4 * index, any_instruction(&seed));
    }
    for (uint32_t offset = 0; offset < ARC_PAGE_SIZE; offset += 4) {
        rig_store(rig, RAM + offset, any_value(&seed));
    }
    if (has_idioms) {
        scatter_idioms(rig, PROGRAM, &seed);
        scatter_idioms(rig, SLOW, &seed);
    }
}

static void start_round(Rig *rig, uint64_t seed)
{
    static const uint32_t places[] = {PROGRAM, PROGRAM, PROGRAM, PROGRAM - X + ALIAS, SLOW};
    uint32_t start =
        places[random_below(&seed, COUNT_OF(places))] + 4 * random_below(&seed, LENGTH / 2);
    set(rig, PC, start | (random_word(&seed) & ARC_PSR_MASK));
    for (unsigned number = R0; number < PC; number++) {
        set(rig, number, number >= R8 && number <= R12 ? any_address(&seed) : any_value(&seed));
    }
    arc_cpu_set_interrupts(rig->cpu, random_below(&seed, 16) == 0, random_below(&seed, 32) == 0);
}

static const char *difference(Rig *one, Rig *other)
{
    for (unsigned number = 0; number < 4 * PC; number++) {
        if (banked(one, number / PC, number % PC) != banked(other, number / PC, number % PC)) {
            return "a register";
        }
    }
    ArcCounts counts[] = {arc_cpu_counts(one->cpu), arc_cpu_counts(other->cpu)};
    if (get(one, PC) != get(other, PC)) {
        return "R15";
    }
    if (memcmp(&counts[0], &counts[1], sizeof counts[0]) != 0) {
        return "a count";
    }
    if (one->idle_clocks != other->idle_clocks) {
        return "the bus's idle time";
    }
    bool same_device =
        one->device_address == other->device_address && one->device_value == other->device_value;
    return same_device && memcmp(one->memory, other->memory, RIG_END) == 0 ? NULL : "memory";
}

static bool ignore_jump(void *context, const ArcJump *jump)
{
    (void)context;
    (void)jump;
    return false;
}

static void run_round(Rig *fast, Rig *general, uint64_t *seed)
{
    start_round(fast, *seed);
    start_round(general, *seed);
    uint64_t end = arc_cpu_counts(fast->cpu).clocks + 1 + random_below(seed, 400);
    uint32_t longest_slice = random_below(seed, 2) ? 400 : 12;
    for (uint64_t now = 0; (now = arc_cpu_counts(fast->cpu).clocks) < end;) {
        uint32_t slice = 1 + random_below(seed, longest_slice);
        arc_cpu_run(fast->cpu, (uint32_t)MIN(end - now, slice));
    }
    while (arc_cpu_counts(general->cpu).clocks < end) {
        rig_step_in_general(general);
    }
}

static bool want_some(void *context, uint32_t from, uint32_t to)
{
    (void)context;
    return (from + to) / 4 % 3 == 0;
}

static void ignore_move(void *context, TrackEvent event, uint32_t from, unsigned clocks)
{
    (void)context;
    (void)event;
    (void)from;
    (void)clocks;
}

static void compare_programs(bool memc1, bool observed, const Tracker *tracker)
{
    static Rig fast, general;
    rig_create(&fast, memc1);
    rig_create(&general, memc1);
    cpu_track(fast.cpu, tracker);
    if (observed) {
        arc_cpu_observe(fast.cpu, &(ArcObserver){.jump = ignore_jump});
        arc_cpu_watch(fast.cpu, 0, ABSENT, ARC_WATCH_LOADS | ARC_WATCH_STORES);
    }
    for (unsigned program = 0; program < PROGRAMS; program++) {
        uint64_t seed = 4 * program + 2U * memc1 + observed;
        write_program(&fast, seed, program % 2);
        write_program(&general, seed, program % 2);
        for (unsigned round = 0; round < ROUNDS; round++) {
            run_round(&fast, &general, &seed);
            const char *what = difference(&fast, &general);
            if (what) {
                fail_msg("%s differs after round %u of program %u", what, round, program);
            }
        }
    }
    arc_cpu_destroy(fast.cpu);
    arc_cpu_destroy(general.cpu);
}

static void the_fast_handlers_agree_with_the_general_executor(void **state)
{
    (void)state;
    compare_programs(false, false, NULL);
}

static void they_agree_under_memc1(void **state)
{
    (void)state;
    compare_programs(true, false, NULL);
}

static void they_agree_while_observed(void **state)
{
    (void)state;
    compare_programs(false, true, NULL);
}

static void they_agree_while_tracked(void **state)
{
    (void)state;
    compare_programs(false, false, &(Tracker){NULL, want_some, ignore_move});
}

int run_random_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_handlers_agree_with_the_general_executor),
        cmocka_unit_test(they_agree_under_memc1),
        cmocka_unit_test(they_agree_while_observed),
        cmocka_unit_test(they_agree_while_tracked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
