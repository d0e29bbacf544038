#include "scratch.h"

#include <stdio.h>
#include <stdlib.h>

#include "host/file.h"

int scratch_enter(void **state)
{
    *state = system_enter_new_folder(BINARY_DIR);
    return *state ? 0 : -1;
}

int scratch_leave(void **state)
{
    return system_leave_folder(*state) ? 0 : -1;
}

void scratch_write(Fixture file)
{
    char *folder = buffer_copy(file.path, (size_t)(file_leaf(file.path) - file.path));
    assert_true(file_make_folder(folder, NULL));
    free(folder);
    FILE *stream = file_create(file.path, NULL);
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
