#include "lander/scene/picture.h"

#include "base/text.h"

const char *picture_name(Picture picture)
{
    static const char *const names[PICTURE_COUNT] = {"original", "sharp", "smooth"};
    return names[picture];
}

bool picture_parse(const char *text, void *value, ArcError *error)
{
    for (Picture picture = 0; picture < PICTURE_COUNT; picture++) {
        if (text_equal(text, picture_name(picture))) {
            *(Picture *)value = picture;
            return true;
        }
    }
    return arc_fail(error, "takes original, sharp or smooth, not '%s'", text);
}
