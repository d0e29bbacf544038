#include "app/session/choose.h"

#include <SDL.h>
#include <inttypes.h>

#include "app/session/states.h"
#include "arclander/flight.h"
#include "demo/demo.h"
#include "formats/program/origin.h"
#include "formats/start/place.h"
#include "host/file.h"
#include "lander/moments/identity.h"

static ArcOpenOptions open_options(const Options *options, ArcStart start)
{
    return (ArcOpenOptions){.choice = options->program,
                            .has_load = options->load != NOT_GIVEN,
                            .has_exec = options->exec != NOT_GIVEN,
                            .load = (uint32_t)options->load,
                            .exec = (uint32_t)options->exec,
                            .defines = options->defines.texts,
                            .prefers_builds = start != ARC_START_FIRST,
                            .start = start};
}

ArcOpenOptions choose_open_options(const Options *options)
{
    return open_options(options, options->rom ? ARC_START_DESKTOP : ARC_START_NONE);
}

/* A pipe can be read only once, and the first way gives way to the other if need be. */
static bool has_first_flight(const Options *options)
{
    ArcFlight flight = {0};
    bool is_desktop = options->input && file_info(options->input).kind == FILE_PLAIN &&
                      arc_flight_read(&flight, options->input, NULL) &&
                      flight.start == ARC_START_DESKTOP;
    arc_flight_free(&flight);
    return options->input && !is_desktop;
}

static bool gives_program(const ArcCatalogue *catalogue, const Options *options)
{
    ArcProgram program;
    bool gives = arc_catalogue_take(catalogue, options->program, &program, NULL);
    arc_program_close(&program);
    return gives || (!options->headless && !options->program && arc_catalogue_choices(catalogue));
}

/* A flight of the first way must get the program that it was flown with, by the same rules. */
ArcCatalogue *choose_catalogue(const Options *options, ArcError *error)
{
    if (options->rom && has_first_flight(options)) {
        ArcOpenOptions how = open_options(options, ARC_START_FIRST);
        ArcCatalogue *catalogue = arc_catalogue_open(options->image, &how, error);
        if (!catalogue || gives_program(catalogue, options)) {
            return catalogue;
        }
        arc_catalogue_close(catalogue);
    }
    ArcOpenOptions how = choose_open_options(options);
    return arc_catalogue_open(options->image, &how, error);
}

static bool copy_program(const ArcProgram *original, ArcProgram *program, ArcError *error)
{
    *program = *original;
    program->application = NULL;
    program->origin = NULL;
    program->place = place_copy(original->place);
    program->image.bytes = buffer_copy(original->image.bytes, original->image.size);
    return program->image.bytes || arc_fail(error, "not enough memory");
}

static bool open_demo(ArcProgram *program, ArcError *error)
{
    return copy_program(&(ArcProgram){.image = *demo_image(), .name = "Afterglow"}, program, error);
}

/* The second folder is the checkout's, for a program that is run from build/. */
static bool find_release(ArcProgram *program, const LanderRelease *wanted, ArcError *error)
{
    char *base = SDL_GetBasePath();
    Buffer beside = {0};
    buffer_printf(&beside, "%s../roms", base ? base : "");
    const char *const folders[] = {"roms", base ? buffer_text(&beside) : NULL, NULL};
    bool is_found = lander_find(program, folders, wanted, error);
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

static bool find_for_moment(const MomentFile *moment, ArcProgram *program, ArcError *error)
{
    const LanderRelease *release = moment_release(moment);
    if (!release) {
        return arc_fail(error,
                        "The moment is of %s (%" PRIu32 " bytes, CRC-32 %08" PRIx32
                        "). Open that program first, or give both: arclander PROGRAM --moment FILE",
                        moment_title(moment), moment->program_size, moment->program_crc);
    }
    bool is_found = find_release(program, release, error);
    for (LanderReleaseId id = 0; !is_found && id < LANDER_RELEASE_COUNT; id++) {
        if (moment_may_be_inside(moment, lander_release(id))) {
            is_found = find_release(program, lander_release(id), NULL);
        }
    }
    return is_found ||
           arc_fail(error, "The moment needs your own copy of the game. %s", error->message);
}

/* So that it keeps its names, and can take the moment's constants. */
static bool reopen_source(const MomentFile *moment, const ArcProgram *running, ArcProgram *program)
{
    const SourceTree *tree = program_assembly(running) ? &running->origin->source : NULL;
    if (!tree || tree->top.size == 0) {
        return false;
    }
    Buffer path = {0};
    const char *defines[MAX_DEFINES + 1] = {NULL};
    for (size_t i = 0; i < MAX_DEFINES && (i == 0 || defines[i - 1]); i++) {
        defines[i] = buffer_next_text(&moment->defines, i > 0 ? defines[i - 1] : NULL);
    }
    bool is_open =
        arc_program_open(program, source_tree_host_path(tree, buffer_text(&tree->path), &path),
                         &(ArcOpenOptions){.defines = defines}, NULL);
    buffer_free(&path);
    if (is_open && !moment_is_of(moment, &program->image)) {
        arc_program_close(program);
        return false;
    }
    return is_open;
}

bool choose_for_moment(const char *where, const ArcProgram *running, ArcProgram *program,
                       ArcError *error)
{
    *program = (ArcProgram){0};
    MomentFile moment;
    if (!moment_file_read(&moment, where, error)) {
        return false;
    }
    bool ok = moment.program_size == 0 || (running && reopen_source(&moment, running, program));
    if (!ok) {
        ok = moment_is_of(&moment, demo_image()) ? open_demo(program, error)
             : running && moment_is_of(&moment, &running->image)
                 ? copy_program(running, program, error)
                 : find_for_moment(&moment, program, error);
    }
    moment_file_free(&moment);
    return ok;
}

bool choose_program(const Options *options, ArcProgram *program, ArcError *advice, ArcError *error)
{
    *program = (ArcProgram){0};
    *advice = (ArcError){""};
    if (options->image) {
        ArcCatalogue *catalogue = choose_catalogue(options, error);
        bool ok = catalogue && arc_catalogue_take(catalogue, options->program, program, error);
        arc_catalogue_close(catalogue);
        *advice = ok ? program->origin->remark : *advice;
        return ok;
    }
    if (options->demo) {
        return open_demo(program, error);
    }
    if (options->moment) {
        return choose_for_moment(options->moment, NULL, program, error);
    }
    bool has_state_file = options->load_state && !state_is_slot(options->load_state);
    if (has_state_file || options->rom || find_release(program, NULL, NULL)) {
        return true;
    }
    advise(advice);
    return open_demo(program, error);
}
