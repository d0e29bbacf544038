/* Paths, folders, and what is known of a file. */
#include <stdlib.h>
#include <string.h>

#include "host/windows/win32.h"

/* ---- Files ---- */

static uint64_t join(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* Windows counts tenths of a microsecond from 1601. */
static time_t unix_time(FILETIME time)
{
    return (time_t)(join(time.dwHighDateTime, time.dwLowDateTime) / 10000000) - 11644473600;
}

static FileInfo info_from(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION about;
    DWORD type = file == INVALID_HANDLE_VALUE ? FILE_TYPE_UNKNOWN : GetFileType(file);
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about)) {
        return (FileInfo){.kind = type == FILE_TYPE_UNKNOWN ? FILE_ABSENT : FILE_SPECIAL};
    }
    bool is_folder = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    uint64_t written =
        join(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime);
    return (FileInfo){.kind = is_folder ? FILE_FOLDER : FILE_PLAIN,
                      .size = join(about.nFileSizeHigh, about.nFileSizeLow),
                      .modified = unix_time(about.ftLastWriteTime),
                      .nanoseconds = (long)(written % 10000000 * 100),
                      .volume = about.dwVolumeSerialNumber,
                      .number = join(about.nFileIndexHigh, about.nFileIndexLow)};
}

/* Leaves the cause of an absence as the last error. */
FileInfo file_info(const char *path)
{
    wchar_t *wide = widen_path(path);
    /* NUL, CON and named pipes. Opening a pipe would use up its one connection. */
    if (wide && wcsncmp(wide, L"\\\\.\\", 4) == 0) {
        free(wide);
        return (FileInfo){.kind = FILE_SPECIAL};
    }
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    DWORD cause = GetLastError();
    FileInfo info = info_from(file);
    if (wide && info.kind == FILE_ABSENT) {
        DWORD attributes = GetFileAttributesW(wide);
        info.is_dead_link =
            attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
    }
    close_handle(file);
    free(wide);
    SetLastError(cause);
    return info;
}

FileInfo file_info_of_stream(FILE *stream)
{
    return info_from(handle_of_stream(stream));
}

FILE *platform_open(const char *path, bool for_writing)
{
    FileKind kind = file_info(path).kind;
    if (kind == FILE_FOLDER) {
        SetLastError(ERROR_DIRECTORY_NOT_SUPPORTED);
        return NULL;
    }
    DWORD disposition = !for_writing || kind == FILE_SPECIAL ? OPEN_EXISTING
                        : kind == FILE_PLAIN                 ? TRUNCATE_EXISTING
                                                             : CREATE_ALWAYS;
    HANDLE file = open_handle(path, for_writing ? GENERIC_WRITE : GENERIC_READ, disposition);
    return stream_from_handle(file, for_writing);
}

static bool can_open(const char *path, DWORD access)
{
    HANDLE file = open_handle(path, access, OPEN_EXISTING);
    close_handle(file);
    return file != INVALID_HANDLE_VALUE;
}

bool file_check_readable(const char *path, ArcError *error)
{
    return file_info(path).kind == FILE_SPECIAL || can_open(path, FILE_READ_DATA) ||
           file_fail(error, path, "be read");
}

static bool can_write(const char *path)
{
    FileKind kind = file_info(path).kind;
    if (kind == FILE_FOLDER) {
        SetLastError(ERROR_DIRECTORY_NOT_SUPPORTED);
        return false;
    }
    if (kind != FILE_ABSENT) {
        return kind == FILE_SPECIAL || can_open(path, FILE_WRITE_DATA);
    }
    if (GetLastError() != ERROR_FILE_NOT_FOUND) {
        return false;
    }
    LOCAL_BUFFER folder = {0};
    bool ok = can_open(file_folder_of(path, &folder), FILE_ADD_FILE);
    DWORD cause = GetLastError();
    SetLastError(cause);
    return ok;
}

bool file_check_writable(const char *path, ArcError *error)
{
    return can_write(path) || file_fail(error, path, "be written");
}

bool file_remove(const char *path)
{
    wchar_t *wide = widen_path(path);
    bool ok = wide && DeleteFileW(wide);
    free_wide(wide);
    return ok;
}

bool file_remove_empty_folder(const char *path)
{
    wchar_t *wide = widen_path(path);
    bool ok = wide && RemoveDirectoryW(wide);
    free_wide(wide);
    return ok;
}

/* ---- Paths ---- */

static bool has_drive(const char *path)
{
    return text_lower(path[0]) >= 'a' && text_lower(path[0]) <= 'z' && path[1] == ':';
}

const char *file_leaf(const char *path)
{
    const char *leaf = has_drive(path) ? path + 2 : path;
    for (const char *separator; (separator = strpbrk(leaf, "/\\"));) {
        leaf = separator + 1;
    }
    return leaf;
}

bool platform_same_name(const char *a, const char *b)
{
    wchar_t *first = widen(a), *second = widen(b);
    bool is_same =
        first && second && CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
    free(first);
    free(second);
    return is_same;
}

/* Some drives, such as RAM disks, cannot name a file from its handle. */
bool file_resolve(const char *path, Buffer *absolute)
{
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *wide = size > 0 ? calloc(size + 1, sizeof *wide) : widen_path(path);
    bool ok = wide && (size == 0 || GetFinalPathNameByHandleW(file, wide, size + 1, 0) > 0);
    append_narrow_path(absolute, ok ? wide : L"");
    free_wide(wide);
    close_handle(file);
    return ok && !absolute->failed;
}

/* ---- Folders ---- */

/* Works upwards only as far as it must, since a drive or a share cannot be made. */
static bool make_folder(const char *path, size_t length, ArcError *error)
{
    while (length > 1 && strchr("/\\", path[length - 1])) {
        length--;
    }
    LOCAL_BUFFER own = {0};
    const char *folder = buffer_set(&own, "%.*s", (int)length, path);
    size_t above = (size_t)(file_leaf(folder) - folder);
    bool is_there = length == 0 || file_info(folder).kind != FILE_ABSENT;
    bool ok = is_there || above == length || make_folder(path, above, error);
    if (ok && !is_there) {
        wchar_t *wide = widen_path(folder);
        ok = (wide && CreateDirectoryW(wide, NULL)) || GetLastError() == ERROR_ALREADY_EXISTS ||
             file_fail(error, folder, "make the folder");
        free(wide);
    }
    return ok;
}

bool file_make_folder(const char *path, ArcError *error)
{
    return make_folder(path, strlen(path), error);
}

/* Fills `names` with the children of a folder whose names fit a pattern, and pass a test. */
static bool find(const char *folder, const char *pattern, bool is_wanted(const WIN32_FIND_DATAW *),
                 Buffer *names)
{
    *names = (Buffer){0};
    LOCAL_BUFFER text = {0};
    wchar_t *wide =
        widen_path(buffer_set(&text, "%s%s%s", folder, *file_leaf(folder) ? "/" : "", pattern));
    WIN32_FIND_DATAW child;
    HANDLE search = wide ? FindFirstFileW(wide, &child) : INVALID_HANDLE_VALUE;
    free_wide(wide);
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND;
    }
    do {
        if (is_wanted(&child)) {
            append_narrow(names, child.cFileName);
            buffer_append_byte(names, 0);
        }
    } while (FindNextFileW(search, &child));
    FindClose(search);
    return true;
}

static bool is_shown(const WIN32_FIND_DATAW *child)
{
    return child->cFileName[0] != L'.' && !(child->dwFileAttributes & FILE_ATTRIBUTE_HIDDEN);
}

bool file_list_folder(const char *path, Buffer *names, ArcError *error)
{
    *names = (Buffer){0};
    FileKind kind = file_info(path).kind;
    if (kind != FILE_ABSENT) {
        SetLastError(ERROR_DIRECTORY);
    }
    return (kind == FILE_FOLDER && find(path, "*", is_shown, names)) ||
           arc_fail(error, "cannot open it: %s", platform_cause().text);
}

static bool is_file(const WIN32_FIND_DATAW *child)
{
    return !(child->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

static bool has_died(long id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    bool is_dead = process ? WaitForSingleObject(process, 0) == WAIT_OBJECT_0
                           : GetLastError() == ERROR_INVALID_PARAMETER;
    close_handle(process);
    return is_dead;
}

/* A writer that cannot be seen from here, as on a shared disk, holds its file against removal. */
void file_sweep_scratch(const char *beside, bool own_too)
{
    Buffer folder = {0}, path = {0}, names;
    find(file_folder_of(beside, &folder), "*.tmp*", is_file, &names);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        long writer = file_scratch_writer(name);
        if (writer != 0 && ((own_too && writer == own_process_id()) || has_died(writer))) {
            file_remove(buffer_set(&path, "%s/%s", buffer_text(&folder), name));
        }
    }
    buffer_free(&names);
    buffer_free(&path);
    buffer_free(&folder);
}

/* As on other hosts, an absolute path in the XDG variable overrules the usual place. */
static bool user_folder(Buffer *path, const wchar_t *variable)
{
    size_t start = path->size;
    append_path_variable(path, variable);
    const char *chosen = buffer_text(path) + start;
    if (chosen[has_drive(chosen) ? 2 : 0] != '/') {
        buffer_truncate(path, start);
        if (!append_path_variable(path, L"APPDATA")) {
            return false;
        }
    }
    buffer_append_text(path, "/arclander");
    return !path->failed;
}

bool file_data_folder(Buffer *path)
{
    return user_folder(path, L"XDG_DATA_HOME");
}

bool file_config_folder(Buffer *path)
{
    return user_folder(path, L"XDG_CONFIG_HOME");
}

bool file_home_folder(Buffer *path)
{
    return append_path_variable(path, L"USERPROFILE") && !path->failed;
}
