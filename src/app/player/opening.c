#include "app/player/opening.h"

#include <string.h>

#include "app/cli/report.h"
#include "app/player/discs.h"
#include "app/player/inspector.h"
#include "app/player/viewing.h"
#include "app/session/advice.h"
#include "app/session/choose.h"
#include "app/session/debugging.h"
#include "app/session/progress/unfinished.h"
#include "app/session/states.h"
#include "formats/program/origin.h"
#include "formats/program/recent.h"
#include "formats/rom/rom_file.h"
#include "host/file.h"
#include "host/page.h"
#include "lander/releases.h"

static bool open_window(PlayerWindow *window, ArcError *error)
{
    if (window->canvas.window) {
        return true;
    }
    if (!canvas_open(&window->canvas, (unsigned)window->options.scale, window->options.border,
                     error)) {
        return false;
    }
    window->overlay.renderer = window->canvas.renderer;
    canvas_set_fullscreen(&window->canvas, window->options.fullscreen);
    return true;
}

static void take_choice(PlayerWindow *window, Task task, int answer)
{
    task.choice = (unsigned)answer + 1;
    if (answer >= 0) {
        task.run(window, &task);
    } else if (answer == MENU_QUIT || !window->session) {
        discs_quit(window, &(Task){.run = discs_quit});
    }
}

static void take_offer(PlayerWindow *window, Task task, int answer)
{
    if (answer >= 0) {
        task.run(window, &task);
    } else {
        take_choice(window, task, answer);
    }
}

static void ask_which_program(PlayerWindow *window, const ArcCatalogue *catalogue, const Task *task)
{
    size_t count = 0;
    const ArcFile *files = arc_catalogue_files(catalogue, &count);
    Menu menu = {"Choose a program - arclander", .question = "Which program?"};
    for (unsigned number = 1, last = arc_catalogue_choices(catalogue); number <= last; number++) {
        for (size_t i = 0; i < count; i++) {
            if (files[i].number == number) {
                buffer_append(&menu.answers, files[i].path, strlen(files[i].path) + 1);
            }
        }
    }
    window_ask(window, menu, take_choice, task);
}

/* Opens the options' image, or asks which program and leaves the error empty. */
static bool take_program(PlayerWindow *window, const Options *options, const Task *task,
                         ArcProgram *program, ArcError *error)
{
    ArcCatalogue *catalogue = choose_catalogue(options, error);
    if (!catalogue) {
        return false;
    }
    bool ok = false;
    char number[16];
    snprintf(number, sizeof number, "%u", task->choice);
    const char *choice = task->choice ? number : options->program;
    if (choice || arc_catalogue_choices(catalogue) == 0) {
        ok = arc_catalogue_take(catalogue, choice, program, error);
    } else if (open_window(window, error)) {
        ask_which_program(window, catalogue, task);
        *error = (ArcError){""};
    }
    arc_catalogue_close(catalogue);
    return ok;
}

static Session *open_session(PlayerWindow *window, const Options *options, ArcProgram *program,
                             ArcError *error)
{
    Session *session = session_open(options, program, error);
    if (session && !(debugging_attach(session, error) && open_window(window, error) &&
                     session_begin(session, error))) {
        debugging_detach(session);
        session_abandon(session);
        return NULL;
    }
    return session;
}

/* The lists of recent files are a convenience, so only the loss of the game's path is reported. */
static void remember(const Session *session, const char *path)
{
    const char *const paths[RECENT_LIST_COUNT] = {[RECENT_FILES] = path,
                                                  [RECENT_ROMS] = session->options.rom,
                                                  [RECENT_DISCS] = session->options.disc};
    for (RecentList list = 0; list < RECENT_LIST_COUNT; list++) {
        if (paths[list]) {
            recent_add(list, paths[list], NULL);
        }
    }
    ArcError error;
    if (path && session->program.known && !lander_remember(path, &error)) {
        report_failure(&error);
    }
}

static KeyNames first_key(const PlayerWindow *window, Action action)
{
    KeyNames names = window_keys(window, action);
    char *others = strstr(names.text, " or ");
    if (others) {
        *others = '\0';
    }
    return names;
}

static void welcome(PlayerWindow *window, const char *path)
{
    const Session *session = window->session;
    remember(session, path);
    if (session->program.origin && session->program.origin->remark.message[0]) {
        notice_announce(&window->notice, "%s", session->program.origin->remark.message);
    }
    if (session->is_paced_for_biglander) {
        notice_announce(
            &window->notice,
            "BigLander is paced at %g frames a second, because at 8 MHz it manages "
            "about one with 64 by 64 tiles. --clock 8 shows that; --fps sets another rate.",
            arc_machine_config(session->machine).fps);
    }
    window->has_flying_keys =
        !session->options.rom || session->program.known || session->options.demo;
    window_begin(window); /* which keys are in force depends on its running */
    window->notice.is_welcome = !window->view;
    if (!window->view && !host_can(HOST_EXPLAINS_FLYING)) {
        notice_add(&window->notice, "Click to use the mouse. %s lists the keys.",
                   first_key(window, ACTION_HELP).text);
        notice_add(&window->notice, "%s pauses, and opens the menu.",
                   first_key(window, ACTION_PAUSE).text);
    }
    window->picture_was_asked_for = options_given(&session->options, "picture");
    bool is_lander = info_is_lander(&session->tools.info);
    if (!window->view && is_lander && window->options.picture == PICTURE_ORIGINAL) {
        notice_add(&window->notice, "%s makes the picture sharp, or smooth.",
                   first_key(window, ACTION_PICTURE).text);
    }
}

static void open_under_known_rom(PlayerWindow *window, const Task *task);

/* Returns whether it has asked. */
static bool offer_rom(PlayerWindow *window, const char *path)
{
    Buffer rom = {0};
    bool can_offer = path && advice_known_rom(&rom) && open_window(window, NULL);
    if (can_offer) {
        Menu menu = {"A ROM is needed - arclander", .question = "This program needs a real OS."};
        buffer_printf(&menu.answers, "Start it under %s%c",
                      safe_text(file_leaf(buffer_text(&rom))).text, 0);
        window_ask(window, menu, take_offer, &(Task){.run = open_under_known_rom, .path = path});
    }
    buffer_free(&rom);
    return can_offer;
}

void opening_first(PlayerWindow *window, const Task *task)
{
    const Options *options = &window->options;
    ArcProgram program;
    ArcError advice = {""}, error;
    if (options->image ? take_program(window, options, task, &program, &error)
                       : choose_program(options, &program, &advice, &error)) {
        window->session = open_session(window, options, &program, &error);
    }
    if (!window->session) {
        if (error.message[0]) {
            report_failure(&error);
            window->has_failed = window->wants_quit =
                !advice_error_needs_rom(&error) || !offer_rom(window, options->image);
        }
        return;
    }
    if (options_want_debugger(options)) {
        inspector_open(window);
    }
    if (advice.message[0] && !host_can(HOST_EXPLAINS_FLYING)) {
        notice_announce(&window->notice, "%s", advice.message);
    }
    if (options->load_state) {
        controls_assume_nothing(&window->controls);
    }
    welcome(window, options->image);
}

/* What the command line said about the first program does not apply to the next. */
static Options options_for_drop(const Options *first, const char *path)
{
    Options options = options_default();
    options.image = path;
    options.rom = first->rom;
    options.memory = first->memory;
    options.memc1 = first->memc1;
    options.clock = first->clock;
    options.fps = first->fps;
    options.echo = first->echo;
    return options;
}

static bool load_state(PlayerWindow *window, const char *where, const Task *task)
{
    ArcError error;
    viewing_stop(window);
    if (!discs_may_drop(window, task)) {
        return false;
    }
    window_leave_game(window);
    if (!session_load_state(window->session, where, &error)) {
        notice_complain(&window->notice, &error);
        return false;
    }
    controls_assume_nothing(&window->controls);
    debugging_restart(window->session);
    window_begin(window);
    return true;
}

void opening_state(PlayerWindow *window, const Task *task)
{
    const char *where = task->path;
    if (load_state(window, where, task)) {
        notice_show(&window->notice, "Loaded %s%s", state_is_slot(where) ? "slot " : "",
                    file_leaf(where));
    }
}

void opening_left_game(PlayerWindow *window, const Task *task)
{
    uint32_t game = window->progress.left;
    Buffer path = {0};
    if (load_state(window, unfinished_state(window->progress.owner, game, &path), task)) {
        progress_rejoin(&window->progress, game);
    }
    buffer_free(&path);
}

void opening_reset(PlayerWindow *window, const Task *task)
{
    ArcError error;
    if (!session_reset_keeps_disc(window->session) && !discs_may_drop(window, task)) {
        return;
    }
    window_leave_game(window);
    if (!session_reset(window->session, &error)) {
        notice_complain(&window->notice, &error);
        return;
    }
    debugging_restart(window->session);
    window_begin(window);
    notice_show(&window->notice,
                window->session->options.record ? "Reset: the recording starts again" : "Reset");
}

/* ---- Another session ---- */

/* Leaves the error empty if it has asked a question instead. */
static Session *open_next(PlayerWindow *window, const Options *options, const Task *task,
                          ArcError *advice, ArcError *error)
{
    ArcProgram program;
    bool has_program =
        options->moment
            ? choose_for_moment(options->moment, &window->session->program, &program, error)
        : options->image ? take_program(window, options, task, &program, error)
                         : choose_program(options, &program, advice, error);
    return has_program ? open_session(window, options, &program, error) : NULL;
}

/* After a failure, what was running goes on. The paths in the options need not last. */
static void replace_session(PlayerWindow *window, Options options, const Task *task)
{
    viewing_stop(window);
    ArcError advice = {""}, error;
    Buffer rom_path = {0};
    options.rom = options.rom ? buffer_set(&rom_path, "%s", options.rom) : NULL;
    Session *session = open_next(window, &options, task, &advice, &error);
    window->needs_drawing = true;
    if (!session || !discs_may_drop(window, task)) {
        if (session) {
            debugging_detach(session);
            session_abandon(session);
        } else if (error.message[0]) {
            notice_complain(&window->notice, &error);
            if (advice_error_needs_rom(&error)) {
                offer_rom(window, options.image);
            }
        }
        buffer_free(&rom_path);
        return;
    }
    bool had_view = window_destroy_view(window);
    window_close_session(window);
    window->session = session;
    buffer_free(&window->rom_path);
    window->rom_path = rom_path;
    window->options.rom = options.rom;
    if (had_view) {
        window_make_view(window);
    } else if (options.moment) {
        inspector_open(window);
    }
    window->notice.until = 0;
    window->shows_help = false;
    if (advice.message[0]) {
        notice_add(&window->notice, "%s", advice.message);
    }
    welcome(window, options.image);
    session->options.image = session->options.moment = session->options.disc = NULL;
}

static void open_under_known_rom(PlayerWindow *window, const Task *task)
{
    Buffer rom = {0};
    advice_known_rom(&rom);
    if (window->session) {
        Options options = options_for_drop(&window->options, task->path);
        options.rom = buffer_text(&rom);
        replace_session(window, options, task);
    } else {
        window->options.rom = buffer_set(&window->rom_path, "%s", buffer_text(&rom));
        opening_first(window, task);
    }
    buffer_free(&rom);
}

void opening_advise(PlayerWindow *window)
{
    const ArcOrigin *origin = window->session->program.origin;
    ArcError advice;
    Shortfall shortfall = advice_on_run(window->session, &advice);
    if (shortfall != LACKS_NOTHING) {
        notice_announce(&window->notice, "%s", advice.message);
    }
    if (shortfall == LACKS_ROM && !window->view && origin && origin->path.size > 0) {
        offer_rom(window, buffer_text(&origin->path));
    }
}

void opening_rom(PlayerWindow *window, const Task *task)
{
    Options options = options_for_drop(&window->options, NULL);
    options.rom = task->path;
    replace_session(window, options, task);
}

void opening_disc(PlayerWindow *window, const Task *task)
{
    viewing_stop(window);
    if (window->options.rom && discs_insert_dropped(window, task)) {
        recent_add(RECENT_DISCS, task->path, NULL);
        return;
    }
    Buffer roms = recent_read(RECENT_ROMS);
    Options options = options_for_drop(&window->options, NULL);
    options.rom = options.rom ? options.rom : buffer_next_text(&roms, NULL);
    options.disc = task->path;
    if (options.rom) {
        replace_session(window, options, task);
    } else {
        notice_show(&window->notice,
                    "A disc needs a ROM, so start one first. Or open the disc as a "
                    "file, to run a program that is on it.");
    }
    buffer_free(&roms);
}

static void open_built_in(PlayerWindow *window, bool is_demo, const Task *task)
{
    Options options = options_for_drop(&window->options, NULL);
    options.rom = NULL;
    options.demo = is_demo;
    replace_session(window, options, task);
}

void opening_lander(PlayerWindow *window, const Task *task)
{
    open_built_in(window, false, task);
}

void opening_demo(PlayerWindow *window, const Task *task)
{
    open_built_in(window, true, task);
}

static bool moment_names_rom(const char *path)
{
    MomentFile moment;
    bool does = moment_file_read(&moment, path, NULL) && moment.rom_size > 0;
    moment_file_free(&moment);
    return does;
}

static void open_path(PlayerWindow *window, const Task *task, bool may_use_drive)
{
    const char *path = task->path;
    viewing_stop(window);
    if (state_is_in_file(path)) {
        opening_state(window, task);
    } else if (moment_file_is_at(path)) {
        Options options = options_for_drop(&window->options, NULL);
        options.moment = path;
        options.rom = moment_names_rom(path) ? options.rom : NULL;
        replace_session(window, options, task);
    } else if (viewing_is_flight(path)) {
        viewing_start(window, path);
    } else if (rom_file_is_at(path)) {
        opening_rom(window, task);
    } else if (!may_use_drive || !discs_insert_dropped(window, task)) {
        replace_session(window, options_for_drop(&window->options, path), task);
    }
}

void opening_file(PlayerWindow *window, const Task *task)
{
    open_path(window, task, false);
}

void opening_dropped(PlayerWindow *window, const Task *task)
{
    open_path(window, task, window->options.rom != NULL);
}
