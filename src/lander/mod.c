#include "lander/mod.h"

#include <inttypes.h>
#include <stdio.h>
#include <zlib.h>

#include "base/number.h"
#include "formats/program/file_words.h"
#include "lander/program_info.h"
#include "lander/releases.h"

#define HEADING "arclander mod 1\n"
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.%$`"
enum { MAX_LINES = 4096 };

/* A build as the patch makes it. */
typedef struct {
    Buffer bytes;
    ArcImage image;
    Symbols names;
    size_t kept; /* how many of the base's bytes have a place in it */
} Build;

static ByteRun bytes_of(const ArcImage *image)
{
    return (ByteRun){image->bytes, image->size};
}

bool image_has_checksum(const ArcImage *image, uint32_t size, uint32_t crc)
{
    return image->size == size && (size > 0 ? crc32_z(0, image->bytes, size) : 0) == crc;
}

static void build_free(Build *build)
{
    buffer_free(&build->bytes);
    symbols_free(&build->names);
}

/* ---- Following the base's names ---- */

/* For each byte of the base, and its end: the longest span that it is in, or else the next. */
static bool find_spans(size_t size, const BpsSpanArray *spans, BpsSpan *found, size_t *kept)
{
    for (const BpsSpan *span = spans->items; span < spans->items + spans->count; span++) {
        for (uint32_t at = span->source; at < span->source + span->length; at++) {
            if ((span->target - span->source) % 4 == 0 && span->length > found[at].length) {
                found[at] = *span;
            }
        }
    }
    for (size_t at = size; at-- > 0;) {
        *kept += found[at].length > 0;
        found[at] = found[at].length > 0 ? found[at] : found[at + 1];
    }
    return !spans->failed;
}

/* A RISC OS build of Lander has a branch in front, and moves the game down over it. */
static uint32_t loader_size(const KnownProgram *known, const ArcImage *image)
{
    return known && known->game == &lander_game && image->size > 4 && image->bytes[3] == 0xEA ? 4
                                                                                              : 0;
}

static uint32_t follow(const BpsSpan *spans, size_t size, uint32_t offset)
{
    return offset > size ? offset : offset + spans[offset].target - spans[offset].source;
}

static void follow_names(const ArcImage *base, const BpsSpan *spans, Build *build)
{
    const KnownProgram *known = known_program(base);
    uint32_t before = loader_size(known, base), after = loader_size(known, &build->image);
    Symbols *names = &build->names;
    names->image = (AddressRange){base->load, base->load + (uint32_t)base->size};
    info_add_built_in_names(known, names, NULL);
    for (size_t i = 0; i < symbols_count(names); i++) {
        Symbol *name = symbols_item(names, i);
        if (name->kind != SYMBOL_CONSTANT && name->value >= base->load) {
            name->value =
                base->load + follow(spans, base->size, name->value - base->load + before) - after;
        }
    }
    symbols_sort(names);
    const Symbol *entry = before > 0 ? symbols_find(names, "Entry") : NULL;
    build->image.exec = after > 0 ? base->load
                        : entry   ? entry->value
                                  : base->load + follow(spans, base->size, base->exec - base->load);
}

/* ---- The metadata ---- */

static const Symbol *find_exactly(const Symbols *symbols, const char *name)
{
    const Symbol *symbol = symbols_find(symbols, name);
    return symbol && strcmp(symbol->name, name) == 0 ? symbol : NULL;
}

static bool is_plain_name(const char *name)
{
    return name && strlen(name) < SYMBOL_NAME_SIZE && name[strspn(name, NAME_LETTERS)] == '\0';
}

static bool read_line(char *line, Build *build)
{
    const char *keyword = text_next_word(&line), *first = text_next_word(&line);
    const char *second = text_next_word(&line);
    uint32_t value = 0;
    bool has_value = second && number_parse_hex(second, &value);
    if (text_equal(keyword, "at")) {
        build->image.exec = value;
        return has_value && number_parse_hex(first, &build->image.load);
    }
    bool is_label = text_equal(keyword, "label"), is_dropped = text_equal(keyword, "drop");
    if (!is_label && !is_dropped && !text_equal(keyword, "constant")) {
        return true;
    }
    if (!is_plain_name(first) || has_value == is_dropped) {
        return false;
    }
    SymbolArray *table = &build->names.table;
    const Symbol *old = find_exactly(&build->names, first);
    if (old) {
        size_t index = (size_t)(old - table->items);
        array_remove(table, index);
    }
    if (!is_dropped) {
        symbols_add(&build->names, first, value,
                    is_label ? symbols_label_kind(first) : SYMBOL_CONSTANT);
    }
    return true;
}

/* Other tools' metadata is none of our business. */
static bool is_ours(ByteRun metadata)
{
    return metadata.size >= strlen(HEADING) &&
           memcmp(metadata.bytes, HEADING, strlen(HEADING)) == 0;
}

static bool read_metadata(ByteRun metadata, Build *build, ArcError *error)
{
    TextReader reader;
    if (!text_open(&reader, "metadata", metadata.bytes, metadata.size, NULL)) {
        return arc_fail(error, "is damaged: its metadata is not text");
    }
    bool ok = true;
    for (char *line; ok && (line = text_next_line(&reader));) {
        ok = reader.line > MAX_LINES
                 ? arc_fail(error, "has more than %d lines of names", MAX_LINES)
                 : read_line(line, build) ||
                       arc_fail(error, "is damaged at line %u of its metadata", reader.line);
    }
    text_close(&reader);
    symbols_sort(&build->names);
    return ok;
}

/* The disassembler knows the OS's names already. */
static bool is_worth_sending(const Symbol *name)
{
    return is_plain_name(name->name) &&
           !(name->kind == SYMBOL_CONSTANT && text_starts_with(name->name, "OS_"));
}

static void write_names(const Symbols *followed, const Symbols *names, Buffer *text)
{
    size_t room = MAX_LINES - 2 - symbols_count(followed);
    for (size_t i = 0; i < symbols_count(followed); i++) {
        const Symbol *old = symbols_item(followed, i);
        if (!find_exactly(names, old->name)) {
            buffer_printf(text, "drop %s\n", old->name);
        }
    }
    for (size_t i = 0; i < symbols_count(names); i++) {
        const Symbol *name = symbols_item(names, i), *old = find_exactly(followed, name->name);
        if (old ? old->value != name->value : room > 0 && is_worth_sending(name)) {
            room -= !old;
            buffer_printf(text, "%s %s %" PRIX32 "\n",
                          name->kind == SYMBOL_CONSTANT ? "constant" : "label", name->name,
                          name->value);
        }
    }
}

/* ---- The whole ---- */

static bool make_build(const ArcImage *base, const Bps *bps, Build *build, ArcError *error)
{
    BpsSpanArray spans = {0};
    BpsSpan *found = calloc(base->size + 1, sizeof *found);
    if (!found) {
        return arc_fail(error, "needs more memory than there is");
    }
    found[base->size] = (BpsSpan){bps->source_size, bps->target_size, 0};
    bool ok = bps_apply(bps, bytes_of(base), &build->bytes, &spans, error) &&
              (find_spans(base->size, &spans, found, &build->kept) ||
               arc_fail(error, "needs more memory than there is"));
    if (ok) {
        build->image = (ArcImage){build->bytes.bytes, build->bytes.size, base->load, base->exec};
        follow_names(base, found, build);
    }
    free(found);
    array_free(&spans);
    return ok && (!is_ours(bps->metadata) || read_metadata(bps->metadata, build, error));
}

/* Fills the empty `made` as our own patch would, with no metadata. */
static bool compare(const ArcImage *base, const ArcImage *build, Build *made)
{
    Bps bps;
    LOCAL_BUFFER bare = {0};
    bps_write(bytes_of(base), bytes_of(build), "", &bare);
    return bps_parse(&bps, (ByteRun){bare.bytes, bare.size}, NULL) &&
           make_build(base, &bps, made, NULL);
}

bool mod_make(const ArcImage *base, const ArcImage *build, const Symbols *names, Buffer *patch)
{
    Build made = {0};
    LOCAL_BUFFER text = {0};
    bool ok = compare(base, build, &made) && made.kept >= base->size / 2;
    if (ok) {
        buffer_printf(&text, HEADING "at %" PRIX32 " %" PRIX32 "\n", build->load, build->exec);
        if (names) {
            write_names(&made.names, names, &text);
        }
        bps_write(bytes_of(base), bytes_of(build), buffer_text(&text), patch);
    }
    ok = ok && !text.failed && !patch->failed;
    build_free(&made);
    return ok;
}

static const ArcImage nothing = {(const uint8_t *)"", 0, APPLICATION_BASE, APPLICATION_BASE};

bool mod_make_whole(const ArcImage *build, const Symbols *names, Buffer *patch)
{
    return build->size <= MOD_MAX_WHOLE && mod_make(&nothing, build, names, patch);
}

bool mod_is_whole(const Buffer *patch)
{
    Bps bps;
    return bps_parse(&bps, (ByteRun){patch->bytes, patch->size}, NULL) && bps.source_size == 0;
}

static bool fail_for_other(const Bps *bps, const ArcProgram *program, ArcError *error)
{
    const LanderRelease *release = lander_release_of(bps->source_size, bps->source_crc);
    const char *given = program->known ? program->known->title : program->name;
    if (release) {
        return arc_fail(error,
                        "is for %s, not for %s. That is %s in " LANDER_REPOSITORY
                        ". Open it once, and then open the patch by itself",
                        release->known.title, given, release->source);
    }
    return arc_fail(error,
                    "is for a program of %" PRIu32 " bytes with the CRC-32 %08" PRIx32
                    ", not for %s. Ask its author for that program, or for a patch against yours",
                    bps->source_size, bps->source_crc, given);
}

static bool take_build(ArcProgram *program, Build *build, const Buffer *patch, const char *name,
                       ArcError *error)
{
    ArcImage image = build->image;
    if (image.exec - image.load >= image.size || image.exec % 4 != 0 ||
        image.load >= ARC_ADDRESS_SPACE) {
        return arc_fail(error, "makes a program that starts at 0x%X, outside its %zu bytes at 0x%X",
                        image.exec, image.size, image.load);
    }
    const Symbol *end = symbols_find(&build->names, "endCode");
    uint32_t size = (uint32_t)image.size;
    build->names.image =
        (AddressRange){image.load, image.load + (end ? MIN(end->value - image.load, size) : size)};
    ArcProgram mod = {image, .origin = &(ArcOrigin){.patch = *patch, .names = build->names}}, copy;
    const LanderRelease *release = lander_identify(image.bytes, image.size);
    if (release) {
        mod.known = &release->known;
        mod.image = (ArcImage){image.bytes, image.size, release->known.load, release->known.exec};
    }
    if (known_program(&mod.image)) { /* it shares that one's scores, so must have its names */
        mod.origin = NULL;
    }
    snprintf(mod.name, sizeof mod.name, "%s", safe_text(name).text);
    if (!program_copy(&mod, &copy, NULL)) {
        return arc_fail(error, "needs more memory than there is");
    }
    arc_program_close(program);
    *program = copy;
    return true;
}

bool mod_apply(ArcProgram *program, const Buffer *patch, const char *name, ArcError *error)
{
    Bps bps;
    if (!bps_parse(&bps, (ByteRun){patch->bytes, patch->size}, error)) {
        return false;
    }
    ArcImage base = bps.source_size > 0 ? program->image : nothing;
    LOCAL_BUFFER unpacked = {0};
    if (!image_has_checksum(&base, bps.source_size, bps.source_crc)) {
        info_unpack_release(&base, &unpacked);
    }
    Build build = {0}, compared = {0};
    bool ok = (image_has_checksum(&base, bps.source_size, bps.source_crc) ||
               fail_for_other(&bps, program, error)) &&
              make_build(&base, &bps, &build, error);
    /* Another tool may spell out code that has only moved, and so not show where the entry went. */
    bool is_compared = ok && !is_ours(bps.metadata) && compare(&base, &build.image, &compared);
    ok = ok && take_build(program, is_compared ? &compared : &build, patch, name, error);
    build_free(&compared);
    build_free(&build);
    return ok;
}
