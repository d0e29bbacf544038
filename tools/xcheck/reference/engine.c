#include "xcheck/reference/engine.h"

#include <stdlib.h>
#include <unicorn/unicorn.h>

#include "base/bits.h"
#include "xcheck/compare/encoding.h"

/* Single words run from a cache of slots, so that each is translated once. A slot has the word and
 * then a branch, in front of which the run is stopped. */
#define SLOTS_ADDRESS 0xF0000000U
enum { SLOT_BITS = 12, SLOT_COUNT = 1 << SLOT_BITS, SLOT_SIZE = 8 };

/* The four modes have the same order in the CPSR as in R15. */
enum { CPSR_USER_MODE = 0x10 };

/* Unicorn's registers in the order of ours, with its flags in the place of R15. */
enum { FLAGS = PC };

struct Engine {
    uc_engine *unicorn;
    EngineHooks hooks;
    int names[REGISTER_COUNT];
    uint32_t values[REGISTER_COUNT];
    void *places[REGISTER_COUNT];
    bool runs_slot;
    uint8_t slots[SLOT_COUNT][SLOT_SIZE];

    /* The host commits only the pages of these that are touched. */
    uint8_t *view;                  /* MEMORY_SIZE bytes */
    bool is_shown[MEMORY_SIZE / 4]; /* any translation of the word is of what the view holds */
};

static void on_instruction(uc_engine *unicorn, uint64_t address, uint32_t size, void *context)
{
    Engine *engine = context;
    (void)size;
    bool go_on = engine->runs_slot
                     ? address % SLOT_SIZE == 0
                     : engine->hooks.instruction(engine->hooks.context, (uint32_t)address);
    if (!go_on) {
        uc_emu_stop(unicorn);
    }
}

/* Unicorn calls this before it reads. */
static void on_load(uc_engine *unicorn, uc_mem_type type, uint64_t address, int size, int64_t value,
                    void *context)
{
    Engine *engine = context;
    (void)unicorn;
    (void)type;
    (void)value;
    uint32_t word = engine->hooks.load(engine->hooks.context, (uint32_t)address, (uint8_t)size);
    uint8_t *bytes = &engine->view[address & R15_ADDRESS];
    if (read_le32(bytes) != word) {
        write_le32(bytes, word);
        engine->is_shown[address / 4] = false;
    }
}

/* The view is read-only, which also spares Unicorn a search for translations at every store. */
static bool on_store(uc_engine *unicorn, uc_mem_type type, uint64_t address, int size,
                     int64_t value, void *context)
{
    Engine *engine = context;
    (void)unicorn;
    (void)type;
    if (address >= MEMORY_SIZE) {
        return false;
    }
    Store store = {(uint32_t)address, size == 1 ? (uint8_t)value : (uint32_t)value, (unsigned)size};
    engine->hooks.store(engine->hooks.context, store);
    return true;
}

/* Unicorn takes its callbacks as void pointers, to which ISO C has no cast. */
typedef union {
    uc_cb_hookcode_t instruction;
    uc_cb_hookmem_t load;
    uc_cb_eventmem_t store;
    void *pointer;
} Callback;

static uc_err add_hooks(Engine *engine)
{
    uc_engine *unicorn = engine->unicorn;
    uc_hook hook;
    uc_err status = uc_hook_add(unicorn, &hook, UC_HOOK_CODE,
                                (Callback){.instruction = on_instruction}.pointer, engine, 1, 0);
    if (status == UC_ERR_OK) {
        status = uc_hook_add(unicorn, &hook, UC_HOOK_MEM_READ, (Callback){.load = on_load}.pointer,
                             engine, 0, MEMORY_SIZE - 1);
    }
    if (status == UC_ERR_OK) {
        status = uc_hook_add(unicorn, &hook, UC_HOOK_MEM_WRITE_PROT,
                             (Callback){.store = on_store}.pointer, engine, 1, 0);
    }
    return status;
}

static uc_err add_memory(Engine *engine, const Regions *regions)
{
    uc_err status = uc_mem_map_ptr(engine->unicorn, SLOTS_ADDRESS, sizeof engine->slots,
                                   UC_PROT_EXEC, engine->slots);
    for (unsigned i = 0; i < regions->count && status == UC_ERR_OK; i++) {
        Region region = regions->items[i];
        status = uc_mem_map_ptr(engine->unicorn, region.address, region.size, UC_PROT_ALL,
                                &engine->view[region.address]);
        /* Only this makes it drop a store that a hook has let through. */
        if (status == UC_ERR_OK) {
            status = uc_mem_protect(engine->unicorn, region.address, region.size,
                                    UC_PROT_READ | UC_PROT_EXEC);
        }
    }
    return status;
}

/* Unicorn's own macros for these shift into the sign bit. */
static uc_control_type control_write(uc_control_type type, unsigned arguments)
{
    return (uc_control_type)(type | arguments << 26 | (unsigned)UC_CTL_IO_WRITE << 30);
}

static uc_err set_mode(Engine *engine, ProcessorMode mode)
{
    uint32_t cpsr = CPSR_USER_MODE + mode;
    return uc_reg_write(engine->unicorn, UC_ARM_REG_CPSR, &cpsr);
}

static uc_err set_up(Engine *engine, const Regions *regions)
{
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
        status = set_mode(engine, IN_USR);
    }
    if (status == UC_ERR_OK) {
        status = add_memory(engine, regions);
    }
    return status == UC_ERR_OK ? add_hooks(engine) : status;
}

Engine *engine_create(const Regions *regions, const EngineHooks *hooks, ArcError *error)
{
    Engine *engine = calloc(1, sizeof *engine);
    if (!engine || !(engine->view = calloc(1, MEMORY_SIZE))) {
        arc_fail(error, "out of memory");
        engine_destroy(engine);
        return NULL;
    }
    engine->hooks = *hooks;
    for (int i = 0; i < REGISTER_COUNT; i++) {
        engine->names[i] = UC_ARM_REG_R0 + i;
        engine->places[i] = &engine->values[i];
    }
    engine->names[SP] = UC_ARM_REG_SP;
    engine->names[LR] = UC_ARM_REG_LR;
    engine->names[FLAGS] = UC_ARM_REG_APSR_NZCV;

    uc_err status = set_up(engine, regions);
    if (status != UC_ERR_OK) {
        arc_fail(error, "cannot start Unicorn: %s", uc_strerror(status));
        engine_destroy(engine);
        return NULL;
    }
    return engine;
}

void engine_destroy(Engine *engine)
{
    if (!engine) {
        return;
    }
    if (engine->unicorn) {
        uc_close(engine->unicorn);
    }
    free(engine->view);
    free(engine);
}

/* ---- Code ---- */

static void forget_translations(Engine *engine, uint64_t address, uint64_t size)
{
    uc_ctl(engine->unicorn, control_write(UC_CTL_TB_REMOVE_CACHE, 2), address, address + size);
}

bool engine_has_code(const Engine *engine, uint32_t address, uint32_t word)
{
    return engine->is_shown[address / 4] && read_le32(&engine->view[address]) == word;
}

void engine_show_code(Engine *engine, uint32_t address, const uint8_t *bytes)
{
    uint32_t page = address - address % MEMORY_PAGE;
    for (uint32_t offset = 0; offset < MEMORY_PAGE; offset += 4) {
        uint32_t first = offset;
        for (; offset < MEMORY_PAGE &&
               !engine_has_code(engine, page + offset, read_le32(bytes + offset));
             offset += 4) {
            write_le32(&engine->view[page + offset], read_le32(bytes + offset));
            engine->is_shown[(page + offset) / 4] = true;
        }
        if (offset > first) {
            forget_translations(engine, page + first, offset - first);
        }
    }
}

/* ---- Registers ---- */

static void set_flags(Registers *registers, uint32_t flags)
{
    registers->r[PC] = (registers->r[PC] & ~R15_FLAGS) | (flags & R15_FLAGS);
}

void engine_read_registers(Engine *engine, Registers *registers)
{
    uc_reg_read_batch(engine->unicorn, engine->names, engine->places, REGISTER_COUNT);
    for (unsigned i = 0; i < PC; i++) {
        registers->r[i] = engine->values[i];
    }
    set_flags(registers, engine->values[FLAGS]);
}

void engine_read_pair(Engine *engine, unsigned first, unsigned second, Registers *registers)
{
    /* R15 is not Unicorn's to give, and R0 is as good as any in its place. */
    first = first == PC ? 0 : first;
    second = second == PC ? 0 : second;
    int names[] = {engine->names[first], engine->names[second], engine->names[FLAGS]};
    void *places[] = {&registers->r[first], &registers->r[second], &engine->values[FLAGS]};
    uc_reg_read_batch(engine->unicorn, names, places, COUNT_OF(names));
    set_flags(registers, engine->values[FLAGS]);
}

uint32_t engine_read_pc(Engine *engine)
{
    uint32_t address = 0;
    uc_reg_read(engine->unicorn, UC_ARM_REG_PC, &address);
    return address;
}

void engine_write_register(Engine *engine, unsigned number, uint32_t value)
{
    uc_reg_write(engine->unicorn, engine->names[number], &value);
}

void engine_change_mode(Engine *engine, Registers *registers, ProcessorMode mode)
{
    if (mode == mode_in(registers)) {
        return;
    }
    void *places[BANKED_COUNT];
    for (unsigned i = 0; i < BANKED_COUNT; i++) {
        places[i] = &registers->r[FIRST_BANKED + i];
    }
    uc_reg_write_batch(engine->unicorn, &engine->names[FIRST_BANKED], places, BANKED_COUNT);
    set_mode(engine, mode);
    uc_reg_read_batch(engine->unicorn, &engine->names[FIRST_BANKED], places, BANKED_COUNT);
    registers->r[PC] = (registers->r[PC] & ~R15_MODE) | mode;
}

/* ---- Running ---- */

static EngineStop start(Engine *engine, uint32_t address, const Registers *registers)
{
    for (unsigned i = 0; i < PC; i++) {
        engine->values[i] = registers->r[i];
    }
    engine->values[FLAGS] = registers->r[PC] & R15_FLAGS;
    uc_reg_write_batch(engine->unicorn, engine->names, engine->places, REGISTER_COUNT);
    engine->runs_slot = address >= SLOTS_ADDRESS;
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
    return start(engine, next_address(registers), registers);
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
