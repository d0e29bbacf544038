/* What is the same on every host. */
#include "host/file.h"

bool file_is_same(FileInfo a, FileInfo b)
{
    return a.kind != FILE_ABSENT && a.kind == b.kind && a.volume == b.volume &&
           a.number == b.number;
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
