#include "app/player/picture.h"

static void follow_choice_of_picture(PlayerWindow *window)
{
    Pictures *pictures = &window->session->pictures;
    pictures_choose(pictures, window->settings.picture);
    if (!window->picture_was_asked_for || window_is_hurrying(window)) {
        return;
    }
    window->picture_was_asked_for = false;
    const char *refusal = pictures_refusal(pictures);
    if (refusal && window->notice.is_welcome) {
        notice_add(&window->notice, "%s", refusal);
    } else if (refusal) {
        notice_show(&window->notice, "Lander will be %s.\n%s",
                    picture_name(window->settings.picture), refusal);
    }
}

void window_refresh_picture(PlayerWindow *window)
{
    if (window->view) {
        return;
    }
    follow_choice_of_picture(window);
    SDL_Rect area = canvas_picture_area(&window->canvas);
    SDL_Point size = {area.w, area.h};
    const Print *print =
        pictures_for_window(&window->session->pictures, size.x, size.y, window->picture_ahead);
    ArcField field;
    if (print && (print->is_new || !canvas_holds_whole(&window->canvas))) {
        canvas_set_whole(&window->canvas, print->surface.pixels, size.x, size.y);
        window->needs_drawing = true;
    } else if (!print && session_picture(window->session, &field)) {
        window->needs_drawing |= canvas_set_field(&window->canvas, &field, window->settings.border);
    }
    window->is_smooth = print && window->settings.picture == PICTURE_SMOOTH;
}

void window_next_picture(PlayerWindow *window)
{
    window->settings.picture = (window->settings.picture + 1) % PICTURE_COUNT;
    window->picture_was_asked_for = true;
    notice_show(&window->notice, "The picture is %s", picture_name(window->settings.picture));
}

void window_make_view(PlayerWindow *window)
{
    ArcError error;
    window->view = view_open(window->canvas.window, window->canvas.renderer,
                             &window->session->tools, &window->bindings, &error);
    if (window->view) {
        view_recall(window->view, &window->view_log);
        if (window->session->run.launch.tour) {
            view_make_room(window->view);
        }
    } else {
        notice_complain(&window->notice, &error);
    }
    window->needs_drawing = true;
}

bool window_destroy_view(PlayerWindow *window)
{
    if (!window->view) {
        return false;
    }
    view_close(window->view);
    window->view = NULL;
    window->needs_drawing = true;
    return true;
}
