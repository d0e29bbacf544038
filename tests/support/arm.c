#include "support/arm.h"

uint32_t imm(uint32_t value)
{
    unsigned places = 0;
    while (places < 32 && rotate_right(value, 32 - places) > 0xFF) {
        places += 2;
    }
    assert_in_range(places, 0, 30);
    return rotated(rotate_right(value, 32 - places), places);
}

uint32_t register_list(Code registers)
{
    uint32_t list = 0;
    for (size_t index = 0; index < registers.count; index++) {
        list |= 1U << registers.words[index];
    }
    return list;
}
