#include "support/system.h"

#include <stdlib.h>

#include "host/windows/win32.h"
#include "support/test.h"

static bool enter(const char *folder)
{
    wchar_t *wide = widen_path(folder);
    bool ok = wide && SetCurrentDirectoryW(wide);
    free(wide);
    return ok;
}

char *system_enter_new_folder(const char *parent)
{
    Buffer path = {0};
    unsigned number = 0;
    do {
        buffer_set(&path, "%s/scratch-%ld-%u", parent, own_process_id(), number++);
    } while (file_info(buffer_text(&path)).kind != FILE_ABSENT);
    if (!file_make_folder(buffer_text(&path), NULL) || !enter(buffer_text(&path))) {
        buffer_free(&path);
        return NULL;
    }
    return buffer_release(&path);
}

static bool remove_tree(const char *path);

static void remove_children(const char *folder)
{
    Buffer path = {0};
    wchar_t *pattern = widen_path(buffer_set(&path, "%s/*", folder));
    WIN32_FIND_DATAW child;
    HANDLE search = FindFirstFileW(pattern, &child);
    for (bool is_more = search != INVALID_HANDLE_VALUE; is_more;
         is_more = FindNextFileW(search, &child)) {
        if (wcscmp(child.cFileName, L".") != 0 && wcscmp(child.cFileName, L"..") != 0) {
            buffer_set(&path, "%s/", folder);
            append_narrow(&path, child.cFileName);
            remove_tree(buffer_text(&path));
        }
    }
    FindClose(search);
    free(pattern);
    buffer_free(&path);
}

static bool remove_tree(const char *path)
{
    wchar_t *wide = widen_path(path);
    DWORD attributes = GetFileAttributesW(wide);
    bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
    if (is_folder && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        remove_children(path);
    }
    SetFileAttributesW(wide, FILE_ATTRIBUTE_NORMAL);
    bool ok = is_folder ? RemoveDirectoryW(wide) : DeleteFileW(wide);
    free(wide);
    return ok;
}

bool system_leave_folder(char *folder)
{
    bool ok = enter(folder) && enter("..") && remove_tree(folder);
    free(folder);
    return ok;
}

const char *system_temporary_file(const void *bytes, size_t size)
{
    static Buffer path;
    static HANDLE file;
    if (!file) {
        append_path_variable(&path, L"TEMP");
        buffer_printf(&path, "/arclander-test-%ld", own_process_id());
        wchar_t *wide = widen_path(buffer_text(&path));
        file = CreateFileW(wide, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                           CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        free(wide);
    }
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    bool ok = WriteFile(file, bytes, (DWORD)size, &(DWORD){0}, NULL) && SetEndOfFile(file);
    return ok ? buffer_text(&path) : NULL;
}

void system_set_variable(const char *name, const char *value)
{
    wchar_t *wide_name = widen(name), *wide_value = widen(value);
    assert_int_equal(_wputenv_s(wide_name, wide_value), 0);
    free(wide_name);
    free(wide_value);
}

void system_make_link(const char *target, const char *path)
{
    CreateSymbolicLinkA(
        path, target, SYMBOLIC_LINK_FLAG_DIRECTORY | SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE);
}

void system_make_pipe(const char *path)
{
    (void)path;
}

static HANDLE holder;

/* A file that is held open like this can be written to, but not renamed over. */
void system_spoil_writing(const char *path)
{
    holder = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                         OPEN_EXISTING, 0, NULL);
    assert_ptr_not_equal(holder, INVALID_HANDLE_VALUE);
}

void system_allow_writing(void)
{
    CloseHandle(holder);
}
