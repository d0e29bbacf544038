#include "formats/source/defines.h"

#include <string.h>

bool defines_parse(const char *text, void *list, ArcError *error)
{
    DefineList *defines = list;
    size_t length = strcspn(text, "="), place = 0;
    if (length == 0 || !text[length] || !text[length + 1]) {
        return arc_fail(error, "takes NAME=VALUE, not '%s'", text);
    }
    while (place < defines->count && strncmp(defines->texts[place], text, length + 1) != 0) {
        place++;
    }
    if (place == MAX_DEFINES) {
        return arc_fail(error, "takes at most %d constants", MAX_DEFINES);
    }
    defines->texts[place] = text;
    defines->count += place == defines->count;
    return true;
}
