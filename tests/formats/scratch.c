#include "scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/file.h"

int scratch_enter(void **state)
{
    char *folder = strdup(BINARY_DIR "/scratch-XXXXXX");
    *state = folder;
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int scratch_leave(void **state)
{
    int result = chdir(BINARY_DIR) || nftw(*state, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

void scratch_write(Fixture file)
{
    char *folder = buffer_copy(file.path, (size_t)(file_leaf(file.path) - file.path));
    assert_true(file_make_folder(folder, NULL));
    free(folder);
    FILE *stream = fopen(file.path, "wb");
    assert_non_null(stream);
    assert_int_equal(file.size > 0 ? fwrite(file.bytes, 1, file.size, stream) : 0, file.size);
    assert_int_equal(fclose(stream), 0);
}

void scratch_write_all(const Fixture *files)
{
    for (; files->path; files++) {
        scratch_write(*files);
    }
}

void scratch_write_buffer(const char *path, Buffer buffer)
{
    scratch_write(fixture_buffer(path, &buffer));
    buffer_free(&buffer);
}

void scratch_fail_to_contain(const char *text, const char *part, const char *file, int line)
{
    print_error("\"%s\" is not in \"%s\"\n", part, text);
    _fail(file, line);
}
