#include "app/choose.h"
#include "app/debugging.h"
#include "app/report.h"
#include "app/states.h"
#include "app/window/player.h"
#include "lander/releases.h"

static bool open_window(Player *player, ArcError *error)
{
    if (player->display.window) {
        return true;
    }
    if (!display_open(&player->display, (unsigned)player->options.scale, player->options.border,
                      error)) {
        return false;
    }
    player->overlay.renderer = player->display.renderer;
    display_set_fullscreen(&player->display, player->options.fullscreen);
    return true;
}

/* Returns the program's number, or 0 for none. */
static unsigned ask_which_program(Player *player, const ArcCatalogue *catalogue)
{
    size_t count = 0;
    const ArcFile *files = arc_catalogue_files(catalogue, &count);
    Buffer paths = {0};
    for (size_t i = 0; i < count; i++) {
        if (files[i].number > 0) {
            buffer_append(&paths, &files[i].path, sizeof files[i].path);
        }
    }
    Menu menu = {.title = "Choose a program - arclander",
                 .question = "Which program?",
                 .answers = (const char *const *)paths.bytes,
                 .count = (int)(paths.size / sizeof files->path)};
    int answer = player_ask(player, &menu);
    buffer_free(&paths);
    if (answer == MENU_QUIT) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
    return answer < 0 ? 0 : (unsigned)answer + 1;
}

/* Opens the options' image, asking which program if need be. */
static bool take_program(Player *player, const Options *options, ArcProgram *program,
                         ArcError *error)
{
    ArcCatalogue *catalogue = choose_catalogue(options, error);
    if (!catalogue) {
        return false;
    }
    bool ok = false;
    if (options->program || arc_catalogue_choices(catalogue) == 0) {
        ok = arc_catalogue_take(catalogue, options->program, program, error);
    } else if (open_window(player, error)) {
        unsigned number = ask_which_program(player, catalogue);
        char choice[16];
        snprintf(choice, sizeof choice, "%u", number);
        *error = (ArcError){""};
        ok = number > 0 && arc_catalogue_take(catalogue, choice, program, error);
    }
    arc_catalogue_close(catalogue);
    return ok;
}

static void look_for_source(Session *session)
{
    const char *path = session->options.image;
    Buffer source = {0};
    if (session->program.known && !session->options.source && lander_find_source(path, &source)) {
        debug_tools_offer_source(&session->tools, &session->program.image, buffer_text(&source));
    }
    buffer_free(&source);
}

static Session *open_session(Player *player, const Options *options, ArcProgram *program,
                             ArcError *error)
{
    Session *session = session_open(options, program, error);
    if (session && !(debugging_attach(session, error) && open_window(player, error))) {
        debugging_detach(session);
        session_abandon(session);
        return NULL;
    }
    if (session) {
        look_for_source(session);
    }
    return session;
}

void player_close_session(Player *player)
{
    if (player->session) {
        debugging_detach(player->session);
        player->has_failed |= !session_close(player->session);
        player->session = NULL;
    }
}

void player_begin(Player *player)
{
    if (!player->view || player->is_captured) {
        debugger_resume(player_debugger(player));
    }
    player->escape_pressed_at = 0;
    player->needs_drawing = true;
    controls_connect(&player->controls, false);
    player_connect_controls(player);
}

static void welcome(Player *player, const char *path)
{
    const Session *session = player->session;
    ArcError error;
    if (path && session->program.known && !lander_remember(path, &error)) {
        report_failure(&error);
    }
    if (session->is_paced_for_biglander) {
        player_announce(player,
                        "BigLander is paced at %g frames a second, because at 8 MHz it manages "
                        "about one. --clock 8 shows that; --fps sets another rate.",
                        arc_machine_config(session->machine).fps);
    }
    player->has_flying_keys =
        !session->options.rom || session->program.known || session->options.demo;
    if (!player->view) {
        player->notice.is_welcome = true;
        player_notify_also(player, "Click to use the mouse. %s lists the keys.",
                           player_keys(player, ACTION_HELP).text);
    }
    player_begin(player);
}

bool player_open_first(Player *player, ArcError *error)
{
    const Options *options = &player->options;
    ArcProgram program;
    ArcError advice = {""};
    if (options->image ? !take_program(player, options, &program, error)
                       : !choose_program(options, &program, &advice, error)) {
        return false;
    }
    player->session = open_session(player, options, &program, error);
    if (!player->session) {
        return false;
    }
    if (options_want_debugger(options)) {
        player_open_view(player);
    }
    if (advice.message[0]) {
        player_announce(player, "%s", advice.message);
    }
    if (options->load_state) {
        controls_assume_nothing(&player->controls);
    }
    welcome(player, options->image);
    return true;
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

void player_open_dropped(Player *player, const char *path)
{
    player_let_go(player);
    if (state_is_in_file(path)) {
        player_load_state(player, path);
        return;
    }
    if (player->options.rom && player_insert_dropped(player, path)) {
        return;
    }
    Options options = options_for_drop(&player->options, path);
    ArcProgram program;
    ArcError error;
    Session *session = take_program(player, &options, &program, &error)
                           ? open_session(player, &options, &program, &error)
                           : NULL;
    player->needs_drawing = true;
    if (!session) {
        if (error.message[0]) {
            player_complain(player, &error);
        }
        return;
    }
    if (!player_may_drop_disc(player)) {
        debugging_detach(session);
        session_abandon(session);
        return;
    }
    session->options.image = NULL; /* the path belongs to the event */
    bool had_view = player_destroy_view(player);
    player_close_session(player);
    player->session = session;
    if (had_view) {
        player_make_view(player);
    }
    player->notice.until = 0;
    player->shows_help = false;
    welcome(player, path);
}
