/* A few addresses to stop at. */
#pragma once

#include "arclander/watch.h"

typedef struct {
    uint32_t items[8];
    unsigned count;
} AddressList;

bool address_list_has(const AddressList *list, uint32_t address);
void address_list_watch(const AddressList *addresses, ArcWatch *watch);
