#include "app/session/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <zlib.h>

#include "app/capture/screenshot.h"
#include "app/cli/report.h"
#include "app/session/file_checks.h"
#include "app/session/states.h"
#include "base/bits.h"
#include "base/safe_text.h"
#include "host/signals.h"

#define SOUND_CHUNK 1024

/* ---- Opening ---- */

void session_echo(void *unused, uint8_t character)
{
    (void)unused;
    Buffer text = {0};
    safe_text_append_lines(&text, &character, 1);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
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

static bool prepare_outputs(Session *session, ArcError *error)
{
    const Options *options = &session->options;
    if (!check_named_files(options, error)) {
        return false;
    }
    if (options->echo) {
        arc_machine_echo_text(session->machine, session_echo, NULL);
    }
    bool needs_video =
        !options->headless || options->bench || options->screenshot || options->video;
    arc_sound_set_filter(session->machine, options->sound_filter);
    bool needs_sound = options->wav || (options->rom && !options->headless);
    if (!arc_video_enable(session->machine, needs_video) ||
        !arc_sound_enable(session->machine, needs_sound ? SOUND_RATE : 0)) {
        return arc_fail(error, "not enough memory");
    }
    session->pictures = (Pictures){session->machine, &session->rom, .tools = &session->tools};
    ProgramInfo names = {0};
    bool ok =
        (options->picture == PICTURE_ORIGINAL || session_find_names(session, &names, error)) &&
        pictures_open(&session->pictures, options, &names, error);
    info_close(&names);
    return ok && (!options->video || movie_try(options->video, error));
}

bool session_begin(Session *session, ArcError *error)
{
    const Options *options = &session->options;
    session->has_begun = (!options->video || session_begin_movie(session, options->video, error)) &&
                         (!options->wav || wav_open(&session->wav, options->wav, error)) &&
                         (!options->record || recording_open(&session->recording, options->record,
                                                             session->machine, error));
    return session->has_begun;
}

void session_abandon(Session *session)
{
    session_end_movie(session, NULL);
    pictures_close(&session->pictures);
    wav_close(&session->wav, NULL);
    recording_free(&session->recording);
    cmos_file_close(&session->cmos);
    drives_close(&session->drives);
    buffer_free(&session->rom);
    if (session->machine) {
        arc_machine_destroy(session->machine);
    }
    arc_flight_free(&session->flight);
    moment_file_free(&session->moment);
    if (!session->borrows_program) {
        arc_program_close(&session->program);
    }
    buffer_free(&session->still);
    free(session);
}

/* Starting may replace a program that the session owns, so it owns it from the first. */
static Session *open_with(const Options *options, ArcProgram program, bool borrows, ArcError *error)
{
    Session *session = malloc(sizeof *session);
    if (!session) {
        if (!borrows) {
            arc_program_close(&program);
        }
        arc_fail(error, "not enough memory");
        return NULL;
    }
    *session = (Session){.options = *options, .program = program, .borrows_program = borrows};
    if (!session_start_machine(session, error) || !set_limits(session, error) ||
        !prepare_outputs(session, error)) {
        session_abandon(session);
        return NULL;
    }
    return session;
}

Session *session_open_borrowing(const Options *options, const ArcProgram *program, ArcError *error)
{
    return open_with(options, *program, true, error);
}

Session *session_open(const Options *options, ArcProgram *program, ArcError *error)
{
    ArcProgram taken = *program;
    *program = (ArcProgram){0};
    return open_with(options, taken, false, error);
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
    pictures_keep_watch(&session->pictures);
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

/* ---- Sound ---- */

static void read_sound(ArcMachine *machine, Wav *wav, SampleArray *heard)
{
    Sample samples[SOUND_CHUNK];
    for (size_t count; (count = arc_sound_read(machine, (int16_t *)samples, SOUND_CHUNK)) > 0;) {
        wav_add(wav, samples, count);
        if (heard) {
            array_append(heard, samples, count);
        }
    }
}

void session_take_sound(Session *session, SampleArray *heard)
{
    read_sound(session->machine, &session->wav, heard);
}

void session_drop_sound(Session *session)
{
    read_sound(session->machine, &(Wav){0}, NULL);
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

bool session_begin_movie(Session *session, const char *path, ArcError *error)
{
    session->movie = movie_open(path, pictures_video_scale(&session->pictures), error);
    return session->movie;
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
    bool is_redrawn = (session->movie || session->options.bench) &&
                      pictures_for_video(&session->pictures, &field);
    if (!session->movie || !(is_redrawn || arc_video_field(session->machine, &field)) ||
        movie_add(session->movie, &field, arc_machine_status(session->machine).time)) {
        return true;
    }
    return session_end_movie(session, error);
}

bool session_save_screenshot(Session *session, const char *path, ArcError *error)
{
    ArcField field;
    if (!session_picture(session, &field)) {
        return arc_fail(error, "%s: not saved, because there is no picture yet", path);
    }
    pictures_for_screenshot(&session->pictures, &field);
    return screenshot_save(&field, path, error);
}

/* ---- Closing ---- */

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
    check(session, flush_results(&error), &error);
    if (!session->has_begun) {
        session_abandon(session);
        return false;
    }
    const char *refusal = options->headless ? pictures_refusal(&session->pictures) : NULL;
    if (refusal) {
        report("%s", refusal);
    }
    if (options->screenshot) {
        check(session, session_save_screenshot(session, options->screenshot, &error), &error);
    }
    check(session, recording_finish(&session->recording, session->machine, &error), &error);
    if (options->save_state) {
        check(session,
              state_save(session->machine, session_identity(session), options->save_state, &error),
              &error);
    }
    check(session, session_end_movie(session, &error), &error);
    session_take_sound(session, NULL);
    check(session, wav_close(&session->wav, &error), &error);
    check(session, cmos_file_update(&session->cmos, session->machine, &error), &error);
    bool may_drop = session->drops_disc || (options->headless && !signals_pending());
    check(session, drives_finish(&session->drives, session->machine, may_drop, &error), &error);
    bool ok = !session->has_failed;
    session_abandon(session);
    return ok;
}
