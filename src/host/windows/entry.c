/* Where a program starts on Windows. Its main gets arguments in UTF-8, and standard streams that
 * pass bytes unchanged, as on any other host. */
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "host/windows/win32.h"

int main(int argc, char **argv);
int wmain(int argc, wchar_t **wide_argv);

static bool is_connected(FILE *stream)
{
    return GetFileType(handle_of_stream(stream)) != FILE_TYPE_UNKNOWN;
}

static bool was_made_for_a_console(void)
{
    const IMAGE_DOS_HEADER *start = (const void *)GetModuleHandleW(NULL);
    const IMAGE_NT_HEADERS *header = (const void *)((const char *)start + start->e_lfanew);
    return header->OptionalHeader.Subsystem == IMAGE_SUBSYSTEM_WINDOWS_CUI;
}

/* Wine's freopen refuses a stream that was never open. Its FILE is plain data, as in msvcrt. */
static bool reconnect(FILE *stream, const wchar_t *name, const wchar_t *mode)
{
    if (_wfreopen(name, mode, stream)) {
        return true;
    }
    FILE *opened = _wfopen(name, mode);
    if (opened) {
        *stream = *opened;
    }
    return opened != NULL;
}

/* ---- Messages, when there is no console ---- */

/* Sends standard error to a file that goes when the program does. */
static bool keep_messages(void)
{
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH + 1];
    return GetTempPathW(COUNT_OF(folder), folder) && GetTempFileNameW(folder, L"arc", 0, name) &&
           reconnect(stderr, name, L"w+bTD");
}

/* Shows the last of them, from the start of a line. */
static void show_messages(void)
{
    char text[2048];
    long size = ftell(stderr), start = MAX(size - (long)sizeof text + 1, 0);
    fseek(stderr, start, SEEK_SET);
    text[fread(text, 1, sizeof text - 1, stderr)] = '\0';
    const char *line_end = start > 0 ? strchr(text, '\n') : NULL;
    wchar_t *message = widen(line_end && line_end[1] ? line_end + 1 : text);
    if (message && *message) {
        MessageBoxW(NULL, message, L"arclander", MB_ICONERROR | MB_SETFOREGROUND);
    }
    free(message);
}

/* ---- The standard streams ---- */

static UINT old_code_page;

/* The console outlives the program, and its shell would go on in UTF-8. */
static void restore_code_page(void)
{
    fflush(stdout);
    if (old_code_page) {
        SetConsoleOutputCP(old_code_page);
    }
}

/* Returns true if nobody can see standard error, and its messages are being kept. */
static bool connect_streams(void)
{
    bool has_input = is_connected(stdin), has_output = is_connected(stdout);
    bool has_errors = is_connected(stderr), keeps_messages = false;
    bool has_console = was_made_for_a_console() ||
                       (!(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS));
    if (!has_input) {
        reconnect(stdin, L"NUL", L"rb");
    }
    if (!has_output) {
        reconnect(stdout, has_console ? L"CONOUT$" : L"NUL", L"w+b");
    }
    if (!has_errors) {
        keeps_messages = !(has_console && reconnect(stderr, L"CONOUT$", L"w+b")) && keep_messages();
    }
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);

    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_page);
    return keeps_messages;
}

int wmain(int argc, wchar_t **wide_argv)
{
    SetErrorMode(SEM_FAILCRITICALERRORS); /* an empty drive is an error, not a dialog */
    bool keeps_messages = connect_streams();
    static char **argv; /* these last as long as the program */
    argv = calloc((size_t)argc + 1, sizeof *argv);
    for (int i = 0; i < argc; i++) {
        LOCAL_BUFFER argument = {0};
        append_narrow(&argument, wide_argv[i]);
        if (!argv || !(argv[i] = buffer_copy(buffer_text(&argument), argument.size))) {
            return EXIT_FAILURE;
        }
    }
    int status = main(argc, argv);
    if (status != EXIT_SUCCESS && keeps_messages) {
        show_messages();
    }
    return status;
}
