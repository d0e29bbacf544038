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

static bool open_window(Stage *stage, ArcError *error)
{
    if (stage->canvas.window) {
        return true;
    }
    if (!canvas_open(&stage->canvas, (unsigned)stage->options.scale, stage->options.border,
                     error)) {
        return false;
    }
    stage->overlay.renderer = stage->canvas.renderer;
    canvas_set_fullscreen(&stage->canvas, stage->options.fullscreen);
    return true;
}

static void take_choice(Stage *stage, Errand errand, int answer)
{
    errand.choice = (unsigned)answer + 1;
    if (answer >= 0) {
        errand.run(stage, &errand);
    } else if (answer == MENU_QUIT || !stage->session) {
        discs_quit(stage, &(Errand){.run = discs_quit});
    }
}

static void take_offer(Stage *stage, Errand errand, int answer)
{
    if (answer >= 0) {
        errand.run(stage, &errand);
    } else {
        take_choice(stage, errand, answer);
    }
}

static void ask_which_program(Stage *stage, const ArcCatalogue *catalogue, const Errand *errand)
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
    stage_ask(stage, menu, take_choice, errand);
}

/* Opens the options' image, or asks which program and leaves the error empty. */
static bool take_program(Stage *stage, const Options *options, const Errand *errand,
                         ArcProgram *program, ArcError *error)
{
    ArcCatalogue *catalogue = choose_catalogue(options, error);
    if (!catalogue) {
        return false;
    }
    bool ok = false;
    char number[16];
    snprintf(number, sizeof number, "%u", errand->choice);
    const char *choice = errand->choice ? number : options->program;
    if (choice || arc_catalogue_choices(catalogue) == 0) {
        ok = arc_catalogue_take(catalogue, choice, program, error);
    } else if (open_window(stage, error)) {
        ask_which_program(stage, catalogue, errand);
        *error = (ArcError){""};
    }
    arc_catalogue_close(catalogue);
    return ok;
}

static Session *open_session(Stage *stage, const Options *options, ArcProgram *program,
                             ArcError *error)
{
    Session *session = session_open(options, program, error);
    if (session && !(debugging_attach(session, error) && open_window(stage, error) &&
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

static KeyNames first_key(const Stage *stage, Action action)
{
    KeyNames names = stage_keys(stage, action);
    char *others = strstr(names.text, " or ");
    if (others) {
        *others = '\0';
    }
    return names;
}

static void welcome(Stage *stage, const char *path)
{
    const Session *session = stage->session;
    remember(session, path);
    if (session->program.origin && session->program.origin->remark.message[0]) {
        notice_announce(&stage->notice, "%s", session->program.origin->remark.message);
    }
    if (session->is_paced_for_biglander) {
        notice_announce(
            &stage->notice,
            "BigLander is paced at %g frames a second, because at 8 MHz it manages "
            "about one with 64 by 64 tiles. --clock 8 shows that; --fps sets another rate.",
            arc_machine_config(session->machine).fps);
    }
    stage->has_flying_keys =
        !session->options.rom || session->program.known || session->options.demo;
    stage_begin(stage); /* which keys are in force depends on its running */
    stage->notice.is_welcome = !stage->view;
    if (!stage->view && !host_can(HOST_EXPLAINS_FLYING)) {
        notice_add(&stage->notice, "Click to use the mouse. %s lists the keys.",
                   first_key(stage, ACTION_HELP).text);
        notice_add(&stage->notice, "%s pauses, and opens the menu.",
                   first_key(stage, ACTION_PAUSE).text);
    }
    stage->picture_was_asked_for = options_given(&session->options, "picture");
    bool is_lander = session->tools.profile.kind == PROFILE_LANDER || session->program.known;
    if (!stage->view && is_lander && stage->options.picture == PICTURE_ORIGINAL) {
        notice_add(&stage->notice, "%s makes the picture sharp, or smooth.",
                   first_key(stage, ACTION_PICTURE).text);
    }
}

static void open_under_known_rom(Stage *stage, const Errand *errand);

/* Returns whether it has asked. */
static bool offer_rom(Stage *stage, const char *path)
{
    Buffer rom = {0};
    bool can_offer = path && advice_known_rom(&rom) && open_window(stage, NULL);
    if (can_offer) {
        Menu menu = {"A ROM is needed - arclander", .question = "This program needs a real OS."};
        buffer_printf(&menu.answers, "Start it under %s%c",
                      safe_text(file_leaf(buffer_text(&rom))).text, 0);
        stage_ask(stage, menu, take_offer, &(Errand){.run = open_under_known_rom, .path = path});
    }
    buffer_free(&rom);
    return can_offer;
}

void opening_first(Stage *stage, const Errand *errand)
{
    const Options *options = &stage->options;
    ArcProgram program;
    ArcError advice = {""}, error;
    if (options->image ? take_program(stage, options, errand, &program, &error)
                       : choose_program(options, &program, &advice, &error)) {
        stage->session = open_session(stage, options, &program, &error);
    }
    if (!stage->session) {
        if (error.message[0]) {
            report_failure(&error);
            stage->has_failed = stage->wants_quit =
                !advice_error_needs_rom(&error) || !offer_rom(stage, options->image);
        }
        return;
    }
    if (options_want_debugger(options)) {
        inspector_open(stage);
    }
    if (advice.message[0] && !host_can(HOST_EXPLAINS_FLYING)) {
        notice_announce(&stage->notice, "%s", advice.message);
    }
    if (options->load_state) {
        controls_assume_nothing(&stage->controls);
    }
    welcome(stage, options->image);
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

static bool load_state(Stage *stage, const char *where, const Errand *errand)
{
    ArcError error;
    viewing_stop(stage);
    if (!discs_may_drop(stage, errand)) {
        return false;
    }
    stage_leave_game(stage);
    if (!session_load_state(stage->session, where, &error)) {
        notice_complain(&stage->notice, &error);
        return false;
    }
    controls_assume_nothing(&stage->controls);
    debugging_restart(stage->session);
    stage_begin(stage);
    return true;
}

void opening_state(Stage *stage, const Errand *errand)
{
    const char *where = errand->path;
    if (load_state(stage, where, errand)) {
        notice_show(&stage->notice, "Loaded %s%s", state_is_slot(where) ? "slot " : "",
                    file_leaf(where));
    }
}

void opening_left_game(Stage *stage, const Errand *errand)
{
    uint32_t game = stage->progress.left;
    Buffer path = {0};
    if (load_state(stage, unfinished_state(stage->progress.owner, game, &path), errand)) {
        progress_rejoin(&stage->progress, game);
    }
    buffer_free(&path);
}

void opening_reset(Stage *stage, const Errand *errand)
{
    ArcError error;
    if (!session_reset_keeps_disc(stage->session) && !discs_may_drop(stage, errand)) {
        return;
    }
    stage_leave_game(stage);
    if (!session_reset(stage->session, &error)) {
        notice_complain(&stage->notice, &error);
        return;
    }
    debugging_restart(stage->session);
    stage_begin(stage);
    notice_show(&stage->notice,
                stage->session->options.record ? "Reset: the recording starts again" : "Reset");
}

/* ---- Another session ---- */

/* Leaves the error empty if it has asked a question instead. */
static Session *open_next(Stage *stage, const Options *options, const Errand *errand,
                          ArcError *advice, ArcError *error)
{
    ArcProgram program;
    bool has_program =
        options->moment
            ? choose_for_moment(options->moment, &stage->session->program, &program, error)
        : options->image ? take_program(stage, options, errand, &program, error)
                         : choose_program(options, &program, advice, error);
    return has_program ? open_session(stage, options, &program, error) : NULL;
}

/* After a failure, what was running goes on. The paths in the options need not last. */
static void replace_session(Stage *stage, Options options, const Errand *errand)
{
    viewing_stop(stage);
    ArcError advice = {""}, error;
    Buffer rom_path = {0};
    options.rom = options.rom ? buffer_set(&rom_path, "%s", options.rom) : NULL;
    Session *session = open_next(stage, &options, errand, &advice, &error);
    stage->needs_drawing = true;
    if (!session || !discs_may_drop(stage, errand)) {
        if (session) {
            debugging_detach(session);
            session_abandon(session);
        } else if (error.message[0]) {
            notice_complain(&stage->notice, &error);
            if (advice_error_needs_rom(&error)) {
                offer_rom(stage, options.image);
            }
        }
        buffer_free(&rom_path);
        return;
    }
    bool had_view = stage_destroy_view(stage);
    stage_close_session(stage);
    stage->session = session;
    buffer_free(&stage->rom_path);
    stage->rom_path = rom_path;
    stage->options.rom = options.rom;
    if (had_view) {
        stage_make_view(stage);
    } else if (options.moment) {
        inspector_open(stage);
    }
    stage->notice.until = 0;
    stage->shows_help = false;
    if (advice.message[0]) {
        notice_add(&stage->notice, "%s", advice.message);
    }
    welcome(stage, options.image);
    session->options.image = session->options.moment = session->options.disc = NULL;
}

static void open_under_known_rom(Stage *stage, const Errand *errand)
{
    Buffer rom = {0};
    advice_known_rom(&rom);
    if (stage->session) {
        Options options = options_for_drop(&stage->options, errand->path);
        options.rom = buffer_text(&rom);
        replace_session(stage, options, errand);
    } else {
        stage->options.rom = buffer_set(&stage->rom_path, "%s", buffer_text(&rom));
        opening_first(stage, errand);
    }
    buffer_free(&rom);
}

void opening_advise(Stage *stage)
{
    const ArcOrigin *origin = stage->session->program.origin;
    ArcError advice;
    Shortfall shortfall = advice_on_run(stage->session, &advice);
    if (shortfall != LACKS_NOTHING) {
        notice_announce(&stage->notice, "%s", advice.message);
    }
    if (shortfall == LACKS_ROM && !stage->view && origin && origin->path.size > 0) {
        offer_rom(stage, buffer_text(&origin->path));
    }
}

void opening_rom(Stage *stage, const Errand *errand)
{
    Options options = options_for_drop(&stage->options, NULL);
    options.rom = errand->path;
    replace_session(stage, options, errand);
}

void opening_disc(Stage *stage, const Errand *errand)
{
    viewing_stop(stage);
    if (stage->options.rom && discs_insert_dropped(stage, errand)) {
        recent_add(RECENT_DISCS, errand->path, NULL);
        return;
    }
    Buffer roms = recent_read(RECENT_ROMS);
    Options options = options_for_drop(&stage->options, NULL);
    options.rom = options.rom ? options.rom : buffer_next_text(&roms, NULL);
    options.disc = errand->path;
    if (options.rom) {
        replace_session(stage, options, errand);
    } else {
        notice_show(&stage->notice, "A disc needs a ROM, so start one first. Or open the disc as a "
                                    "file, to run a program that is on it.");
    }
    buffer_free(&roms);
}

static void open_built_in(Stage *stage, bool is_demo, const Errand *errand)
{
    Options options = options_for_drop(&stage->options, NULL);
    options.rom = NULL;
    options.demo = is_demo;
    replace_session(stage, options, errand);
}

void opening_lander(Stage *stage, const Errand *errand)
{
    open_built_in(stage, false, errand);
}

void opening_demo(Stage *stage, const Errand *errand)
{
    open_built_in(stage, true, errand);
}

static bool moment_names_rom(const char *path)
{
    MomentFile moment;
    bool does = moment_file_read(&moment, path, NULL) && moment.rom_size > 0;
    moment_file_free(&moment);
    return does;
}

static void open_path(Stage *stage, const Errand *errand, bool may_use_drive)
{
    const char *path = errand->path;
    viewing_stop(stage);
    if (state_is_in_file(path)) {
        opening_state(stage, errand);
    } else if (moment_file_is_at(path)) {
        Options options = options_for_drop(&stage->options, NULL);
        options.moment = path;
        options.rom = moment_names_rom(path) ? options.rom : NULL;
        replace_session(stage, options, errand);
    } else if (viewing_is_flight(path)) {
        viewing_start(stage, path);
    } else if (rom_file_is_at(path)) {
        opening_rom(stage, errand);
    } else if (!may_use_drive || !discs_insert_dropped(stage, errand)) {
        replace_session(stage, options_for_drop(&stage->options, path), errand);
    }
}

void opening_file(Stage *stage, const Errand *errand)
{
    open_path(stage, errand, false);
}

void opening_dropped(Stage *stage, const Errand *errand)
{
    open_path(stage, errand, stage->options.rom != NULL);
}
