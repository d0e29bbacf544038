#include "app/player/piloting.h"

#include <math.h>

#include "host/clock.h"

/* A hand is still moving just after it has handed over, and a desk can be jogged. */
#define GRACE_SECONDS 0.5
#define DELIBERATE_STEPS 6.0
#define DELIBERATE_UNITS 8.0

/* Or the arrow keys. It may not have been touched yet, as when a game has just been continued. */
static bool has_stick(const PlayerWindow *window)
{
    return window->controls.steers_by_stick || window->last_device != DEVICE_MOUSE ||
           window_device(window) == DEVICE_FINGER;
}

/* ---- Handing over, and taking back ---- */

static void take_back(PlayerWindow *window, bool by_stick)
{
    Pilot *pilot = window->session->pilot;
    Hands hands = pilot_hands(pilot);
    pilot_hand_back(pilot);
    window->piloting.task = PILOT_OFF;
    /* A mouse goes on from where the pointer is, but a stick has a place of its own. */
    if (by_stick && !pilot_is_assisting(pilot)) {
        controls_ease_from(&window->controls, hands.x, hands.y);
    }
    notice_show(&window->notice, "You have the controls.");
}

void piloting_take_back(PlayerWindow *window)
{
    if (pilot_is_flying(window->session->pilot) && !window->viewing.waiting) {
        take_back(window, has_stick(window));
    }
}

static bool is_taking_hold(PilotingState *state, const ArcInput *input)
{
    bool is_settled = wall_clock() > state->flying_since + GRACE_SECONDS;
    if (input->kind == ARC_INPUT_MOVE) {
        state->mouse_steps = is_settled ? state->mouse_steps + hypot(input->x, input->y) : 0;
        return state->mouse_steps > DELIBERATE_STEPS;
    }
    if (input->kind != ARC_INPUT_POINTER && input->kind != ARC_INPUT_BUTTONS) {
        return false;
    }
    bool takes_hold = input->buttons & ~state->buttons;
    state->buttons = input->buttons;
    if (input->kind == ARC_INPUT_POINTER) {
        double reach = hypot(input->x - STICK_CENTRE, input->y - STICK_CENTRE);
        takes_hold |= is_settled && reach > fmax(state->stick_reach, DELIBERATE_UNITS);
        state->stick_reach = reach;
    }
    return takes_hold;
}

void piloting_send_input(void *context, const ArcInput *input)
{
    PlayerWindow *window = context;
    Pilot *pilot = window->session->pilot;
    ArcInput sent = *input;
    if (is_taking_hold(&window->piloting, input) && pilot_is_flying(pilot)) {
        take_back(window, input->kind != ARC_INPUT_MOVE && has_stick(window));
        if (input->kind == ARC_INPUT_POINTER && !pilot_is_assisting(pilot)) {
            sent.kind = ARC_INPUT_BUTTONS; /* the stick is yet to be eased in */
        }
    }
    if (!pilot_take_input(pilot, &sent)) {
        arc_input_now(window->session->machine, &sent);
    }
}

static void hand_over(PlayerWindow *window, PilotTask task)
{
    Pilot *pilot = window->session->pilot;
    ArcError error;
    if (window->viewing.waiting) {
        return;
    }
    if (pilot_task(pilot) == task) {
        piloting_take_back(window);
    } else if (!pilot_check_program(&window->session->tools.info, &error)) {
        notice_show(&window->notice, "Here %s.", error.message);
    } else if (task == PILOT_PLAYS) {
        pilot_start(pilot, pilot_seed(pilot) + 1);
        notice_show(&window->notice, "The pilot is flying. Touch the controls to take over.");
    } else {
        pilot_go_home(pilot);
        notice_show(&window->notice, "Flying home. Touch the controls to take over.");
    }
    if (window->mode == MODE_MENU) {
        window_pause(window, false);
    }
}

void piloting_toggle(PlayerWindow *window)
{
    hand_over(window, PILOT_PLAYS);
}

void piloting_fly_home(PlayerWindow *window)
{
    hand_over(window, PILOT_GOES_HOME);
}

bool piloting_fly_to_goal(PlayerWindow *window)
{
    View *view = window->view;
    Pilot *pilot = window->session->pilot;
    Debugger *debugger = window_debugger(window);
    if (!view->awaits_pilot || !*debugger_goal(debugger) ||
        !pilot_can_fly(&window->session->tools.info)) {
        return false;
    }
    if (pilot_task(pilot) != PILOT_PLAYS) {
        if (!view_wants_pilot(view)) {
            return false;
        }
        pilot_start(pilot, pilot_seed(pilot));
        notice_show(&window->notice, "The pilot is flying. Choose Fly to take over.");
    }
    view->awaits_pilot = false;
    debugger_hurry(debugger);
    return true;
}

const char *piloting_caption(const PlayerWindow *window)
{
    PilotTask task = window->viewing.waiting ? PILOT_OFF : pilot_task(window->session->pilot);
    PilotAdvice advice = pilot_advice(window->session->pilot);
    return task == PILOT_PLAYS                                    ? "Pilot\n"
           : task == PILOT_GOES_HOME || advice == ADVICE_LOW_FUEL ? "Flying home\n"
           : advice == ADVICE_REFUELLING                          ? "Refuelling\n"
                                                                  : "";
}

/* ---- Each turn ---- */

static void follow_task(PlayerWindow *window)
{
    PilotingState *state = &window->piloting;
    PilotTask task = pilot_task(window->session->pilot);
    if (task == state->task) {
        return;
    }
    if (state->task == PILOT_GOES_HOME && task == PILOT_OFF && window->mode == MODE_PLAYING &&
        window->instruments.loss.cause == LOSS_NONE) {
        notice_show(&window->notice, "Landed. You have the controls.");
    }
    state->task = task;
    state->flying_since = wall_clock();
    state->mouse_steps = 0;
    window->needs_drawing = true;
}

/* After a rewind or a load the pointer is where it was then, which a stick at rest would not be. */
static void follow_jumps(PlayerWindow *window)
{
    uint64_t restarts = arc_machine_restarts(window->session->machine);
    /* The view jumps whenever it looks into the past, and a replay has its own pointer. */
    bool is_played = !window->view && !run_has_flight(&window->session->run);
    if (restarts != window->piloting.restarts && is_played && has_stick(window) &&
        window_standing(window).phase != GAME_ABSENT) {
        controls_resend_stick(&window->controls);
    }
    window->piloting.restarts = restarts;
}

/* A stick has a place of its own, so it takes over gradually from whatever had the pointer. */
static void follow_pointer(PlayerWindow *window)
{
    const Pilot *pilot = window->session->pilot;
    const Instruments *instruments = &window->instruments;
    bool is_free = !pilot_is_flying(pilot) && !pilot_is_assisting(pilot) &&
                   instruments->has_pointer && window_standing(window).phase == GAME_UNDER_WAY;
    window->controls.pointer = is_free ? (Tilt){instruments->pointer_x - STICK_CENTRE,
                                                instruments->pointer_y - STICK_CENTRE}
                                       : (Tilt){0, 0};
}

static void say_what_happened(PlayerWindow *window)
{
    Loss *loss = &window->instruments.loss;
    ArcTime now = arc_machine_status(window->session->machine).time;
    /* A rewind, or a question about the past, goes over old losses again. */
    if (loss->cause != LOSS_NONE && window->mode == MODE_PLAYING && loss->time <= now &&
        now - loss->time < ARC_SECOND) {
        LOCAL_BUFFER text = {0};
        loss_describe(loss, &text);
        Device device = window_device(window);
        KeyNames control = device == DEVICE_FINGER       ? (KeyNames){"Rewind"}
                           : device == DEVICE_CONTROLLER ? (KeyNames){"Back"}
                                                         : window_keys(window, ACTION_REWIND);
        notice_show(&window->notice, "%s\nHold %s to %s.", buffer_text(&text), control.text,
                    device == DEVICE_FINGER ? "try again" : "rewind");
    }
    loss->cause = LOSS_NONE;
}

static void give_advice(PlayerWindow *window)
{
    PilotAdvice advice = pilot_advice(window->session->pilot);
    if (advice == ADVICE_LOW_FUEL && window->piloting.advice == ADVICE_NONE) {
        notice_show(&window->notice, "Fuel is low, so the pilot is flying you home.");
    } else if (advice == ADVICE_TAKE_OFF && window->notice.text.size == 0) {
        notice_show(&window->notice, "Tap thrust to take off.");
    }
    window->needs_drawing |= advice != window->piloting.advice;
    window->piloting.advice = advice;
}

void piloting_update(PlayerWindow *window)
{
    Session *session = window->session;
    /* A replay must be played as it was flown. */
    if (!run_has_flight(&session->run) && !window->viewing.waiting) {
        if (pilot_is_assisting(session->pilot) && !window->settings.assist && has_stick(window)) {
            Hands hands = pilot_hands(session->pilot);
            controls_ease_from(&window->controls, hands.x, hands.y);
        }
        pilot_set_assistance(session->pilot, window->settings.assist);
    }
    follow_pointer(window);
    follow_task(window);
    follow_jumps(window);
    say_what_happened(window);
    give_advice(window);
}
