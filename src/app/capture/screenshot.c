#include "app/capture/screenshot.h"

#include <png.h>

#include "host/file.h"

static void copy_as_rgb(const ArcField *field, uint8_t *rgb)
{
    ArcRect area = field->display;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            uint32_t pixel = field->pixels[y * field->width + x];
            *rgb++ = (uint8_t)(pixel >> 16);
            *rgb++ = (uint8_t)(pixel >> 8);
            *rgb++ = (uint8_t)pixel;
        }
    }
}

bool screenshot_save(const ArcField *field, const char *path, ArcError *error)
{
    if (field->display.width <= 0 || field->display.height <= 0) {
        return arc_fail(error, "%s: not saved, because the display area is empty", path);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)field->display.width,
                       .height = (png_uint_32)field->display.height,
                       .format = PNG_FORMAT_RGB};
    LOCAL_BUFFER rgb = {0};
    LOCAL_BUFFER png = {0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    bool ok = buffer_extend(&rgb, PNG_IMAGE_SIZE(image)) && buffer_extend(&png, size);
    if (ok) {
        copy_as_rgb(field, rgb.bytes);
        ok = png_image_write_to_memory(&image, png.bytes, &size, false, rgb.bytes, 0, NULL);
    }
    ok = ok ? file_write(path, png.bytes, size, error)
            : arc_fail(error, "%s: not enough memory to make the picture", path);
    return ok;
}
