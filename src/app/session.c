#include "app/session.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "app/report.h"
#include "app/screenshot.h"
#include "app/states.h"
#include "formats/file.h"
#include "formats/safe_text.h"
#include "lander/releases.h"
#include "support/bits.h"

/* BigLander draws about one frame a second at 8 MHz. This is the original's rate. */
#define BIGLANDER_FPS 12.5

/* ---- Opening ---- */

static bool is_biglander(const ArcProgram *program)
{
    const LanderRelease *release = lander_identify(program->image.bytes, program->image.size);
    return release && release->is_big;
}

/* The command line comes first, then the flight, then the settings. */
static ArcConfig choose_config(Session *session)
{
    const Options *options = &session->options;
    ArcConfig config = {(unsigned)options->memory, options->memc1, options->clock, options->fps};
    if (session->flight.has_config) {
        ArcConfig recorded = session->flight.config;
        if (!options_given(options, "memory")) {
            config.megabytes = recorded.megabytes;
        }
        if (!options_given(options, "memc1")) {
            config.memc1 = recorded.memc1;
        }
        if (!options_given(options, "clock") && !options_given(options, "fps")) {
            config.clock_mhz = recorded.clock_mhz;
            config.fps = recorded.fps;
        }
    } else if (!options->headless && !options->load_state && config.clock_mhz == 0 &&
               config.fps == 0 && is_biglander(&session->program)) {
        config.fps = BIGLANDER_FPS;
        session->is_paced_for_biglander = true;
    }
    return config;
}

void session_echo(void *unused, uint8_t character)
{
    (void)unused;
    Buffer text = {0};
    safe_text_append_lines(&text, &character, 1);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

/* Leaves the machine with the state, and none of the timed input that was meant for another past.
 */
static bool restore(Session *session, const char *where, ArcError *error)
{
    ArcSnapshot *snapshot = state_read(&session->program, where, error);
    if (!snapshot) {
        return false;
    }
    arc_snapshot_restore(session->machine, snapshot);
    arc_snapshot_destroy(snapshot);
    arc_input_drop_future(session->machine, ARC_AT_TIME);
    arc_input_forget_before(session->machine, UINT64_MAX);
    return true;
}

bool session_load_state(Session *session, const char *where, ArcError *error)
{
    if (session->options.record) {
        return arc_fail(error, "a flight could not replay the loading of a state, so --record "
                               "does not allow it. Rewinding is allowed");
    }
    if (!restore(session, where, error)) {
        return false;
    }
    for (size_t i = 0; i < session->flight.count; i++) {
        if (session->flight.events[i].kind == ARC_AT_TIME) {
            arc_input_queue(session->machine, &session->flight.events[i]);
        }
    }
    return true;
}

static bool power_on(Session *session, ArcError *error)
{
    const char *name = session->options.image ? session->options.image : session->program.name;
    return arc_machine_load(session->machine, &session->program.image, error) ||
           arc_fail(error, "%s: %s", name, error->message);
}

/* A run that began from a state goes back to it. */
bool session_reset(Session *session, ArcError *error)
{
    const char *state = session->options.load_state;
    if (state ? !restore(session, state, error) : !power_on(session, error)) {
        return false;
    }
    arc_input_drop_future(session->machine, ARC_AT_FRAME);
    return arc_flight_queue(&session->flight, session->machine, error);
}

static bool set_limits(Session *session, ArcError *error)
{
    const Options *options = &session->options;
    ArcStatus status = arc_machine_status(session->machine);
    if (options->seconds > 0) {
        session->time_limit = status.time + (ArcTime)(options->seconds * (double)ARC_SECOND);
    }
    if (options->frames > 0 && status.frames >= (uint64_t)options->frames) {
        return arc_fail(error, "%s was saved after frame %" PRIu64 ", so --frames must be more",
                        options->load_state, status.frames);
    }
    return true;
}

/* A mistyped folder should be found out before the run, and not after it. */
static bool check_folder_of(const char *path, ArcError *error)
{
    if (!path || access(path, W_OK) == 0) {
        return true;
    }
    Buffer folder = {0};
    buffer_printf(&folder, "%.*s.", (int)(file_leaf(path) - path), path);
    bool ok = access(buffer_text(&folder), W_OK) == 0 ||
              arc_fail(error, "%s: cannot be written: %s", path, strerror(errno));
    buffer_free(&folder);
    return ok;
}

static bool prepare_outputs(Session *session, ArcError *error)
{
    const Options *options = &session->options;
    bool is_slot = options->save_state && state_is_slot(options->save_state);
    if (!check_folder_of(options->screenshot, error) || !check_folder_of(options->record, error) ||
        !check_folder_of(is_slot ? NULL : options->save_state, error) ||
        !check_folder_of(options->video, error)) {
        return false;
    }
    if (options->echo) {
        arc_machine_echo_text(session->machine, session_echo, NULL);
    }
    bool needs_video =
        !options->headless || options->bench || options->screenshot || options->video;
    if (!arc_video_enable(session->machine, needs_video)) {
        return arc_fail(error, "not enough memory");
    }
    if (options->video) {
        session->movie = movie_open(options->video, error);
    }
    return !options->video || session->movie;
}

static bool start(Session *session, ArcError *error)
{
    const Options *options = &session->options;
    if (options->input && !arc_flight_read(&session->flight, options->input, error)) {
        return false;
    }
    ArcConfig config = choose_config(session);
    session->machine = arc_machine_create(&config, error);
    return session->machine && session_reset(session, error) && set_limits(session, error) &&
           prepare_outputs(session, error);
}

void session_abandon(Session *session)
{
    session_end_movie(session, NULL);
    if (session->machine) {
        arc_machine_destroy(session->machine);
    }
    arc_flight_free(&session->flight);
    arc_program_close(&session->program);
    buffer_free(&session->still);
    free(session);
}

Session *session_open(const Options *options, ArcProgram *program, ArcError *error)
{
    Session *session = malloc(sizeof *session);
    if (!session) {
        arc_program_close(program);
        arc_fail(error, "not enough memory");
        return NULL;
    }
    *session = (Session){.options = *options, .program = *program};
    *program = (ArcProgram){0};
    if (!start(session, error)) {
        session_abandon(session);
        return NULL;
    }
    return session;
}

/* ---- Frames ---- */

static bool checksum(const ArcMachine *machine, Range range, uLong *crc)
{
    uint8_t bytes[ARC_PAGE_SIZE];
    *crc = crc32(0, NULL, 0);
    for (uint32_t done = 0; done < range.length; done += sizeof bytes) {
        uInt length = MIN(range.length - done, (uInt)sizeof bytes);
        if (!arc_machine_peek(machine, range.address + done, bytes, length)) {
            return false;
        }
        *crc = crc32(*crc, bytes, length);
    }
    return true;
}

static bool print_digest(const Session *session, uint64_t frame)
{
    const RangeList *list = &session->options.digest;
    uLong crcs[MAX_DIGEST_RANGES];
    for (size_t i = 0; i < list->count; i++) {
        Range range = list->ranges[i];
        if (!checksum(session->machine, range, &crcs[i])) {
            report("--digest: 0x%" PRIX32 ":0x%" PRIX32 " is not all memory at frame %" PRIu64,
                   range.address, range.length, frame);
            return false;
        }
    }
    printf("%" PRIu64, frame);
    for (size_t i = 0; i < list->count; i++) {
        printf(" %08lx", crcs[i]);
    }
    putchar('\n');
    return true;
}

bool session_end_frame(Session *session)
{
    const Options *options = &session->options;
    ArcStatus status = arc_machine_status(session->machine);
    if (options->digest.count > 0 && !print_digest(session, status.frames)) {
        session->has_failed = true;
        return true;
    }
    if (options->ticks) {
        /* Each end is rounded, not the difference, so that the lengths add up. */
        printf("%" PRIu64 " %" PRIu64 "\n", status.frames,
               status.frame_end / ARC_TICK - status.previous_frame_end / ARC_TICK);
    }
    return ferror(stdout) || (options->frames > 0 && status.frames >= (uint64_t)options->frames);
}

/* ---- Pictures ---- */

static bool draw_still(Session *session, ArcField *field)
{
    ArcScreen screen = arc_video_screen(session->machine);
    if (screen.width <= 0 || screen.height <= 0) {
        return false;
    }
    buffer_truncate(&session->still, 0);
    size_t size = (size_t)screen.width * (size_t)screen.height * sizeof(uint32_t);
    uint32_t *pixels = buffer_extend(&session->still, size);
    if (!pixels || !arc_video_draw_bank(session->machine, screen.shown, pixels)) {
        return false;
    }
    bool has_tall_pixels = screen.width >= 2 * screen.height;
    *field = (ArcField){.pixels = pixels,
                        .width = screen.width,
                        .height = screen.height,
                        .display = {0, 0, screen.width, screen.height},
                        .pixel_aspect = has_tall_pixels ? 0.5 : 1};
    return true;
}

bool session_picture(Session *session, ArcField *field)
{
    bool has_field = arc_video_field(session->machine, field);
    if (has_field && !arc_machine_status(session->machine).has_ended) {
        return true;
    }
    return draw_still(session, field) || has_field;
}

bool session_end_movie(Session *session, ArcError *error)
{
    Movie *movie = session->movie;
    session->movie = NULL;
    return !movie || movie_close(movie, error);
}

bool session_end_field(Session *session, ArcError *error)
{
    ArcField field;
    if (!session->movie || !arc_video_field(session->machine, &field) ||
        movie_add(session->movie, &field, arc_machine_status(session->machine).time)) {
        return true;
    }
    return session_end_movie(session, error);
}

bool session_save_screenshot(Session *session, const char *path, ArcError *error)
{
    ArcField field;
    return session_picture(session, &field)
               ? screenshot_save(&field, path, error)
               : arc_fail(error, "%s: not saved, because there is no picture yet", path);
}

/* ---- Closing ---- */

static bool save_flight(const Session *session, const char *path, ArcError *error)
{
    ArcFlight flight;
    ArcConfig config = arc_machine_config(session->machine);
    bool ok = arc_flight_capture(&flight, session->machine, &config, error) &&
              arc_flight_write(&flight, path, error);
    arc_flight_free(&flight);
    return ok;
}

static bool flush_output(ArcError *error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           arc_fail(error, "cannot write to standard output: %s", strerror(errno));
}

static void check(Session *session, bool ok, const ArcError *error)
{
    if (!ok) {
        report_failure(error);
        session->has_failed = true;
    }
}

bool session_close(Session *session)
{
    const Options *options = &session->options;
    ArcError error;
    check(session, flush_output(&error), &error);
    if (options->screenshot) {
        check(session, session_save_screenshot(session, options->screenshot, &error), &error);
    }
    if (options->record) {
        check(session, save_flight(session, options->record, &error), &error);
    }
    if (options->save_state) {
        check(session, state_save(session->machine, &session->program, options->save_state, &error),
              &error);
    }
    check(session, session_end_movie(session, &error), &error);
    bool ok = !session->has_failed;
    session_abandon(session);
    return ok;
}
