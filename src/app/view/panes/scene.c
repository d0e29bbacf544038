/* The world at this stop, from a camera that can be moved. */
#include <stdio.h>

#include "app/session/scene.h"

#include "app/view/panes/pane.h"
#include "app/view/toolbar.h"

/* For a key or a button: in radians, halvings of the distance, and heights of the picture. */
#define TURN_STEP (PI / 24)
#define ZOOM_STEP 0.25
#define PAN_STEP 0.1

typedef struct {
    ViewModel *model;
    bool pans; /* a drag does that, and does not orbit */
    bool is_held, has_moved;
    SDL_Point held_at;
    bool has_picture;
    ArcError problem; /* if it has none */
} ScenePane;

static SceneTools *tools_of(const ScenePane *pane)
{
    return pane->model->tools->scene;
}

static bool is_offered(const ViewModel *model)
{
    return model->tools->scene && model->tools->info.game;
}

static bool is_flat(const ScenePane *pane)
{
    return pane->model->tools->info.game == &demo_game;
}

/* ---- The buttons ---- */

static bool press(Ui *ui, SDL_Rect *bar, const char *label, bool is_on, const char *hint)
{
    int width = (int)(strlen(label) + 1) * ui->column + 4 * ui->line;
    if (width > bar->w) {
        return false;
    }
    SDL_Rect area = inset(cut_left(bar, width), ui->line, 2 * ui->line);
    ui_hint(ui, area, "%s", hint);
    return ui_button(ui, area, label, NULL, is_on ? BUTTON_ON : BUTTON_PLAIN);
}

static void describe_bar(ScenePane *pane, SDL_Rect bar)
{
    static const char *const cameras[CAMERA_KINDS][2] = {
        {"Game", "From the game's own camera. Enter chooses the next camera"},
        {"Side", "From the side. Click again to put the camera back"},
        {"Top", "From above. Click again to put the camera back"},
        {"Chase", "From behind the followed particle, or the ship"}};
    Ui *ui = &pane->model->ui;
    Camera *camera = &tools_of(pane)->camera;
    for (CameraKind kind = 0; kind < (is_flat(pane) ? CAMERA_TOP : CAMERA_KINDS); kind++) {
        if (press(ui, &bar, cameras[kind][0], kind == camera->kind, cameras[kind][1])) {
            *camera = (Camera){.kind = kind};
        }
    }
    cut_left(&bar, ui->column);
    if (press(ui, &bar, " - ", false, "Zoom out. So do the wheel and Page Down")) {
        camera_zoom(camera, -ZOOM_STEP);
    }
    if (press(ui, &bar, " + ", false, "Zoom in. So do the wheel and Page Up")) {
        camera_zoom(camera, ZOOM_STEP);
    }
    if (!is_flat(pane) &&
        press(ui, &bar, "Pan", pane->pans,
              "Dragging and the arrows pan, as they do with Shift, and do not orbit")) {
        pane->pans = !pane->pans;
    }
    cut_left(&bar, ui->column);
    if (press(ui, &bar, "Save", false, "Save this picture as a PNG")) {
        model_command(pane->model, "scene save");
    }
    if (press(ui, &bar, "Clip", false,
              "Save the followed particle's life, or the last frames, as a GIF")) {
        model_command(pane->model, "clip %s", camera_name(camera->kind));
    }
}

/* ---- Moving the camera ---- */

/* The world goes with the pointer. */
static void move_camera(ScenePane *pane, SDL_Rect area, ScreenPoint pixels, bool has_shift)
{
    SceneTools *scene = tools_of(pane);
    const WorldView *view = &scene->study.view;
    if (is_flat(pane) || pane->pans != has_shift) {
        camera_pan(&scene->camera, &view->lens, view->distance, pixels);
    } else {
        double per_pixel = TURN_STEP / (PAN_STEP * area.h) * 2;
        camera_orbit(&scene->camera, pixels.x * per_pixel, pixels.y * per_pixel);
    }
}

static void take_keys(ScenePane *pane, SDL_Rect area)
{
    Ui *ui = &pane->model->ui;
    Camera *camera = &tools_of(pane)->camera;
    bool has_shift = ui->event.modifiers & UI_SHIFT;
    int zoom = ui_key(ui, SDLK_PAGEUP);
    zoom -= ui_key(ui, SDLK_PAGEDOWN);
    camera_zoom(camera, zoom * ZOOM_STEP);
    SDL_Point move = ui_arrows(ui, 0);
    if (move.x || move.y) {
        double step = -PAN_STEP * area.h;
        move_camera(pane, area, (ScreenPoint){move.x * step, move.y * step}, has_shift);
    }
    if (ui_key(ui, SDLK_HOME)) {
        *camera = (Camera){.kind = camera->kind};
    }
    if (ui_key(ui, SDLK_RETURN)) {
        *camera =
            (Camera){.kind = (camera->kind + 1) % (is_flat(pane) ? CAMERA_TOP : CAMERA_KINDS)};
    }
}

/* A finger's swipe up or down comes as the wheel. */
static void take_wheel(ScenePane *pane, SDL_Rect area)
{
    Ui *ui = &pane->model->ui;
    UiEvent event = ui->event;
    int rows = ui_wheel(ui, area);
    if (event.kind == UI_WHEEL && event.source == UI_FINGER && ui_hovers(ui, area)) {
        move_camera(pane, area, (ScreenPoint){0, -event.dragged_pixels}, false);
    } else {
        camera_zoom(&tools_of(pane)->camera, -rows * ZOOM_STEP / 3);
    }
}

/* Returns true for a click: a press that comes up where it went down. */
static bool take_drag(ScenePane *pane, SDL_Rect area)
{
    Ui *ui = &pane->model->ui;
    Drag drag = ui_drag(ui, pane, area);
    if (drag != DRAG_NONE && !pane->is_held) {
        pane->held_at = ui->mouse;
        pane->has_moved = false;
    }
    pane->is_held = drag == DRAG_HELD;
    ScreenPoint moved = {ui->mouse.x - pane->held_at.x, ui->mouse.y - pane->held_at.y};
    pane->has_moved |= hypot(moved.x, moved.y) > ui->column / 2.0;
    if (drag != DRAG_NONE && pane->has_moved) {
        move_camera(pane, area, moved, SDL_GetModState() & KMOD_SHIFT);
        pane->held_at = ui->mouse;
    }
    return drag == DRAG_DROPPED && !pane->has_moved;
}

/* ---- Picking ---- */

static void offer_particle(ScenePane *pane, SDL_Rect area, unsigned slot, bool is_clicked)
{
    ViewModel *model = pane->model;
    if (slot >= model->glance.particle_count || model->glance.is_running) {
        return;
    }
    const Particle *particle = &model->glance.particles[slot];
    ui_hint(&model->ui, area, "The %s particle in slot %u. Click to follow it",
            particle_kind_name(particle->kind), slot);
    if (is_clicked) {
        model_command(model, "follow %u", slot);
    }
    if (ui_right_clicked(&model->ui, area)) {
        popup_command(model, "Go to its birth", "follow %u\nbirth", slot);
        popup_show(model, "Show it in memory", PANE_MEMORY, particle->address);
    }
}

static void offer_object(ScenePane *pane, SDL_Rect area, const Figure *figure, bool is_clicked)
{
    ViewModel *model = pane->model;
    Study *study = &tools_of(pane)->study;
    WorldCell cell = study_cell(study, figure);
    ui_hint(&model->ui, area, "Tile %d, %d: %s. Click to show where it can be hit", cell.x, cell.z,
            cell.name);
    if (is_clicked) {
        study->has_picked = true;
        study->picked_x = cell.x;
        study->picked_z = cell.z;
    }
    if (ui_right_clicked(&model->ui, area)) {
        popup_show(model, "Show its byte in memory", PANE_MEMORY, cell.address);
        popup_command(model, "Stop when it is destroyed", "watch byte[0x%X]",
                      (unsigned)cell.address);
    }
}

static void pick(ScenePane *pane, SDL_Rect area, bool is_clicked)
{
    Ui *ui = &pane->model->ui;
    Study *study = &tools_of(pane)->study;
    ScreenPoint at = {ui->mouse.x - area.x, ui->mouse.y - area.y};
    const Figure *figure =
        is_clicked || ui_hovers(ui, area) ? world_view_pick(&study->view, at, ui->column) : NULL;
    study->has_picked &= !is_clicked;
    if (figure && figure->kind == THING_OBJECT) {
        offer_object(pane, area, figure, is_clicked);
    } else if (figure) {
        offer_particle(pane, area, figure->slot, is_clicked);
    }
    if (ui_right_clicked(ui, area)) {
        popup_command(pane->model, "Put the camera back", "scene");
        popup_command(pane->model, "Save the picture", "scene save");
        popup_command(pane->model, "Save a clip", "clip %s",
                      camera_name(tools_of(pane)->camera.kind));
        popup_command(pane->model, "Stop following", "follow off");
        popup_command(pane->model, "Clear the old trail", "scene clear");
    }
}

/* ---- The picture ---- */

static void write_words(ScenePane *pane, SDL_Rect area)
{
    Ui *ui = &pane->model->ui;
    const Study *study = &tools_of(pane)->study;
    for (size_t i = 0; i < study->view.labels.count; i++) {
        const Label *label = &study->view.labels.items[i];
        SDL_Rect box = {area.x + (int)label->corner.x - ui->pad, area.y + (int)label->corner.y,
                        (int)strlen(label->text) * ui->column + 2 * ui->pad, ui->row};
        ui_tint(ui, inset(box, ui->pad / 2, 0), 0, 190);
        Pen pen = ui_pen(ui, box);
        pen_print(&pen, label->colour, "%s", label->text);
    }
    const char *caption = buffer_text(&study->caption);
    if (*caption) {
        int rows = wrapped_rows(caption, MAX(1, (area.w - 2 * ui->pad) / ui->column));
        SDL_Rect strip = cut_top(&area, rows * ui->row + ui->pad);
        ui_tint(ui, strip, 0, 190);
        ui_paragraph(ui, inset(strip, 0, ui->pad / 2), COLOUR_TEXT, caption);
    }
}

static void describe(void *state, SDL_Rect area)
{
    ScenePane *pane = state;
    Ui *ui = &pane->model->ui;
    SceneTools *scene = tools_of(pane);
    if (!is_offered(pane->model)) {
        ui_notice(ui, area, "No world is known for this program.");
        return;
    }
    describe_bar(pane, cut_top(&area, MIN(toolbar_height(ui), 3 * ui->row / 2)));
    if (area.w < 1 || area.h < 1) {
        return;
    }
    if (pane->has_picture) {
        take_keys(pane, area);
        take_wheel(pane, area);
        pick(pane, area, take_drag(pane, area));
    }
    if (ui->draws && !pane->model->glance.is_searching) {
        Frame frame = {area.w, area.h, {ui->column, ui->row}};
        pane->has_picture = study_draw(&scene->study, &scene->camera, &frame, &pane->problem);
    }
    const Surface *surface = &scene->study.view.surface;
    if (pane->has_picture) {
        ui_picture(ui, area, surface->pixels, surface->width, surface->height);
        write_words(pane, area);
    } else if (pane->problem.message[0]) {
        char text[sizeof pane->problem.message + 32];
        snprintf(text, sizeof text, "Nothing to show: %s.", pane->problem.message);
        ui_notice(ui, area, text);
    }
}

static void note_stop(void *state)
{
    ScenePane *pane = state;
    if (is_offered(pane->model)) {
        study_note_stop(&tools_of(pane)->study);
    }
}

static void open_pane(void *state)
{
    if (tools_of(state)) {
        tools_of(state)->has_pane = true;
    }
}

static void close_pane(void *state)
{
    if (tools_of(state)) {
        tools_of(state)->has_pane = false;
    }
}

const PaneKind scene_pane = {"Scene",
                             sizeof(ScenePane),
                             describe,
                             .open = open_pane,
                             .close = close_pane,
                             .note_stop = note_stop,
                             .is_offered = is_offered};
