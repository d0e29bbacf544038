#include "rig.h"

static bool uses_general_executor;

/* TOP takes the place in `memory` that ALIAS does not need. */
static uint32_t offset_of(uint32_t address)
{
    uint32_t page = address - address % ARC_PAGE_SIZE;
    return (page == ALIAS ? X : page == TOP ? ALIAS : page) + address % ARC_PAGE_SIZE;
}

static ArcPage map(void *context, uint32_t address, bool privileged)
{
    Rig *rig = context;
    uint32_t page = address - address % ARC_PAGE_SIZE;
    if (page == ABSENT || (page == PRIVILEGED && !privileged) || (page >= RIG_END && page != TOP)) {
        return (ArcPage){0};
    }
    if (page == DEVICE) {
        return (ArcPage){.device = true, .speed = {3, 3}};
    }
    return (ArcPage){.memory = rig->memory + offset_of(page),
                     .frame = (uint16_t)(offset_of(page) / ARC_PAGE_SIZE),
                     .writable = page != READ_ONLY,
                     .speed = page == SLOW ? (ArcSpeed){4, 4} : ARC_DRAM_SPEED};
}

static uint32_t read_device(void *context, uint32_t address)
{
    (void)address;
    return ((Rig *)context)->device_value;
}

static void write_device(void *context, uint32_t address, uint32_t value)
{
    Rig *rig = context;
    rig->device_address = address;
    rig->device_value = value;
}

static void count_idle(void *context, unsigned clocks)
{
    ((Rig *)context)->idle_clocks += clocks;
}

void rig_create(Rig *rig, bool memc1)
{
    *rig = (Rig){0};
    rig->cpu = arc_cpu_create(&(ArcBus){.context = rig,
                                        .map = map,
                                        .read = read_device,
                                        .write = write_device,
                                        .idle = count_idle,
                                        .memc1 = memc1});
    assert_non_null(rig->cpu);
}

void rig_store(Rig *rig, uint32_t address, uint32_t value)
{
    uint32_t offset = offset_of(address);
    write_le32(rig->memory + offset, value);
    arc_cpu_memory_changed(rig->cpu, offset / ARC_PAGE_SIZE, offset % ARC_PAGE_SIZE, 4);
}

/* A breakpoint takes the place of the instruction's fast handler, and a step passes it. */
ArcCpuStop rig_step_in_general(Rig *rig)
{
    arc_cpu_set_breakpoint(rig->cpu, get(rig, PC) & ARC_PC_MASK, true);
    return arc_cpu_step(rig->cpu);
}

int rig_set_up(void **state)
{
    Rig *rig = *state = test_malloc(sizeof *rig);
    rig_create(rig, false);
    /* Running a page for the first time would make the processor forget the others. */
    run(rig, SVC, NOP);
    run(rig, USR, NOP);
    return 0;
}

int rig_tear_down(void **state)
{
    Rig *rig = *state;
    arc_cpu_destroy(rig->cpu);
    test_free(rig);
    return 0;
}

void rig_use_general_executor(bool general)
{
    uses_general_executor = general;
}

uint32_t get(Rig *rig, unsigned number)
{
    return arc_cpu_register(rig->cpu, number);
}

void set(Rig *rig, unsigned number, uint32_t value)
{
    arc_cpu_set_register(rig->cpu, number, value);
}

uint32_t psr(Rig *rig)
{
    return get(rig, PC) & ARC_PSR_MASK;
}

uint32_t banked(Rig *rig, unsigned mode, unsigned number)
{
    return arc_cpu_banked_register(rig->cpu, (ArcMode)mode, number);
}

void set_banked(Rig *rig, unsigned mode, unsigned number, uint32_t value)
{
    arc_cpu_set_banked_register(rig->cpu, (ArcMode)mode, number, value);
}

uint32_t word_at(Rig *rig, uint32_t address)
{
    return read_le32(rig->memory + offset_of(address));
}

void place(Rig *rig, uint32_t address, Code words)
{
    for (uint32_t index = 0; index < words.count; index++) {
        rig_store(rig, address + 4 * index, words.words[index]);
    }
}

/* Fast handlers serve only pages that the processor has seen before. */
static void show_pages(Rig *rig)
{
    uint32_t ignored = 0;
    for (uint32_t page = 0; page < DEVICE; page += ARC_PAGE_SIZE) {
        arc_cpu_load(rig->cpu, page, 4, (psr(rig) & ARC_PSR_MODE) != USR, &ignored);
    }
}

void step(Rig *rig, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        uint32_t address = get(rig, PC) & ARC_PC_MASK;
        show_pages(rig);
        assert_int_equal(uses_general_executor ? rig_step_in_general(rig) : arc_cpu_step(rig->cpu),
                         ARC_CPU_DONE);
        arc_cpu_set_breakpoint(rig->cpu, address, false);
    }
}

void run_code(Rig *rig, uint32_t first_psr, Code code)
{
    place(rig, X, code);
    set(rig, PC, X | first_psr);
    step(rig, code.count);
}
