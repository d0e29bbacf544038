#include "app/session/preview.h"

#include "host/file.h"
#include "launch/states.h"

void preview_free(Preview *preview)
{
    buffer_free(&preview->pixels);
    *preview = (Preview){0};
}

static void draw(Preview *preview, const ArcMachine *machine)
{
    ArcScreen screen = arc_video_screen(machine);
    if (screen.width <= 0 || screen.height <= 0) {
        return;
    }
    size_t size = (size_t)screen.width * (size_t)screen.height * sizeof(uint32_t);
    uint32_t *pixels = buffer_extend(&preview->pixels, size);
    if (pixels && arc_video_draw_bank(machine, screen.shown, pixels)) {
        preview->width = screen.width;
        preview->height = screen.height;
    } else {
        buffer_free(&preview->pixels);
    }
}

static void look_inside(Preview *preview, const Session *session, ArcSnapshot *snapshot)
{
    ArcError *error = &preview->problem;
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, error);
    run_adapt_state(&session->run, session->machine, snapshot);
    if (machine && arc_snapshot_suits(session->machine, snapshot, error) &&
        arc_machine_equip_like(machine, session->machine, error) &&
        arc_snapshot_restore(machine, snapshot)) {
        preview->standing = standing_read(&session->tools.info, machine);
        draw(preview, machine);
    }
    arc_machine_destroy(machine);
}

void preview_read(Preview *preview, const Session *session, const char *where)
{
    preview_free(preview);
    LOCAL_BUFFER path = {0};
    FileInfo info = {.kind = FILE_ABSENT};
    if (state_path(run_identity(&session->run), where, false, &path, NULL)) {
        info = file_info(buffer_text(&path));
    }
    preview->exists = info.kind == FILE_PLAIN;
    const struct tm *date = preview->exists ? localtime(&info.modified) : NULL;
    if (date) {
        strftime(preview->date, sizeof preview->date, "%Y-%m-%d", date);
        strftime(preview->time, sizeof preview->time, "%H:%M", date);
    }
    ArcSnapshot *snapshot =
        preview->exists ? state_read(0, buffer_text(&path), &preview->problem) : NULL;
    if (snapshot) {
        look_inside(preview, session, snapshot);
        arc_snapshot_destroy(snapshot);
    }
}
