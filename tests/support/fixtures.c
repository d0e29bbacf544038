#include "support/fixtures.h"

#include <string.h>

#include "demo/demo.h"

Fixture fixture_demo(const char *path, uint32_t load, uint32_t exec)
{
    return (Fixture){path, demo_image()->bytes, demo_image()->size, load, exec};
}

Fixture fixture_text(const char *path, const char *text, uint32_t load)
{
    return (Fixture){path, text, strlen(text), load, 0};
}

Fixture fixture_buffer(const char *path, const Buffer *buffer)
{
    return (Fixture){path, buffer->bytes, buffer->size, 0, 0};
}

void fixture_application(Fixture files[APPLICATION_FILES + 1])
{
    static const uint8_t os_exit[] = {0x11, 0, 0, 0xEF};
    files[0] = fixture_demo("!Demo/Code/Main", TYPE(0xFF8), 0);
    files[1] = fixture_text("!Demo/!Run",
                            "| Starts the demo\nSet Demo$Dir <Obey$Dir>\nWimpSlot -min 64K\n"
                            "Run <Demo$Dir>.Code.Main %*0\n",
                            TYPE(0xFEB));
    files[2] = (Fixture){"!Demo/Decoy", os_exit, sizeof os_exit, TYPE(0xFF8), 0};
    files[3] = fixture_text("!Demo/!Help", "Fly with the mouse.\n", TYPE(0xFFF));
    files[4] = fixture_text("ReadMe", "Open !Demo.\n", TYPE(0xFFF));
    files[5] = (Fixture){0};
}

size_t fixture_folder_size(const Fixture *files, size_t count, size_t offset)
{
    const char *slash = strchr(files[0].path + offset, '/');
    size_t size = 0;
    while (slash && size < count &&
           strncmp(files[size].path, files[0].path, (size_t)(slash + 1 - files[0].path)) == 0) {
        size++;
    }
    return size;
}

size_t fixture_count(const Fixture *files)
{
    size_t count = 0;
    while (files[count].path) {
        count++;
    }
    return count;
}
