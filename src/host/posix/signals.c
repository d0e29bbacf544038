#include "host/signals.h"

#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

static volatile sig_atomic_t pending;

static void pass_on_hangup(int number)
{
    signal(number, SIG_IGN);
    raise(SIGTERM);
}

void signals_start(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null",
                 O_RDONLY); /* it takes the lowest free number, and cannot be written */
        }
    }
    signal(SIGXFSZ, SIG_IGN);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &(struct sigaction){.sa_handler = pass_on_hangup}, NULL);
    }
}

void signals_survive_closed_pipes(void)
{
    signal(SIGPIPE, SIG_IGN);
}

static void note(int number)
{
    if (pending != SIGTERM) {
        pending = number;
    }
}

void signals_catch(bool is_conversation)
{
    struct sigaction action = {.sa_handler = note, .sa_flags = is_conversation ? 0 : SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags |= is_conversation ? 0 : (int)SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
}

Signal signals_pending(void)
{
    return pending == SIGTERM ? SIGNAL_TERMINATE : pending ? SIGNAL_INTERRUPT : SIGNAL_NONE;
}

Signal signals_take(void)
{
    Signal taken = signals_pending();
    if (taken == SIGNAL_INTERRUPT) {
        pending = 0;
    }
    return taken;
}

void signals_pass_on(void)
{
    if (pending) {
        signal(pending, SIG_DFL);
        raise(pending);
    }
}
