#include "host/desktop.h"

#include "host/windows/win32.h"

/* _isatty would count NUL as one. */
bool desktop_is_terminal(FILE *stream)
{
    return GetConsoleMode(handle_of_stream(stream), &(DWORD){0});
}

/* The font that comes beside the program, or else Consolas. */
const char *desktop_font(void)
{
    enum { LONGEST_PATH = 32768 };
    static Buffer path;
    if (path.size > 0) {
        return buffer_text(&path);
    }
    wchar_t program[LONGEST_PATH] = L"";
    GetModuleFileNameW(NULL, program, LONGEST_PATH - 1);
    append_narrow_path(&path, program);
    buffer_truncate(&path, (size_t)(file_leaf(buffer_text(&path)) - buffer_text(&path)));
    buffer_append_text(&path, "DejaVuSansMono.ttf");
    if (file_info(buffer_text(&path)).kind != FILE_PLAIN) {
        buffer_truncate(&path, 0);
        append_path_variable(&path, L"SystemRoot");
        buffer_append_text(&path, "/Fonts/consola.ttf");
    }
    return buffer_text(&path);
}

bool desktop_has_graphics_device(void)
{
    return true;
}

/* No driver chatters here. */
void desktop_call_quietly(void (*call)(void *context), void *context)
{
    call(context);
}

bool desktop_shift_is_held(void)
{
    return GetAsyncKeyState(VK_SHIFT) < 0;
}
