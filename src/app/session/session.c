#include "app/session/session.h"

#include <SDL.h>
#include <inttypes.h>
#include <stdlib.h>
#include <zlib.h>

#include "app/capture/screenshot.h"
#include "app/cli/report.h"
#include "app/session/file_checks.h"
#include "app/session/names.h"
#include "base/bits.h"
#include "base/font.h"
#include "base/safe_text.h"

/* ---- Opening ---- */

void session_echo(void *unused, uint8_t character)
{
    (void)unused;
    LOCAL_BUFFER text = {0};
    safe_text_append_lines(&text, &character, 1);
    fputs(buffer_text(&text), stdout);
}

static bool prepare_outputs(Session *session, ArcError *error)
{
    if (!check_named_files(&session->run.launch, session->settings, &session->outputs, error)) {
        return false;
    }
    if (session->outputs.echo) {
        arc_machine_echo_text(session->machine, session_echo, NULL);
    }
    bool needs_video = session->run.launch.is_live || session->outputs.bench ||
                       session->outputs.screenshot || session->outputs.video;
    arc_sound_set_filter(session->machine, session->settings->sound_filter);
    const Launch *launch = &session->run.launch;
    bool needs_sound =
        session->outputs.wav || (launch->rom && (launch->is_live || session->outputs.video));
    session->soundtrack = (Soundtrack){session->machine, .is_wanted = needs_sound};
    if (!arc_video_enable(session->machine, needs_video)) {
        return arc_fail(error, "not enough memory");
    }
    session->pictures = (Pictures){session->machine, &session->run.rom, .tools = &session->tools};
    ProgramInfo names = {0};
    bool ok = ((session->settings->picture == PICTURE_ORIGINAL && !session->settings->effects) ||
               names_open(&session->run, &names, error)) &&
              (soundtrack_set_effects(&session->soundtrack, session->settings->effects, &names) ||
               arc_fail(error, "not enough memory")) &&
              pictures_open(&session->pictures, session->settings, session->run.launch.is_live,
                            &names, error);
    info_close(&names);
    return ok && (!session->outputs.video || movie_try(session->outputs.video, error));
}

/* The setting is the window's affair. Only the option makes a flight stand for the player. */
static bool prepare_pilot(Session *session, ArcError *error)
{
    const Launch *launch = &session->run.launch;
    ProgramInfo *names = &session->tools.info;
    bool assists = launch->is_assisted;
    if (!(session->pilot = pilot_create(session->machine, names))) {
        return arc_fail(error, "not enough memory");
    }
    if ((launch->pilot.is_given || assists) && !names_open(&session->run, names, error)) {
        return false;
    }
    if (assists && !pilot_can_fly(names)) {
        report("assistance helps only with Lander, mods whose names are known, and the demo");
    } else if (assists && !pilot_assist_flight(session->pilot, &session->run.flight)) {
        return arc_fail(error, "not enough memory");
    }
    if (launch->pilot.is_given) {
        pilot_start(session->pilot, launch->pilot.value);
    }
    return !launch->pilot.is_given || pilot_check_program(names, error);
}

bool session_begin(Session *session, ArcError *error)
{
    session->has_begun =
        (!session->outputs.video || session_begin_movie(session, session->outputs.video, error)) &&
        (!session->outputs.wav || wav_open(&session->wav, session->outputs.wav, error)) &&
        (!session->outputs.record ||
         recording_open(&session->recording, session->outputs.record, session->machine, error));
    return session->has_begun;
}

void session_abandon(Session *session)
{
    if (!session) {
        return;
    }
    session_end_movie(session, NULL);
    pilot_destroy(session->pilot);
    info_close(&session->tools.info);
    pictures_close(&session->pictures);
    soundtrack_close(&session->soundtrack);
    wav_close(&session->wav, NULL);
    recording_free(&session->recording);
    drives_close(&session->drives);
    run_close(&session->run);
    buffer_free(&session->still);
    buffer_free(&session->redrawn);
    free(session);
}

/* The game may be in the checkout's folder, for a program that is run from build/. */
static LaunchResult open_run(Session *session, Launch launch, ArcError *error)
{
    char *base = SDL_GetBasePath();
    LOCAL_BUFFER beside = {0};
    launch.game_folder = base ? buffer_set(&beside, "%s../roms", base) : NULL;
    launch.is_recorded = session->outputs.record;
    LaunchResult result = run_open(&session->run, &launch, error);
    SDL_free(base);
    return result;
}

static bool open_drives(Session *session, ArcError *error)
{
    const ArcError *remark = &session->run.start.remark;
    if (remark->message[0]) {
        report("%s", remark->message);
    }
    drives_close(&session->drives);
    return drives_open(&session->drives, &session->run, session->outputs.write_disc, error);
}

/* Nobody flies a flight that is being watched. */
static StateMarks marks_at_start(const Run *run)
{
    const Launch *launch = &run->launch;
    return launch->opened       ? MARK_PILOTED
           : launch->load_state ? state_read_marks(run_identity(run), launch->load_state)
                                : 0;
}

LaunchResult session_open(Session **opened, const Launch *launch, const Settings *settings,
                          const Outputs *outputs, ArcError *error)
{
    Session *session = *opened = malloc(sizeof *session);
    if (!session) {
        arc_fail(error, "not enough memory");
        return LAUNCH_FAILED;
    }
    *session = (Session){.settings = settings, .outputs = *outputs};
    LaunchResult result = open_run(session, *launch, error);
    if (result != LAUNCH_OPENED) {
        return result;
    }
    session->machine = session->run.machine;
    session->marks = marks_at_start(&session->run);
    if (session->run.warning.message[0]) {
        report_failure(&session->run.warning);
    }
    if (launch->seconds > 0) {
        session->time_limit = arc_machine_status(session->machine).time +
                              (ArcTime)(launch->seconds * (double)ARC_SECOND);
    }
    return open_drives(session, error) && prepare_outputs(session, error) &&
                   prepare_pilot(session, error)
               ? LAUNCH_OPENED
               : LAUNCH_FAILED;
}

/* ---- Starting again ---- */

bool session_reset_keeps_disc(const Session *session)
{
    return !session->outputs.record && !run_has_flight(&session->run) &&
           !session->run.launch.load_state;
}

bool session_reset(Session *session, ArcError *error)
{
    bool ok = drives_reset(&session->drives, session_reset_keeps_disc(session), error);
    session->marks = ok ? marks_at_start(&session->run) : session->marks;
    return ok;
}

bool session_load_state(Session *session, const char *where, ArcError *error)
{
    if (session->outputs.record) {
        return arc_fail(error, "a flight could not replay the loading of a state, so --record does "
                               "not allow it. Rewinding is allowed");
    }
    bool ok = run_load_state(&session->run, where, error);
    drives_note_state(&session->drives);
    if (ok) {
        pilot_drop_future(session->pilot);
        session->marks = state_read_marks(run_identity(&session->run), where);
    }
    return ok;
}

bool session_save_state(const Session *session, const char *where, ArcError *error)
{
    return state_save_marked(session->machine, session->marks, run_identity(&session->run), where,
                             error);
}

bool session_replace_program(Session *session, ArcProgram *program, ArcError *error)
{
    if (session->run.launch.opened) {
        return arc_fail(error, "the program cannot be changed while a flight is being watched");
    }
    if (drives_unsaved(&session->drives, session->machine)) {
        return arc_fail(error, "a reload would lose what was written to the disc; save that first");
    }
    bool ok = run_replace_program(&session->run, program, error);
    if (ok) {
        open_drives(session, NULL);
    }
    return ok;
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
    const RangeList *list = &session->outputs.digest;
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
    ArcStatus status = arc_machine_status(session->machine);
    pictures_keep_watch(&session->pictures);
    pilot_end_frame(session->pilot);
    PilotRecord help = pilot_record(session->pilot);
    session->marks |= help.assisted_at == status.time ? MARK_ASSISTED : 0;
    session->marks |= help.played_at == status.time ? MARK_PILOTED : 0;
    if (session->outputs.digest.count > 0 && !print_digest(session, status.frames)) {
        session->has_failed = true;
        return true;
    }
    if (session->outputs.ticks) {
        /* Each end is rounded, not the difference, so that the lengths add up. */
        printf("%" PRIu64 " %" PRIu64 "\n", status.frames,
               status.frame_end / ARC_TICK - status.previous_frame_end / ARC_TICK);
    }
    return ferror(stdout) || (session->run.launch.frames > 0 &&
                              status.frames >= (uint64_t)session->run.launch.frames);
}

/* ---- Sound ---- */

void session_take_sound(Session *session, SampleArray *heard)
{
    const SampleArray *samples = soundtrack_take(&session->soundtrack);
    wav_add(&session->wav, samples->items, samples->count);
    if (session->movie) {
        movie_add_sound(session->movie, samples);
    }
    if (heard) {
        array_append(heard, samples->items, samples->count);
    }
}

void session_drop_sound(Session *session)
{
    soundtrack_drop(&session->soundtrack);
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

static void redraw_letters(Session *session, ArcField *field)
{
    size_t stride = (size_t)field->width;
    ArcRect area = field->display;
    buffer_truncate(&session->redrawn, 0);
    buffer_append(&session->redrawn, field->pixels,
                  stride * (size_t)field->height * sizeof *field->pixels);
    if (!session->redrawn.failed && area.width > 0 && area.height > 0) {
        uint32_t *pixels = (uint32_t *)session->redrawn.bytes;
        font_redraw(pixels + area.y * field->width + area.x, (size_t)area.width,
                    (size_t)area.height, stride);
        field->pixels = pixels;
    }
}

bool session_picture(Session *session, ArcField *field)
{
    bool has_field = arc_video_field(session->machine, field);
    if (has_field && !arc_machine_status(session->machine).has_ended) {
        if (session->redraws_letters && session->tools.info.game) {
            redraw_letters(session, field);
        }
        return true;
    }
    return draw_still(session, field) || has_field;
}

bool session_begin_movie(Session *session, const char *path, ArcError *error)
{
    double speed = session->run.launch.is_live ? 1 : session->settings->speed;
    bool has_sound = (session->settings->effects || session->run.launch.rom) && speed == 1;
    session->movie = movie_open(path, pictures_video_scale(&session->pictures), has_sound, error);
    if (session->movie) {
        movie_set_speed(session->movie, speed);
    }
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
    bool is_redrawn = (session->movie || session->outputs.bench) &&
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
    ArcError error;
    check(session, flush_results(&error), &error);
    if (!session->has_begun) {
        session_abandon(session);
        return false;
    }
    const char *refusal =
        !session->run.launch.is_live ? pictures_refusal(&session->pictures) : NULL;
    if (refusal) {
        report("%s", refusal);
    }
    session->redraws_letters = false;
    if (session->outputs.screenshot) {
        check(session, session_save_screenshot(session, session->outputs.screenshot, &error),
              &error);
    }
    check(session, recording_finish(&session->recording, session->machine, &error), &error);
    if (session->outputs.save_state) {
        check(session, session_save_state(session, session->outputs.save_state, &error), &error);
    }
    check(session, session_end_movie(session, &error), &error);
    session_take_sound(session, NULL);
    check(session, wav_close(&session->wav, &error), &error);
    check(session, cmos_file_update(&session->run.cmos, session->machine, &error), &error);
    check(session, drives_finish(&session->drives, session->drops_disc, &error), &error);
    bool ok = !session->has_failed;
    session_abandon(session);
    return ok;
}
