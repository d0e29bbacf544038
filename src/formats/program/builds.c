#include "formats/program/builds.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "formats/program/origin.h"
#include "formats/start/applications.h"

enum { MAX_SOURCES = 16, MAX_RELEASES = 8, SAMPLES = 16, SAMPLE_SIZE = 16 };

typedef struct {
    Entry *entry;
    SourceTree source;
    Assembly *assembly;             /* NULL for a binary */
    ArcImage image;                 /* no bytes if the source has errors */
    const ArcKnownProgram *changes; /* what it is a changed build of, or NULL */
} Build;

struct Builds {
    ARRAY(Build) list;
    Buffer host_path;
    Buffer defines; /* the options' strings need not outlast the opening */
    bool is_folder;
};

static Build *build_at(const Builds *builds, size_t index)
{
    return builds && index < builds->list.count ? builds->list.items + index : NULL;
}

static Build *build_of(const Builds *builds, const Entry *entry)
{
    Build *build;
    for (size_t i = 0; (build = build_at(builds, i)) && build->entry != entry;) {
        i++;
    }
    return build;
}

void builds_free(Builds *builds)
{
    Build *build;
    for (size_t i = 0; (build = build_at(builds, i)); i++) {
        source_tree_free(&build->source);
        assembly_free(build->assembly);
    }
    if (builds) {
        buffer_free(&builds->host_path);
        array_free(&builds->list);
        buffer_free(&builds->defines);
        free(builds);
    }
}

/* ---- Source ---- */

/* Taken as source, it is refused for those bytes, and not as a binary with no address. */
static bool is_source_with_zeros(const Buffer *contents)
{
    LOCAL_BUFFER text = {0};
    bool is_text = contents->size <= ASSEMBLER_MAX_FILE_SIZE;
    for (size_t i = 0; is_text && i < contents->size; i++) {
        uint8_t byte = contents->bytes[i];
        is_text = byte == 0 || byte >= ' ' || isspace(byte);
        buffer_append(&text, &byte, byte != 0);
    }
    return is_text && text.size < contents->size && assembler_recognises(text.bytes, text.size);
}

/* A real BASIC is the better one to run what is typed as its own, but it cannot take --define. */
static bool is_for_real_basic(const ArcCatalogue *catalogue, const Entry *entry)
{
    bool is_typed = file_words_type(entry->words) == FILE_TYPE_BASIC_TEXT && entry->is_listing;
    return (is_typed || entry_type(entry) == FILE_TYPE_BASIC) &&
           catalogue->options.start != ARC_START_NONE && catalogue->builds->defines.size == 0;
}

/* In a folder it takes the name too, so that notes and listings are not assembled. */
static bool is_source(const ArcCatalogue *catalogue, const Entry *entry)
{
    bool is_bare = entry == catalogue->bare, is_named = text_ends_with(entry->path, ".arm");
    bool is_binary = catalogue->options.has_load || catalogue->options.has_exec;
    if (entry->problem || entry->container || entry->number != 0 ||
        is_for_real_basic(catalogue, entry) ||
        (entry->content.kind == CONTENT_UNKNOWN && is_binary)) {
        return false;
    }
    if (is_bare && is_named && entry->content.kind == CONTENT_TEXT) {
        return true;
    }
    return (is_bare || (is_named && !catalogue->bare && catalogue->options.prefers_builds)) &&
           (assembler_recognises(entry->contents.bytes, entry->contents.size) ||
            is_source_with_zeros(&entry->contents));
}

static const Buffer *find_collected(const void *collector, const char *path)
{
    const Entry *entry = collector_find(collector, path);
    return entry && !entry->problem ? &entry->contents : NULL;
}

static Assembly *assemble_entry(const ArcCatalogue *catalogue, const Entry *entry, SourceTree *tree,
                                ArcError *error)
{
    const Builds *builds = catalogue->builds;
    const char *host_path = buffer_text(&builds->host_path);
    *tree = (SourceTree){.find = find_collected, .context = &catalogue->collector};
    buffer_set(&tree->path, "%s", entry->path);
    buffer_append(&tree->defines, builds->defines.bytes, builds->defines.size);
    bool ok = builds->is_folder ? source_tree_in_folder(tree, host_path, entry->path, error)
              : *host_path && catalogue->bare ? source_tree_at_file(tree, host_path, error)
                                              : true;
    Assembly *assembly = ok ? source_tree_assemble(tree) : NULL;
    if (ok && !assembly) {
        arc_fail(error, "not enough memory");
    }
    tree->find = NULL;
    return assembly;
}

static void add_source(ArcCatalogue *catalogue, Entry *entry)
{
    Build *build = array_add(&catalogue->builds->list);
    if (!build) {
        return;
    }
    build->entry = entry;
    const Assembly *made = build->assembly = assemble_entry(catalogue, entry, &build->source, NULL);
    if (made) {
        build->image = (ArcImage){made->bytes, made->size, made->load, made->exec};
    }
    bool is_typed = entry_type(entry) == FILE_TYPE_BASIC ||
                    file_words_type(entry->words) == FILE_TYPE_BASIC_TEXT;
    entry->is_listing = made && entry == catalogue->bare && catalogue_is_current(catalogue) &&
                        (made->needs_basic || (is_typed && made->problem_count > 0));
    if (entry->is_listing && catalogue->options.start != ARC_START_NONE &&
        catalogue->builds->defines.size == 0) {
        source_tree_free(&build->source);
        assembly_free(build->assembly);
        catalogue->builds->list.count--;
    } else {
        entry->content = (Content){CONTENT_OTHER, "assembly source", NULL};
        entry->words = (FileWords){0};
    }
}

static bool is_included(const Builds *builds, const Build *part)
{
    const Build *other;
    for (size_t i = 0; (other = build_at(builds, i)); i++) {
        if (other != part && source_tree_find(&other->source, part->entry->path)) {
            return true;
        }
    }
    return false;
}

/* ---- Changed builds ---- */

static bool contains(const ArcImage *whole, const uint8_t *part, size_t size)
{
    for (size_t at = 0; at + size <= whole->size; at += 4) {
        if (whole->bytes[at] == *part && memcmp(whole->bytes + at, part, size) == 0) {
            return true;
        }
    }
    return false;
}

/* An edit moves code, but leaves most short runs of it, and every table, as they were. */
static bool resembles(const ArcImage *image, const Buffer *release)
{
    if (release->size < SAMPLES * SAMPLE_SIZE || image->size < release->size / 2 ||
        image->size / 2 > release->size) {
        return false;
    }
    unsigned found = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint8_t *sample = release->bytes + (i * (release->size / SAMPLES) & ~(size_t)3);
        bool is_filler = memcmp(sample, sample + 4, SAMPLE_SIZE - 4) == 0;
        found += !is_filler && contains(image, sample, SAMPLE_SIZE);
    }
    return found >= SAMPLES / 2;
}

typedef struct {
    const Entry *entries[MAX_RELEASES];
    size_t count;
} Releases;

static Releases find_releases(const Collector *collector)
{
    Releases releases = {0};
    for (size_t i = 0; i < collector_count(collector) && releases.count < MAX_RELEASES; i++) {
        const Entry *entry = collector_entry(collector, i);
        bool is_new = entry->known != NULL;
        for (size_t j = 0; j < releases.count; j++) {
            is_new &= releases.entries[j]->known != entry->known;
        }
        if (is_new) {
            releases.entries[releases.count++] = entry;
        }
    }
    return releases;
}

/* One of the same size is the likeliest. */
static const Entry *original_of(const Releases *releases, const ArcImage *image)
{
    const Entry *original = NULL;
    for (size_t i = 0; i < releases->count; i++) {
        const Entry *release = releases->entries[i];
        bool is_same_size = release->contents.size == image->size;
        if (is_same_size && memcmp(release->contents.bytes, image->bytes, image->size) == 0) {
            return NULL;
        }
        if ((!original || is_same_size) && resembles(image, &release->contents)) {
            original = release;
        }
    }
    return original;
}

/* A packed release shares no code with its builds. They are larger, and show the signature that it
 * hides. So may a document, which is why this is asked only of what can be run. */
static const Entry *packed_original_of(const ArcOpenOptions *options, const Releases *releases,
                                       const ArcImage *image)
{
    bool is_signed = releases->count > 0 && options->has_signature &&
                     options->has_signature(image->bytes, image->size) &&
                     !options->recognise(image->bytes, image->size);
    for (size_t i = 0; is_signed && i < releases->count; i++) {
        const Buffer *release = &releases->entries[i]->contents;
        if (image->size > release->size && !options->has_signature(release->bytes, release->size)) {
            return releases->entries[i];
        }
    }
    return NULL;
}

static void add_if_changed(ArcCatalogue *catalogue, Entry *entry, const Releases *releases)
{
    ArcImage image = {.bytes = entry->contents.bytes, .size = entry->contents.size};
    bool may_be_code =
        entry->content.kind == CONTENT_UNKNOWN || entry->content.kind == CONTENT_ABSOLUTE;
    if (!may_be_code || entry->known || entry->problem || entry->container) {
        return;
    }
    bool can_run = entry_addresses(entry, &image.load, &image.exec);
    const Entry *original = original_of(releases, &image);
    if (!original && can_run) {
        original = packed_original_of(&catalogue->options, releases, &image);
    }
    Build *build = original ? array_add(&catalogue->builds->list) : NULL;
    if (!build) {
        return;
    }
    /* A patched copy has not moved its entry. */
    if (!can_run && image.size == original->contents.size) {
        entry->words = (FileWords){true, original->known->load, original->known->exec};
    }
    *build = (Build){.entry = entry, .image = image, .changes = original->known};
}

/* Source that only makes a release again is not a further program to choose from. */
static void number_programs(ArcCatalogue *catalogue, const Releases *releases)
{
    unsigned programs = 0;
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        Entry *entry = collector_entry(&catalogue->collector, i);
        const Build *build = build_of(catalogue->builds, entry);
        bool is_offered = build && (build->changes || (releases->count == 0 && build->image.bytes &&
                                                       !is_included(catalogue->builds, build)));
        catalogue->files[i].number = entry->number = entry->number || is_offered ? ++programs : 0;
    }
}

static void find_builds(ArcCatalogue *catalogue)
{
    const Collector *collector = &catalogue->collector;
    Builds *builds = catalogue->builds;
    for (size_t i = 0; i < collector_count(collector) && !build_at(builds, MAX_SOURCES - 1); i++) {
        if (is_source(catalogue, collector_entry(collector, i))) {
            add_source(catalogue, collector_entry(collector, i));
        }
    }
    Releases releases = find_releases(collector);
    Build *build;
    for (size_t i = 0; (build = build_at(builds, i)); i++) {
        const Entry *original = build->image.bytes ? original_of(&releases, &build->image) : NULL;
        if (!original && build->image.bytes) {
            original = packed_original_of(&catalogue->options, &releases, &build->image);
        }
        build->changes = original ? original->known : NULL;
    }
    for (size_t i = 0; catalogue->options.prefers_builds && i < collector_count(collector); i++) {
        add_if_changed(catalogue, collector_entry(collector, i), &releases);
    }
    number_programs(catalogue, &releases);
}

ArcCatalogue *builds_find(ArcCatalogue *catalogue, const char *host_path)
{
    Builds *builds = catalogue ? calloc(1, sizeof *builds) : NULL;
    if (!builds) {
        return catalogue;
    }
    FileKind kind = host_path ? file_info(host_path).kind : FILE_ABSENT;
    builds->is_folder = kind == FILE_FOLDER;
    buffer_append_text(&builds->host_path,
                       builds->is_folder || kind == FILE_PLAIN ? host_path : "");
    for (const char *const *define = catalogue->options.defines; define && *define; define++) {
        buffer_append(&builds->defines, *define, strlen(*define) + 1);
    }
    catalogue->options.defines = NULL;
    catalogue->builds = builds;
    find_builds(catalogue);
    return catalogue;
}

/* ---- Choosing ---- */

/* A copy of a build, or the same behind a short loader. */
static bool wraps(const ArcImage *outer, const ArcImage *inner)
{
    enum { LONGEST_LOADER = 256 };
    return inner->bytes && outer->size >= inner->size &&
           outer->size - inner->size <= LONGEST_LOADER &&
           contains(outer, inner->bytes, inner->size);
}

/* Of copies, source is the best, and then one that says where it starts. */
static bool is_better(const Build *build, const Build *best)
{
    uint32_t load, exec;
    if (build->image.size != best->image.size) {
        return build->image.size < best->image.size;
    }
    return !best->assembly && (build->assembly || !entry_addresses(best->entry, &load, &exec));
}

static const Build *changed_build(const Builds *builds, bool *is_ambiguous)
{
    const Build *best = NULL, *build;
    for (size_t i = 0; (build = build_at(builds, i)); i++) {
        best = build->changes && (!best || is_better(build, best)) ? build : best;
    }
    for (size_t i = 0; best && (build = build_at(builds, i)); i++) {
        *is_ambiguous |= build->changes && !wraps(&build->image, &best->image);
    }
    return best;
}

static bool makes(const Build *build, const Entry *entry)
{
    return build->assembly && build->image.size == entry->contents.size &&
           wraps(&(ArcImage){.bytes = entry->contents.bytes, .size = entry->contents.size},
                 &build->image);
}

static bool makes_every_program(const ArcCatalogue *catalogue, const Build *build)
{
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        if (entry->number != 0 && entry != build->entry && !makes(build, entry)) {
            return false;
        }
    }
    return build->entry->number != 0;
}

static bool is_broken(const Build *build)
{
    return !build->image.bytes;
}

static bool takes_defines(const Build *build)
{
    return build->assembly->takes_defines;
}

/* The largest is the likeliest to be the program's own. `sound_count` may be NULL. */
static const Build *largest_source(const Builds *builds, bool (*suits)(const Build *build),
                                   unsigned *sound_count)
{
    const Build *largest = NULL, *build;
    for (size_t i = 0; (build = build_at(builds, i)); i++) {
        if (!build->assembly || !suits(build) || is_included(builds, build)) {
            continue;
        }
        if (sound_count) {
            *sound_count += !is_broken(build);
        }
        if (!largest || build->entry->contents.size > largest->entry->contents.size) {
            largest = build;
        }
    }
    return largest;
}

static const Build *broken_source(const Builds *builds)
{
    return largest_source(builds, is_broken, NULL);
}

static unsigned count_copies(const Collector *collector, const Entry *release)
{
    unsigned count = 0;
    for (size_t i = 0; i < collector_count(collector); i++) {
        count += collector_entry(collector, i)->known == release->known;
    }
    return count;
}

/* A checkout may hold a copy of another game, but it holds more of the one that it builds. Even
 * broken source shows by its labels roughly how long that is. */
static const Entry *release_for(const ArcCatalogue *catalogue, const Build *broken,
                                const Entry *best)
{
    const Collector *collector = &catalogue->collector;
    uint32_t end = 0;
    for (size_t i = 0; i < broken->assembly->name_count; i++) {
        const AssemblyName *name = broken->assembly->names + i;
        end = name->kind == NAME_LABEL ? MAX(end, name->value) : end;
    }
    Releases releases = find_releases(collector);
    for (size_t i = 0; i < releases.count; i++) {
        const Entry *release = releases.entries[i];
        size_t size = end - release->known->load, own = release->contents.size;
        if (MAX(size, own) - MIN(size, own) < own / 8 &&
            count_copies(collector, release) > count_copies(collector, best)) {
            best = release;
        }
    }
    return best;
}

static bool is_any(const Build *build)
{
    return build != NULL;
}

/* What the constants are for, or else what the folder's main source is of; or NULL. */
static const Entry *asked_for(const ArcCatalogue *catalogue, const Entry *best)
{
    const Builds *builds = catalogue->builds;
    if (builds && builds->defines.size > 0) {
        unsigned sound = 0;
        const Build *build = largest_source(builds, takes_defines, &sound);
        return build && (sound <= 1 || (best && best->known)) ? build->entry : NULL;
    }
    const Build *main = best && best->known ? largest_source(builds, is_any, NULL) : NULL;
    if (main && is_broken(main)) {
        return release_for(catalogue, main, best);
    }
    bool makes_release = main && catalogue->options.recognise(main->image.bytes, main->image.size);
    return makes_release && main->image.size >= best->contents.size ? main->entry : NULL;
}

const Entry *builds_prefer(const ArcCatalogue *catalogue, const Entry *best, bool *is_ambiguous)
{
    const Builds *builds = catalogue->builds;
    const Entry *asked = catalogue_is_current(catalogue) ? asked_for(catalogue, best) : NULL;
    if (asked && builds->defines.size > 0) {
        *is_ambiguous = false;
        return asked;
    }
    const Build *build = changed_build(builds, is_ambiguous);
    if (!build && asked && asked != best) {
        return asked;
    }
    if (build) {
        return *is_ambiguous ? NULL : build->entry;
    }
    for (size_t i = 0; (build = build_at(builds, i)); i++) {
        if (best && !*is_ambiguous ? makes(build, best) : makes_every_program(catalogue, build)) {
            *is_ambiguous = false;
            return build->entry;
        }
    }
    build = broken_source(builds);
    bool is_needed = !best || (!build_of(builds, best) && builds && builds->defines.size > 0);
    return build && is_needed && !*is_ambiguous ? build->entry : best;
}

/* ---- Taking ---- */

void origin_free(ArcOrigin *origin)
{
    if (origin) {
        assembly_free(origin->assembly);
        source_tree_free(&origin->source);
        buffer_free(&origin->path);
        buffer_free(&origin->choice);
        buffer_free(&origin->files);
        buffer_free(&origin->patch);
        symbols_free(&origin->names);
        free(origin);
    }
}

bool program_from_assembly(const Assembly *assembly, const char *path,
                           const ArcOpenOptions *options, ArcProgram *program, ArcError *error)
{
    SafeText name = safe_text(file_leaf(path));
    if (assembly->problem_count > 0) {
        ArcError list;
        assembly_fail(assembly, &list);
        return arc_fail(error, "%.60s does not assemble\n%s", name.text, list.message);
    }
    ArcImage image = {assembly->bytes, assembly->size, assembly->load,
                      options->has_exec ? options->exec : assembly->exec};
    if (options->has_load && options->load != image.load) {
        return arc_fail(error, "%s: is assembled to run at 0x%X. Set P%% in place of --load",
                        name.text, (unsigned)image.load);
    }
    if (image.exec - image.load >= image.size || image.exec % 4 != 0) {
        return arc_fail(error,
                        "%s: starts at 0x%X, which is not a word of its code. Check its "
                        "SAVE or CALL",
                        name.text, (unsigned)image.exec);
    }
    const ArcKnownProgram *known =
        options->recognise ? options->recognise(image.bytes, image.size) : NULL;
    image.bytes = buffer_copy(image.bytes, image.size);
    *program = (ArcProgram){.image = image,
                            .known = known && image.size >= known->size ? known : NULL,
                            .needs_os = image_is_module(&image)};
    const char *dot = strrchr(name.text, '.');
    memcpy(program->name, name.text,
           dot && dot > name.text ? (size_t)(dot - name.text) : strlen(name.text));
    return image.bytes || arc_fail(error, "not enough memory");
}

static void watch(ArcOrigin *origin, const char *folder, const char *file)
{
    buffer_printf(&origin->files, "%s%s%s", folder, *folder ? "/" : "", file);
    buffer_append_byte(&origin->files, 0);
}

/* Under a ROM, an application may load any of its own files. Other folders may hold our output. */
static bool goes_with(const ArcCatalogue *catalogue, const Entry *entry, const Entry *taken,
                      const char *top)
{
    size_t length = (size_t)(file_leaf(taken->path) - taken->path);
    return catalogue->options.start != ARC_START_NONE &&
           (*file_leaf(top) == '!' || memchr(taken->path, '!', length)) &&
           strncmp(entry->path, taken->path, length) == 0;
}

/* In a folder, a change to any program or source may change which is taken. */
void builds_note_files(const ArcCatalogue *catalogue, const Entry *taken, ArcOrigin *origin)
{
    const Builds *builds = catalogue->builds;
    if (!builds || builds->host_path.size == 0 ||
        !file_resolve(buffer_text(&builds->host_path), &origin->path)) {
        return;
    }
    LOCAL_BUFFER folder = {0};
    const char *path = buffer_text(&origin->path);
    const char *top = builds->is_folder ? path : file_folder_of(path, &folder);
    if (!builds->is_folder) {
        watch(origin, "", path);
    }
    for (size_t i = 0; taken && i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        bool holds_it = taken->container && entry->path == taken->container;
        bool matters = entry->number != 0 || entry->known || holds_it || build_of(builds, entry) ||
                       text_ends_with(entry->path, ".inf") ||
                       goes_with(catalogue, entry, taken, top);
        if (matters && !entry->container && (builds->is_folder || catalogue->bare)) {
            watch(origin, top, entry->path);
        }
    }
}

static void remark(const ArcCatalogue *catalogue, const Entry *entry, const ArcProgram *program)
{
    ArcOrigin *origin = program->origin;
    const Build *build = build_of(catalogue->builds, entry);
    const Build *broken = build ? NULL : broken_source(catalogue->builds);
    origin->is_beside_errors = broken;
    if (broken) {
        arc_fail(&origin->remark, "Chose %s, because %s does not assemble\n%s", entry->path,
                 broken->entry->path, broken->assembly->problems[0].report);
    } else if (build && build->changes) {
        arc_fail(&origin->remark, "Chose %s, a changed build of %s. --program takes another",
                 entry->path, build->changes->title);
    } else if (origin->assembly && program->known && program->image.size == program->known->size) {
        arc_fail(&origin->remark, "Chose %s, which gives exactly %s", entry->path,
                 program->known->title);
    } else if (build) {
        arc_fail(&origin->remark, "Chose %s", entry->path);
    }
}

bool builds_take(const ArcCatalogue *catalogue, const Entry *entry, bool was_chosen,
                 TakeBinary *take_binary, ArcProgram *program, ArcError *error)
{
    ArcOrigin *origin = catalogue->builds ? calloc(1, sizeof *origin) : NULL;
    if (!origin) {
        return arc_fail(error, "not enough memory");
    }
    const Build *build = build_of(catalogue->builds, entry);
    bool ok;
    if (build && build->source.path.size > 0) {
        if (build->assembly && source_tree_copy(&build->source, &origin->source)) {
            origin->assembly = assembly_share(build->assembly);
        } else { /* only to learn why not */
            source_tree_free(&origin->source);
            origin->assembly = assemble_entry(catalogue, entry, &origin->source, error);
        }
        ok = origin->assembly && program_from_assembly(origin->assembly, entry->path,
                                                       &catalogue->options, program, error);
        if (origin->assembly && entry->is_listing && origin->assembly->problem_count > 0) {
            arc_fail(error, "%s\n%s seems to be a BASIC program, which only a real OS can start",
                     origin->assembly->problems[0].report, safe_text(file_leaf(entry->path)).text);
        }
    } else if (catalogue->builds->defines.size > 0) {
        ok = arc_fail(error, "%s: --define needs source, and %s is not", catalogue->name.text,
                      entry->path);
    } else {
        ok = take_binary(catalogue, entry, program, error);
        builds_note_files(catalogue, entry, origin);
        buffer_append_text(&origin->choice, was_chosen ? entry->path : "");
    }
    if (!ok) {
        origin_free(origin);
        return false;
    }
    program->origin = origin;
    if (!was_chosen && !catalogue->bare) {
        remark(catalogue, entry, program);
    }
    return true;
}

bool builds_take_broken(const ArcCatalogue *catalogue, SourceTree *tree)
{
    const Build *build = broken_source(catalogue->builds);
    return build && build->assembly->line_count > 0 && source_tree_copy(&build->source, tree);
}

void builds_list_problems(const ArcCatalogue *catalogue, Buffer *reports)
{
    const Build *build = catalogue->bare ? broken_source(catalogue->builds) : NULL;
    for (size_t i = 0; build && i < build->assembly->problem_count; i++) {
        const char *report = build->assembly->problems[i].report;
        buffer_append(reports, report, strlen(report) + 1);
    }
}
