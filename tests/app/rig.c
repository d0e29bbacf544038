#include "app/rig.h"

#include <stdlib.h>
#include <string.h>

#include "support/system.h"

Player player;

static char *folder;

int rig_enter(void **state)
{
    (void)state;
    folder = system_enter_new_folder(BINARY_DIR "/tests");
    if (!folder) {
        return -1;
    }
    system_set_variable("SDL_VIDEODRIVER", "dummy");
    system_set_variable("SDL_AUDIODRIVER", "dummy");
    system_set_variable("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    system_set_variable("XDG_CONFIG_HOME", folder);
    system_set_variable("XDG_DATA_HOME", folder);
    return 0;
}

int rig_leave(void **state)
{
    (void)state;
    return system_leave_folder(folder) ? 0 : -1;
}

void rig_start(Options options)
{
    options.settings.scale = 1;
    assert_true(player_start(&player, &options));
    /* sdl2-compat reports that the last test's window lost the focus, which lets go of keys. */
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
}

int rig_finish(void **state)
{
    (void)state;
    player_finish(&player);
    return 0;
}

void take_turns(unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        player.playback.pacer.due = wall_clock();
        player_turn(&player);
    }
}

ArcStatus machine_status(void)
{
    return arc_machine_status(player.window.session->machine);
}

void drop(const char *path)
{
    SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup(path); /* the handler frees it */
    player_handle_event(&player, &event);
    while (player.window.question.answered &&
           SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_KEYDOWN, SDL_KEYDOWN) > 0) {
        player_handle_event(&player, &event);
    }
}

void write_code(const char *path, Code code, size_t size)
{
    Buffer bytes = {0};
    for (size_t i = 0; i < code.count; i++) {
        buffer_append_le32(&bytes, code.words[i]);
    }
    buffer_extend(&bytes, size - MIN(size, bytes.size));
    assert_true(file_write(path, bytes.bytes, bytes.size, NULL));
    buffer_free(&bytes);
}

void assert_has(const char *text, const char *phrase)
{
    if (!strstr(text, phrase)) {
        fail_msg("'%s' lacks '%s'", text, phrase);
    }
}

void assert_notice(const char *phrase)
{
    assert_has(buffer_text(&player.window.notice.text), phrase);
}
