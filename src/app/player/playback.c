#include "app/player/playback.h"

#include <math.h>

#include "app/cli/report.h"
#include "app/player/discs.h"
#include "app/player/inspector.h"
#include "app/player/opening.h"
#include "app/player/os_watch.h"
#include "base/bits.h"
#include "host/clock.h"

/* However the guest programs its display, a slice of emulation lies between these. */
#define SHORTEST_SLICE (ARC_SECOND / 500)
#define LONGEST_SLICE (ARC_SECOND / 25)

/* In seconds. Events are read at least this often, and at speed the window is drawn no oftener. */
#define TURN 0.02
#define REWIND_SPEED 2
#define SLOWEST 4

/* A program that ends this soon after Escape was told to quit, and takes the window with it. */
#define ESCAPE_PATIENCE 5.0

static ArcTime emulated_time(const PlayerWindow *window)
{
    return arc_machine_status(window->session->machine).time;
}

double playback_speed(const Playback *playback)
{
    return playback->is_fast_forwarding
               ? playback->window->settings.fast_forward
               : ldexp(playback->window->settings.speed, -(int)playback->slowness);
}

/* In the view's console, after the debugger's own account of the end. */
static void show_way_back(PlayerWindow *window)
{
    buffer_printf(debugger_output(window_debugger(window)),
                  "Hold %s to rewind, or press Shift+F10 to step back. %s starts it again.\n",
                  window_keys(window, ACTION_REWIND).text, window_keys(window, ACTION_RESET).text);
}

static void handle_stop(PlayerWindow *window)
{
    const Session *session = window->session;
    DebugStopKind kind = debugger_stop(window_debugger(window))->kind;
    ArcError fault;
    if (kind == DEBUG_STOP_FAULT && arc_machine_fault(session->machine, &fault)) {
        report_failure(&fault);
    }
    bool has_limit = session->time_limit || session->run.launch.frames;
    bool was_escaped = wall_clock() - window->escape_pressed_at < ESCAPE_PATIENCE;
    bool is_over = (kind == DEBUG_STOP_FAULT && has_limit) ||
                   (kind == DEBUG_STOP_EXIT && (has_limit || was_escaped));
    window->wants_mouse = false;
    window->notice.until = 0;
    window->needs_drawing = true;
    window_release_mouse(window);
    if (kind != DEBUG_STOP_LIMIT && !arc_machine_status(session->machine).has_ended) {
        inspector_open(window); /* a breakpoint that was set before the view was closed */
    }
    if (kind == DEBUG_STOP_LIMIT || (is_over && !window->view)) {
        discs_quit(window, &(Task){.run = discs_quit});
    } else if (kind == DEBUG_STOP_FAULT || kind == DEBUG_STOP_EXIT) {
        opening_advise(window);
        if (window->view) {
            show_way_back(window);
        }
    }
}

/* Runs one field, or as much of it as the host can in a turn. Returns its length in seconds. */
static double run_field(PlayerWindow *window)
{
    Session *session = window->session;
    ArcTime start = emulated_time(window);
    double deadline = wall_clock() + TURN;
    ArcLimits limits = {.time = start + LONGEST_SLICE, .field = true};
    for (bool is_over = false; !is_over;) {
        ArcStop stop = debugger_advance(window_debugger(window), &limits);
        ArcTime now = emulated_time(window);
        is_over = stop == ARC_STOP_FIELD ? now >= start + SHORTEST_SLICE : now >= limits.time;
        is_over |= !debugger_is_running(window_debugger(window)) || wall_clock() > deadline;
    }
    ArcError error;
    if (!session_end_field(session, &error)) {
        notice_complain(&window->notice, &error);
    }
    ArcTime end = emulated_time(window);
    return end > start ? (double)(end - start) / (double)ARC_SECOND : 0;
}

/* Sound is heard only at its own speed. */
static void play_sound(Playback *playback, bool is_audible)
{
    playback->sound.count = 0;
    session_take_sound(playback->window->session, &playback->sound);
    if (is_audible) {
        sound_card_play(&playback->card, playback->sound.items, playback->sound.count,
                        (double)playback->window->settings.volume / 100);
    } else {
        sound_card_stop(&playback->card);
    }
}

static void keep_house(PlayerWindow *window)
{
    Session *session = window->session;
    ArcError error;
    if (!cmos_file_update(&session->run.cmos, session->machine, &error)) {
        notice_complain(&window->notice, &error);
    }
}

/* At the usual speeds this is one field, run the moment after input is read. */
static void run_forwards(Playback *playback)
{
    PlayerWindow *window = playback->window;
    Debugger *debugger = window_debugger(window);
    double started = wall_clock();
    double speed = playback_speed(playback);
    bool is_unpaced = window_is_hurrying(window);
    double booked = 0;
    ArcBoardStatus before = arc_board_status(window->session->machine);
    controls_flush(&window->controls, TURN * speed);
    do {
        booked += run_field(window) / speed;
        play_sound(playback, speed == 1 && !is_unpaced && window->mode != MODE_DOOR);
    } while (debugger_is_running(debugger) && wall_clock() < started + TURN &&
             (window_is_hurrying(window) || (speed > 1 && booked < TURN * 0.75)));
    playback->refresh.slice = booked;
    pacer_advance(&playback->pacer, is_unpaced ? 0 : booked, wall_clock());
    keep_house(window);
    os_watch(window, &before);
    if (!debugger_is_running(debugger)) {
        handle_stop(window);
    }
}

static void run_backwards(Playback *playback)
{
    PlayerWindow *window = playback->window;
    Session *session = window->session;
    double started = wall_clock();
    double owed = TURN + fmin(started - playback->pacer.due, 5 * TURN);
    ArcTime stride = (ArcTime)(owed * REWIND_SPEED * playback_speed(playback) * (double)ARC_SECOND);
    ArcTime now = emulated_time(window);
    bool had_ended = arc_machine_status(session->machine).has_ended;
    history_seek_time(debugger_history(window_debugger(window)), now - MIN(stride, now));
    if (had_ended) {
        debugger_resume(window_debugger(window));
        window_refit_mode(window);
    }
    session_end_field(session, NULL);
    playback->pacer.due = started + TURN;
}

static void run_if_due(Playback *playback)
{
    PlayerWindow *window = playback->window;
    double now = wall_clock();
    window_refit_mode(window);
    if (now < playback->pacer.due) {
        return;
    }
    ArcError error;
    if (!recording_keep_up(&window->session->recording, window->session->machine, &error)) {
        notice_complain(&window->notice, &error);
    }
    soundtrack_follow(&window->session->soundtrack, window->settings.effects,
                      &window->session->tools.info);
    session_drop_sound(window->session); /* what is left was made by replaying the past */
    if (window_is_running(window)) {
        run_forwards(playback);
    } else {
        sound_card_stop(&playback->card);
        if (window->mode != MODE_REWINDING) {
            playback->pacer.due = now + TURN;
            return;
        }
        run_backwards(playback);
    }
}

void playback_run_if_due(Playback *playback)
{
    run_if_due(playback);
    if (playback->window->session) {
        refresh_picture(&playback->refresh, playback->window, &playback->pacer, wall_clock());
    }
}

void playback_wait(const Playback *playback)
{
    const Refresh *refresh = &playback->refresh;
    double due = refresh->is_on ? fmin(playback->pacer.due, refresh->due) : playback->pacer.due;
    sleep_until(fmin(due, wall_clock() + 1.5 * TURN));
}

void playback_change_speed(Playback *playback, bool slower)
{
    PlayerWindow *window = playback->window;
    if (slower ? playback->slowness < SLOWEST : playback->slowness > 0) {
        playback->slowness = slower ? playback->slowness + 1 : playback->slowness - 1;
    }
    if (playback->slowness > 0) {
        notice_show(&window->notice, "Slow motion: %s speeds up",
                    window_keys(window, ACTION_FASTER).text);
    } else {
        notice_show(&window->notice, "Full speed");
    }
}
