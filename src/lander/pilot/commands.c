#include "lander/pilot/commands.h"

#include <inttypes.h>

#include "base/bits.h"
#include "debug/engine/command.h"

static void describe(Debugger *debugger, const Pilot *pilot)
{
    switch (pilot_task(pilot)) {
    case PILOT_OFF: debugger_print(debugger, "The pilot is off\n"); break;
    case PILOT_GOES_HOME: debugger_print(debugger, "The pilot is flying home\n"); break;
    case PILOT_PLAYS:
        debugger_print(debugger, "The pilot is flying, with seed %" PRIu32 "\n", pilot_seed(pilot));
        break;
    }
}

static bool obey_pilot(Request *request)
{
    Pilot *pilot = request->context;
    uint32_t seed = pilot_seed(pilot);
    if (request_is_done(request)) {
        describe(request->debugger, pilot);
        return true;
    }
    PilotTask task = request_take(request, "off")    ? PILOT_OFF
                     : request_take(request, "home") ? PILOT_GOES_HOME
                                                     : PILOT_PLAYS;
    bool has_seed = task == PILOT_PLAYS && !request_take(request, "on");
    if ((has_seed && !request_value(request, &seed)) || !request_end(request) ||
        (task != PILOT_OFF && !pilot_check_program(pilot_program(pilot), request->error))) {
        return false;
    }
    if (task == pilot_task(pilot) && !has_seed) {
        return true;
    }
    if (task == PILOT_PLAYS) {
        pilot_start(pilot, seed);
    } else if (task == PILOT_GOES_HOME) {
        pilot_go_home(pilot);
    } else {
        pilot_stop(pilot);
    }
    describe(request->debugger, pilot);
    return true;
}

static const Command commands[] = {
    {"pilot", "", "[SEED|on|home|off]", obey_pilot,
     .summary = "Let the pilot fly whenever the game runs",
     .details = "Each seed gives its own flight, and 'on' uses the last one, or 1. With 'home' it\n"
                "lands on the launchpad, and then stops. It does not change the past, and waits\n"
                "until a flight has run out of mouse events.\n",
     .words = "on home off"},
};

void pilot_attach(Pilot *pilot, Debugger *debugger)
{
    debugger_add_commands(debugger,
                          &(CommandSet){"The pilot", commands, COUNT_OF(commands), pilot});
    pilot_follow_history(pilot, debugger_history(debugger));
}

void pilot_detach(Pilot *pilot, Debugger *debugger)
{
    pilot_follow_history(pilot, NULL);
    debugger_remove_commands(debugger, pilot);
}
