#include "chips.h"

int chips_set_up(void **state)
{
    guest_set_up(state);
    guest_vdu(*state, 22, 13);
    guest_do(*state, SWI(OS_EnterOS), P(TEQ(PC, imm(ARC_PSR_I | ARC_PSR_F | ARC_MODE_SVC))));
    return 0;
}

uint32_t load(ArcMachine *machine, uint32_t address)
{
    uint32_t value = 0;
    assert_true(arc_cpu_load(arc_machine_cpu(machine), address, 4, true, &value));
    return value;
}

void store(ArcMachine *machine, uint32_t address, uint32_t value)
{
    assert_true(arc_cpu_store(arc_machine_cpu(machine), address, 4, true, value));
}

/* MEMC has no data pins, so the word stored is of no account. */
void set_dma(ArcMachine *machine, uint32_t dma_register, uint32_t physical)
{
    store(machine, dma_register | bits(physical, 18, 4) << 2, 0xFFFFFFFF);
}

void set_vidc(ArcMachine *machine, uint32_t top_byte, uint32_t value)
{
    store(machine, VIDC, top_byte << 24 | value);
}

void set_timing(ArcMachine *machine, uint32_t top_byte, uint32_t field)
{
    set_vidc(machine, top_byte, field << 14);
}

int main(void)
{
    int failures = run_memc_tests();
    failures += run_vidc_tests() + run_beam_tests();
    failures += run_ioc_tests();
    return failures > 0;
}
