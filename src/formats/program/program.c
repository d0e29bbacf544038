/* Chooses a program from a catalogue, or says why there is none. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "formats/disc/disc_files.h"
#include "formats/program/builds.h"
#include "formats/program/origin.h"
#include "formats/program/unusable.h"
#include "formats/start/applications.h"
#include "formats/start/place.h"

#define MAX_PROGRAM_SIZE (4 * MEGABYTE)

static bool fail_for(const ArcCatalogue *catalogue, const Entry *entry, const char *cause,
                     ArcError *error)
{
    if (entry == catalogue->bare) {
        return arc_fail(error, "%s: %s", catalogue->name.text, cause);
    }
    return arc_fail(error, "%s: %s: %s", catalogue->name.text, safe_text(entry->path).text, cause);
}

/* ---- One file ---- */

static bool explain_no_entry(const Entry *entry, ArcError *cause)
{
    const char *description = entry_description(entry);
    int type = file_words_type(entry->words);
    if (entry_needs_os(entry)) {
        const char *kind = file_type_name(entry->is_listing ? FILE_TYPE_BASIC : entry_type(entry));
        return arc_fail(cause, "seems to be %s, which only a real OS can start",
                        kind ? kind : "an application");
    }
    Content content = entry_apparent_content(entry);
    if (content.advice) {
        return arc_fail(cause, "seems to be %s. %s", description ? description : content.name,
                        content.advice);
    }
    if (description) {
        return arc_fail(cause, "seems to be %s, not a program that can be run", description);
    }
    if (type != FILE_TYPE_NONE) {
        return arc_fail(cause, "has the RISC OS type %03X, so is not a program (FF8)", type);
    }
    return arc_fail(cause,
                    "is no release that is known (%zu bytes), and nothing says where it starts. If "
                    "it is a download, it may be cut off. If it is ARM code, end its name in ,ff8 "
                    "to start it at 0x8000, or give --load and --exec",
                    entry->contents.size);
}

static bool check_image(const ArcImage *image, ArcError *cause)
{
    if (image->size > MAX_PROGRAM_SIZE) {
        return arc_fail(cause, "does not fit: it has %zu bytes, and an Archimedes 4 MB at most",
                        image->size);
    }
    if (image->exec < image->load || image->exec - image->load >= image->size) {
        return arc_fail(cause,
                        "starts at 0x%X, outside its %zu bytes at 0x%X. It may be data, or cut "
                        "off; if not, give --load and --exec",
                        image->exec, image->size, image->load);
    }
    if (image->exec % 4 != 0) {
        return arc_fail(cause, "starts at 0x%X, but ARM code starts at a multiple of 4",
                        image->exec);
    }
    return true;
}

static bool find_image(const Entry *entry, const ArcOpenOptions *options, ArcImage *image,
                       ArcError *cause)
{
    *image = (ArcImage){.bytes = entry->contents.bytes, .size = entry->contents.size};
    if (entry->problem) {
        return arc_fail(cause, "%s", entry->problem);
    }
    bool is_overridden = (options->has_load || options->has_exec) && image->size > 0;
    if (!entry_addresses(entry, &image->load, &image->exec) && !is_overridden) {
        return explain_no_entry(entry, cause);
    }
    if (options->has_load) {
        image->exec += options->load - image->load;
        image->load = options->load;
    }
    if (options->has_exec) {
        image->exec = options->exec;
    }
    return check_image(image, cause);
}

static bool is_overridden(const ArcCatalogue *catalogue)
{
    return catalogue->options.has_load || catalogue->options.has_exec;
}

static bool is_for_desktop(const ArcCatalogue *catalogue)
{
    return catalogue->options.start >= ARC_START_DESKTOP && !is_overridden(catalogue);
}

/* An application goes by its folder's name, and anything else by its own. */
static void name_program(const Entry *entry, ArcProgram *program)
{
    SafeText name = safe_text(entry->path);
    char *leaf = (char *)file_leaf(name.text);
    if (program->needs_os && entry->script == entry && leaf > name.text) {
        leaf[-1] = '\0';
        name = safe_text(file_leaf(name.text));
    } else {
        name = safe_text(file_leaf(entry->path));
    }
    memcpy(program->name, name.text, file_words_from_suffix(name.text, NULL));
}

static bool take_entry(const ArcCatalogue *catalogue, const Entry *entry, ArcProgram *program,
                       ArcError *error)
{
    ArcError cause;
    ArcImage image = {entry->contents.bytes, entry->contents.size, APPLICATION_BASE,
                      APPLICATION_BASE};
    bool needs_os = is_for_desktop(catalogue) && !entry->problem && entry_needs_os(entry);
    if (!needs_os && !find_image(entry, &catalogue->options, &image, &cause)) {
        return fail_for(catalogue, entry, cause.message, error);
    }
    image.bytes = buffer_copy(image.bytes, image.size);
    *program = (ArcProgram){.image = image, .known = entry->known, .needs_os = needs_os};
    place_note_memory(catalogue, entry, program);
    bool has_application = entry->script && entry_is_beside_or_below(entry, entry->script) &&
                           !needs_os && !is_overridden(catalogue);
    if (has_application) {
        program->application = application_copy(&catalogue->collector, entry, &image);
    }
    bool has_place = catalogue->options.start != ARC_START_NONE && !is_overridden(catalogue);
    program->place = has_place ? place_create(catalogue, entry, false) : NULL;
    if (!image.bytes || (has_application && !program->application) ||
        (has_place && !program->place)) {
        arc_program_close(program);
        return fail_for(catalogue, entry, "out of memory", error);
    }
    name_program(entry, program);
    return true;
}

/* A disc that starts itself, or with no `boot` is only opened. It is known by `usual`, the program
 * that would be taken otherwise, so that it shares that one's slots; or else by its first bytes. */
static bool take_disc(const ArcCatalogue *catalogue, const Entry *boot, const Entry *usual,
                      ArcProgram *program, ArcError *error)
{
    const Buffer *disc = place_container(catalogue, boot);
    const Buffer *known_by = usual && usual->contents.size > 0 ? &usual->contents : disc;
    size_t size = MIN(known_by->size, MAX_PROGRAM_SIZE);
    *program = (ArcProgram){
        .image = {buffer_copy(known_by->bytes, size), size, APPLICATION_BASE, APPLICATION_BASE},
        .place = place_create(catalogue, boot, boot != NULL),
        .needs_os = true};
    if (boot) {
        place_note_memory(catalogue, boot, program);
        place_note_memory(catalogue, usual ? usual : boot, program);
    }
    snprintf(program->name, sizeof program->name, "%s", file_leaf(catalogue->name.text));
    program->origin = calloc(1, sizeof *program->origin);
    if (!program->image.bytes || !program->place || !program->origin) {
        arc_program_close(program);
        return arc_fail(error, "%s: out of memory", catalogue->name.text);
    }
    builds_note_files(catalogue, boot, program->origin);
    return true;
}

/* ---- Choosing ---- */

static bool is_same_program(const Entry *a, const Entry *b)
{
    if (entry_needs_os(a) || entry_needs_os(b)) {
        return false;
    }
    uint32_t load[2], exec[2];
    entry_addresses(a, &load[0], &exec[0]);
    entry_addresses(b, &load[1], &exec[1]);
    return load[0] == load[1] && exec[0] == exec[1] && a->contents.size == b->contents.size &&
           (a->contents.size == 0 ||
            memcmp(a->contents.bytes, b->contents.bytes, a->contents.size) == 0);
}

static bool is_application_at(const Entry *entry, size_t slash)
{
    return entry->script && entry_folder_length(entry->script) == slash + 1;
}

/* Whether `choice` is the whole of one or more names in the entry's path. */
static bool is_named_by(const Entry *entry, const char *choice)
{
    size_t bare_length = file_words_from_suffix(entry->path, NULL);
    for (size_t at = 0; entry->path[at] != '\0'; at++) {
        size_t end = at + strlen(choice);
        if ((at == 0 || entry->path[at - 1] == '/') && text_starts_with(entry->path + at, choice) &&
            (end == bare_length || entry->path[end] == '\0' ||
             (entry->path[end] == '/' && (!entry->is_helper || is_application_at(entry, end))))) {
            return true;
        }
    }
    return false;
}

static bool is_candidate(const Entry *entry, const char *choice)
{
    uint32_t number;
    if (entry->number == 0) {
        return false;
    }
    if (!choice) {
        return entry->known || !entry->is_helper;
    }
    return number_parse_u32(choice, &number) ? entry->number == number : is_named_by(entry, choice);
}

/* The best known program that fits the choice, or else the only one. Copies count as one. */
static const Entry *choose(const ArcCatalogue *catalogue, const char *choice, bool *is_ambiguous)
{
    const Entry *best = NULL;
    *is_ambiguous = false;
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        if (!is_candidate(entry, choice)) {
            continue;
        }
        if (!best || (entry->known && (!best->known || entry->known->rank < best->known->rank))) {
            best = entry;
            *is_ambiguous = false;
        } else if (!best->known && !is_same_program(best, entry)) {
            *is_ambiguous = true;
        }
    }
    best = choice ? best : builds_prefer(catalogue, best, is_ambiguous);
    return *is_ambiguous ? NULL : best;
}

static unsigned count_programs(const ArcCatalogue *catalogue)
{
    unsigned count = 0;
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        count += collector_entry(&catalogue->collector, i)->number != 0;
    }
    return count;
}

static bool fail_with_list(const ArcCatalogue *catalogue, const char *heading, ArcError *error)
{
    static const char more[] = "\n  and more: --list shows them all";
    LOCAL_BUFFER message = {0};
    buffer_printf(&message,
                  "%s: %s. Choose with --program and a number or name:", catalogue->name.text,
                  heading);
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        size_t before = message.size;
        if (entry->number != 0) {
            buffer_printf(&message, "\n  %u  %s", entry->number, entry->path);
        }
        if (message.size + sizeof more > sizeof error->message) {
            buffer_truncate(&message, before);
            buffer_append_text(&message, more);
            break;
        }
    }
    arc_fail(error, "%s", buffer_text(&message));
    return false;
}

/* How well a file explains why there is no program. */
static int relevance(const Entry *entry)
{
    if (entry->problem) {
        return 6;
    }
    if (entry->script || entry_is_named(entry, "!RunImage")) {
        return entry_needs_os(entry) ? 5 : 4;
    }
    if (entry_is_named(entry, "!Run")) {
        return 3;
    }
    if ((entry_apparent_content(entry).advice && entry->contents.size > 0) ||
        entry_needs_os(entry)) {
        return 2;
    }
    return entry->content.kind == CONTENT_UNKNOWN &&
           file_words_type(entry->words) == FILE_TYPE_NONE;
}

static const Entry *most_relevant(const ArcCatalogue *catalogue)
{
    const Entry *best = NULL;
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        if (relevance(entry) > (best ? relevance(best) : 0)) {
            best = entry;
        }
    }
    return best;
}

static const Entry *wanted_entry(const ArcCatalogue *catalogue, const char *choice,
                                 bool *is_ambiguous)
{
    const Entry *entry =
        catalogue->bare ? catalogue->bare : choose(catalogue, choice, is_ambiguous);
    return !entry && !*is_ambiguous && choice ? collector_find(&catalogue->collector, choice)
                                              : entry;
}

bool catalogue_needs_os(const ArcCatalogue *catalogue, const char *choice)
{
    bool is_ambiguous = false;
    const Entry *entry = wanted_entry(catalogue, choice, &is_ambiguous);
    entry = entry || (choice && count_programs(catalogue) > 0) ? entry : most_relevant(catalogue);
    return entry && !entry->problem && entry_needs_os(entry);
}

static bool explain_no_program(const ArcCatalogue *catalogue, ArcError *error)
{
    const Entry *best = most_relevant(catalogue);
    size_t count = collector_count(&catalogue->collector);
    ArcImage image;
    ArcError cause;
    if (best && !find_image(best, &catalogue->options, &image, &cause)) {
        return arc_fail(error, "%s: holds no program that can be run. %s %s", catalogue->name.text,
                        safe_text(best->path).text, cause.message);
    }
    return arc_fail(error, "%s: %s", catalogue->name.text,
                    count == 0 ? "holds no files"
                               : "holds no program that can be run. --list shows what it holds");
}

/* A disc that is set to start itself does so, unless it holds a program that the caller knows. */
static const Entry *own_boot(const ArcCatalogue *catalogue, const Entry *usual)
{
    return is_for_desktop(catalogue) && !(usual && usual->known) ? place_find_boot(catalogue)
                                                                 : NULL;
}

unsigned arc_catalogue_choices(const ArcCatalogue *catalogue)
{
    bool is_ambiguous;
    const Entry *usual = choose(catalogue, NULL, &is_ambiguous);
    return is_ambiguous && !catalogue->bare && !own_boot(catalogue, usual)
               ? count_programs(catalogue)
               : 0;
}

bool arc_catalogue_take(const ArcCatalogue *catalogue, const char *choice, ArcProgram *program,
                        ArcError *error)
{
    *program = (ArcProgram){0};
    bool is_ambiguous = false;
    const Entry *entry = wanted_entry(catalogue, choice, &is_ambiguous);
    const Entry *boot = choice ? NULL : own_boot(catalogue, entry);
    bool is_only_opened = !choice && !entry && !is_ambiguous && is_for_desktop(catalogue) &&
                          place_is_mountable(&catalogue->disc);
    if (boot || is_only_opened) {
        return take_disc(catalogue, boot, entry, program, error);
    }
    if (entry) {
        return builds_take(catalogue, entry, choice != NULL, take_entry, program, error);
    }
    if (count_programs(catalogue) == 0 ||
        (!choice && !is_ambiguous && catalogue->options.start == ARC_START_NONE)) {
        return explain_no_program(catalogue, error);
    }
    ArcError heading;
    if (choice) {
        arc_fail(&heading, "holds %s \"%s\"", is_ambiguous ? "more than one" : "no program",
                 safe_text(choice).text);
    } else {
        arc_fail(&heading, "holds several programs");
    }
    return fail_with_list(catalogue, heading.message, error);
}

bool program_copy(const ArcProgram *original, ArcProgram *program, ArcError *error)
{
    const Symbols *names = program_mod_names(original);
    *program = *original;
    program->application = NULL;
    program->place = place_copy(original->place);
    program->image.bytes = buffer_copy(original->image.bytes, original->image.size);
    ArcOrigin *origin = program->origin = names ? calloc(1, sizeof *origin) : NULL;
    if (origin) {
        buffer_append(&origin->patch, original->origin->patch.bytes, original->origin->patch.size);
        origin->names = symbols_copy(names);
        origin->is_from_moment = original->origin->is_from_moment;
    }
    if (!program->image.bytes ||
        (names && (!origin || origin->patch.failed || origin->names.table.failed))) {
        arc_program_close(program);
        return arc_fail(error, "not enough memory");
    }
    return true;
}

void arc_program_close(ArcProgram *program)
{
    free((void *)program->image.bytes);
    application_free(program->application);
    origin_free(program->origin);
    place_free(program->place);
    *program = (ArcProgram){0};
}
