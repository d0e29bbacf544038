/* The baseline: Unicorn, with a hook that only counts each instruction.
 *
 * It has no chips, no timing and no picture. What each OS call returns is noted beforehand from
 * our machine, so that none of our work falls within its time. */
#include "base/bits.h"
#include "base/buffer.h"
#include "bench.h"

#include <stdlib.h>
#include <unicorn/unicorn.h>

static const struct {
    uint32_t address, size;
} regions[] = {{0, 0xD8000}, {0x1FD8000, 0x28000}};

enum { CPSR_USER_MODE = 0x10, RESULT_REGISTERS = 4 };

/* One OS call's return. */
typedef struct {
    uint64_t instructions; /* counted from the start, this call included */
    uint32_t r[RESULT_REGISTERS], r15;
    size_t stores_so_far;
} Return;

typedef struct {
    ArcMachine *machine;
    ARRAY(ArcAccess) stores;
    ARRAY(Return) returns;
    uint8_t *memory[COUNT_OF(regions)];
    size_t next_return, next_store;
    uint64_t instructions;
    bool went_astray;
} Baseline;

/* ---- Noting what the OS does ---- */

static bool note_store(void *context, const ArcAccess *access)
{
    Baseline *baseline = context;
    if (arc_machine_status(baseline->machine).in_call) {
        array_push(&baseline->stores, *access);
    }
    return false;
}

static bool is_at_call(ArcMachine *machine)
{
    uint32_t r15 = arc_cpu_register(arc_machine_cpu(machine), 15);
    uint32_t word = 0;
    arc_machine_peek_word(machine, r15 & ARC_PC_MASK, &word);
    return bits(word, 27, 24) == 0xF && arc_condition_passes(word, r15);
}

static bool note_returns(Baseline *baseline, unsigned frames, ArcError *error)
{
    ArcMachine *machine = baseline->machine;
    ArcCpu *cpu = arc_machine_cpu(machine);
    ArcStatus start = arc_machine_status(machine);
    arc_cpu_observe(cpu, &(ArcObserver){.context = baseline, .access = note_store});
    arc_cpu_watch(cpu, 0, ARC_ADDRESS_SPACE, ARC_WATCH_STORES);
    for (uint64_t count = 1; arc_machine_status(machine).frames < start.frames + frames; count++) {
        bool calls = is_at_call(machine);
        ArcLimits one_step = {.instruction = start.instructions + count + 1};
        if (arc_machine_run(machine, &one_step) != ARC_STOP_INSTRUCTION) {
            return arc_fail(error, "the program stopped");
        }
        if (calls) {
            Return noted = {.instructions = count,
                            .r15 = arc_cpu_register(cpu, 15),
                            .stores_so_far = baseline->stores.count};
            for (unsigned number = 0; number < RESULT_REGISTERS; number++) {
                noted.r[number] = arc_cpu_register(cpu, number);
            }
            array_push(&baseline->returns, noted);
        }
    }
    return !(baseline->returns.failed || baseline->stores.failed) ||
           arc_fail(error, "out of memory");
}

/* ---- Running Unicorn ---- */

static void set_r15(uc_engine *engine, uint32_t r15)
{
    uint32_t cpsr = (r15 & ARC_PSR_FLAGS) | CPSR_USER_MODE;
    uint32_t pc = r15 & ARC_PC_MASK;
    uc_reg_write(engine, UC_ARM_REG_CPSR, &cpsr);
    uc_reg_write(engine, UC_ARM_REG_PC, &pc);
}

static void repeat_store(Baseline *baseline, const ArcAccess *store)
{
    for (size_t index = 0; index < COUNT_OF(regions); index++) {
        uint32_t offset = store->address - regions[index].address;
        for (unsigned byte = 0; offset < regions[index].size && byte < store->size; byte++) {
            baseline->memory[index][offset + byte] = (uint8_t)(store->value >> (8 * byte));
        }
    }
}

static void count_instruction(uc_engine *engine, uint64_t address, uint32_t size, void *context)
{
    (void)engine, (void)address, (void)size;
    ((Baseline *)context)->instructions++;
}

static void answer_call(uc_engine *engine, uint32_t number, void *context)
{
    (void)number;
    Baseline *baseline = context;
    const Return *noted = baseline->returns.items + baseline->next_return++;
    baseline->went_astray = noted->instructions != baseline->instructions;
    if (baseline->went_astray || baseline->next_return == baseline->returns.count) {
        uc_emu_stop(engine);
        return;
    }
    while (baseline->next_store < noted->stores_so_far) {
        repeat_store(baseline, baseline->stores.items + baseline->next_store++);
    }
    for (int index = 0; index < RESULT_REGISTERS; index++) {
        uc_reg_write(engine, UC_ARM_REG_R0 + index, &noted->r[index]);
    }
    set_r15(engine, noted->r15);
}

static bool copy_machine(Baseline *baseline, uc_engine *engine)
{
    for (size_t index = 0; index < COUNT_OF(regions); index++) {
        uint8_t *memory = baseline->memory[index] = malloc(regions[index].size);
        if (!memory ||
            !arc_machine_peek(baseline->machine, regions[index].address, memory,
                              regions[index].size) ||
            uc_mem_map_ptr(engine, regions[index].address, regions[index].size, UC_PROT_ALL,
                           memory) != UC_ERR_OK) {
            return false;
        }
    }
    const ArcCpu *cpu = arc_machine_cpu(baseline->machine);
    set_r15(engine, arc_cpu_register(cpu, 15));
    for (unsigned number = 0; number < 15; number++) {
        uint32_t value = arc_cpu_register(cpu, number);
        int name = number == 13   ? UC_ARM_REG_SP
                   : number == 14 ? UC_ARM_REG_LR
                                  : UC_ARM_REG_R0 + (int)number;
        uc_reg_write(engine, name, &value);
    }
    return true;
}

/* Unicorn takes its callbacks as data pointers, to which ISO C has no cast. */
typedef union {
    uc_cb_hookcode_t code;
    uc_cb_hookintr_t interrupt;
    void *pointer;
} Callback;

static bool time_engine(Baseline *baseline, uc_engine *engine, Lap *lap, ArcError *error)
{
    uc_hook hook = 0;
    uc_hook_add(engine, &hook, UC_HOOK_CODE, (Callback){.code = count_instruction}.pointer,
                baseline, 1, 0);
    uc_hook_add(engine, &hook, UC_HOOK_INTR, (Callback){.interrupt = answer_call}.pointer, baseline,
                1, 0);
    uint32_t pc = 0;
    uc_reg_read(engine, UC_ARM_REG_PC, &pc);
    double start = cpu_seconds();
    uc_err outcome = uc_emu_start(engine, pc, ARC_ADDRESS_SPACE, 0, 0);
    lap->seconds = cpu_seconds() - start;
    lap->instructions = (double)baseline->instructions;
    if (outcome != UC_ERR_OK || baseline->went_astray) {
        return arc_fail(error, "Unicorn took another path after %llu instructions (%s)",
                        (unsigned long long)baseline->instructions, uc_strerror(outcome));
    }
    return true;
}

bool run_baseline(const ArcImage *image, unsigned frames, Lap *lap, ArcError *error)
{
    /* From the entry, since later the stack holds return addresses with a 26-bit PSR in them. */
    Run run;
    if (!run_to_frame(&run, &(ArcProgram){*image, .name = "the program"}, 0, error)) {
        run_close(&run);
        return false;
    }
    Baseline baseline = {.machine = run.machine};
    uc_engine *engine = NULL;
    bool ready =
        uc_open(UC_ARCH_ARM, UC_MODE_ARM, &engine) == UC_ERR_OK && copy_machine(&baseline, engine);
    bool ran = (ready || arc_fail(error, "Unicorn could not be set up")) &&
               note_returns(&baseline, frames, error) && time_engine(&baseline, engine, lap, error);
    lap->frames = frames;
    if (engine) {
        uc_close(engine);
    }
    for (size_t index = 0; index < COUNT_OF(regions); index++) {
        free(baseline.memory[index]);
    }
    array_free(&baseline.returns);
    array_free(&baseline.stores);
    run_close(&run);
    return ran;
}
