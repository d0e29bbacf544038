#include "planted.h"

#include <stdlib.h>
#include <string.h>

bool planted(const char *name)
{
    static const char *chosen;
    if (!chosen) {
        chosen = getenv("PLANTED_FAULT");
        chosen = chosen ? chosen : "";
    }
    return strcmp(chosen, name) == 0;
}
