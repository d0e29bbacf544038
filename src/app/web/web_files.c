/* What the page's Files asks of the program. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/player/opening.h"
#include "app/player/viewing.h"
#include "app/session/advice.h"
#include "app/web/web.h"
#include "app/web/web_player.h"
#include "assembler/assembler.h"
#include "demo/demo.h"
#include "formats/disc/adfs.h"
#include "formats/rom/rom_file.h"
#include "host/file.h"
#include "host/page.h"
#include "keeper/keeper.h"
#include "launch/states.h"

static PlayerWindow *const window = &web_player.window;

/* The text that was last returned. */
static Buffer answer;

/* The player's own, even while a flight is being watched. */
static const Session *own_session(void)
{
    return window->viewing.waiting ? window->viewing.waiting : window->session;
}

/* ---- What things are ---- */

static bool is_floppy(const char *path)
{
    LOCAL_BUFFER image = {0};
    bool is_bare = false;
    bool is_open = file_info(path).kind == FILE_PLAIN && adfs_open(path, &image, &is_bare, NULL);
    return is_open && is_bare;
}

WebKind web_kind(const char *path)
{
    return state_is_in_file(path)    ? WEB_STATE
           : moment_file_is_at(path) ? WEB_MOMENT
           : viewing_is_flight(path) ? WEB_FLIGHT
           : rom_file_is_at(path)    ? WEB_ROM
           : is_floppy(path)         ? WEB_FLOPPY
                                     : WEB_OTHER;
}

bool web_is_source(const char *path)
{
    LOCAL_BUFFER text = {0};
    return file_read(path, ASSEMBLER_MAX_FILE_SIZE, &text, NULL) &&
           assembler_recognises(text.bytes, text.size);
}

bool web_uses(const char *path)
{
    const Launch *launch = &own_session()->run.launch;
    const char *const used[] = {launch->image, launch->rom, launch->disc, launch->hard_disc};
    for (size_t i = 0; i < COUNT_OF(used); i++) {
        if (used[i] && strcmp(used[i], path) == 0) {
            return true;
        }
    }
    return false;
}

/* ---- Programs ---- */

const char *web_identity(void)
{
    return buffer_set(&answer, "%08" PRIx32, run_identity(&own_session()->run));
}

const char *web_title(void)
{
    const Run *run = &own_session()->run;
    buffer_set(&answer, "%s", panels_program_name(own_session()));
    if (run->launch.rom && run->program.image.bytes) {
        buffer_printf(&answer, " under %s", file_leaf(run->launch.rom));
    }
    return buffer_text(&answer);
}

const char *web_image(void)
{
    return own_session()->run.launch.image;
}

const char *web_rom(void)
{
    return own_session()->run.launch.rom;
}

const char *web_spare_rom(void)
{
    buffer_truncate(&answer, 0);
    return !web_rom() && advice_known_rom(&answer) ? buffer_text(&answer) : NULL;
}

static bool is_demo(const char *identity)
{
    return strtoul(identity, NULL, 16) == run_identity(&(Run){.program.image = *demo_image()});
}

const char *web_known_title(const char *identity)
{
    for (LanderReleaseId id = 0; id < LANDER_RELEASE_COUNT; id++) {
        if (lander_release(id)->crc == strtoul(identity, NULL, 16)) {
            return lander_release(id)->known.title;
        }
    }
    return is_demo(identity) ? "Afterglow" : NULL;
}

/* ---- Opening ---- */

static void make_way(void)
{
    if (window->mode == MODE_ASKING) {
        window_answer(window, MENU_CANCELLED);
    }
    keys_let_go(&web_player.keys);
}

static void open_under(const char *rom, const char *path)
{
    switch (web_kind(path)) {
    case WEB_STATE: opening_launch(window, &(Launch){.rom = rom, .load_state = path}); break;
    case WEB_MOMENT: opening_launch(window, &(Launch){.rom = rom, .moment = path}); break;
    case WEB_FLOPPY: opening_launch(window, &(Launch){.rom = rom, .disc = path}); break;
    case WEB_FLIGHT:
        opening_launch(window, &(Launch){.rom = rom});
        viewing_start(window, path);
        break;
    default: opening_launch(window, &(Launch){.rom = rom, .image = path}); break;
    }
}

const char *web_missing_game(const char *path)
{
    const LanderRelease *release = choose_missing_release(path);
    return release && !release->is_big ? release->source : NULL;
}

bool web_open(const char *path, const char *rom, bool is_drop)
{
    make_way();
    uintptr_t old = (uintptr_t)own_session(); /* the next is made before this is freed */
    if (*rom) {
        open_under(rom, path);
    } else {
        Task task = {is_drop || is_floppy(path) ? opening_dropped : opening_file, .path = path};
        task.run(window, &task);
    }
    return (uintptr_t)own_session() != old;
}

void web_open_demo(void)
{
    make_way();
    opening_demo(window, &(Task){.run = opening_demo});
}

void web_open_known(const char *identity)
{
    if (is_demo(identity)) {
        web_open_demo();
    } else if (web_known_title(identity)) {
        make_way();
        opening_lander(window, &(Task){.run = opening_lander});
    }
}

/* ---- Downloads ---- */

typedef bool Writer(const Session *session, const char *path, ArcError *error);

static void download(const char *extension, Writer *write)
{
    LOCAL_BUFFER path = {0};
    ArcError error;
    if (keeper_new_path(KEPT_CAPTURES, extension, &path, &error) &&
        write(window->session, buffer_text(&path), &error)) {
        page_offer_file(buffer_text(&path));
    } else {
        notice_complain(&window->notice, &error);
    }
}

static bool write_state(const Session *session, const char *path, ArcError *error)
{
    progress_mark_session(&window->progress);
    return session_save_state(session, path, error);
}

static bool write_flight(const Session *session, const char *path, ArcError *error)
{
    if (!debugger_began_at_power_on(session->tools.debugger)) {
        return arc_fail(error, "a flight is replayed from power-on, but this run goes back only "
                               "to a saved state or a change of disc; reset, and fly it again");
    }
    ArcConfig config = arc_machine_config(session->machine);
    ArcFlight flight;
    if (!arc_flight_capture(&flight, session->machine, &config, error)) {
        return false;
    }
    bool ok = arc_flight_write(&flight, path, error);
    arc_flight_free(&flight);
    return ok;
}

void web_download_state(void)
{
    download("state", write_state);
}

void web_download_flight(void)
{
    download("flight", write_flight);
}
