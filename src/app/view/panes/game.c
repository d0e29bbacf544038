/* The picture, with markers on its particles. */
#include <math.h>
#include <stdlib.h>

#include "app/view/figures.h"
#include "app/view/panes/pane.h"
#include "lander/particles/sightings.h"

typedef struct {
    ViewModel *model;
    SDL_Texture *texture;
    Buffer bank, enlarged;
    Sightings sightings;
    SDL_Point pixel; /* the one chosen */
    bool has_pixel;
    uint32_t sought_bank; /* that pixel's, while what drew it is being looked for */
    /* If it was that search which showed the bank being drawn: one more than the frames then. */
    uint64_t borrowed_frame;
} GamePane;

typedef struct {
    const uint32_t *pixels;
    int width, height, stride;
    SDL_Rect area; /* where it is shown */
} Picture;

static bool shows_drawn_bank(const ViewModel *model)
{
    return model->shows_drawn_bank && !model->glance.is_running;
}

static uint32_t bank_address(const ViewModel *model)
{
    ArcScreen screen = arc_video_screen(model->machine);
    return shows_drawn_bank(model) ? screen.drawn : screen.shown;
}

/* Screen memory as it stands; or while running, what was scanned out. That is a field behind the
 * markers, so it is shown only without them. */
static Picture take_picture(GamePane *game)
{
    const ArcField *live = game->model->live;
    bool has_markers = model_has_particles(game->model) && !game->model->hides_markers;
    if (game->model->glance.is_running && !has_markers && live && live->display.width > 0 &&
        live->display.height > 0) {
        return (Picture){.pixels = live->pixels + live->display.y * live->width + live->display.x,
                         .width = live->display.width,
                         .height = live->display.height,
                         .stride = live->width};
    }
    ArcScreen screen = arc_video_screen(game->model->machine);
    Picture picture = {.width = screen.width, .height = screen.height, .stride = screen.width};
    if (game->model->ui.draws && screen.width > 0 && screen.height > 0) {
        buffer_truncate(&game->bank, 0);
        uint32_t *pixels = buffer_extend(&game->bank, (size_t)screen.width * (size_t)screen.height *
                                                          sizeof *pixels);
        bool is_drawn =
            pixels && arc_video_draw_bank(game->model->machine, bank_address(game->model), pixels);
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

static bool size_texture(GamePane *game, int width, int height)
{
    int old_width = 0, old_height = 0;
    if (game->texture) {
        SDL_QueryTexture(game->texture, NULL, NULL, &old_width, &old_height);
        if (old_width == width && old_height == height) {
            return true;
        }
        SDL_DestroyTexture(game->texture);
    }
    game->texture = SDL_CreateTexture(game->model->ui.renderer, SDL_PIXELFORMAT_RGB888,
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
static void paint(GamePane *game, Picture picture)
{
    bool is_uneven = picture.area.h % picture.height != 0 || picture.area.w % picture.width != 0;
    bool smooths = picture.pixels && is_uneven && picture.area.h < 3 * picture.height &&
                   double_size(&game->enlarged, &picture);
    if (picture.pixels && size_texture(game, picture.width, picture.height)) {
        SDL_Texture *texture = game->texture;
        SDL_SetTextureScaleMode(texture, smooths ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        SDL_UpdateTexture(texture, NULL, picture.pixels, picture.stride * (int)sizeof(uint32_t));
        SDL_RenderCopy(game->model->ui.renderer, texture, NULL, &picture.area);
    }
}

static void close_pane(void *state)
{
    GamePane *game = state;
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

static Sighting sight(const GamePane *game, const Particle *particle)
{
    if (shows_drawn_bank(game->model)) {
        return (Sighting){particle->on_screen, particle->screen_x, particle->screen_y};
    }
    return sightings_find(&game->sightings, game->model->tools->particles, particle);
}

static int marker_radius(const Picture *picture)
{
    return 1 + MAX(2, 3 * picture->area.h / (2 * picture->height));
}

static void label_particle(GamePane *game, const Picture *picture, const Particle *particle,
                           Colour colour)
{
    Ui *ui = &game->model->ui;
    Sighting seen = particle ? sight(game, particle) : (Sighting){0};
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

/* A marker on each would hide an explosion, so only those round the pointer have one, unless a kind
 * has been chosen. Returns the one nearest the pointer, if it is near enough. */
static const Particle *mark_particles(GamePane *game, const Picture *picture)
{
    Ui *ui = &game->model->ui;
    const Particle *pointed = NULL;
    int radius = marker_radius(picture),
        nearest = radius + (ui->event.source == UI_FINGER ? ui->column : 2 * ui->line);
    for (size_t i = 0; i < game->model->glance.particle_count; i++) {
        const Particle *particle = &game->model->glance.particles[i];
        Sighting seen = sight(game, particle);
        if (!seen.on_screen || !particle_is_shown(game->model, particle)) {
            continue;
        }
        SDL_Point place = place_of(picture, seen.x, seen.y);
        int distance = MAX(abs(place.x - ui->mouse.x), abs(place.y - ui->mouse.y));
        if (game->model->hidden_kinds || (distance < 4 * radius && ui_hovers(ui, picture->area))) {
            ui_outline(ui, square_at(place, radius), ui->line, particle_colour(particle->kind));
        }
        if (distance < nearest && ui_hovers(ui, picture->area)) {
            nearest = distance;
            pointed = particle;
        }
    }
    return pointed;
}

/* ---- Pixels ---- */

static void game_find_painter(GamePane *game)
{
    if (!game->has_pixel) {
        model_focus(game->model, PANE_GAME);
        arc_fail(&game->model->complaint,
                 "Click a pixel, or choose one with the arrow keys and Enter");
        return;
    }
    game->sought_bank = bank_address(game->model);
    char where[40];
    SDL_snprintf(where, sizeof where, "%d %d %s", game->pixel.x, game->pixel.y,
                 game->model->shows_drawn_bank ? "drawn" : "shown");
    model_command(game->model, "pixel %s\nlast-pixel %s", where, where);
}

/* When a pixel was drawn, its bank was most likely the hidden one. That is kept in sight for the
 * rest of its frame. */
static void note_stop(void *state)
{
    GamePane *game = state;
    ViewModel *model = game->model;
    uint64_t frame = arc_machine_status(model->machine).frames + 1;
    if (game->sought_bank) {
        bool is_chosen = model->shows_drawn_bank && !game->borrowed_frame;
        model->shows_drawn_bank = arc_video_screen(model->machine).shown != game->sought_bank;
        game->borrowed_frame = is_chosen ? 0 : frame;
        game->sought_bank = 0;
    } else if (game->borrowed_frame && game->borrowed_frame != frame) {
        model->shows_drawn_bank = game->has_pixel = false;
        game->borrowed_frame = 0;
    }
}

static void draw_crosshair(GamePane *game, const Picture *picture)
{
    Ui *ui = &game->model->ui;
    SDL_Point centre = place_of(picture, game->pixel.x, game->pixel.y);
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

/* Says what the chosen pixel is, along whichever edge it is further from. */
static void caption(GamePane *game, const Picture *picture)
{
    Ui *ui = &game->model->ui;
    const PixelStory *story = pixels_latest(game->model->tools->pixels);
    int columns = (picture->area.w - 2 * ui->pad) / ui->column;
    if (!story || story->x != game->pixel.x || story->y != game->pixel.y || columns < 1) {
        return;
    }
    SDL_Rect rest = picture->area;
    SDL_Rect area = (2 * story->y > picture->height ? cut_top : cut_bottom)(
        &rest, wrapped_rows(story->what, columns) * ui->row);
    ui_tint(ui, area, 0, 200);
    ui_paragraph(ui, area, COLOUR_WHITE, story->what);
}

static void move_crosshair(GamePane *game, const Picture *picture)
{
    Ui *ui = &game->model->ui;
    SDL_Point move = ui_arrows(ui, picture->height / 8);
    int stride = ui->event.modifiers & UI_SHIFT ? 8 : 1;
    if (!game->has_pixel) {
        game->pixel = (SDL_Point){picture->width / 2, picture->height / 2};
    }
    game->has_pixel |= move.x != 0 || move.y != 0;
    game->pixel.x = clamp(game->pixel.x + move.x * stride, 0, picture->width - 1);
    game->pixel.y = clamp(game->pixel.y + move.y * stride, 0, picture->height - 1);
    if (ui_key(ui, SDLK_RETURN)) {
        game->model->action = DO_WHO_DREW;
    }
}

static void point_at_pixel(GamePane *game, const Picture *picture, const Particle *pointed)
{
    Ui *ui = &game->model->ui;
    SDL_Rect area = picture->area;
    /* The one that is drawn at the middle of the window's pixel. */
    SDL_Point pixel = {(2 * (ui->mouse.x - area.x) + 1) * picture->width / (2 * area.w),
                       (2 * (ui->mouse.y - area.y) + 1) * picture->height / (2 * area.h)};
    int depth = arc_video_screen(game->model->machine).bits_per_pixel;
    uint32_t offset = (uint32_t)((pixel.y * picture->width + pixel.x) * depth / 8);
    ui->cursor = SDL_SYSTEM_CURSOR_CROSSHAIR;
    ui_hint(ui, area, "Pixel %d, %d at &%X. Click to see what it is, and what drew it", pixel.x,
            pixel.y, (unsigned)(bank_address(game->model) + offset));
    if (pointed) {
        particle_hint(game->model, area, pointed);
        label_particle(game, picture, pointed, COLOUR_WHITE);
    }
    /* The first click of two has travelled, and the second would ask about another picture. */
    if (ui->event.clicks > 1 && ui_clicked(ui, area)) {
        return;
    }
    bool wants_menu = ui_right_clicked(ui, area);
    if (pointed && ui_clicked(ui, area)) {
        particle_follow(game->model, pointed);
    } else if (wants_menu || ui_clicked(ui, area)) {
        game->pixel = pixel;
        game->has_pixel = true;
        game->model->action = wants_menu ? ACTION_NONE : DO_WHO_DREW;
    }
    if (wants_menu && pointed) {
        popup_command(game->model, "Follow this particle", "follow %u", pointed->slot);
    }
    if (wants_menu) {
        popup_action(game->model, DO_WHO_DREW);
    }
}

static void describe(void *state, SDL_Rect area)
{
    GamePane *game = state;
    Ui *ui = &game->model->ui;
    ui_fill(ui, area, COLOUR_GAP);
    if (figures_read(game->model)) {
        figures_show(game->model, cut_bottom(&area, figures_height(ui, area.w)));
    }
    if (model_has_particles(game->model)) {
        sightings_update(&game->sightings, game->model->tools->particles);
    }
    Picture picture = take_picture(game);
    if (picture.width <= 0 || picture.height <= 0) {
        ui_notice(ui, area, "There is no picture.");
        return;
    }
    picture.area = fit(&picture, area);
    ui_section(ui, "picture", picture.area);
    if (ui->draws) {
        paint(game, picture);
    }
    const Particle *pointed = game->model->hides_markers ? NULL : mark_particles(game, &picture);
    label_particle(game, &picture, game->model->hides_markers ? NULL : game->model->glance.current,
                   COLOUR_YELLOW);
    label_particle(game, &picture, game->model->glance.followed, COLOUR_BLUE);
    if (game->model->glance.is_running) {
        game->has_pixel = false;
        ui_hint(ui, area, "Click to fly (%s)", view_action_key(game->model, DO_FLY).text);
        game->model->action = ui_clicked(ui, area) ? DO_FLY : game->model->action;
        return;
    }
    move_crosshair(game, &picture);
    if (game->has_pixel) {
        draw_crosshair(game, &picture);
        caption(game, &picture);
    }
    if (ui_hovers(ui, picture.area)) {
        point_at_pixel(game, &picture, pointed);
    }
}

static void perform(void *state, Action id)
{
    GamePane *game = state;
    switch (id) {
    case DO_BANK:
        game->model->shows_drawn_bank = !game->model->shows_drawn_bank;
        game->borrowed_frame = 0;
        break;
    case DO_MARKERS: game->model->hides_markers = !game->model->hides_markers; break;
    case DO_WHO_DREW: game_find_painter(game); break;
    default: break;
    }
}

const PaneKind game_pane = {"Game",
                            sizeof(GamePane),
                            describe,
                            .note_stop = note_stop,
                            .close = close_pane,
                            .perform = perform,
                            .buttons = {DO_BANK, DO_ORIGIN},
                            .menu = {DO_ORIGIN, DO_BANK, DO_MARKERS}};
