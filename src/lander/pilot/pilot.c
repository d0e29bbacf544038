#include "lander/pilot/pilot.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/bits.h"
#include "lander/pilot/assistant.h"
#include "lander/pilot/demo_pilot.h"
#include "lander/pilot/hunter.h"
#include "lander/standing.h"

enum { HAND_BACK_FRAMES = 30, ANY_KEY = ' ' };

#define NEVER UINT64_MAX

typedef ARRAY(ArcStampedInput) InputArray;

struct Pilot {
    ArcMachine *machine;
    const ProgramInfo *info;
    Rehearsal *rehearsal; /* made when it is first needed */
    History *history;
    HistoryFollower follower;

    PilotTask task;
    uint32_t seed;
    Hunter hunter;
    DemoPilot demo;

    bool assists;
    Assistant assistant;
    unsigned hand_back_frames;
    InputArray
        script[2]; /* a flight's mouse events, by kind of stamp: they stand for the player's */
    size_t script_place[2];
    PilotAdvice advice;
    PilotRecord record;

    uint64_t last_frame;  /* at which it was asked */
    uint64_t first_stamp; /* of its own events in the queue; or NEVER */
    Hands hands;
    bool has_sent;
    bool guest_has_hands; /* so they need not be sent again */
};

bool pilot_can_fly(const ProgramInfo *info)
{
    return rehearsal_knows(info) || demo_pilot_knows(info);
}

bool pilot_check_program(const ProgramInfo *info, ArcError *error)
{
    return pilot_can_fly(info) ||
           arc_fail(error,
                    info_is_lander(info)
                        ? "the pilot needs the names of this build, from its source or symbols"
                        : "the pilot can fly only Lander, its mods and the demo");
}

/* ---- The queue ---- */

static bool is_of_mouse(const ArcInput *input)
{
    return input->kind == ARC_INPUT_POINTER || input->kind == ARC_INPUT_MOVE ||
           input->kind == ARC_INPUT_BUTTONS;
}

static bool mouse_events_are_to_come(const ArcMachine *machine)
{
    ArcStatus status = arc_machine_status(machine);
    for (ArcStampKind kind = ARC_AT_FRAME; kind <= ARC_AT_TIME; kind++) {
        /* Live input that has just been given is stamped a moment ahead. */
        uint64_t first = kind == ARC_AT_FRAME ? status.frames : status.time + 2;
        size_t count = 0;
        const ArcStampedInput *events = arc_input_events(machine, kind, &count);
        for (; count > 0 && events[count - 1].stamp >= first; count--) {
            if (is_of_mouse(&events[count - 1].input)) {
                return true;
            }
        }
    }
    return false;
}

/* Drops those future events of one kind that `is_unwanted`. */
static void filter_future(Pilot *pilot, ArcStampKind kind,
                          bool (*is_unwanted)(const Pilot *, const ArcStampedInput *))
{
    size_t count = 0, past = 0;
    const ArcStampedInput *queued = arc_input_events(pilot->machine, kind, &count);
    InputArray events = {0};
    array_append(&events, queued, count);
    if (!events.failed) {
        arc_input_drop_future(pilot->machine, kind);
        arc_input_events(pilot->machine, kind, &past);
        for (size_t i = past; i < count; i++) {
            if (!is_unwanted(pilot, &events.items[i])) {
                arc_input_queue(pilot->machine, &events.items[i]);
            }
        }
    }
    array_free(&events);
}

static bool is_own(const Pilot *pilot, const ArcStampedInput *event)
{
    return event->stamp >= pilot->first_stamp &&
           (event->input.kind == ARC_INPUT_POINTER ||
            (event->input.kind == ARC_INPUT_CHARACTER && event->input.code == ANY_KEY));
}

static void forget_plans(Pilot *pilot)
{
    pilot->hunter = (Hunter){.seed = pilot->seed};
    pilot->demo = (DemoPilot){.seed = pilot->seed};
    assistant_restart(&pilot->assistant);
    pilot->guest_has_hands = false;
}

/* The guest may have been put back to a time at which the pilot held a button. */
static void note_jump(Pilot *pilot)
{
    PilotRecord *record = &pilot->record;
    ArcTime now = arc_machine_status(pilot->machine).time;
    record->played_at = record->played_at > now ? 0 : record->played_at;
    record->assisted_at = record->assisted_at > now ? 0 : record->assisted_at;
    pilot->hand_back_frames = pilot->has_sent;
    forget_plans(pilot);
}

void pilot_drop_future(Pilot *pilot)
{
    if (pilot->first_stamp != NEVER) {
        filter_future(pilot, ARC_AT_FRAME, is_own);
    }
    note_jump(pilot);
}

/* A reload starts the history afresh, and then plays all the old input again. */
static void follow_history(void *context, bool is_whole)
{
    Pilot *pilot = context;
    if (is_whole) {
        pilot->record = (PilotRecord){0};
        forget_plans(pilot);
    } else {
        pilot_drop_future(pilot);
    }
}

static void queue_at_frame(Pilot *pilot, ArcInput input)
{
    uint64_t frame = arc_machine_status(pilot->machine).frames;
    pilot->first_stamp = MIN(pilot->first_stamp, frame);
    arc_input_queue(pilot->machine, &(ArcStampedInput){ARC_AT_FRAME, frame, input});
}

static void send(Pilot *pilot, Hands hands)
{
    Hands old = pilot->hands;
    if (pilot->guest_has_hands && hands.x == old.x && hands.y == old.y &&
        hands.buttons == old.buttons) {
        return;
    }
    ArcInput input = {ARC_INPUT_POINTER, hands.x, hands.y, .buttons = hands.buttons};
    if (pilot->task == PILOT_PLAYS) {
        queue_at_frame(pilot, input);
    } else {
        arc_input_now(pilot->machine, &input);
    }
    pilot->hands = hands;
    pilot->has_sent = pilot->guest_has_hands = true;
}

static void send_buttons(Pilot *pilot, uint8_t buttons)
{
    if (buttons != pilot->hands.buttons || pilot->hand_back_frames == 0) {
        arc_input_now(pilot->machine, &(ArcInput){ARC_INPUT_BUTTONS, .buttons = buttons});
        pilot->hands.buttons = buttons;
    }
    pilot->guest_has_hands = false;
}

/* ---- Each frame ---- */

static int32_t variable(const Pilot *pilot, const char *name)
{
    uint32_t word = 0;
    arc_machine_peek_word(pilot->machine, info_value(pilot->info, name), &word);
    return (int32_t)word;
}

static bool begin_rehearsal(Pilot *pilot)
{
    pilot->rehearsal = pilot->rehearsal ? pilot->rehearsal : rehearsal_create();
    return pilot->rehearsal && rehearsal_begin(pilot->rehearsal, pilot->info, pilot->machine);
}

/* No frame ends while the game waits for a key, so the key is pressed as the last one does. */
static void wait_for_next_life(Pilot *pilot)
{
    bool is_last_frame = variable(pilot, "crashLoopCount") == 0;
    if (pilot_is_flying(pilot) || pilot->assists) {
        send(pilot, HANDS_AT_REST);
    } else {
        pilot->hand_back_frames = 0;
        send_buttons(pilot, pilot->assistant.buttons);
    }
    if (is_last_frame && pilot->task == PILOT_PLAYS && variable(pilot, "remainingLives") == 1) {
        queue_at_frame(pilot, (ArcInput){ARC_INPUT_CHARACTER, .code = ANY_KEY});
    }
    pilot->task = pilot->task == PILOT_GOES_HOME ? PILOT_OFF : pilot->task;
    forget_plans(pilot);
    pilot->guest_has_hands = !is_last_frame;
}

static void assist(Pilot *pilot, const Ship *ship)
{
    Assistant *assistant = &pilot->assistant;
    bool is_steering = flat_length(assistant->stick) > 0 || flat_length(assistant->dragged) > 0;
    send(pilot, assistant_fly(assistant, pilot->rehearsal));
    bool is_on_pad = ship_is_on_pad(ship);
    pilot->advice =
        !assistant->is_going_home
            ? (is_steering && is_on_pad && !assistant->is_airborne ? ADVICE_TAKE_OFF : ADVICE_NONE)
        : is_on_pad ? ADVICE_REFUELLING
                    : ADVICE_LOW_FUEL;
}

/* The pointer is the player's again, and only the engine is worked. */
static void hold_height(Pilot *pilot, const Ship *ship)
{
    uint8_t buttons = pilot->assistant.buttons;
    if (--pilot->hand_back_frames > 0 && !ship_is_on_pad(ship)) {
        buttons |= steer_height(pilot->rehearsal, SAFE_CLEARANCE);
    }
    send_buttons(pilot, buttons);
}

static void note_help(Pilot *pilot)
{
    PilotRecord *record = &pilot->record;
    *(pilot->task == PILOT_PLAYS ? &record->played_at : &record->assisted_at) =
        arc_machine_status(pilot->machine).time;
}

static void fly_lander(Pilot *pilot)
{
    if (variable(pilot, "playingGame") == 0) {
        wait_for_next_life(pilot);
        return;
    }
    if (!begin_rehearsal(pilot)) {
        return;
    }
    Ship ship = rehearsal_ship(pilot->rehearsal);
    if (!ship_is_on_pad(&ship) && (pilot_is_flying(pilot) || pilot->assists)) {
        note_help(pilot);
    }
    if (pilot->task == PILOT_PLAYS) {
        send(pilot, hunter_fly(&pilot->hunter, pilot->rehearsal));
    } else if (pilot->task == PILOT_GOES_HOME && ship_is_on_pad(&ship)) {
        send(pilot, HANDS_AT_REST);
        pilot->task = PILOT_OFF;
    } else if (pilot->task == PILOT_GOES_HOME) {
        send(pilot, hunter_fly_home(&pilot->hunter, pilot->rehearsal));
    } else if (pilot->assists) {
        assist(pilot, &ship);
    } else {
        hold_height(pilot, &ship);
    }
}

static void fly_demo(Pilot *pilot, GamePhase phase)
{
    bool goes_home = pilot->task == PILOT_GOES_HOME;
    Hands hands =
        demo_pilot_fly(&pilot->demo, pilot->info, pilot->machine, pilot->hands, goes_home);
    hands.buttons |= phase == GAME_WAITING && !goes_home ? BUTTON_HOVER : 0;
    pilot->guest_has_hands &= phase != GAME_WAITING; /* a new game has moved the pointer */
    send(pilot,
         phase == GAME_OVER || (goes_home && pilot->demo.has_landed) ? HANDS_AT_REST : hands);
    if (phase == GAME_UNDER_WAY) {
        note_help(pilot);
    }
    if (goes_home && (pilot->demo.has_landed || phase == GAME_OVER)) {
        pilot->task = PILOT_OFF;
    }
}

/* A button starts a game, so until then the player's go straight through. */
static void assist_in_demo(Pilot *pilot, GamePhase phase)
{
    Assistant *asked = &pilot->assistant;
    Hands hands = HANDS_AT_REST;
    if (phase == GAME_UNDER_WAY) {
        hands = demo_pilot_assist(&pilot->demo, pilot->info, pilot->machine, pilot->hands, asked);
        pilot->advice = pilot->demo.is_refuelling ? ADVICE_REFUELLING : ADVICE_NONE;
        note_help(pilot);
    } else {
        hands.buttons = asked->buttons | asked->clicks;
        forget_plans(pilot);
    }
    send(pilot, hands);
    assistant_restart(asked);
}

static void play_script_between(Pilot *pilot, ArcStampKind kind, uint64_t first, uint64_t last)
{
    const InputArray *script = &pilot->script[kind];
    size_t *next = &pilot->script_place[kind];
    while (*next > 0 && script->items[*next - 1].stamp >= first) {
        --*next;
    }
    for (; *next < script->count && script->items[*next].stamp <= last; ++*next) {
        if (script->items[*next].stamp >= first) {
            assistant_take_input(&pilot->assistant, &script->items[*next].input);
        }
    }
}

static void play_script(Pilot *pilot, const ArcStatus *status)
{
    bool is_first = status->frames == 1;
    play_script_between(pilot, ARC_AT_FRAME, is_first ? 0 : status->frames, status->frames);
    play_script_between(pilot, ARC_AT_TIME, is_first ? 0 : status->previous_frame_end + 1,
                        status->frame_end);
}

void pilot_end_frame(Pilot *pilot)
{
    ArcStatus status = arc_machine_status(pilot->machine);
    bool has_jumped = status.frames != pilot->last_frame + 1;
    pilot->last_frame = status.frames;
    pilot->advice = ADVICE_NONE;
    if (!pilot_is_flying(pilot) && !pilot->assists && pilot->hand_back_frames == 0) {
        pilot->guest_has_hands = false;
        return;
    }
    GamePhase phase = standing_read(pilot->info, pilot->machine).phase;
    bool waits = phase == GAME_ABSENT || mouse_events_are_to_come(pilot->machine);
    if (has_jumped || waits) {
        forget_plans(pilot);
    }
    play_script(pilot, &status);
    if (waits) {
        return;
    }
    if (rehearsal_knows(pilot->info)) {
        fly_lander(pilot);
    } else if (pilot_is_flying(pilot) && demo_pilot_knows(pilot->info)) {
        fly_demo(pilot, phase);
    } else if (pilot_is_assisting(pilot)) {
        assist_in_demo(pilot, phase);
    } else if (pilot->hand_back_frames > 0) { /* in the demo, hover holds the height */
        bool hovers = --pilot->hand_back_frames > 0 && phase == GAME_UNDER_WAY;
        send_buttons(pilot, pilot->assistant.buttons | (hovers ? BUTTON_HOVER : 0));
    }
}

/* ---- Taking and leaving the controls ---- */

static void take_controls(Pilot *pilot, PilotTask task)
{
    pilot->task = task;
    pilot->hand_back_frames = 0;
    forget_plans(pilot);
}

void pilot_start(Pilot *pilot, uint32_t seed)
{
    pilot->seed = seed;
    take_controls(pilot, PILOT_PLAYS);
    /* No frame will end until a key is pressed. */
    if (pilot->info->game == &lander_game &&
        standing_read(pilot->info, pilot->machine).phase == GAME_OVER) {
        if (pilot->history) {
            history_drop_future(pilot->history);
        }
        arc_input_now(pilot->machine, &(ArcInput){ARC_INPUT_CHARACTER, .code = ANY_KEY});
    }
}

void pilot_go_home(Pilot *pilot)
{
    take_controls(pilot, PILOT_GOES_HOME);
}

void pilot_hand_back(Pilot *pilot)
{
    if (pilot_is_flying(pilot)) {
        take_controls(pilot, PILOT_OFF);
        pilot->hand_back_frames = HAND_BACK_FRAMES;
    }
}

/* It lets go as the next frame ends, since the machine may now be in its past. */
void pilot_stop(Pilot *pilot)
{
    if (pilot_is_flying(pilot)) {
        take_controls(pilot, PILOT_OFF);
        pilot->hand_back_frames = 1;
    }
}

void pilot_set_assistance(Pilot *pilot, bool on)
{
    if (on != pilot->assists) {
        pilot->assists = on;
        pilot->hand_back_frames = !on && pilot->has_sent ? HAND_BACK_FRAMES : 0;
        pilot->guest_has_hands = false;
        assistant_restart(&pilot->assistant);
    }
}

bool pilot_take_input(Pilot *pilot, const ArcInput *input)
{
    if (!is_of_mouse(input)) {
        return false;
    }
    assistant_take_input(&pilot->assistant, input);
    if (pilot_is_flying(pilot) || pilot_is_assisting(pilot)) {
        return standing_read(pilot->info, pilot->machine).phase != GAME_ABSENT;
    }
    if (input->kind != ARC_INPUT_MOVE) {
        pilot->hands.buttons = input->buttons;
        pilot->hand_back_frames = input->buttons & BUTTONS_OF_ENGINE ? 0 : pilot->hand_back_frames;
    }
    return false;
}

static bool is_mouse_event(const Pilot *pilot, const ArcStampedInput *event)
{
    (void)pilot;
    return is_of_mouse(&event->input);
}

bool pilot_assist_flight(Pilot *pilot, ArcFlight *flight)
{
    size_t kept = 0;
    for (size_t i = 0; i < flight->count; i++) {
        if (is_of_mouse(&flight->events[i].input)) {
            array_push(&pilot->script[flight->events[i].kind], flight->events[i]);
        } else {
            flight->events[kept++] = flight->events[i];
        }
    }
    flight->count = kept;
    filter_future(pilot, ARC_AT_FRAME, is_mouse_event);
    filter_future(pilot, ARC_AT_TIME, is_mouse_event);
    pilot_set_assistance(pilot, true);
    return !pilot->script[ARC_AT_FRAME].failed && !pilot->script[ARC_AT_TIME].failed;
}

/* ---- Life, and looking ---- */

Pilot *pilot_create(ArcMachine *machine, const ProgramInfo *info)
{
    Pilot *pilot = malloc(sizeof *pilot);
    if (pilot) {
        *pilot = (Pilot){machine,
                         info,
                         .follower = {follow_history, .context = pilot},
                         .seed = 1,
                         .first_stamp = NEVER,
                         .hands = HANDS_AT_REST};
    }
    return pilot;
}

void pilot_follow_history(Pilot *pilot, History *history)
{
    if (pilot->history) {
        history_follow(pilot->history, &pilot->follower, false);
    }
    pilot->history = history;
    if (history) {
        history_follow(history, &pilot->follower, true);
    }
}

void pilot_destroy(Pilot *pilot)
{
    if (pilot) {
        rehearsal_destroy(pilot->rehearsal);
        array_free(&pilot->script[ARC_AT_FRAME]);
        array_free(&pilot->script[ARC_AT_TIME]);
        free(pilot);
    }
}

const ProgramInfo *pilot_program(const Pilot *pilot)
{
    return pilot->info;
}

bool pilot_is_assisting(const Pilot *pilot)
{
    return pilot->assists && pilot_can_fly(pilot->info);
}

PilotTask pilot_task(const Pilot *pilot)
{
    return pilot->task;
}

uint32_t pilot_seed(const Pilot *pilot)
{
    return pilot->seed;
}

Hands pilot_hands(const Pilot *pilot)
{
    return pilot->hands;
}

PilotAdvice pilot_advice(const Pilot *pilot)
{
    return pilot->advice;
}

PilotRecord pilot_record(const Pilot *pilot)
{
    return pilot->record;
}
