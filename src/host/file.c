/* What is the same on every host. */
#include "host/file.h"

#include <string.h>

bool file_is_same(FileInfo a, FileInfo b)
{
    return a.kind != FILE_ABSENT && a.kind == b.kind && a.volume == b.volume &&
           a.number == b.number;
}

const char *file_folder_of(const char *path, Buffer *folder)
{
    return buffer_set(folder, "%.*s.", (int)(file_leaf(path) - path), path);
}

bool file_paths_meet(const char *a, const char *b)
{
    FileInfo info = file_info(a);
    if (info.kind != FILE_ABSENT) {
        return info.kind == FILE_PLAIN && file_is_same(info, file_info(b));
    }
    Buffer folder = {0};
    info = file_info(file_folder_of(a, &folder));
    bool is_same = file_is_same(info, file_info(file_folder_of(b, &folder))) &&
                   strcmp(file_leaf(a), file_leaf(b)) == 0;
    buffer_free(&folder);
    return is_same;
}

bool text_open_file(TextReader *reader, const char *path, ArcError *error)
{
    *reader = (TextReader){0};
    Buffer contents;
    bool ok = file_read(path, TEXT_MAX_SIZE, &contents, error) &&
              text_open(reader, path, contents.bytes, contents.size, error);
    buffer_free(&contents);
    return ok;
}
