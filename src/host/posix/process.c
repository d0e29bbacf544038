#include "host/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/signals.h"

extern char **environ;

/* Returns 0 or an errno value. */
static int spawn(Process *process, const char *const *arguments, int input)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    int failure =
        posix_spawnp(&id, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    process->id = id;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool process_start(Process *process, const char *const *arguments, ArcError *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return arc_fail(error, "%s", strerror(errno));
    }
    signals_survive_closed_pipes();
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    process->input = fdopen(ends[1], "wb");
    int failure = process->input ? spawn(process, arguments, ends[0]) : ENOMEM;
    close(ends[0]);
    if (failure && process->input) {
        fclose(process->input);
    }
    return failure == ENOENT ? arc_fail(error, "%s is not installed", arguments[0])
                             : !failure || arc_fail(error, "%s", strerror(failure));
}

bool process_finish(Process *process)
{
    bool ok = !ferror(process->input);
    ok = fclose(process->input) == 0 && ok;
    int status = 0;
    while (waitpid((pid_t)process->id, &status, 0) < 0 && errno == EINTR) {
    }
    return ok && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
