#include "host/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TEMPORARY_NAME_TRIES = 100 };

static bool fail_with_errno(ArcError *error, const char *path, const char *action)
{
    const char *cause = strerror(errno);
    return arc_fail(error, "%s: cannot %s: %s", safe_text(path).text, action, cause);
}

FileInfo file_info(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (FileInfo){.is_dead_link = lstat(path, &status) == 0};
    }
    return (FileInfo){.kind = S_ISREG(status.st_mode)   ? FILE_PLAIN
                              : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                                        : FILE_SPECIAL,
                      .size = (uint64_t)status.st_size,
                      .volume = (uint64_t)status.st_dev,
                      .number = status.st_ino};
}

bool file_check_readable(const char *path, ArcError *error)
{
    return access(path, R_OK) == 0 || fail_with_errno(error, path, "be read");
}

bool file_check_writable(const char *path, ArcError *error)
{
    FileKind kind = file_info(path).kind;
    Buffer folder = {0};
    buffer_printf(&folder, "%.*s.", (int)(file_leaf(path) - path), path);
    errno = EISDIR;
    bool ok = (kind != FILE_FOLDER &&
               access(kind == FILE_ABSENT ? buffer_text(&folder) : path, W_OK) == 0) ||
              fail_with_errno(error, path, "be written");
    buffer_free(&folder);
    return ok;
}

/* Stops once more than `limit` bytes have come. */
static bool read_all(int file, size_t limit, Buffer *contents)
{
    while (contents->size <= limit) {
        uint8_t block[16384];
        ssize_t count = read(file, block, sizeof block);
        if (count < 0 && errno == EINTR) {
            continue;
        }
        if (count < 0) {
            return false;
        }
        buffer_append(contents, block, (size_t)count);
        if (contents->failed) {
            errno = ENOMEM;
            return false;
        }
        if (count == 0) {
            break;
        }
    }
    return true;
}

static bool fail_too_big(ArcError *error, const char *path, size_t limit)
{
    bool in_megabytes = limit >= MEGABYTE && limit % MEGABYTE == 0;
    return arc_fail(error, "%s: is too big: the limit is %zu %s", safe_text(path).text,
                    in_megabytes ? limit / MEGABYTE : limit, in_megabytes ? "MB" : "bytes");
}

bool file_read(const char *path, size_t limit, Buffer *contents, ArcError *error)
{
    *contents = (Buffer){0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return fail_with_errno(error, path, "open it");
    }
    struct stat status;
    bool too_big =
        fstat(file, &status) == 0 && S_ISREG(status.st_mode) && (uintmax_t)status.st_size > limit;
    bool ok = too_big || read_all(file, limit, contents) || fail_with_errno(error, path, "read it");
    if (too_big || contents->size > limit) {
        ok = fail_too_big(error, path, limit);
    }
    close(file);
    if (!ok) {
        buffer_free(contents);
    }
    return ok;
}

void file_read_start(const char *path, char *text, size_t size)
{
    FILE *file = file_info(path).kind == FILE_PLAIN ? fopen(path, "rb") : NULL;
    text[file ? fread(text, 1, size - 1, file) : 0] = '\0';
    if (file) {
        fclose(file);
    }
}

static bool write_all(int file, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        ssize_t count = write(file, bytes, size);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        }
    }
    return true;
}

/* Keeps the errno of the first failure. */
static bool close_after(int file, bool ok)
{
    int cause = errno;
    bool closed = close(file) == 0;
    if (!ok) {
        errno = cause;
    }
    return ok && closed;
}

/* Unlike mkstemp, this leaves the permissions to the user's umask. */
static int create_beside(const char *path, Buffer *name)
{
    for (unsigned attempt = 0; attempt < TEMPORARY_NAME_TRIES; attempt++) {
        buffer_truncate(name, 0);
        buffer_append(name, path, (size_t)(file_leaf(path) - path));
        buffer_printf(name, ".arclander-%ld-%u.tmp", (long)getpid(), attempt);
        if (name->failed) {
            errno = ENOMEM;
            return -1;
        }
        int file = open(buffer_text(name), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
    }
    return -1;
}

static bool replace(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    Buffer name = {0};
    int file = create_beside(path, &name);
    bool ok = file >= 0;
    if (ok && old) {
        fchmod(file, old->st_mode & 0777); /* some file systems have no permissions to keep */
    }
    ok = ok && close_after(file, write_all(file, bytes, size) && fsync(file) == 0) &&
         rename(buffer_text(&name), path) == 0;
    int cause = errno;
    if (!ok && file >= 0) {
        unlink(buffer_text(&name));
    }
    buffer_free(&name);
    errno = cause;
    return ok;
}

bool file_write(const char *path, const void *bytes, size_t size, ArcError *error)
{
    struct stat old;
    char *target = NULL;
    bool ok;
    if (stat(path, &old) != 0) {
        ok = replace(path, NULL, bytes, size);
    } else if (S_ISREG(old.st_mode)) {
        target = realpath(path, NULL);
        ok = target && access(target, W_OK) == 0 && replace(target, &old, bytes, size);
    } else {
        int file = open(path, O_WRONLY | O_CLOEXEC);
        ok = file >= 0 && close_after(file, write_all(file, bytes, size));
    }
    ok = ok || fail_with_errno(error, path, "write it");
    free(target);
    return ok;
}

FILE *file_create(const char *path, ArcError *error)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        fail_with_errno(error, path, "be written");
    }
    return file;
}

bool file_make_folder(const char *path, ArcError *error)
{
    Buffer above = {0};
    bool ok = true;
    for (size_t end = 1; ok && end <= strlen(path); end++) {
        if (path[end] == '/' || path[end] == '\0') {
            buffer_truncate(&above, 0);
            buffer_append(&above, path, end);
            ok = mkdir(buffer_text(&above), 0777) == 0 || errno == EEXIST ||
                 fail_with_errno(error, buffer_text(&above), "make the folder");
        }
    }
    buffer_free(&above);
    return ok;
}

bool file_list_folder(const char *path, Buffer *names, ArcError *error)
{
    *names = (Buffer){0};
    DIR *folder = opendir(path);
    if (!folder) {
        return arc_fail(error, "cannot open it: %s", strerror(errno));
    }
    for (const struct dirent *child; (child = readdir(folder));) {
        if (child->d_name[0] != '.') {
            buffer_append(names, child->d_name, strlen(child->d_name) + 1);
        }
    }
    closedir(folder);
    return true;
}

bool file_resolve(const char *path, Buffer *absolute)
{
    char *resolved = realpath(path, NULL);
    bool ok = resolved != NULL;
    buffer_append_text(absolute, ok ? resolved : "");
    free(resolved);
    return ok && !absolute->failed;
}

const char *file_leaf(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The XDG Base Directory Specification says to ignore a relative path. */
static bool user_folder(Buffer *path, const char *variable, const char *under_home)
{
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (base && base[0] == '/') {
        buffer_printf(path, "%s/arclander", base);
    } else if (home && home[0] != '\0') {
        buffer_printf(path, "%s/%s/arclander", home, under_home);
    } else {
        return false;
    }
    return !path->failed;
}

bool file_data_folder(Buffer *path)
{
    return user_folder(path, "XDG_DATA_HOME", ".local/share");
}

bool file_config_folder(Buffer *path)
{
    return user_folder(path, "XDG_CONFIG_HOME", ".config");
}
