/* Starting a program, and dealing with its interrupts and exceptions. */
#include "chips/ioc.h"
#include "os/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define UNCLAIMED_VECTOR 0xE7FFFFFFU /* an undefined instruction */
#define SWI_OS_EXIT 0xEF000011U

enum { FIRST_MODE = 12, ROM_SPEED_200_NS = 2 << 6, COUNTS_PER_CENTISECOND = 20000 };

/* RISC OS plays silence from the start, and its interrupts and DMA take their share of the time. */
enum { SOUND_SAMPLES = 208, SOUND_MICROSECONDS_PER_SAMPLE = 48 };

void os_charge(Os *os, OsCost cost)
{
    /* The figures include what DMA takes in MODE 13, which the machine will add again: 20 bursts on
     * each of 256 lines, and 16 refreshes on each of the other 56. */
    const uint64_t field = 312 * 512;
    const uint64_t dma = 256 * 20 * MEMC_BURST_CLOCKS + 56 * 16 * MEMC_REFRESH_CLOCKS;
    os->state->owed_clocks += cost * (ARC_MICROSECOND / ARC_TICK) * (field - dma) / field;
}

void os_fault(OsState *state, const char *format, ...)
{
    if (state->has_faulted) {
        return;
    }
    state->has_faulted = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state->fault, sizeof state->fault, format, arguments);
    va_end(arguments);
}

/* ---- The chips ---- */

static void write_bus(Os *os, uint32_t address, uint32_t value)
{
    os->bus.write(os->bus.context, address, value);
}

void os_write_memc(Os *os, MemcRegister number, uint32_t physical)
{
    write_bus(os, MEMC_REGISTERS | (uint32_t)number << 17 | physical / MEMC_BURST_BYTES << 2, 0);
}

void os_write_vidc(Os *os, unsigned number, uint32_t value)
{
    write_bus(os, MEMC_VIDC, number << 26 | value);
}

static void write_ioc(Os *os, unsigned offset, unsigned value)
{
    write_bus(os, IOC_BASE + offset, value << 16);
}

static unsigned read_ioc(Os *os, unsigned offset)
{
    return os->bus.read(os->bus.context, IOC_BASE + offset) & 0xFF;
}

/* ---- Starting ---- */

/* The screen comes first in physical memory, where DMA can reach it. The rest follows on from
 * logical address 0. */
static uint32_t memory_limit(uint32_t ram_size)
{
    return ram_size - OS_SCREEN_SIZE;
}

static void map_page(Os *os, uint32_t page, uint32_t logical, uint32_t page_size)
{
    uint32_t row = 0;
    switch (page_size) {
    case 0x2000: row = bits(page, 5, 0) << 1 | bits(page, 6, 6); break;
    case 0x4000: row = bits(page, 4, 0) << 2 | bits(page, 6, 5); break;
    default:
        row = bits(page, 3, 0) << 3 | bits(page, 5, 5) << 2 | bits(page, 6, 6) << 1 |
              bits(page, 4, 4);
        break;
    }
    write_bus(os, MEMC_PAGE_TABLE | bits(logical, 22, 12) << 12 | bits(logical, 24, 23) << 10 | row,
              0);
}

static void queue_silence(Os *os)
{
    uint32_t start = OS_SCREEN_SIZE + SOUND_BUFFER_ADDRESS;
    os_write_memc(os, MEMC_SEND, start + SOUND_SAMPLES - MEMC_BURST_BYTES);
    os_write_memc(os, MEMC_SSTART, start);
}

static void start_memc(Os *os, uint32_t ram_size)
{
    uint32_t page_size = ram_size / MEMC_PAGES;
    for (uint32_t page = 0; page < MEMC_PAGES; page++) {
        uint32_t physical = page * page_size;
        map_page(os, page,
                 physical < OS_SCREEN_SIZE ? SCREEN_ADDRESS + physical : physical - OS_SCREEN_SIZE,
                 page_size);
    }
    os_write_memc(os, MEMC_VSTART, 0);
    os_write_memc(os, MEMC_VEND, OS_SCREEN_SIZE - MEMC_BURST_BYTES);

    os_write_vidc(os, VIDC_SOUND_RATE, 0x100 | (SOUND_MICROSECONDS_PER_SAMPLE - 2));
    queue_silence(os);
    os_write_memc(os, MEMC_SPTR, 0);
    queue_silence(os);

    uint32_t size_field = page_size == 0x2000 ? 1 : page_size == 0x4000 ? 2 : 3;
    write_bus(os,
              MEMC_REGISTERS | MEMC_CONTROL << 17 | MEMC_SOUND_DMA | MEMC_VIDEO_DMA |
                  MEMC_REFRESH_IN_FLYBACK | ROM_SPEED_200_NS | size_field << 2,
              0);
}

static void start_ioc(Os *os)
{
    write_ioc(os, IOC_TIMER_0 + IOC_TIMER_LOW, (COUNTS_PER_CENTISECOND - 1) & 0xFF);
    write_ioc(os, IOC_TIMER_0 + IOC_TIMER_HIGH, (COUNTS_PER_CENTISECOND - 1) >> 8);
    write_ioc(os, IOC_TIMER_0 + IOC_TIMER_GO, 0);
    write_ioc(os, IOC_IRQ_A + IOC_CLEAR, 0xFF);
    write_ioc(os, IOC_IRQ_A + IOC_MASK, IOC_A_TIMER_0 | IOC_A_FLYBACK);
    write_ioc(os, IOC_IRQ_B + IOC_MASK, IOC_B_SOUND);
}

bool os_accepts(const ArcImage *image, uint32_t ram_size, ArcError *error)
{
    uint32_t limit = memory_limit(ram_size);
    if (image->size == 0) {
        return arc_fail(error, "the program is empty");
    }
    if (image->load < APPLICATION_ADDRESS || image->load >= limit ||
        image->size > limit - image->load) {
        bool more_would_do = image->load >= APPLICATION_ADDRESS &&
                             image->load + (uint64_t)image->size <= memory_limit(4U << 20);
        return arc_fail(error,
                        "the program does not fit: it is %zu bytes long and loads at 0x%X, but a "
                        "%u MB machine has room from 0x%X to 0x%X. %s",
                        image->size, image->load, ram_size >> 20, APPLICATION_ADDRESS, limit,
                        more_would_do ? "Give the machine more memory"
                                      : "Check that it is a program, and its load address");
    }
    if (image->exec - image->load >= image->size || image->exec % 4 != 0) {
        return arc_fail(error,
                        "the entry address 0x%X is not that of a word in the program, which lies "
                        "from 0x%X to 0x%zX. Check both addresses",
                        image->exec, image->load, image->load + image->size);
    }
    return true;
}

void os_start(Os *os, const ArcImage *image, uint32_t ram_size)
{
    *os->state = (OsState){.memory_limit = memory_limit(ram_size)};
    start_memc(os, ram_size);
    start_ioc(os);
    mode_select(os, FIRST_MODE);
    for (uint32_t exception = 0; exception <= ARC_EXCEPTION_FIQ; exception++) {
        os_store(os, 4 * exception, 4, UNCLAIMED_VECTOR);
    }
    os_store(os, EXIT_ADDRESS, 4, SWI_OS_EXIT);
    os->state->owed_clocks = 0;

    arc_cpu_set_banked_register(os->cpu, ARC_MODE_SVC, 13, SVC_STACK_TOP);
    arc_cpu_set_banked_register(os->cpu, ARC_MODE_IRQ, 13, IRQ_STACK_TOP);
    os_set_register(os, 15, image->exec | ARC_MODE_USER);
    os_set_register(os, 14, EXIT_ADDRESS);
    os_set_register(os, 13, os->state->memory_limit);
}

/* ---- Interrupts and exceptions ---- */

static void mask_off(Os *os, unsigned group, unsigned sources)
{
    if (sources) {
        write_ioc(os, group + IOC_MASK, read_ioc(os, group + IOC_MASK) & ~sources);
    }
}

void os_serve_interrupts(Os *os)
{
    unsigned a = read_ioc(os, IOC_IRQ_A + IOC_REQUEST);
    unsigned b = read_ioc(os, IOC_IRQ_B + IOC_REQUEST);
    write_ioc(os, IOC_IRQ_A + IOC_CLEAR, a);
    if (a & IOC_A_TIMER_0) {
        os->state->centiseconds++;
        os_charge(os, COST_TIMER_INTERRUPT);
    }
    if (a & IOC_A_FLYBACK) {
        os->state->flybacks++;
        mode_flash(os);
        os_charge(os, COST_FLYBACK_INTERRUPT);
    }
    if (b & IOC_B_SOUND) {
        queue_silence(os);
        os_charge(os, COST_SOUND_INTERRUPT);
    }
    /* Like RISC OS, it silences a device that nobody answers for. */
    mask_off(os, IOC_IRQ_A, a & ~(unsigned)(IOC_A_TIMER_0 | IOC_A_FLYBACK));
    mask_off(os, IOC_IRQ_B, b & ~(unsigned)IOC_B_SOUND);
}

bool os_vector_is_claimed(Os *os, ArcException exception)
{
    ArcPage page = os->bus.map(os->bus.context, 0, true);
    return page.memory && read_le32(page.memory + 4 * exception) != UNCLAIMED_VECTOR;
}

/* An instruction for coprocessor 1 or 2, which RISC OS emulates. */
static bool is_floating_point(uint32_t word)
{
    return bits(word, 27, 26) == 3 && (bits(word, 11, 8) == 1 || bits(word, 11, 8) == 2);
}

void os_take_exception(Os *os, ArcTrap trap)
{
    const char *name = arc_exception_name(trap.exception);
    switch (trap.exception) {
    case ARC_EXCEPTION_IRQ: os_serve_interrupts(os); break;
    case ARC_EXCEPTION_UNDEFINED:
        if (trap.detail == UNCLAIMED_VECTOR && (os_register(os, 15) & ARC_PC_MASK) < EXIT_ADDRESS) {
            os_fault(os->state, "branch through zero");
        } else {
            os->state->lacks_floating_point = is_floating_point(trap.detail);
            os_fault(os->state, "%s 0x%08X", name, trap.detail);
        }
        break;
    case ARC_EXCEPTION_DATA_ABORT:
    case ARC_EXCEPTION_ADDRESS:
        os->state->missing_address = trap.detail;
        os_fault(os->state, "%s on an access to 0x%08X", name, trap.detail);
        break;
    default: os_fault(os->state, "%s", name); break;
    }
}

bool os_state_is_possible(const OsState *state)
{
    const Vdu *vdu = &state->vdu;
    return mode_of(vdu) && mode_has_bank(vdu, vdu->default_bank) &&
           mode_has_bank(vdu, vdu->drawn_bank) && mode_has_bank(vdu, vdu->shown_bank) &&
           vdu->column < text_columns(vdu) && vdu->row < TEXT_ROWS &&
           vdu->received + vdu->awaited <= OS_MAX_VDU_PARAMETERS && state->task < OS_TASKS &&
           memchr(state->fault, '\0', sizeof state->fault);
}
