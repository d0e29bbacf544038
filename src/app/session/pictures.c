#include "app/session/pictures.h"

#include "arclander/snapshot.h"
#include "base/bits.h"

#define USUAL_SCALE 4
#define SHORTEST_DISTANCE 10 /* to which a slow host is cut */

/* ---- Choosing ---- */

bool pictures_open(Pictures *pictures, const Settings *settings, bool has_window,
                   const ProgramInfo *names, ArcError *error)
{
    pictures->scale = !has_window && settings->scale ? (unsigned)settings->scale : USUAL_SCALE;
    pictures->picture = settings->picture;
    pictures->settings = settings;
    if (settings->picture == PICTURE_ORIGINAL) {
        return true;
    }
    pictures->renderer = renderer_create(pictures->machine, names);
    return pictures->renderer || arc_fail(error, "not enough memory");
}

void pictures_close(Pictures *pictures)
{
    renderer_destroy(pictures->renderer);
    pictures->renderer = NULL;
    print_free(&pictures->shown);
    print_free(&pictures->captured);
    buffer_free(&pictures->enlarged);
}

void pictures_choose(Pictures *pictures, Picture picture)
{
    pictures->picture = picture;
    if (picture == PICTURE_ORIGINAL) {
        pictures_close(pictures);
    } else if (!pictures->renderer) {
        pictures->renderer = renderer_create(pictures->machine, &pictures->tools->info);
        pictures->restarts = 0;
    }
}

/* ---- Keeping up with the machine ---- */

/* The frame on the screen was drawn before the renderer could watch, so it is run again. */
static void replay_last_frames(ArcMachine *machine, History *history)
{
    Instant now = instant_of(machine);
    uint64_t frames = arc_machine_status(machine).frames;
    if (instant_compare(history_oldest(history), now) < 0) {
        history_scan(history, &(Scan){true, frames - MIN(frames, 2), .end = now, .stays = true});
    }
}

/* Returns whether there is a renderer. */
static bool catch_up(Pictures *pictures)
{
    Debugger *debugger = pictures->tools->debugger;
    if (pictures->renderer && debugger &&
        pictures->restarts != arc_machine_restarts(pictures->machine)) {
        renderer_use_names(pictures->renderer, &pictures->tools->info);
        if (renderer_has_missed_screen(pictures->renderer)) {
            replay_last_frames(pictures->machine, debugger_history(debugger));
        }
        pictures->restarts = arc_machine_restarts(pictures->machine);
    }
    return pictures->renderer;
}

void pictures_keep_watch(Pictures *pictures)
{
    if (pictures->renderer) {
        renderer_find_game(pictures->renderer);
    }
}

const char *pictures_refusal(Pictures *pictures)
{
    if (pictures->picture == PICTURE_ORIGINAL ||
        (catch_up(pictures) && renderer_find_game(pictures->renderer))) {
        return NULL;
    }
    return "Sharp and smooth pictures are drawn from Lander's own routines. This program does not "
           "have them, so its picture is the original. --symbols names those of a changed Lander.";
}

/* ---- Drawing ---- */

static Shot shot_of_size(const Pictures *pictures, Picture picture, int width, int height)
{
    return (Shot){picture, width, height, .has_map = pictures->settings->map,
                  .distance = (double)pictures->settings->distance};
}

const Print *pictures_for_window(Pictures *pictures, int width, int height, double ahead)
{
    pictures->window = shot_of_size(pictures, pictures->picture, width, height);
    pictures->window.ahead = ahead;
    pictures->window.distance -=
        pictures->shortening * MAX(0, pictures->window.distance - SHORTEST_DISTANCE);
    return catch_up(pictures) &&
                   renderer_draw(pictures->renderer, &pictures->window, &pictures->shown)
               ? &pictures->shown
               : NULL;
}

static Shot shot_at_scale(const Pictures *pictures, Picture picture)
{
    return shot_of_size(pictures, picture, (int)pictures->scale * SCREEN_WIDTH,
                        (int)pictures->scale * SCREEN_HEIGHT);
}

static bool capture(Pictures *pictures, const Shot *shot, ArcField *field)
{
    bool is_drawn =
        pictures->renderer && renderer_draw(pictures->renderer, shot, &pictures->captured);
    if (is_drawn) {
        *field = surface_field(&pictures->captured.surface);
    }
    return is_drawn;
}

bool pictures_for_video(Pictures *pictures, ArcField *field)
{
    Shot shot = shot_at_scale(pictures, pictures->picture);
    catch_up(pictures);
    return capture(pictures, &shot, field);
}

unsigned pictures_video_scale(Pictures *pictures)
{
    /* Under a ROM, the game may yet be started. */
    bool may_be_drawn = pictures->renderer && (pictures->rom->size || !pictures_refusal(pictures));
    return may_be_drawn ? pictures->scale : 0;
}

static void enlarge(Pictures *pictures, const Shot *shot, ArcField *field)
{
    ArcRect area = field->display;
    buffer_truncate(&pictures->enlarged, 0);
    uint32_t *pixels = buffer_extend(&pictures->enlarged,
                                     (size_t)shot->width * (size_t)shot->height * sizeof *pixels);
    if (!pixels || area.width <= 0 || area.height <= 0) {
        return;
    }
    for (int y = 0; y < shot->height; y++) {
        const uint32_t *row =
            field->pixels + (area.y + y * area.height / shot->height) * field->width + area.x;
        for (int x = 0; x < shot->width; x++) {
            pixels[y * shot->width + x] = row[x * area.width / shot->width];
        }
    }
    *field = (ArcField){pixels, shot->width, shot->height, {0, 0, shot->width, shot->height}, 1};
}

void pictures_for_screenshot(Pictures *pictures, ArcField *field)
{
    Shot shot = pictures->window;
    shot.picture = pictures->picture;
    if (shot.width == 0) {
        shot = shot_at_scale(pictures, PICTURE_SHARP);
        shot.is_exact = true;
    }
    if (!catch_up(pictures) || capture(pictures, &shot, field)) {
        return;
    }
    if (!arc_machine_status(pictures->machine).has_ended) {
        arc_video_field(pictures->machine, field); /* catching up may have made it anew */
    }
    if (shot.is_exact && renderer_find_game(pictures->renderer)) {
        enlarge(pictures, &shot, field);
    }
}
