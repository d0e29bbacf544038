/* Writing that leaves a file either as it was or as it should be. */
#include <stdlib.h>

#include "host/windows/win32.h"

enum { TEMPORARY_NAME_TRIES = 100, RENAME_TRIES = 7 };

static bool write_all(HANDLE file, const uint8_t *bytes, size_t size)
{
    for (DWORD count = 0; size > 0; bytes += count, size -= count) {
        if (!WriteFile(file, bytes, (DWORD)MIN(size, 16 * MEGABYTE), &count, NULL)) {
            return false;
        }
    }
    return true;
}

static bool write_pieces(HANDLE file, const FilePieces *pieces)
{
    SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    bool ok = !pieces->failed;
    for (size_t i = 0; ok && i < pieces->count; i++) {
        ok = write_all(file, pieces->items[i].bytes, pieces->items[i].size);
    }
    return ok;
}

/* Sets `name`, for the caller to free. No other program can touch the file while it is open. */
static HANDLE create_beside(const char *path, wchar_t **name)
{
    HANDLE file = INVALID_HANDLE_VALUE;
    DWORD cause = ERROR_FILE_EXISTS;
    LOCAL_BUFFER text = {0};
    for (unsigned attempt = 0; attempt < TEMPORARY_NAME_TRIES && cause == ERROR_FILE_EXISTS;
         attempt++) {
        file_name_scratch(path, &text);
        buffer_printf(&text, "%u.tmp", attempt);
        free(*name);
        *name = text.failed ? NULL : widen_path(buffer_text(&text));
        if (*name) {
            file = CreateFileW(*name, GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
        }
        cause = file == INVALID_HANDLE_VALUE ? GetLastError() : ERROR_SUCCESS;
    }
    SetLastError(cause);
    return file;
}

/* Some file systems have no permissions to keep. */
static void copy_permissions(const wchar_t *from, const wchar_t *to)
{
    DWORD size = 0;
    GetFileSecurityW(from, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *permissions = size > 0 ? malloc(size) : NULL;
    if (permissions &&
        GetFileSecurityW(from, DACL_SECURITY_INFORMATION, permissions, size, &size)) {
        SetFileSecurityW(to, DACL_SECURITY_INFORMATION, permissions);
    }
    free(permissions);
}

/* Virus scanners and indexers open a new file for a moment, and an open file cannot be renamed or
 * replaced. The waits add up to 126 ms. */
static bool rename_patiently(const wchar_t *from, const wchar_t *to)
{
    for (unsigned attempt = 1;; attempt++) {
        if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
            return true;
        }
        if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION) {
            return false;
        }
        if (attempt == RENAME_TRIES) {
            SetLastError(ERROR_SHARING_VIOLATION); /* permission was checked beforehand */
            return false;
        }
        Sleep(1U << attempt);
    }
}

static bool replace(const char *path, const FilePieces *pieces)
{
    file_sweep_scratch(path, false);
    wchar_t *scratch = NULL, *target = widen_path(path);
    HANDLE file = target ? create_beside(path, &scratch) : INVALID_HANDLE_VALUE;
    bool is_made = file != INVALID_HANDLE_VALUE;
    if (is_made) {
        copy_permissions(target, scratch);
    }
    bool ok = is_made && write_pieces(file, pieces) && FlushFileBuffers(file);
    close_handle(file);
    ok = ok && rename_patiently(scratch, target);
    DWORD cause = GetLastError();
    if (is_made && !ok) {
        DeleteFileW(scratch);
    }
    free(scratch);
    free(target);
    SetLastError(cause);
    return ok;
}

bool file_write_pieces(const char *path, const FilePieces *pieces, ArcError *error)
{
    FileKind kind = file_info(path).kind;
    LOCAL_BUFFER target = {0};
    HANDLE old = kind == FILE_PLAIN || kind == FILE_SPECIAL
                     ? open_handle(path, GENERIC_WRITE, OPEN_EXISTING)
                     : INVALID_HANDLE_VALUE;
    bool ok = old != INVALID_HANDLE_VALUE && (kind == FILE_PLAIN || write_pieces(old, pieces));
    close_handle(old);
    if (kind == FILE_PLAIN) {
        ok = ok && file_resolve(path, &target) && replace(buffer_text(&target), pieces);
    } else if (kind == FILE_FOLDER) {
        SetLastError(ERROR_DIRECTORY_NOT_SUPPORTED);
    } else if (kind == FILE_ABSENT) {
        ok = replace(path, pieces);
    }
    ok = ok || file_fail(error, path, "write it");
    return ok;
}

bool file_append(const char *path, const void *bytes, size_t size, ArcError *error)
{
    HANDLE file = open_handle(path, GENERIC_WRITE, OPEN_EXISTING);
    LARGE_INTEGER old_size = {0};
    bool is_at_end =
        file != INVALID_HANDLE_VALUE && SetFilePointerEx(file, old_size, &old_size, FILE_END);
    bool ok = (is_at_end && write_all(file, bytes, size)) || file_fail(error, path, "write it");
    if (!ok && is_at_end &&
        !(SetFilePointerEx(file, old_size, NULL, FILE_BEGIN) && SetEndOfFile(file))) {
        file_fail(error, path, "undo a part of a write");
    }
    close_handle(file);
    return ok;
}

FILE *file_lock(const char *path)
{
    HANDLE handle = open_handle(path, GENERIC_WRITE, OPEN_ALWAYS);
    if (handle == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
    return stream_from_handle(handle, true);
}

bool file_new_temporary_folder(Buffer *path)
{
    buffer_truncate(path, 0);
    bool has_base = append_path_variable(path, L"TEMP");
    buffer_printf(path, "/arclander-%ld-%lu", own_process_id(), GetTickCount());
    return has_base && file_make_folder(buffer_text(path), NULL);
}
