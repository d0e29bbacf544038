#include "app/player/opening.h"

#include <string.h>

#include "app/cli/report.h"
#include "app/player/discs.h"
#include "app/player/inspector.h"
#include "app/player/reloading.h"
#include "app/player/viewing.h"
#include "app/session/advice.h"
#include "app/session/debugging.h"
#include "app/session/progress/unfinished.h"
#include "app/session/workbench/workbench.h"
#include "formats/program/origin.h"
#include "formats/program/recent.h"
#include "formats/rom/rom_file.h"
#include "host/file.h"
#include "host/page.h"
#include "lander/releases.h"
#include "lander/tours/tour_file.h"
#include "launch/mods.h"
#include "launch/states.h"

static bool open_window(PlayerWindow *window, ArcError *error)
{
    if (window->canvas.window) {
        return true;
    }
    if (!canvas_open(&window->canvas, (unsigned)window->settings.scale, window->settings.border,
                     error)) {
        return false;
    }
    window->overlay.renderer = window->canvas.renderer;
    canvas_set_fullscreen(&window->canvas, window->settings.fullscreen);
    return true;
}

/* The lists of recent files are a convenience, so only the loss of the game's path is reported. */
static void remember(const Run *run)
{
    ArcError error;
    bool is_mod = program_mod_names(&run->program) != NULL;
    LOCAL_BUFFER kept = {0};
    if (is_mod && !mods_keep_program(&run->program, &kept, &error)) {
        report_failure(&error);
    }
    const char *path = is_mod && !run->launch.patch ? NULL : run->launch.image;
    const char *const paths[RECENT_LIST_COUNT] = {
        [RECENT_FILES] = path, [RECENT_ROMS] = run->launch.rom, [RECENT_DISCS] = run->launch.disc};
    for (RecentList list = 0; list < RECENT_LIST_COUNT; list++) {
        if (paths[list]) {
            recent_add(list, paths[list], NULL);
        }
    }
    if (path && (run->program.known || (is_mod && lander_is_at(path))) &&
        !lander_remember(path, &error)) {
        report_failure(&error);
    }
}

static void welcome(PlayerWindow *window, bool is_first)
{
    const Session *session = window->session;
    remember(&session->run);
    if (session->run.program.origin && session->run.program.origin->remark.message[0]) {
        notice_announce(&window->notice, "%s", session->run.program.origin->remark.message);
    }
    if (session->run.is_demo_unasked && !is_first) {
        notice_announce(&window->notice, "%s", advice_on_demo().message);
    }
    if (session->run.is_paced_for_biglander) {
        notice_announce(
            &window->notice,
            "BigLander is paced at %g frames a second, because at 8 MHz it manages "
            "about one with 64 by 64 tiles. --clock 8 shows that; --fps sets another rate.",
            arc_machine_config(session->machine).fps);
    }
    window->has_flying_keys = program_mod_names(&session->run.program) ||
                              !session->run.launch.rom || session->run.program.known ||
                              session->run.launch.demo;
    window_begin(window); /* which keys are in force depends on its running */
    window->notice.is_welcome = !window->view;
    window->picture_was_asked_for = is_first && settings_given(&window->settings, "picture");
    discs_tell_of_left_copy(window);
    if (session->run.awaits_build) {
        reloading_show_errors(window, &session->run.warning);
    }
}

/* ---- Another session ---- */

static void open_launch(PlayerWindow *window, const Task *task);

static void set_launch(PlayerWindow *window, const Launch *launch)
{
    Launch copy = launch_copy(launch);
    launch_free(&window->launch);
    window->launch = copy;
}

void opening_launch(PlayerWindow *window, const Launch *launch)
{
    set_launch(window, launch);
    open_launch(window, &(Task){.run = open_launch});
}

/* The task's path is the ROM that was offered. Without one, the answer is a choice of program. */
static void take_answer(PlayerWindow *window, Task task, int answer)
{
    char number[16];
    snprintf(number, sizeof number, "%d", answer + 1);
    Launch launch = window->launch;
    *(task.path ? &launch.rom : &launch.program) = task.path ? task.path : number;
    if (answer >= 0) {
        opening_launch(window, &launch);
    } else if (answer == MENU_QUIT || !window->session) {
        discs_quit(window, &(Task){.run = discs_quit});
    }
}

/* Returns whether it has asked. */
static bool offer_rom(PlayerWindow *window)
{
    LOCAL_BUFFER rom = {0};
    bool can_offer = advice_known_rom(&rom) && !window->launch.rom && open_window(window, NULL);
    if (can_offer) {
        Menu menu = {"A ROM is needed - arclander", .question = "This program needs a real OS."};
        buffer_printf(&menu.answers, "Start it under %s%c",
                      safe_text(file_leaf(buffer_text(&rom))).text, 0);
        window_ask(window, menu, take_answer, &(Task){.path = buffer_text(&rom)});
    }
    return can_offer;
}

static bool tour_suits(const char *path, const GameDescription *game)
{
    TourFile tour;
    bool suits = tour_file_read(&tour, path, game, &(ArcError){0});
    if (suits) {
        tour_file_free(&tour);
    }
    return suits;
}

/* Returns whether the launch now waits for the game. A page has its own way, and a run with a limit
 * may have nobody to ask. */
static bool await_game(PlayerWindow *window, LaunchResult result, const Run *failed)
{
    const Launch *launch = &window->launch;
    bool needs_game = result == LAUNCH_NEEDS_GAME || (failed->is_demo_unasked && launch->tour &&
                                                      !tour_suits(launch->tour, &demo_game) &&
                                                      tour_suits(launch->tour, &lander_game));
    ArcProgram game = {0};
    bool waits = needs_game && !host_can(HOST_PICKS_FILES) && !window->view && !launch->frames &&
                 !(launch->seconds > 0) && !launch->script &&
                 (!window->session || window->session->run.is_demo_unasked) &&
                 !choose_game(&failed->launch, &game) && open_window(window, NULL);
    arc_program_close(&game);
    if (waits) {
        Awaited *awaited = &window->awaited;
        launch_free(&awaited->launch);
        *awaited = (Awaited){.launch = launch_copy(launch), window->outputs, .is_new = true};
        launch = &awaited->launch;
        awaited->path = launch->moment  ? launch->moment
                        : launch->patch ? launch->patch
                        : launch->image ? launch->image
                                        : launch->tour;
        window->outputs = (Outputs){0};
    }
    return waits;
}

void opening_awaited(PlayerWindow *window, bool has_game)
{
    Awaited awaited = window->awaited;
    window->awaited = (Awaited){0};
    if (has_game) {
        window->outputs = awaited.outputs;
        opening_launch(window, &awaited.launch);
    }
    launch_free(&awaited.launch);
}

static void explain_failure(PlayerWindow *window, LaunchResult result, ArcError *error)
{
    bool has_asked = result == LAUNCH_NEEDS_ROM && offer_rom(window);
    if (!window->session) {
        advice_for_terminal(result, error);
        report_failure(error);
        window->has_failed = !has_asked;
        window_set_mode(window, has_asked ? MODE_ASKING : MODE_QUITTING);
        return;
    }
    if (!has_asked && (result == LAUNCH_NEEDS_ROM || result == LAUNCH_NEEDS_PROGRAM ||
                       result == LAUNCH_NEEDS_GAME)) {
        arc_fail(error, "%s. Open %s first, and then this again", error->message,
                 result == LAUNCH_NEEDS_ROM ? "your ROM" : "that program");
    }
    notice_complain(&window->notice, error);
}

/* NULL if it has failed, or has asked a question instead. */
static Session *open_session(PlayerWindow *window)
{
    Launch launch = window->launch;
    launch.is_live = true;
    launch.running = window->session ? &window->session->run.program : NULL;
    settings_fit_machine(&window->settings, &launch);
    launch.insists = window->session ? 0 : launch.insists;
    Session *session;
    ArcError error;
    LaunchResult result =
        session_open(&session, &launch, &window->settings, &window->outputs, &error);
    if (result == LAUNCH_OPENED && debugging_attach(session, &error) &&
        open_window(window, &error) && session_begin(session, &error)) {
        return session;
    }
    if (result == LAUNCH_NEEDS_CHOICE && open_window(window, &error)) {
        window_ask(window,
                   (Menu){"Choose a program - arclander", "Which program?", session->run.choices},
                   take_answer, &(Task){0});
        session->run.choices = (Buffer){0};
    } else if (session && await_game(window, result, &session->run)) {
        report_failure(&error);
    } else {
        explain_failure(window, result, &error);
    }
    debugging_abandon(session);
    return NULL;
}

/* After a failure, what was running goes on. */
static void open_launch(PlayerWindow *window, const Task *task)
{
    viewing_stop(window);
    bool is_first = !window->session;
    Session *session = open_session(window);
    window->needs_drawing = true;
    if (!session || !discs_may_drop(window, task)) {
        debugging_abandon(session);
        return;
    }
    bool had_view = window_destroy_view(window);
    window_close_session(window);
    window->session = session;
    /* Files that the command line named were for the first run alone. */
    Outputs outputs = window->outputs;
    window->outputs = (Outputs){outputs.digest, outputs.ticks, .echo = outputs.echo};
    if (had_view) {
        window_make_view(window);
    } else if (launch_wants_debugger(&session->run.launch) || session->run.awaits_build) {
        inspector_open(window);
    }
    window->notice.until = is_first ? window->notice.until : 0;
    if (session->run.launch.load_state) {
        controls_assume_nothing(&window->controls);
    }
    welcome(window, is_first);
}

void opening_advise(PlayerWindow *window)
{
    const Run *run = &window->session->run;
    ArcError advice;
    Shortfall shortfall = advice_on_run(window->session, &advice);
    if (shortfall != LACKS_NOTHING) {
        notice_announce(&window->notice, "%s", advice.message);
    }
    if (shortfall == LACKS_ROM && !window->view && run->launch.image && !window->viewing.waiting) {
        set_launch(window, &(Launch){run->launch.image, run->launch.program, run->launch.patch,
                                     .defines = run->launch.defines});
        offer_rom(window);
    }
}

/* ---- The same session, from another place ---- */

static bool load_state(PlayerWindow *window, const char *where, const Task *task)
{
    ArcError error;
    viewing_stop(window);
    if (!discs_may_drop(window, task)) {
        return false;
    }
    Workbench *bench = window->session->tools.workbench;
    window_leave_game(window);
    workbench_prepare_undo(bench);
    if (!session_load_state(window->session, where, &error)) {
        notice_complain(&window->notice, &error);
        return false;
    }
    controls_assume_nothing(&window->controls);
    workbench_offer_undo(bench, UNDO_LOADING);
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
    LOCAL_BUFFER path = {0};
    if (load_state(window, unfinished_state(window->progress.owner, game, &path), task)) {
        progress_rejoin(&window->progress, game);
        workbench_take_offer(window->session->tools.workbench); /* Continue is no slip to undo */
    }
}

void opening_reset(PlayerWindow *window, const Task *task)
{
    ArcError error;
    if (!session_reset_keeps_disc(window->session) && !discs_may_drop(window, task)) {
        return;
    }
    Workbench *bench = window->session->tools.workbench;
    window_leave_game(window);
    workbench_prepare_undo(bench);
    if (!session_reset(window->session, &error)) {
        notice_complain(&window->notice, &error);
        return;
    }
    workbench_offer_undo(bench, UNDO_RESET);
    debugging_restart(window->session);
    window_begin(window);
    notice_show(&window->notice,
                window->session->outputs.record ? "Reset: the recording starts again" : "Reset");
}

/* ---- What users open ---- */

static const char *present_rom(PlayerWindow *window)
{
    viewing_stop(window);
    return window->session->run.launch.rom;
}

void opening_rom(PlayerWindow *window, const Task *task)
{
    opening_launch(window, &(Launch){.rom = task->path});
}

void opening_disc(PlayerWindow *window, const Task *task)
{
    const char *rom = present_rom(window);
    if (rom && discs_insert_dropped(window, task)) {
        recent_add(RECENT_DISCS, task->path, NULL);
        return;
    }
    Buffer roms = recent_read(RECENT_ROMS);
    rom = rom ? rom : buffer_next_text(&roms, NULL);
    if (rom) {
        opening_launch(window, &(Launch){.rom = rom, .disc = task->path});
    } else {
        notice_show(&window->notice, "A disc needs a ROM, so start one first. Or open the disc as "
                                     "a file, to run a program that is on it.");
    }
    buffer_free(&roms);
}

void opening_lander(PlayerWindow *window, const Task *task)
{
    (void)task;
    opening_launch(window, &(Launch){0});
}

void opening_demo(PlayerWindow *window, const Task *task)
{
    (void)task;
    opening_launch(window, &(Launch){.demo = true});
}

void opening_tour(PlayerWindow *window, const Task *task)
{
    viewing_stop(window);
    const Launch *now = &window->session->run.launch;
    bool is_demo = window->session->tools.info.game == &demo_game;
    Launch launch = {.demo = is_demo && !window->session->run.is_demo_unasked, .tour = task->path};
    if (window->session->tools.info.game && (now->image || now->patch)) {
        launch = (Launch){now->image,
                          now->program,
                          now->patch,
                          now->load,
                          now->exec,
                          now->defines,
                          now->demo,
                          .tour = task->path,
                          .symbols = now->symbols,
                          .source = now->source};
    }
    const ArcProgram *program = &window->session->run.program;
    LOCAL_BUFFER mod = {0};
    if (now->moment && program_mod_names(program) && mods_keep_program(program, &mod, NULL)) {
        launch = (Launch){.image = buffer_text(&mod), .tour = task->path};
    }
    opening_launch(window, &launch);
}

static bool moment_names_rom(const char *path)
{
    MomentFile moment;
    bool does = moment_file_read(&moment, path, NULL) && moment.rom_size > 0;
    moment_file_free(&moment);
    return does;
}

/* A state of another build, or one that will not open, is for the present session to deal with. */
static bool is_of_another_program(const PlayerWindow *window, const char *state,
                                  StateContents *contents)
{
    const Run *run = &window->session->run;
    const KnownProgram *own = known_program(&run->program.image);
    const GameDescription *game = window->session->tools.info.game;
    *contents = choose_look_in_state(state, run->machine, &run->program.image);
    if (!contents->is_readable || contents->needs_rom != (run->launch.rom != NULL)) {
        return contents->is_readable;
    }
    if (!contents->suits_model || contents->holds_image ||
        (run->launch.rom && !run->program.image.bytes)) {
        return false;
    }
    return contents->known ? (own ? own != contents->known : game != contents->known->game)
                           : own && !run->launch.rom;
}

static void open_state_file(PlayerWindow *window, const Task *task)
{
    StateContents contents;
    if (is_of_another_program(window, task->path, &contents)) {
        opening_launch(window, &(Launch){.known = contents.known,
                                         .load_state = task->path,
                                         .rom = contents.needs_rom ? present_rom(window) : NULL});
    } else {
        opening_state(window, task);
    }
}

/* Only a flight that starts from a state can tell which program it is of. */
static void open_flight(PlayerWindow *window, const char *path)
{
    LOCAL_BUFFER state = {0};
    StateContents contents;
    bool has_start = attempt_find_start(path, &state);
    bool is_other = has_start && is_of_another_program(window, buffer_text(&state), &contents);
    ArcProgram program = {0};
    if (is_other && !contents.needs_rom &&
        choose_known(&window->session->run.launch, contents.known, &program)) {
        opening_launch(window, &(Launch){.known = contents.known});
        is_other = is_of_another_program(window, buffer_text(&state), &contents);
    }
    arc_program_close(&program);
    if (is_other) {
        ArcError error;
        arc_fail(&error, "%s is a flight of %s%s. Open that first, and then this again",
                 file_leaf(path), contents.known ? contents.known->title : "another program",
                 contents.needs_rom ? " under a ROM" : "");
        notice_complain(&window->notice, &error);
        return;
    }
    viewing_start(window, path);
    if (!has_start && window->viewing.waiting) {
        notice_show(&window->notice,
                    "Playing %s on %s. If it was flown in another program, open that first.",
                    file_leaf(path),
                    window->session->run.program.image.bytes ? window->session->run.program.name
                                                             : "this machine");
    }
}

/* Returns false if the file is not one of kept changes. */
static bool open_edits(PlayerWindow *window, const char *path)
{
    Launch launch;
    if (!workbench_edits_are_in(path, &launch)) {
        return false;
    }
    opening_launch(window, &launch);
    launch_free(&launch);
    ArcError outcome;
    if (window->mode != MODE_ASKING) {
        bool ok = workbench_restore_edits(window->session->tools.workbench, path, &outcome);
        reloading_tell(window, &outcome, !ok);
    }
    return true;
}

static void open_path(PlayerWindow *window, const Task *task, bool may_use_drive)
{
    const char *path = task->path, *rom = present_rom(window);
    if (open_edits(window, path)) {
        return;
    }
    if (state_is_in_file(path)) {
        open_state_file(window, task);
    } else if (moment_file_is_at(path)) {
        opening_launch(window,
                       &(Launch){.moment = path, .rom = moment_names_rom(path) ? rom : NULL});
    } else if (tour_file_is_at(path)) {
        opening_tour(window, task);
    } else if (viewing_is_flight(path)) {
        open_flight(window, path);
    } else if (rom_file_is_at(path)) {
        opening_rom(window, task);
    } else if (!may_use_drive || !rom || !discs_insert_dropped(window, task)) {
        opening_launch(window, &(Launch){.image = path, .rom = rom});
    }
}

void opening_file(PlayerWindow *window, const Task *task)
{
    open_path(window, task, false);
}

void opening_dropped(PlayerWindow *window, const Task *task)
{
    open_path(window, task, true);
}
