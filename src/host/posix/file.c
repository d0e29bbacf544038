#include "host/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/platform.h"

enum { TEMPORARY_NAME_TRIES = 100 };

FILE *platform_open(const char *path, bool for_writing)
{
    return fopen(path, for_writing ? "wb" : "rb");
}

SafeText platform_cause(void)
{
    return safe_text(strerror(errno));
}

bool platform_same_name(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

long own_process_id(void)
{
    return getpid();
}

/* macOS has the field under another name. */
static long nanoseconds_of(const struct stat *status)
{
#ifdef __APPLE__
    return status->st_mtimespec.tv_nsec;
#else
    return status->st_mtim.tv_nsec;
#endif
}

static FileInfo info_from(const struct stat *status)
{
    return (FileInfo){.kind = S_ISREG(status->st_mode)   ? FILE_PLAIN
                              : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                                         : FILE_SPECIAL,
                      .size = (uint64_t)status->st_size,
                      .modified = status->st_mtime,
                      .nanoseconds = nanoseconds_of(status),
                      .volume = (uint64_t)status->st_dev,
                      .number = status->st_ino};
}

FileInfo file_info(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? info_from(&status)
                                    : (FileInfo){.is_dead_link = lstat(path, &status) == 0};
}

FileInfo file_info_of_stream(FILE *stream)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 ? info_from(&status) : (FileInfo){0};
}

bool file_check_readable(const char *path, ArcError *error)
{
    return access(path, R_OK) == 0 || file_fail(error, path, "be read");
}

bool file_check_writable(const char *path, ArcError *error)
{
    FileKind kind = file_info(path).kind;
    LOCAL_BUFFER folder = {0};
    file_folder_of(path, &folder);
    errno = EISDIR;
    return (kind != FILE_FOLDER &&
            access(kind == FILE_ABSENT ? buffer_text(&folder) : path, W_OK) == 0) ||
           file_fail(error, path, "be written");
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

static bool write_pieces(int file, const FilePieces *pieces)
{
    errno = ENOMEM;
    bool ok = !pieces->failed;
    for (size_t i = 0; ok && i < pieces->count; i++) {
        ok = write_all(file, pieces->items[i].bytes, pieces->items[i].size);
    }
    return ok;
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

static struct flock whole_file(void)
{
    return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET};
}

/* The lock speaks for a writer that cannot be seen from here, as on a shared disk. */
static bool is_abandoned(int folder, const char *name, bool counts_own)
{
    long writer = file_scratch_writer(name);
    if (writer == 0 ||
        (!(counts_own && writer == getpid()) && (kill((pid_t)writer, 0) == 0 || errno != ESRCH))) {
        return false;
    }
    struct flock lock = whole_file();
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    bool is_locked = file >= 0 && fcntl(file, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    return file >= 0 && close(file) == 0 && !is_locked;
}

void file_sweep_scratch(const char *beside, bool own_too)
{
    LOCAL_BUFFER path = {0};
    DIR *folder = opendir(file_folder_of(beside, &path));
    for (const struct dirent *child; folder && (child = readdir(folder));) {
        if (is_abandoned(dirfd(folder), child->d_name, own_too)) {
            unlinkat(dirfd(folder), child->d_name, 0);
        }
    }
    if (folder) {
        closedir(folder);
    }
}

/* Unlike mkstemp, this leaves the permissions to the user's umask. */
static int create_beside(const char *path, Buffer *name)
{
    for (unsigned attempt = 0; attempt < TEMPORARY_NAME_TRIES; attempt++) {
        file_name_scratch(path, name);
        buffer_printf(name, "%u.tmp", attempt);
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

/* On macOS, fsync leaves the bytes in the drive's own cache. */
static bool reach_disk(int file)
{
#ifdef F_FULLFSYNC
    if (fcntl(file, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(file) == 0;
}

static bool replace(const char *path, const struct stat *old, const FilePieces *pieces)
{
    LOCAL_BUFFER name = {0};
    file_sweep_scratch(path, false);
    int file = create_beside(path, &name);
    bool ok = file >= 0;
    if (ok) {
        struct flock lock = whole_file();
        fcntl(file, F_SETLK, &lock);
    }
    if (ok && old) {
        fchmod(file, old->st_mode & 0777); /* some file systems have no permissions to keep */
    }
    ok = ok && close_after(file, write_pieces(file, pieces) && reach_disk(file)) &&
         rename(buffer_text(&name), path) == 0;
    int cause = errno;
    if (!ok && file >= 0) {
        unlink(buffer_text(&name));
    }
    errno = cause;
    return ok;
}

bool file_write_pieces(const char *path, const FilePieces *pieces, ArcError *error)
{
    struct stat old;
    char *target = NULL;
    bool ok;
    if (stat(path, &old) != 0) {
        ok = replace(path, NULL, pieces);
    } else if (S_ISREG(old.st_mode)) {
        target = realpath(path, NULL);
        ok = target && access(target, W_OK) == 0 && replace(target, &old, pieces);
    } else {
        int file = open(path, O_WRONLY | O_CLOEXEC);
        ok = file >= 0 && close_after(file, write_pieces(file, pieces));
    }
    ok = ok || file_fail(error, path, "write it");
    free(target);
    return ok;
}

bool file_append(const char *path, const void *bytes, size_t size, ArcError *error)
{
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    off_t old_size = file >= 0 ? lseek(file, 0, SEEK_END) : -1;
    bool ok = (old_size >= 0 && write_all(file, bytes, size)) || file_fail(error, path, "write it");
    if (!ok && old_size >= 0 && ftruncate(file, old_size) != 0) {
        file_fail(error, path, "undo a part of a write");
    }
    return file >= 0 && close_after(file, ok);
}

FILE *file_lock(const char *path)
{
    FILE *file = fopen(path, "abe");
    struct flock lock = whole_file();
    while (file && fcntl(fileno(file), F_SETLKW, &lock) != 0 && errno == EINTR) {
    }
    return file;
}

bool file_new_temporary_folder(Buffer *path)
{
    const char *base = getenv("TMPDIR");
    buffer_set(path, "%s/arclander-XXXXXX", base && base[0] == '/' ? base : "/var/tmp");
    return !path->failed && mkdtemp((char *)path->bytes);
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool file_remove_empty_folder(const char *path)
{
    return rmdir(path) == 0;
}

bool file_make_folder(const char *path, ArcError *error)
{
    LOCAL_BUFFER above = {0};
    bool ok = true;
    for (size_t end = 1; ok && end <= strlen(path); end++) {
        if (path[end] == '/' || path[end] == '\0') {
            buffer_truncate(&above, 0);
            buffer_append(&above, path, end);
            ok = mkdir(buffer_text(&above), 0700) == 0 || errno == EEXIST ||
                 file_fail(error, buffer_text(&above), "make the folder");
        }
    }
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

bool file_home_folder(Buffer *path)
{
    const char *home = getenv("HOME");
    buffer_append_text(path, home ? home : "");
    return home && *home && !path->failed;
}
