/* Usage: double-click PROGRAM [FILE]
 *
 * Starts a program as Explorer does, with no console and no standard streams, and returns its
 * status. A file is passed as if it had been dropped on the program. */
#include "host/windows/win32.h"

#include <shellapi.h>

int main(int argc, char **argv)
{
    FreeConsole();
    SetStdHandle(STD_INPUT_HANDLE, NULL);
    SetStdHandle(STD_OUTPUT_HANDLE, NULL);
    SetStdHandle(STD_ERROR_HANDLE, NULL);
    Buffer file = {0};
    if (argc > 2) {
        buffer_printf(&file, "\"%s\"", argv[2]);
    }
    SHELLEXECUTEINFOW start = {.cbSize = sizeof start,
                               .fMask = SEE_MASK_NOCLOSEPROCESS,
                               .lpFile = widen_path(argc > 1 ? argv[1] : ""),
                               .lpParameters = widen(buffer_text(&file)),
                               .nShow = SW_SHOWNORMAL};
    DWORD status = 127;
    if (ShellExecuteExW(&start)) {
        WaitForSingleObject(start.hProcess, INFINITE);
        GetExitCodeProcess(start.hProcess, &status);
    }
    return (int)status;
}
