#include "xcheck/random/ground.h"

#include "xcheck/random/generator.h"

/* The core takes its fast path only to pages that it has met, so a case that failed in a long run
 * might pass alone. This introduces them all, with a load from each page run in each page of code,
 * with and without privilege. */
static void warm_up(Rig *rig)
{
    enum { PASSES = 4 };
    static const uint32_t load_r1_from_r0 = 0xE5901000;
    uint32_t pages[MEMORY_PAGES];
    unsigned count = 0;
    for (uint32_t page = 0; page < MEMORY_SIZE; page += MEMORY_PAGE) {
        if (memory_has(rig->pristine, page)) {
            pages[count++] = page;
        }
    }
    for (unsigned i = 0; i < PASSES * count * count; i++) {
        uint32_t code = pages[i % count], data = pages[i / count % count];
        ProcessorMode mode = i / count / count % 2 ? IN_USR : IN_SVC;
        if (generator_is_code(code)) {
            Step steps[PATH_COUNT];
            subject_poke(rig->subject, (Store){code, load_r1_from_r0, 4});
            subject_set_registers(rig->subject, &(Registers){{[0] = data, [PC] = code | mode}});
            subject_step(rig->subject, steps);
            subject_poke(rig->subject, generator_background(code));
        }
    }
}

bool ground_renew(Rig *rig, Tally *tally, ArcError *error)
{
    static const Symbols no_symbols;
    rig_close(rig);
    if (!rig_open(rig, &generator_regions, &no_symbols, tally, error)) {
        return false;
    }
    rig_enter_exceptions(rig);
    for (unsigned i = 0; i < generator_regions.count; i++) {
        Region region = generator_regions.items[i];
        for (uint32_t offset = 0; offset < region.size; offset += 4) {
            rig_load(rig, generator_background(region.address + offset));
        }
    }
    warm_up(rig);
    return true;
}
