#include <string.h>

#include "machine/state/snapshot.h"
#include "xcheck/compare/subject.h"
#include "xcheck/lockstep/run.h"

/* What the built-in OS leaves at a vector that is its own: an undefined instruction. */
#define UNCLAIMED 0xE7FFFFFFU

static bool already_holds(Lockstep *run, Store store)
{
    const uint8_t *bytes = controller_page(run->controller, store.address).bytes;
    uint32_t offset = store.address % MEMORY_PAGE;
    return !bytes || (store.size == 1 ? bytes[offset] : read_le32(bytes + offset)) == store.value;
}

void give_store(Lockstep *run, Store store)
{
    if (run->trace && !already_holds(run, store)) {
        trace_poke(run->trace, store);
    }
    reference_poke(run->reference, store);
}

static void give_banks(Lockstep *run)
{
    Banks banks;
    subject_read_banks(run->cpu, &banks);
    reference_set_banks(run->reference, &banks);
}

/* The mode changes only if an interrupt is entered as the call returns. */
void give_registers(Lockstep *run, Registers *registers)
{
    ProcessorMode before = mode_in(registers);
    subject_read_registers(run->cpu, registers);
    reference_set_registers(run->reference, registers);
    if (mode_in(registers) != before) {
        give_banks(run);
    }
    if (run->trace) {
        trace_set_registers(run->trace, registers);
    }
}

/* The next poke that is stamped with a frame that has ended, or NULL. */
static const ArcInput *next_poke(Lockstep *run)
{
    const ArcFlight *flight = &run->launched->flight;
    while (run->next_event < flight->count && !run->awaits_program) {
        const ArcStampedInput *event = &flight->events[run->next_event];
        if (event->kind == ARC_AT_FRAME && event->stamp > run->frames) {
            break;
        }
        run->next_event++;
        if (event->input.kind == ARC_INPUT_POKE) {
            return &event->input;
        }
    }
    return NULL;
}

void give_pokes_of_frame(Lockstep *run)
{
    for (const ArcInput *poke; (poke = next_poke(run));) {
        for (unsigned i = 0; i < 4 && poke->address + i < DEVICES_ADDRESS; i++) {
            give_store(run, (Store){poke->address + i, poke->value >> 8 * i & 0xFF, 1});
        }
    }
}

/* ---- The first state ---- */

/* Repeats the writes that set MEMC up, oldest first, and then copies the RAM. */
static bool give_memory(Lockstep *run)
{
    ArcSnapshot *snapshot = arc_snapshot_take(run->machine, NULL);
    if (!snapshot) {
        return arc_fail(run->error, "out of memory");
    }
    const Memc *memc = &snapshot->state.machine.memc;
    if (!memc->rom_overlay) {
        controller_note_access(run->controller, CONTROL_REGISTER_ADDRESS);
    }
    controller_write(run->controller, CONTROL_REGISTER_ADDRESS | memc->control);
    for (size_t age = COUNT_OF(memc->page_table); age-- > 0;) {
        controller_write(run->controller, memc->page_table[age]);
    }
    arc_snapshot_destroy(snapshot);
    uint32_t end = PHYSICAL_RAM_ADDRESS + controller_physical_size(run->controller);
    for (uint32_t page = PHYSICAL_RAM_ADDRESS; page < end; page += MEMORY_PAGE) {
        arc_machine_peek(run->machine, page, controller_page(run->controller, page).bytes,
                         MEMORY_PAGE);
    }
    return true;
}

static Regions logical_regions(Controller *controller)
{
    Regions regions = {0};
    uint32_t end = NOWHERE;
    for (uint32_t page = 0; page < PHYSICAL_RAM_ADDRESS; page += MEMORY_PAGE) {
        if (!controller_page(controller, page).bytes ||
            (page != end && regions.count == MAX_REGIONS)) {
            continue;
        }
        if (page != end) {
            regions.items[regions.count++] = (Region){page, 0};
        }
        regions.items[regions.count - 1].size += MEMORY_PAGE;
        end = page + MEMORY_PAGE;
    }
    return regions;
}

/* A trace starts from the image and zeros, so it needs each word that is otherwise. */
static void begin_trace(Lockstep *run)
{
    const ArcImage *image = &run->launched->program.image;
    Regions regions = logical_regions(run->controller);
    trace_begin_case(run->trace, "a run from the start", &regions);
    for (const Region *region = regions.items; region < regions.items + regions.count; region++) {
        const uint8_t *page = NULL;
        for (uint32_t address = region->address; address < region->address + region->size;
             address += 4) {
            page = address % MEMORY_PAGE ? page : controller_page(run->controller, address).bytes;
            uint8_t assumed[4] = {0};
            for (uint32_t i = 0; i < sizeof assumed; i++) {
                uint32_t offset = address + i - image->load;
                assumed[i] = offset < image->size ? image->bytes[offset] : 0;
            }
            uint32_t word = read_le32(page + address % MEMORY_PAGE);
            if (word != read_le32(assumed)) {
                trace_poke(run->trace, (Store){address, word, 4});
            }
        }
    }
}

bool give_first_state(Lockstep *run, bool from_reset)
{
    const Buffer *rom = &run->launched->rom;
    run->controller = controller_create(arc_machine_config(run->machine).megabytes * MEGABYTE,
                                        rom->bytes, rom->size);
    if (!run->controller) {
        return arc_fail(run->error, "out of memory");
    }
    if ((!from_reset && !give_memory(run)) ||
        !(run->reference = reference_create_on(run->controller, run->error))) {
        return false;
    }
    reference_connect(run->reference,
                      &(Outside){run->device_log, device_log_interrupts, device_log_read_device,
                                 rom->size == 0, UNCLAIMED});
    while (next_poke(run)) {
        /* These are in the memory that it has been given. */
    }
    Registers *registers = &run->steps[KEPT - 1].after;
    if (from_reset) {
        registers->r[PC] = R15_I | R15_F | IN_SVC;
        reference_set_registers(run->reference, registers);
        return true;
    }
    if (run->trace) {
        begin_trace(run);
    }
    give_registers(run, registers);
    give_banks(run);
    return true;
}
