#include "app/window/window.h"

#include <string.h>

#include "app/report.h"
#include "app/window/player.h"
#include "app/window/settings.h"

/* At a sensitivity of 1. A step is 3 OS units, and 512 of those turn Lander's ship right over. */
#define MOUSE_STEPS_PER_PIXEL 0.5

static void send_input(void *context, const ArcInput *input)
{
    Player *player = context;
    arc_input_now(player->session->machine, input);
}

static bool load_settings(Player *player, ArcError *error)
{
    Buffer warnings = {0};
    bindings_init(&player->bindings);
    bool ok = settings_load(&player->options, &player->bindings, &warnings, error);
    for (const char *line = buffer_text(&warnings); *line;) {
        int length = (int)strcspn(line, "\n");
        player_announce(player, "%.*s", length, line);
        line += length + 1;
    }
    buffer_free(&warnings);

    player->shows_fps = player->options.show_fps;
    player->controls =
        (Controls){.send = send_input,
                   .context = player,
                   .sensitivity = player->options.sensitivity * MOUSE_STEPS_PER_PIXEL,
                   .stick_range = (unsigned)player->options.stick_range};
    return ok;
}

bool player_start(Player *player, const Options *options)
{
    *player = (Player){.options = *options};
    ArcError error;
    if (load_settings(player, &error) && player_open_first(player, &error)) {
        return true;
    }
    if (error.message[0]) {
        report_failure(&error);
        player->has_failed = true;
    }
    return false;
}

int player_finish(Player *player)
{
    ArcError fault;
    player->has_failed |= player->session && arc_machine_fault(player->session->machine, &fault);
    player_destroy_view(player);
    speaker_close(&player->speaker);
    buffer_free(&player->sound);
    gamepads_close(&player->gamepads);
    overlay_release(&player->overlay);
    display_close(&player->display);
    player_close_session(player);
    buffer_free(&player->notice.text);
    return player->has_failed ? STATUS_FAILURE : STATUS_SUCCESS;
}

int window_main(const Options *options)
{
    setvbuf(stdout, NULL, _IOLBF, 0); /* --digest and --ticks keep up with the picture */
    Player player;
    if (player_start(&player, options)) {
        player_turn(&player);
        /* Looking for controllers is slow, so it waits until there is something to see. */
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        while (!player.wants_quit) {
            player_wait(&player);
            player_turn(&player);
        }
    }
    return player_finish(&player);
}
