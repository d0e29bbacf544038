#include <math.h>

#include "app/report.h"
#include "app/window/player.h"
#include "support/bits.h"

/* However the guest programs its display, a slice of emulation lies between these. */
#define SHORTEST_SLICE (ARC_SECOND / 500)
#define LONGEST_SLICE (ARC_SECOND / 25)

/* In seconds. Events are read at least this often, and at speed the window is drawn no oftener. */
#define TURN 0.02
#define REWIND_SPEED 2

/* A program that ends this soon after Escape was told to quit, and takes the window with it. */
#define ESCAPE_PATIENCE 5.0

/* An OS that has not started its program by then is waiting for the user. */
#define LONGEST_BOOT (60 * ARC_SECOND)

static ArcTime emulated_time(const Player *player)
{
    return arc_machine_status(player->session->machine).time;
}

double player_speed(const Player *player)
{
    return player->is_fast_forwarding ? player->options.fast_forward
                                      : ldexp(player->options.speed, -(int)player->slowness);
}

static bool is_running(const Player *player)
{
    return debugger_is_running(player_debugger(player)) && !player->is_rewinding &&
           !player->shows_help;
}

/* True on the way to a goal of the debugger's, or to the program that a ROM is to start. */
static bool is_hurrying(const Player *player)
{
    return debugger_is_hurrying(player_debugger(player)) ||
           (arc_board_status(player->session->machine).awaits_program &&
            emulated_time(player) < LONGEST_BOOT);
}

/* Someone who goes back while watching wants to see the same again; a pilot wants another go. */
static bool is_watching_the_past(const Player *player)
{
    const Session *session = player->session;
    bool is_watching = (session->options.input || player->view) && !player->is_captured;
    return is_watching &&
           moment_compare(moment_of(session->machine),
                          history_newest(debugger_history(player_debugger(player)))) < 0;
}

void player_connect_controls(Player *player)
{
    Debugger *debugger = player_debugger(player);
    bool on = is_running(player) && !is_hurrying(player) && !is_watching_the_past(player);
    if (on) {
        history_drop_future(debugger_history(debugger));
    }
    controls_connect(&player->controls, on);
}

void player_refresh_picture(Player *player)
{
    ArcField field;
    if (!player->view && session_picture(player->session, &field)) {
        player->needs_drawing |=
            display_set_field(&player->display, &field, player->options.border);
    }
}

static void handle_stop(Player *player)
{
    const Session *session = player->session;
    DebugStopKind kind = debugger_stop(player_debugger(player))->kind;
    ArcError fault;
    if (kind == DEBUG_STOP_FAULT && arc_machine_fault(session->machine, &fault)) {
        report_failure(&fault);
    }
    bool has_limit = session->time_limit || session->options.frames;
    bool was_escaped = wall_clock() - player->escape_pressed_at < ESCAPE_PATIENCE;
    bool is_over = (kind == DEBUG_STOP_FAULT && has_limit) ||
                   (kind == DEBUG_STOP_EXIT && (has_limit || was_escaped));
    player->wants_quit |= kind == DEBUG_STOP_LIMIT || (is_over && !player->view);
    player->recaptures_after_pause = false;
    player->notice.until = 0;
    player->needs_drawing = true;
    player_capture_mouse(player, false);
    if (kind != DEBUG_STOP_LIMIT && !arc_machine_status(session->machine).has_ended) {
        player_open_view(player); /* a breakpoint that was set before the view was closed */
    }
}

/* Runs one field, or as much of it as the host can in a turn. Returns its length in seconds. */
static double run_field(Player *player)
{
    Session *session = player->session;
    ArcTime start = emulated_time(player);
    double deadline = wall_clock() + TURN;
    ArcLimits limits = {.time = start + LONGEST_SLICE, .field = true};
    for (bool is_over = false; !is_over;) {
        ArcStop stop = debugger_advance(player_debugger(player), &limits);
        ArcTime now = emulated_time(player);
        is_over = stop == ARC_STOP_FIELD ? now >= start + SHORTEST_SLICE : now >= limits.time;
        is_over |= !debugger_is_running(player_debugger(player)) || wall_clock() > deadline;
    }
    ArcError error;
    if (!session_end_field(session, &error)) {
        player_complain(player, &error);
    }
    ArcTime end = emulated_time(player);
    return end > start ? (double)(end - start) / (double)ARC_SECOND : 0;
}

/* Sound is heard only at its own speed. */
static void play_sound(Player *player, bool is_audible)
{
    buffer_truncate(&player->sound, 0);
    session_take_sound(player->session, &player->sound);
    if (is_audible) {
        speaker_play(&player->speaker, (const Sample *)player->sound.bytes,
                     player->sound.size / sizeof(Sample), (double)player->options.volume / 100);
    } else {
        speaker_stop(&player->speaker);
    }
}

static void keep_house(Player *player)
{
    Session *session = player->session;
    if (!session->options.record) {
        arc_input_forget_before(session->machine,
                                history_oldest(debugger_history(player_debugger(player))).time);
    }
    ArcError error;
    if (!cmos_file_update(&session->cmos, session->machine, &error)) {
        player_complain(player, &error);
    }
    player_watch_disc(player);
}

/* At the usual speeds this is one field, run the moment after input is read. */
static void run_forwards(Player *player)
{
    Debugger *debugger = player_debugger(player);
    double started = wall_clock();
    double speed = player_speed(player);
    bool is_unpaced = is_hurrying(player);
    double booked = 0;
    controls_flush(&player->controls, TURN * speed);
    do {
        booked += run_field(player) / speed;
        play_sound(player, speed == 1 && !is_unpaced);
    } while (debugger_is_running(debugger) && wall_clock() < started + TURN &&
             (is_hurrying(player) || (speed > 1 && booked < TURN * 0.75)));
    pacer_advance(&player->pacer, is_unpaced ? 0 : booked, wall_clock());
    keep_house(player);
    if (!debugger_is_running(debugger)) {
        handle_stop(player);
    }
}

static void run_backwards(Player *player)
{
    Session *session = player->session;
    double started = wall_clock();
    double owed = TURN + fmin(started - player->pacer.due, 5 * TURN);
    ArcTime stride = (ArcTime)(owed * REWIND_SPEED * player_speed(player) * (double)ARC_SECOND);
    ArcTime now = emulated_time(player);
    bool had_ended = arc_machine_status(session->machine).has_ended;
    history_seek_time(debugger_history(player_debugger(player)), now - MIN(stride, now));
    if (had_ended) {
        debugger_resume(player_debugger(player));
        player->needs_drawing = true;
    }
    session_end_field(session, NULL);
    player->pacer.due = started + TURN;
}

static void run_if_due(Player *player)
{
    double now = wall_clock();
    player_connect_controls(player);
    if (now < player->pacer.due) {
        return;
    }
    session_drop_sound(player->session); /* what is left was made by replaying the past */
    if (is_running(player)) {
        run_forwards(player);
    } else {
        speaker_stop(&player->speaker);
        if (!player->is_rewinding) {
            player->pacer.due = now + TURN;
            return;
        }
        run_backwards(player);
    }
    player_refresh_picture(player);
}

void player_turn(Player *player)
{
    for (SDL_Event event; !player->wants_quit && SDL_PollEvent(&event);) {
        player_handle_event(player, &event);
    }
    player->wants_quit = player->wants_quit && player_may_drop_disc(player);
    if (!player->wants_quit) {
        run_if_due(player);
        player_draw(player);
    }
}

void player_wait(const Player *player)
{
    sleep_until(fmin(player->pacer.due, wall_clock() + 1.5 * TURN));
}
