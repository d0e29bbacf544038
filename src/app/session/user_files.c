#include "app/session/user_files.h"

#include "host/clock.h"
#include "host/file.h"

bool user_folder(const char *name, bool make, Buffer *path, ArcError *error)
{
    if (!file_data_folder(path)) {
        return arc_fail(error, "there is nowhere to keep %s: HOME is not set", name);
    }
    buffer_printf(path, "/%s", name);
    return !make || file_make_folder(buffer_text(path), error);
}

bool user_new_file(const char *folder, const char *extension, Buffer *path, ArcError *error)
{
    if (!user_folder(folder, true, path, error)) {
        return false;
    }
    char date[32];
    struct tm now = local_date();
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", &now);
    buffer_printf(path, "/%s", date);
    size_t stem = path->size;
    buffer_printf(path, ".%s", extension);
    for (unsigned number = 2; !path->failed && file_info(buffer_text(path)).kind != FILE_ABSENT;
         number++) {
        buffer_truncate(path, stem);
        buffer_printf(path, "-%u.%s", number, extension);
    }
    return true;
}
