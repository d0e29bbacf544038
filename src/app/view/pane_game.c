/* The picture, with markers on its particles. */
#include <math.h>
#include <stdlib.h>

#include "app/view/panes.h"

typedef struct {
    const uint32_t *pixels;
    int width, height, stride;
    SDL_Rect area; /* where it is shown */
} Picture;

static bool shows_drawn_bank(const View *view)
{
    return view->game.shows_drawn_bank && !view->glance.is_running;
}

static uint32_t bank_address(const View *view)
{
    ArcScreen screen = arc_video_screen(view->machine);
    return shows_drawn_bank(view) ? screen.drawn : screen.shown;
}

/* Screen memory as it stands; or while running, what was scanned out. That is a field behind the
 * markers, so it is shown only without them. */
static Picture take_picture(View *view)
{
    const ArcField *live = view->live;
    bool has_markers = has_particles(view) && !view->game.hides_markers;
    if (view->glance.is_running && !has_markers && live && live->display.width > 0 &&
        live->display.height > 0) {
        return (Picture){.pixels = live->pixels + live->display.y * live->width + live->display.x,
                         .width = live->display.width,
                         .height = live->display.height,
                         .stride = live->width};
    }
    ArcScreen screen = arc_video_screen(view->machine);
    Picture picture = {.width = screen.width, .height = screen.height, .stride = screen.width};
    if (view->ui.draws && screen.width > 0 && screen.height > 0) {
        buffer_truncate(&view->game.bank, 0);
        uint32_t *pixels = buffer_extend(
            &view->game.bank, (size_t)screen.width * (size_t)screen.height * sizeof *pixels);
        bool is_drawn = pixels && arc_video_draw_bank(view->machine, bank_address(view), pixels);
        picture.pixels = is_drawn ? pixels : NULL;
    }
    return picture;
}

static SDL_Rect fit(const Picture *picture, SDL_Rect area)
{
    double width = picture->width >= 2 * picture->height ? picture->width / 2.0 : picture->width;
    double scale = fmin(area.w / width, (double)area.h / picture->height);
    int w = MAX(1, (int)(width * scale)), h = MAX(1, (int)(picture->height * scale));
    return (SDL_Rect){area.x + (area.w - w) / 2, area.y + (area.h - h) / 2, w, h};
}

static bool size_texture(View *view, int width, int height)
{
    GamePane *game = &view->game;
    int old_width = 0, old_height = 0;
    if (game->texture) {
        SDL_QueryTexture(game->texture, NULL, NULL, &old_width, &old_height);
        if (old_width == width && old_height == height) {
            return true;
        }
        SDL_DestroyTexture(game->texture);
    }
    game->texture = SDL_CreateTexture(view->ui.renderer, SDL_PIXELFORMAT_RGB888,
                                      SDL_TEXTUREACCESS_STREAMING, width, height);
    return game->texture != NULL;
}

static bool double_size(Buffer *buffer, Picture *picture)
{
    int width = picture->width * 2, height = picture->height * 2;
    buffer_truncate(buffer, 0);
    uint32_t *pixels = buffer_extend(buffer, (size_t)width * (size_t)height * sizeof *pixels);
    if (!pixels) {
        return false;
    }
    uint32_t *next = pixels;
    for (int y = 0; y < height; y++) {
        const uint32_t *row = picture->pixels + y / 2 * picture->stride;
        for (int x = 0; x < width; x++) {
            *next++ = row[x / 2];
        }
    }
    *picture = (Picture){pixels, width, height, width, picture->area};
    return true;
}

/* At a small, uneven scale, smoothing a doubled picture keeps pixels alike but sharp. */
static void paint(View *view, Picture picture)
{
    bool is_uneven = picture.area.h % picture.height != 0 || picture.area.w % picture.width != 0;
    bool smooths = picture.pixels && is_uneven && picture.area.h < 3 * picture.height &&
                   double_size(&view->game.enlarged, &picture);
    if (picture.pixels && size_texture(view, picture.width, picture.height)) {
        SDL_Texture *texture = view->game.texture;
        SDL_SetTextureScaleMode(texture, smooths ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        SDL_UpdateTexture(texture, NULL, picture.pixels, picture.stride * (int)sizeof(uint32_t));
        SDL_RenderCopy(view->ui.renderer, texture, NULL, &picture.area);
    }
}

void game_free(GamePane *game)
{
    if (game->texture) {
        SDL_DestroyTexture(game->texture);
    }
    buffer_free(&game->bank);
    buffer_free(&game->enlarged);
}

/* ---- Markers ---- */

static SDL_Point place_of(const Picture *picture, int x, int y)
{
    return (SDL_Point){picture->area.x + (2 * x + 1) * picture->area.w / (2 * picture->width),
                       picture->area.y + (2 * y + 1) * picture->area.h / (2 * picture->height)};
}

static Sighting sight(const View *view, const Particle *particle)
{
    if (shows_drawn_bank(view)) {
        return (Sighting){particle->on_screen, particle->screen_x, particle->screen_y};
    }
    return sightings_find(&view->game.sightings, view->tools->particles, particle);
}

static int marker_radius(const Picture *picture)
{
    return 1 + MAX(2, 3 * picture->area.h / (2 * picture->height));
}

static void label_particle(View *view, const Picture *picture, const Particle *particle,
                           Colour colour)
{
    Ui *ui = &view->ui;
    Sighting seen = particle ? sight(view, particle) : (Sighting){0};
    if (!seen.on_screen) {
        return;
    }
    SDL_Rect ring =
        square_at(place_of(picture, seen.x, seen.y), marker_radius(picture) + 4 * ui->line);
    ui_outline(ui, inset(ring, -ui->line, -ui->line), 4 * ui->line, 0);
    ui_outline(ui, ring, 2 * ui->line, colour);
    char text[32];
    SDL_snprintf(text, sizeof text, "%s %u", particle_kind_name(particle->kind), particle->slot);
    SDL_Rect label = {ring.x + ring.w + ui->line, ring.y - ui->row, ui_button_width(ui, text),
                      ui->row};
    label.x = MIN(label.x, picture->area.x + picture->area.w - label.w);
    label.y = label.y < picture->area.y ? ring.y + ring.h : label.y;
    ui_tint(ui, label, 0, 200);
    ui_centred(ui, label, colour, text);
}

/* Returns the one nearest the mouse, if it is near enough. */
static const Particle *mark_particles(View *view, const Picture *picture)
{
    Ui *ui = &view->ui;
    const Particle *pointed = NULL;
    int radius = marker_radius(picture), nearest = radius + 2 * ui->line;
    for (size_t i = 0; i < view->glance.particle_count; i++) {
        const Particle *particle = &view->glance.particles[i];
        Sighting seen = sight(view, particle);
        if (!seen.on_screen || !particle_is_shown(view, particle)) {
            continue;
        }
        SDL_Point place = place_of(picture, seen.x, seen.y);
        ui_outline(ui, square_at(place, radius), ui->line, particle_colour(particle->kind));
        int distance = MAX(abs(place.x - ui->mouse.x), abs(place.y - ui->mouse.y));
        if (distance < nearest && ui_hovers(ui, picture->area)) {
            nearest = distance;
            pointed = particle;
        }
    }
    return pointed;
}

/* ---- Pixels ---- */

void game_find_painter(View *view)
{
    GamePane *game = &view->game;
    if (!game->has_pixel) {
        layout_focus(view, PANE_GAME);
        arc_fail(&view->complaint, "Click a pixel, or choose one with the arrow keys and Enter");
        return;
    }
    uint32_t bank = bank_address(view);
    char line[64];
    SDL_snprintf(line, sizeof line, "last-pixel %d %d %s", game->pixel.x, game->pixel.y,
                 game->shows_drawn_bank ? "drawn" : "shown");
    view_execute(view, line, &view->complaint);
    game->sought_bank = bank;
    game_note_stop(view);
}

/* When a pixel was drawn, its bank was most likely the hidden one. Keep it in sight. */
void game_note_stop(View *view)
{
    GamePane *game = &view->game;
    if (game->sought_bank && !debugger_is_running(view->debugger)) {
        game->shows_drawn_bank = arc_video_screen(view->machine).shown != game->sought_bank;
        game->sought_bank = 0;
    }
}

static void draw_crosshair(View *view, const Picture *picture)
{
    Ui *ui = &view->ui;
    SDL_Point centre = place_of(picture, view->game.pixel.x, view->game.pixel.y);
    int gap = marker_radius(picture), arm = ui->column, line = ui->line;
    const SDL_Rect arms[] = {{centre.x - gap - arm, centre.y, arm, line},
                             {centre.x + gap + line, centre.y, arm, line},
                             {centre.x, centre.y - gap - arm, line, arm},
                             {centre.x, centre.y + gap + line, line, arm}};
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        ui_fill(ui, inset(arms[i], -line, -line), 0);
        ui_fill(ui, arms[i], COLOUR_WHITE);
    }
}

static void move_crosshair(View *view, const Picture *picture)
{
    Ui *ui = &view->ui;
    GamePane *game = &view->game;
    SDL_Point move = ui_arrows(ui, picture->height / 8);
    int stride = ui->event.modifiers & UI_SHIFT ? 8 : 1;
    if (!game->has_pixel) {
        game->pixel = (SDL_Point){picture->width / 2, picture->height / 2};
    }
    game->has_pixel |= move.x != 0 || move.y != 0;
    game->pixel.x = clamp(game->pixel.x + move.x * stride, 0, picture->width - 1);
    game->pixel.y = clamp(game->pixel.y + move.y * stride, 0, picture->height - 1);
    if (ui_key(ui, SDLK_RETURN)) {
        view->action = DO_WHO_DREW;
    }
}

static void point_at_pixel(View *view, const Picture *picture, const Particle *pointed)
{
    Ui *ui = &view->ui;
    SDL_Rect area = picture->area;
    SDL_Point pixel = {(ui->mouse.x - area.x) * picture->width / area.w,
                       (ui->mouse.y - area.y) * picture->height / area.h};
    int depth = arc_video_screen(view->machine).bits_per_pixel;
    uint32_t offset = (uint32_t)((pixel.y * picture->width + pixel.x) * depth / 8);
    ui->cursor = SDL_SYSTEM_CURSOR_CROSSHAIR;
    ui_hint(ui, area, "Pixel %d, %d at &%X. Click to go back to the instruction that drew it",
            pixel.x, pixel.y, (unsigned)(bank_address(view) + offset));
    if (pointed) {
        particle_hint(view, area, pointed);
        label_particle(view, picture, pointed, COLOUR_WHITE);
    }
    if (pointed && ui_clicked(ui, area)) {
        particle_follow(view, pointed);
    } else if (ui_clicked(ui, area) || ui_right_clicked(ui, area)) {
        view->game.pixel = pixel;
        view->game.has_pixel = true;
        view->action = DO_WHO_DREW;
    }
}

void game_pane(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    GamePane *game = &view->game;
    ui_fill(ui, area, COLOUR_GAP);
    Picture picture = take_picture(view);
    if (picture.width <= 0 || picture.height <= 0) {
        ui_notice(ui, area, "There is no picture.");
        return;
    }
    picture.area = fit(&picture, area);
    ui_section(ui, "picture", picture.area);
    if (ui->draws) {
        paint(view, picture);
    }
    const Particle *pointed = game->hides_markers ? NULL : mark_particles(view, &picture);
    label_particle(view, &picture, game->hides_markers ? NULL : view->glance.current,
                   COLOUR_YELLOW);
    label_particle(view, &picture, view->glance.followed, COLOUR_BLUE);
    if (view->glance.is_running) {
        game->has_pixel = false;
        ui_hint(ui, area, "Click to fly (%s)", view_action_key(DO_FLY).text);
        view->action = ui_clicked(ui, area) ? DO_FLY : view->action;
        return;
    }
    move_crosshair(view, &picture);
    if (game->has_pixel) {
        draw_crosshair(view, &picture);
    }
    if (ui_hovers(ui, picture.area)) {
        point_at_pixel(view, &picture, pointed);
    }
}
