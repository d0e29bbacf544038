/* Files as text, for the host's tests. */
#pragma once

#include "formats/scratch.h"
#include "host/file.h"

static inline void put(const char *path, const char *text)
{
    ArcError error;
    if (!file_write(path, text, strlen(text), &error)) {
        fail_msg("%s", error.message);
    }
}

static inline void assert_holds(const char *path, const char *text)
{
    Buffer contents;
    assert_true(file_read(path, MEGABYTE, &contents, NULL));
    assert_string_equal(buffer_text(&contents), text);
    buffer_free(&contents);
}

/* With NULL, the folder must show nothing. */
static inline void assert_shows_only(const char *folder, const char *name)
{
    Buffer names;
    assert_true(file_list_folder(folder, &names, NULL));
    assert_int_equal(names.size, name ? strlen(name) + 1 : 0);
    assert_string_equal(buffer_text(&names), name ? name : "");
    buffer_free(&names);
}
