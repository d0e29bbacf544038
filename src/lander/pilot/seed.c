#include "lander/pilot/seed.h"

#include "base/number.h"

bool pilot_parse_seed(const char *text, void *value, ArcError *error)
{
    PilotSeed *seed = value;
    int64_t number = 0;
    if (!number_parse_range(text, 0, UINT32_MAX, &number)) {
        return arc_fail(error, "takes a seed, which is a whole number from 0 to %lu, not '%s'",
                        (unsigned long)UINT32_MAX, text);
    }
    *seed = (PilotSeed){true, (uint32_t)number};
    return true;
}
