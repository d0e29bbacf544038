#include "launch/choose.h"

#include <inttypes.h>

#include "demo/demo.h"
#include "formats/program/builds.h"
#include "formats/program/origin.h"
#include "formats/start/place.h"
#include "lander/moments/identity.h"

/* An earlier way is only for the flights that were flown with it. The first had one floppy. */
ArcStart choose_start(const Launch *launch, const ArcFlight *flight)
{
    ArcStart stated = flight && flight->start ? flight->start : ARC_START_FITTED;
    bool has_more_drives = launch->second_disc || launch->hard_disc;
    return !launch->rom      ? ARC_START_NONE
           : has_more_drives ? MAX(stated, ARC_START_DESKTOP)
                             : stated;
}

ArcOpenOptions choose_open_options(const Launch *launch, ArcStart start)
{
    return (ArcOpenOptions){.choice = launch->program,
                            .has_load = launch->load.is_given,
                            .has_exec = launch->exec.is_given,
                            .load = launch->load.value,
                            .exec = launch->exec.value,
                            .defines = launch->defines.texts,
                            .prefers_builds = start != ARC_START_FIRST,
                            .start = start};
}

ArcCatalogue *choose_catalogue(const Launch *launch, ArcStart start, ArcError *error)
{
    ArcOpenOptions how = choose_open_options(launch, start);
    return arc_catalogue_open(launch->image, &how, error);
}

static void list_choices(const ArcCatalogue *catalogue, Buffer *choices)
{
    size_t count = 0;
    const ArcFile *files = arc_catalogue_files(catalogue, &count);
    for (unsigned number = 1, last = arc_catalogue_choices(catalogue); number <= last; number++) {
        for (size_t i = 0; i < count; i++) {
            if (files[i].number == number) {
                buffer_append(choices, files[i].path, strlen(files[i].path) + 1);
            }
        }
    }
}

static LaunchResult take(const Launch *launch, ArcStart start, ArcProgram *program, Buffer *choices,
                         ArcError *error)
{
    ArcCatalogue *catalogue = choose_catalogue(launch, start, error);
    LaunchResult result = LAUNCH_FAILED;
    if (catalogue && arc_catalogue_take(catalogue, launch->program, program, error)) {
        result = LAUNCH_OPENED;
    } else if (catalogue && !launch->program && arc_catalogue_choices(catalogue)) {
        list_choices(catalogue, choices);
        result = LAUNCH_NEEDS_CHOICE;
    } else if (catalogue && !launch->rom && catalogue_needs_os(catalogue, launch->program)) {
        result = LAUNCH_NEEDS_ROM;
    }
    arc_catalogue_close(catalogue);
    return result;
}

/* No flight can depend on the first way with a file that it cannot open. */
LaunchResult choose_in_image(const Launch *launch, ArcStart start, ArcProgram *program,
                             Buffer *choices, ArcError *error)
{
    LaunchResult result = take(launch, start, program, choices, error);
    if (start == ARC_START_FIRST && result != LAUNCH_OPENED &&
        !(launch->is_live && result == LAUNCH_NEEDS_CHOICE)) {
        buffer_truncate(choices, 0);
        result = take(launch, ARC_START_DESKTOP, program, choices, error);
    }
    return result;
}

bool choose_stand_in(const Launch *launch, ArcStart start, ArcProgram *program)
{
    static const char text[] = ".waitingForYourSource B waitingForYourSource\n";
    ArcCatalogue *catalogue = choose_catalogue(launch, start, &(ArcError){0});
    ArcOrigin *origin = catalogue ? calloc(1, sizeof *origin) : NULL;
    if (origin && builds_take_broken(catalogue, &origin->source)) {
        origin->assembly =
            assemble_text(&(AssemblerInput){.path = "(no build yet)"}, text, strlen(text));
    }
    arc_catalogue_close(catalogue);
    if (!origin || !origin->assembly ||
        !program_from_assembly(origin->assembly, buffer_text(&origin->source.path),
                               &(ArcOpenOptions){0}, program, NULL)) {
        origin_free(origin);
        return false;
    }
    program->origin = origin;
    return true;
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

bool choose_demo(ArcProgram *program, ArcError *error)
{
    return copy_program(&(ArcProgram){.image = *demo_image(), .name = "Afterglow"}, program, error);
}

static bool find_release(const Launch *launch, ArcProgram *program, const LanderRelease *wanted,
                         ArcError *error)
{
    return lander_find(program, (const char *const[]){"roms", launch->game_folder, NULL}, wanted,
                       error);
}

bool choose_game(const Launch *launch, ArcProgram *program)
{
    return find_release(launch, program, NULL, NULL);
}

static bool find_for_moment(const Launch *launch, const MomentFile *moment, ArcProgram *program,
                            ArcError *error)
{
    const LanderRelease *release = moment_release(moment);
    if (!release) {
        return arc_fail(error, "The moment is of %s (%" PRIu32 " bytes, CRC-32 %08" PRIx32 ")",
                        moment_title(moment), moment->program_size, moment->program_crc);
    }
    bool is_found = find_release(launch, program, release, error);
    for (LanderReleaseId id = 0; !is_found && id < LANDER_RELEASE_COUNT; id++) {
        if (moment_may_be_inside(moment, lander_release(id))) {
            is_found = find_release(launch, program, lander_release(id), NULL);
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

LaunchResult choose_for_moment(const Launch *launch, const MomentFile *moment, ArcProgram *program,
                               ArcError *error)
{
    const ArcProgram *running = launch->running;
    if (moment->program_size == 0 || (running && reopen_source(moment, running, program))) {
        return LAUNCH_OPENED;
    }
    if (moment_is_of(moment, demo_image())) {
        return choose_demo(program, error) ? LAUNCH_OPENED : LAUNCH_FAILED;
    }
    if (running && moment_is_of(moment, &running->image)) {
        return copy_program(running, program, error) ? LAUNCH_OPENED : LAUNCH_FAILED;
    }
    return find_for_moment(launch, moment, program, error) ? LAUNCH_OPENED : LAUNCH_NEEDS_PROGRAM;
}
