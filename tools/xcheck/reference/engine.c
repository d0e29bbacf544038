#include "xcheck/reference/engine.h"

#include <stdlib.h>
#include <unicorn/unicorn.h>

#include "base/bits.h"
#include "xcheck/compare/encoding.h"

/* Single words run from a cache of slots, so that each is translated once. A slot has the word and
 * then a branch, in front of which the run is stopped. */
#define SLOTS_ADDRESS 0xF0000000U
enum { SLOT_BITS = 12, SLOT_COUNT = 1 << SLOT_BITS, SLOT_SIZE = 8 };

enum { CPSR_USER_MODE = 0x10 };

/* Unicorn's registers in the order of ours, and then its flags. */
enum { FLAGS = REGISTER_COUNT, BATCH_SIZE };

struct Engine {
    uc_engine *unicorn;
    Memory *memory;
    EngineHooks hooks;
    int names[BATCH_SIZE];
    uint32_t values[BATCH_SIZE];
    void *places[BATCH_SIZE];
    bool translated[MEMORY_PAGES];
    uint8_t slots[SLOT_COUNT][SLOT_SIZE];
};

static void on_instruction(uc_engine *unicorn, uint64_t address, uint32_t size, void *context)
{
    Engine *engine = context;
    (void)size;
    bool go_on;
    if (address >= MEMORY_SIZE) {
        go_on = address % SLOT_SIZE == 0;
    } else {
        engine->translated[address / MEMORY_PAGE] = true;
        go_on = engine->hooks.instruction(engine->hooks.context, (uint32_t)address);
    }
    if (!go_on) {
        uc_emu_stop(unicorn);
    }
}

static void on_store(uc_engine *unicorn, uc_mem_type type, uint64_t address, int size,
                     int64_t value, void *context)
{
    Engine *engine = context;
    (void)unicorn;
    (void)type;
    Store store = {(uint32_t)address, size == 1 ? (uint8_t)value : (uint32_t)value, (uint8_t)size};
    engine->hooks.store(engine->hooks.context, store);
}

/* Unicorn takes its callbacks as void pointers, to which ISO C has no cast. */
typedef union {
    uc_cb_hookcode_t instruction;
    uc_cb_hookmem_t store;
    void *pointer;
} Callback;

static uc_err hook_everywhere(Engine *engine, int type, Callback callback)
{
    uc_hook hook;
    return uc_hook_add(engine->unicorn, &hook, type, callback.pointer, engine, 1, 0);
}

/* Unicorn's own macros for these shift into the sign bit. */
static uc_control_type control_write(uc_control_type type, unsigned arguments)
{
    return (uc_control_type)(type | arguments << 26 | (unsigned)UC_CTL_IO_WRITE << 30);
}

static uc_err set_up(Engine *engine)
{
    uint32_t cpsr = CPSR_USER_MODE;
    uc_err status = uc_open(UC_ARCH_ARM, UC_MODE_ARM, &engine->unicorn);
    if (status == UC_ERR_OK) {
        /* The StrongARM is the oldest that it has: ARMv4, without Thumb. */
        status = uc_ctl(engine->unicorn, control_write(UC_CTL_CPU_MODEL, 1), UC_CPU_ARM_SA1100);
    }
    if (status == UC_ERR_OK) {
        /* With an empty list of exits, no address ends a run: only the hook does. */
        status = uc_ctl(engine->unicorn, control_write(UC_CTL_UC_USE_EXITS, 1), 1);
    }
    if (status == UC_ERR_OK) {
        status = uc_reg_write(engine->unicorn, UC_ARM_REG_CPSR, &cpsr);
    }
    if (status == UC_ERR_OK) {
        status = uc_mem_map_ptr(engine->unicorn, SLOTS_ADDRESS, sizeof engine->slots, UC_PROT_EXEC,
                                engine->slots);
    }
    if (status == UC_ERR_OK) {
        status = hook_everywhere(engine, UC_HOOK_CODE, (Callback){.instruction = on_instruction});
    }
    if (status == UC_ERR_OK) {
        status = hook_everywhere(engine, UC_HOOK_MEM_WRITE, (Callback){.store = on_store});
    }
    return status;
}

Engine *engine_create(Memory *memory, const EngineHooks *hooks, ArcError *error)
{
    Engine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        arc_fail(error, "out of memory");
        return NULL;
    }
    engine->memory = memory;
    engine->hooks = *hooks;
    for (int i = 0; i < BATCH_SIZE; i++) {
        engine->names[i] = UC_ARM_REG_R0 + i;
        engine->places[i] = &engine->values[i];
    }
    engine->names[SP] = UC_ARM_REG_SP;
    engine->names[LR] = UC_ARM_REG_LR;
    engine->names[PC] = UC_ARM_REG_PC;
    engine->names[FLAGS] = UC_ARM_REG_APSR_NZCV;

    uc_err status = set_up(engine);
    if (status != UC_ERR_OK) {
        arc_fail(error, "cannot start Unicorn: %s", uc_strerror(status));
        engine_destroy(engine);
        return NULL;
    }
    return engine;
}

static void forget_translations(Engine *engine, uint64_t address, uint64_t size)
{
    uc_ctl(engine->unicorn, control_write(UC_CTL_TB_REMOVE_CACHE, 2), address, address + size);
}

void engine_destroy(Engine *engine)
{
    if (engine && engine->unicorn) {
        /* Unicorn 2.0.1 would leak its map of each page that has both code and stores. */
        for (uint32_t page = 0; page < MEMORY_PAGES; page++) {
            if (engine->translated[page]) {
                forget_translations(engine, page * MEMORY_PAGE, MEMORY_PAGE);
            }
        }
        uc_close(engine->unicorn);
    }
    free(engine);
}

bool engine_add_memory(Engine *engine, Region region, ArcError *error)
{
    uc_err status = uc_mem_map_ptr(engine->unicorn, region.address, region.size, UC_PROT_ALL,
                                   &engine->memory->bytes[region.address]);
    return status == UC_ERR_OK ||
           arc_fail(error, "cannot give Unicorn its memory: %s", uc_strerror(status));
}

void engine_word_changed(Engine *engine, uint32_t address)
{
    if (engine->translated[address / MEMORY_PAGE]) {
        forget_translations(engine, address & R15_ADDRESS, 4);
    }
}

static EngineStop start(Engine *engine, uint32_t address, const Registers *registers)
{
    for (unsigned i = 0; i < PC; i++) {
        engine->values[i] = registers->r[i];
    }
    engine->values[FLAGS] = registers->r[PC] & R15_FLAGS;
    uc_reg_write_batch(engine->unicorn, engine->names, engine->places, PC);
    uc_reg_write(engine->unicorn, engine->names[FLAGS], engine->places[FLAGS]);
    switch (uc_emu_start(engine->unicorn, address, 0, 0, 0)) {
    case UC_ERR_OK: return ENGINE_STOPPED;
    case UC_ERR_FETCH_UNMAPPED: return ENGINE_NO_CODE;
    case UC_ERR_READ_UNMAPPED:
    case UC_ERR_WRITE_UNMAPPED:
    case UC_ERR_READ_PROT:
    case UC_ERR_WRITE_PROT: return ENGINE_NO_DATA;
    default: return ENGINE_REFUSED;
    }
}

EngineStop engine_run(Engine *engine, const Registers *registers)
{
    return start(engine, registers->r[PC] & R15_ADDRESS, registers);
}

void engine_read_registers(Engine *engine, Registers *registers)
{
    uc_reg_read_batch(engine->unicorn, engine->names, engine->places, BATCH_SIZE);
    for (unsigned i = 0; i < PC; i++) {
        registers->r[i] = engine->values[i];
    }
    registers->r[PC] = (engine->values[PC] & R15_ADDRESS) | (engine->values[FLAGS] & R15_FLAGS);
}

void engine_write_link(Engine *engine, uint32_t value)
{
    uc_reg_write(engine->unicorn, UC_ARM_REG_LR, &value);
}

static uint32_t slot_holding(Engine *engine, uint32_t word)
{
    uint32_t slot = word * 0x9E3779B1U >> (32 - SLOT_BITS);
    uint32_t address = SLOTS_ADDRESS + slot * SLOT_SIZE;
    uint8_t *bytes = engine->slots[slot];
    if (read_le32(bytes) != word || read_le32(bytes + 4) != BRANCH_TO_ITSELF) {
        write_le32(bytes, word);
        write_le32(bytes + 4, BRANCH_TO_ITSELF);
        forget_translations(engine, address, 4);
    }
    return address;
}

EngineStop engine_run_word(Engine *engine, uint32_t word, Registers *registers)
{
    EngineStop stop = start(engine, slot_holding(engine, word), registers);
    engine_read_registers(engine, registers);
    return stop;
}
