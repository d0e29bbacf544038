#include "debug/engine/address_list.h"

bool address_list_has(const AddressList *list, uint32_t address)
{
    for (unsigned i = 0; i < list->count; i++) {
        if (list->items[i] == address) {
            return true;
        }
    }
    return false;
}

void address_list_watch(const AddressList *addresses, ArcWatch *watch)
{
    for (unsigned i = 0; i < addresses->count; i++) {
        arc_watch_address(watch, addresses->items[i], true);
    }
}
