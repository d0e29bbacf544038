#include "host/signals.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t pending;

static void pass_on_hangup(int number)
{
    signal(number, SIG_IGN);
    raise(SIGTERM);
}

void signals_start(void)
{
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
    struct sigaction action = {.sa_handler = note,
                               .sa_flags = is_conversation ? 0 : (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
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
        raise(pending);
    }
}
