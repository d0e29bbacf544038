#include "app/session/scene.h"

#include "app/capture/screenshot.h"
#include "app/session/sharing.h"
#include "base/bits.h"
#include "host/page.h"

enum { PICTURE_WIDTH = 1280, PICTURE_HEIGHT = 800 };

/* As the pane has it, if that is the one named. */
static bool take_camera(Request *request, Camera *camera)
{
    const SceneTools *scene = request->context;
    for (CameraKind kind = 0; kind < CAMERA_KINDS; kind++) {
        if (request_take(request, camera_name(kind))) {
            *camera = kind == scene->camera.kind ? scene->camera : (Camera){.kind = kind};
            return true;
        }
    }
    return arc_fail(request->error, "name a camera first: game, side, top or chase");
}

static bool save_picture(Request *request, const Camera *camera)
{
    Study *study = &((SceneTools *)request->context)->study;
    Buffer path = {0};
    bool ok = sharing_choose_path(request, KEPT_CAPTURES, "png", "\x89PNG", &path) &&
              study_draw(study, camera, &(Frame){.width = PICTURE_WIDTH, .height = PICTURE_HEIGHT},
                         request->error);
    ArcField field = surface_field(&study->view.surface);
    ok = ok && screenshot_save(&field, buffer_text(&path), request->error);
    if (ok && study->caption.size > 0) {
        debugger_print(request->debugger, "%s\n", buffer_text(&study->caption));
    }
    if (ok) {
        sharing_say_saved(request->debugger, &path, page_offer_file(buffer_text(&path)));
    }
    buffer_free(&path);
    return ok;
}

static bool show_scene(Request *request)
{
    SceneTools *scene = request->context;
    Camera camera = scene->camera;
    if (request_take(request, "save")) {
        return save_picture(request, &camera);
    }
    if (request_take(request, "clear")) {
        scene->study.trail.ghost.count = 0;
        scene->study.has_picked = false;
        return request_end(request);
    }
    if (!request_is_done(request) && !take_camera(request, &camera)) {
        return false;
    }
    if (!request_is_done(request)) {
        return save_picture(request, &camera);
    }
    if (!scene->has_pane) {
        return arc_fail(request->error, "without the view, name a file: scene %s scene.png",
                        camera_name(camera.kind));
    }
    scene->camera = (Camera){.kind = camera.kind};
    scene->is_wanted = true;
    return true;
}

static const Command commands[] = {
    {"scene", "", "[game|side|top|chase] [FILE]", show_scene,
     .summary = "Show the world at this stop from a camera, or save that as a PNG",
     .details = "It shows what the code is deciding, and the followed particle's trail.\n"
                "'scene save' saves the Scene pane's picture in your data folder, and\n"
                "'scene clear' removes the trail that a patch or a reload left behind.\n",
     .words = "game side top chase save clear"},
};

bool scene_tools_attach(DebugTools *tools, ArcError *error)
{
    SceneTools *scene = tools->scene = calloc(1, sizeof *scene);
    if (!scene) {
        return arc_fail(error, "not enough memory");
    }
    scene->study = (Study){tools->debugger, &tools->info, .particles = &tools->particles};
    scene->camera.kind = CAMERA_SIDE;
    debugger_add_commands(tools->debugger,
                          &(CommandSet){"The world", commands, COUNT_OF(commands), scene});
    return true;
}

void scene_tools_detach(DebugTools *tools)
{
    if (tools->scene) {
        debugger_remove_commands(tools->debugger, tools->scene);
        study_free(&tools->scene->study);
        free(tools->scene);
        tools->scene = NULL;
    }
}

bool scene_tools_take_wish(SceneTools *scene)
{
    bool is_wanted = scene && scene->is_wanted;
    if (is_wanted) {
        scene->is_wanted = false;
    }
    return is_wanted;
}
