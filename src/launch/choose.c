#include "launch/choose.h"

#include <inttypes.h>

#include "debug/source/fit.h"
#include "demo/demo.h"
#include "formats/program/builds.h"
#include "formats/program/origin.h"
#include "formats/program/recent.h"
#include "host/file.h"
#include "lander/mod.h"
#include "lander/moments/identity.h"
#include "launch/mods.h"
#include "launch/states.h"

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
    if (catalogue && result != LAUNCH_OPENED && result != LAUNCH_NEEDS_CHOICE) {
        builds_list_problems(catalogue, choices);
    }
    arc_catalogue_close(catalogue);
    return result;
}

/* No flight can depend on the first way with a file that it cannot open. */
static LaunchResult take_either_way(const Launch *launch, ArcStart start, ArcProgram *program,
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

bool choose_demo(ArcProgram *program, ArcError *error)
{
    return program_copy(&(ArcProgram){.image = *demo_image(), .name = "Afterglow"}, program, error);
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

bool choose_known(const Launch *launch, const KnownProgram *known, ArcProgram *program)
{
    if (known == &known_demo) {
        return choose_demo(program, NULL);
    }
    /* The copy that is usually played comes first, since its slots and scores are the user's. */
    for (int id = -1; known && id < LANDER_RELEASE_COUNT; id++) {
        const LanderRelease *release = id < 0 ? NULL : lander_release((LanderReleaseId)id);
        if ((!release || release->is_big == (known == &known_big_lander)) &&
            find_release(launch, program, release, NULL)) {
            if (known_program(&program->image) == known) {
                return true;
            }
            arc_program_close(program);
            *program = (ArcProgram){0};
        }
    }
    return false;
}

StateContents choose_look_in_state(const char *path, const ArcMachine *model, const ArcImage *image)
{
    ArcSnapshot *snapshot = state_read(0, path, &(ArcError){0});
    ArcMachine *spare = snapshot ? arc_machine_create(&(ArcConfig){0}, NULL) : NULL;
    StateContents contents = {.is_readable = spare != NULL};
    if (spare) {
        contents.needs_rom = !arc_snapshot_suits(spare, snapshot, NULL);
        contents.suits_model = model && arc_snapshot_suits(model, snapshot, NULL);
        if ((!contents.needs_rom ||
             (contents.suits_model && arc_machine_equip_like(spare, model, NULL))) &&
            arc_snapshot_restore(spare, snapshot)) {
            LOCAL_BUFFER bytes = {0};
            contents.known = known_program_in_memory(spare, &(ArcImage){0}, &bytes);
            contents.holds_image = image && image->bytes && code_is_in_memory(image, spare);
        }
        arc_machine_destroy(spare);
    }
    arc_snapshot_destroy(snapshot);
    return contents;
}

static bool find_among_recent(uint32_t size, uint32_t crc, ArcProgram *program)
{
    Buffer paths = recent_read(RECENT_FILES);
    bool is_found = false;
    for (const char *path = NULL; !is_found && (path = buffer_next_text(&paths, path));) {
        is_found = file_info(path).kind != FILE_SPECIAL &&
                   arc_program_open(program, path, NULL, NULL) &&
                   image_has_checksum(&program->image, size, crc);
        if (!is_found) {
            arc_program_close(program);
        }
    }
    buffer_free(&paths);
    return is_found;
}

/* The demo, a program that is running or was lately, or a copy of the game that is or holds that
 * release. The error is the rest of a sentence about what needs it. */
static bool find_by_checksum(const Launch *launch, uint32_t size, uint32_t crc, const char *title,
                             ArcProgram *program, ArcError *error)
{
    if (image_has_checksum(demo_image(), size, crc)) {
        return choose_demo(program, error);
    }
    if (launch->running && image_has_checksum(&launch->running->image, size, crc)) {
        return program_copy(launch->running, program, error);
    }
    const LanderRelease *release = lander_release_of(size, crc);
    if (!release) {
        return find_among_recent(size, crc, program) ||
               arc_fail(error, "is of %s (%" PRIu32 " bytes, CRC-32 %08" PRIx32 ")", title, size,
                        crc);
    }
    bool is_found = find_release(launch, program, release, error);
    for (LanderReleaseId id = 0; !is_found && id < LANDER_RELEASE_COUNT; id++) {
        if (lander_unpacks_to(lander_release(id), release)) {
            is_found = find_release(launch, program, lander_release(id), NULL);
        }
    }
    return is_found || arc_fail(error, "needs your own copy of the game. %s", error->message);
}

static LaunchResult lacking(uint32_t size, uint32_t crc)
{
    const LanderRelease *release = lander_release_of(size, crc);
    return release && !release->is_big ? LAUNCH_NEEDS_GAME : LAUNCH_NEEDS_PROGRAM;
}

static LaunchResult find_base(const Launch *launch, const Buffer *patch, ArcProgram *program,
                              ArcError *error)
{
    Bps bps;
    return !bps_parse(&bps, (ByteRun){patch->bytes, patch->size}, error) ? LAUNCH_FAILED
           : bps.source_size == 0 || find_by_checksum(launch, bps.source_size, bps.source_crc,
                                                      "another program", program, error)
               ? LAUNCH_OPENED
               : lacking(bps.source_size, bps.source_crc);
}

/* With no program yet, it finds the one that the patch is for. */
static LaunchResult apply_mod(const Launch *launch, const char *path, const Buffer *patch,
                              const Buffer *name, ArcProgram *program, ArcError *error)
{
    LaunchResult result =
        program->image.bytes ? LAUNCH_OPENED : find_base(launch, patch, program, error);
    if (result == LAUNCH_OPENED && !mod_apply(program, patch, buffer_text(name), error)) {
        result = LAUNCH_FAILED;
    }
    if (result != LAUNCH_OPENED) {
        arc_fail(error, "The mod %s %s", safe_text(file_leaf(path)).text, error->message);
    }
    return result;
}

LaunchResult choose_in_image(const Launch *launch, ArcStart start, ArcProgram *program,
                             Buffer *choices, ArcError *error)
{
    *program = (ArcProgram){0};
    bool is_patch = !launch->patch && mods_is_at(launch->image);
    LaunchResult result = is_patch || !launch->image
                              ? LAUNCH_OPENED
                              : take_either_way(launch, start, program, choices, error);
    if (launch->demo && !choose_demo(program, error)) {
        return LAUNCH_FAILED;
    }
    const char *path = launch->patch ? launch->patch : launch->image;
    LOCAL_BUFFER patch = {0}, name = {0};
    if (result == LAUNCH_OPENED && (is_patch || launch->patch)) {
        result = mods_read(path, &patch, &name, error)
                     ? apply_mod(launch, path, &patch, &name, program, error)
                     : LAUNCH_FAILED;
    } else if (result == LAUNCH_FAILED && !launch->patch && mods_read(path, &patch, &name, NULL)) {
        result = apply_mod(launch, path, &patch, &name, program, error); /* zipped with its notes */
    }
    if (result != LAUNCH_OPENED) {
        arc_program_close(program);
    }
    return result;
}

/* So that it keeps its names, and can take the moment's constants. */
static bool reopen_source(const MomentFile *moment, const ArcProgram *running, ArcProgram *program)
{
    const SourceTree *tree = program_assembly(running) ? &running->origin->source : NULL;
    if (!tree || tree->top.size == 0) {
        return false;
    }
    LOCAL_BUFFER path = {0};
    const char *defines[MAX_DEFINES + 1] = {NULL};
    for (size_t i = 0; i < MAX_DEFINES && (i == 0 || defines[i - 1]); i++) {
        defines[i] = buffer_next_text(&moment->defines, i > 0 ? defines[i - 1] : NULL);
    }
    bool is_open =
        arc_program_open(program, source_tree_host_path(tree, buffer_text(&tree->path), &path),
                         &(ArcOpenOptions){.defines = defines}, NULL);
    if (is_open && !moment_is_of(moment, &program->image)) {
        arc_program_close(program);
        return false;
    }
    return is_open;
}

/* Under a ROM, the application or disc that it is in is part of the run. */
static void open_with_its_files(const MomentFile *moment, ArcStart start, ArcProgram *program)
{
    const ArcOrigin *origin = program->origin;
    if (start == ARC_START_NONE || !origin || origin->path.size == 0) {
        return;
    }
    ArcOpenOptions options = choose_open_options(&(Launch){0}, start);
    options.choice = origin->choice.size > 0 ? buffer_text(&origin->choice) : NULL;
    ArcProgram placed = {0};
    if (arc_program_open(&placed, buffer_text(&origin->path), &options, NULL) &&
        moment_is_of(moment, &placed.image)) {
        ArcProgram bare = *program;
        *program = placed;
        placed = bare;
    }
    arc_program_close(&placed);
}

LaunchResult choose_for_moment(const Launch *launch, const MomentFile *moment, ArcStart start,
                               ArcProgram *program, ArcError *error)
{
    const ArcProgram *running = launch->running;
    if (moment->program_size == 0 || (running && reopen_source(moment, running, program))) {
        return LAUNCH_OPENED;
    }
    /* The reader's own copy comes before one that the moment holds: it may have its source. */
    bool is_mod = moment->mod.size > 0;
    if ((!is_mod || mod_is_whole(&moment->mod) ||
         (running && moment_is_of(moment, &running->image))) &&
        find_by_checksum(launch, moment->program_size, moment->program_crc, moment_title(moment),
                         program, error)) {
        open_with_its_files(moment, is_mod ? ARC_START_NONE : start, program);
        return LAUNCH_OPENED;
    }
    LaunchResult result = is_mod ? find_base(launch, &moment->mod, program, error)
                                 : lacking(moment->program_size, moment->program_crc);
    if (result != LAUNCH_OPENED) {
        arc_fail(error, "The moment%s %s", is_mod ? "'s mod" : "", error->message);
    }
    return result;
}

const LanderRelease *choose_missing_release(const char *path)
{
    MomentFile moment = {0};
    LOCAL_BUFFER patch = {0}, name = {0};
    bool is_moment = moment_file_is_at(path) && moment_file_read(&moment, path, NULL);
    const Buffer *mod = is_moment                              ? &moment.mod
                        : mods_read(path, &patch, &name, NULL) ? &patch
                                                               : NULL;
    Bps bps;
    const LanderRelease *release = mod && bps_parse(&bps, (ByteRun){mod->bytes, mod->size}, NULL)
                                       ? lander_release_of(bps.source_size, bps.source_crc)
                                   : is_moment
                                       ? lander_release_of(moment.program_size, moment.program_crc)
                                       : NULL;
    ArcProgram copy = {0};
    if (release &&
        find_by_checksum(&(Launch){0}, release->size, release->crc, "", &copy, &(ArcError){0})) {
        release = NULL;
    }
    arc_program_close(&copy);
    moment_file_free(&moment);
    return release;
}
