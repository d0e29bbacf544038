#include "support/system.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "support/test.h"

char *system_enter_new_folder(const char *parent)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/scratch-XXXXXX", parent);
    char *folder = buffer_release(&path);
    if (folder && !(mkdtemp(folder) && chdir(folder) == 0)) {
        free(folder);
        return NULL;
    }
    return folder;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

bool system_leave_folder(char *folder)
{
    bool ok = chdir(folder) == 0 && chdir("..") == 0 &&
              nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS) == 0;
    free(folder);
    return ok;
}

const char *system_temporary_file(const void *bytes, size_t size)
{
    static FILE *file;
    static char path[32];
    file = file ? file : tmpfile();
    if (!file || pwrite(fileno(file), bytes, size, 0) != (ssize_t)size ||
        ftruncate(fileno(file), (off_t)size) != 0) {
        return NULL;
    }
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

void system_set_variable(const char *name, const char *value)
{
    assert_int_equal(setenv(name, value, true), 0);
}

void system_make_link(const char *target, const char *path)
{
    assert_int_equal(symlink(target, path), 0);
}

void system_make_pipe(const char *path)
{
    assert_int_equal(mkfifo(path, 0600), 0);
}

static struct rlimit normal_limit;

void system_spoil_writing(const char *path)
{
    (void)path;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &normal_limit), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, normal_limit.rlim_max});
}

void system_allow_writing(void)
{
    setrlimit(RLIMIT_FSIZE, &normal_limit);
}
