#include "host/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define LONG_MARK L"\\\\?\\"
#define LONG_NETWORK_MARK L"\\\\?\\UNC\\"

static wchar_t *allocate_wide(size_t length)
{
    wchar_t *wide = calloc(length + 1, sizeof *wide);
    if (!wide) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    }
    return wide;
}

void free_wide(wchar_t *wide)
{
    DWORD cause = GetLastError();
    free(wide);
    SetLastError(cause);
}

wchar_t *widen(const char *text)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = allocate_wide((size_t)length);
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    }
    return wide;
}

/* The mark lifts the limit on a path's length, but also stops Windows from reading slashes and
 * dots. So it goes only on a full path, and only where that may be too long for a folder. */
static void mark_if_long(wchar_t *full)
{
    enum { LONGEST_FOLDER = MAX_PATH - 13 };
    bool is_remote = full[0] == L'\\';
    if (wcslen(full) <= LONGEST_FOLDER || (is_remote && (full[2] == L'?' || full[2] == L'.'))) {
        return;
    }
    const wchar_t *mark = is_remote ? LONG_NETWORK_MARK : LONG_MARK;
    const wchar_t *rest = is_remote ? full + 2 : full;
    wmemmove(full + wcslen(mark), rest, wcslen(rest) + 1);
    wmemcpy(full, mark, wcslen(mark));
}

wchar_t *widen_path(const char *path)
{
    if (!*path) {
        SetLastError(ERROR_FILE_NOT_FOUND);
        return NULL;
    }
    wchar_t *given = widen(path);
    DWORD size = given ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    wchar_t *full = size > 0 ? allocate_wide(size + wcslen(LONG_NETWORK_MARK)) : NULL;
    if (full) {
        GetFullPathNameW(given, size, full, NULL);
        mark_if_long(full);
    }
    free_wide(given);
    return full;
}

void append_narrow(Buffer *text, const wchar_t *wide)
{
    int length = (int)wcslen(wide);
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, length, NULL, 0, NULL, NULL);
    char *narrow = size > 0 ? buffer_extend(text, (size_t)size) : NULL;
    if (narrow) {
        WideCharToMultiByte(CP_UTF8, 0, wide, length, narrow, size, NULL, NULL);
    }
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

void append_narrow_path(Buffer *path, const wchar_t *wide)
{
    size_t start = path->size;
    if (starts_with(wide, LONG_NETWORK_MARK)) {
        buffer_append_text(path, "//");
        wide += wcslen(LONG_NETWORK_MARK);
    } else if (starts_with(wide, LONG_MARK)) {
        wide += wcslen(LONG_MARK);
    }
    append_narrow(path, wide);
    for (size_t i = start; i < path->size; i++) {
        path->bytes[i] = path->bytes[i] == '\\' ? '/' : path->bytes[i];
    }
}

bool append_path_variable(Buffer *path, const wchar_t *name)
{
    const wchar_t *value = _wgetenv(name);
    append_narrow_path(path, value ? value : L"");
    return value && *value;
}

HANDLE open_handle(const char *path, DWORD access, DWORD disposition)
{
    wchar_t *wide = widen_path(path);
    HANDLE handle =
        wide ? CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           NULL, disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL)
             : INVALID_HANDLE_VALUE;
    free_wide(wide);
    return handle;
}

void close_handle(HANDLE handle)
{
    DWORD cause = GetLastError();
    if (handle && handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
    }
    SetLastError(cause);
}

FILE *stream_from_handle(HANDLE handle, bool for_writing)
{
    if (handle == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, for_writing ? _O_WRONLY : _O_RDONLY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, for_writing ? "wb" : "rb");
    if (descriptor < 0) {
        CloseHandle(handle);
    } else if (!stream) {
        _close(descriptor);
    }
    SetLastError(stream ? ERROR_SUCCESS : ERROR_TOO_MANY_OPEN_FILES);
    return stream;
}

HANDLE handle_of_stream(FILE *stream)
{
    int descriptor = _fileno(stream);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return descriptor < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(descriptor);
}

/* The usual causes are in the same words as on other hosts, and so in the program's language. */
static const char *usual_cause(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return "No such file or directory";
    case ERROR_ACCESS_DENIED: return "Permission denied";
    case ERROR_DIRECTORY: return "Not a directory";
    case ERROR_DIRECTORY_NOT_SUPPORTED: return "Is a directory";
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return "No space left on device";
    case ERROR_INVALID_NAME: return "Windows does not allow that name";
    case ERROR_LOCK_VIOLATION:
    case ERROR_SHARING_VIOLATION: return "Another program is using it";
    case WSAEADDRINUSE: return "Address already in use";
    default: return NULL;
    }
}

SafeText platform_cause(void)
{
    DWORD code = GetLastError();
    wchar_t message[256];
    LOCAL_BUFFER text = {0};
    if (usual_cause(code)) {
        buffer_append_text(&text, usual_cause(code));
    } else if (FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                  FORMAT_MESSAGE_MAX_WIDTH_MASK,
                              NULL, code, 0, message, COUNT_OF(message), NULL) > 0) {
        append_narrow(&text, message);
    } else {
        buffer_printf(&text, "Windows error %lu", code);
    }
    while (text.size > 0 && strchr(". \r\n", text.bytes[text.size - 1])) {
        buffer_truncate(&text, text.size - 1);
    }
    return safe_text(buffer_text(&text));
}

long own_process_id(void)
{
    return (long)GetCurrentProcessId();
}
