#include "app/session/choose.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "app/session/states.h"
#include "demo/demo.h"
#include "host/file.h"
#include "lander/releases.h"

static ArcOpenOptions open_options(const Options *options)
{
    return (ArcOpenOptions){.choice = options->program,
                            .has_load = options->load != NOT_GIVEN,
                            .has_exec = options->exec != NOT_GIVEN,
                            .load = (uint32_t)options->load,
                            .exec = (uint32_t)options->exec};
}

ArcCatalogue *choose_catalogue(const Options *options, ArcError *error)
{
    ArcOpenOptions how = open_options(options);
    return arc_catalogue_open(options->image, &how, error);
}

static bool open_demo(ArcProgram *program, ArcError *error)
{
    ArcImage demo = *demo_image();
    uint8_t *bytes = malloc(demo.size);
    if (!bytes) {
        return arc_fail(error, "not enough memory");
    }
    demo.bytes = memcpy(bytes, demo.bytes, demo.size);
    *program = (ArcProgram){.image = demo, .name = "Afterglow"};
    return true;
}

/* The second folder is the checkout's, for a program that is run from build/. */
static bool find_game(ArcProgram *program)
{
    char *base = SDL_GetBasePath();
    Buffer beside = {0};
    buffer_printf(&beside, "%s../roms", base ? base : "");
    const char *const folders[] = {"roms", base ? buffer_text(&beside) : NULL, NULL};
    ArcError absence;
    bool is_found = lander_find(program, folders, NULL, &absence);
    buffer_free(&beside);
    SDL_free(base);
    return is_found;
}

static void advise(ArcError *advice)
{
    Buffer folder = {0};
    bool has_home = file_data_folder(&folder);
    arc_fail(advice,
             "This is the demo. To play Lander, drop your copy on the window, or put it in %s",
             has_home ? buffer_text(&folder) : "roms/");
    buffer_free(&folder);
}

bool choose_program(const Options *options, ArcProgram *program, ArcError *advice, ArcError *error)
{
    *program = (ArcProgram){0};
    *advice = (ArcError){""};
    if (options->image) {
        ArcOpenOptions how = open_options(options);
        return arc_program_open(program, options->image, &how, error);
    }
    if (options->demo) {
        return open_demo(program, error);
    }
    bool has_state_file = options->load_state && !state_is_slot(options->load_state);
    if (has_state_file || options->rom || find_game(program)) {
        return true;
    }
    advise(advice);
    return open_demo(program, error);
}
