/* Choosing a program's symbols, and checking that they are its own. */
#include "lander/program_info.h"

#include <string.h>

#include "debug/source/commentary.h"
#include "debug/source/fit.h"
#include "demo/demo.h"
#include "host/file.h"
#include "lander/layout.h"
#include "lander/names.h"
#include "lander/releases.h"

ValueKind info_variable_kind(const ProgramInfo *info, uint32_t address)
{
    const Symbol *symbol = info->game ? symbols_at(&info->symbols, address) : NULL;
    return symbol ? game_variable_kind(info->game, symbol->name) : VALUE_UNKNOWN;
}

uint32_t info_value(const ProgramInfo *info, const char *name)
{
    const Symbol *symbol = symbols_find(&info->symbols, name);
    return symbol ? symbol->value : 0;
}

bool info_code(const ProgramInfo *info, const ArcImage *image, ArcImage *code)
{
    uint32_t pointer = info_value(info, "workspaceAddr");
    if (!image) {
        return false;
    }
    /* A RISC OS build has a branch in front of the game, and moves the game down over it. */
    enum { ALWAYS_B = 0xEA };
    size_t most = image->size > 4 && image->bytes[3] == ALWAYS_B ? 4 : 0;
    for (size_t skip = 0; pointer != 0 && skip <= most; skip += 4) {
        uint32_t word = 0;
        *code = (ArcImage){image->bytes + skip, image->size - skip, image->load, image->exec};
        if (image_word(code, pointer, &word) && word == info_value(info, "workspace")) {
            return true;
        }
    }
    *code = *image;
    const LanderRelease *release = lander_identify(image->bytes, image->size);
    return !release || release->id != LANDER_PACKED;
}

bool info_unpack(const ProgramInfo *info, ArcImage *image, Buffer *bytes, ArcError *error)
{
    uint32_t entry = info_value(info, "Entry"), end = info_value(info, "endCode");
    if (info->game != &lander_game || entry == image->exec || entry < image->load || end <= entry ||
        end > ARC_ADDRESS_SPACE) {
        return true;
    }
    ArcMachine *machine = arc_machine_create(&(ArcConfig){.megabytes = 4}, error);
    bool ok = machine && arc_machine_load(machine, image, error);
    if (ok) {
        arc_cpu_set_breakpoint(arc_machine_cpu(machine), entry, true);
        ok = (arc_machine_run(machine, &(ArcLimits){.time = 10 * ARC_SECOND}) ==
                  ARC_STOP_BREAKPOINT &&
              buffer_extend(bytes, end - image->load) &&
              arc_machine_peek(machine, image->load, bytes->bytes, bytes->size)) ||
             arc_fail(error, "the program does not reach its Entry, at 0x%X", entry);
    }
    arc_machine_destroy(machine);
    *image = ok ? (ArcImage){bytes->bytes, bytes->size, image->load, entry} : *image;
    return ok;
}

void info_unpack_release(ArcImage *image, Buffer *bytes)
{
    ProgramInfo info;
    if (info_open(&info, image, NULL, NULL, NULL)) {
        info_unpack(&info, image, bytes, NULL);
        info_close(&info);
    }
}

bool info_add_built_in_names(const KnownProgram *known, Symbols *symbols, ArcError *error)
{
    if (known == &known_lander || known == &known_big_lander) {
        lander_add_names(symbols, known == &known_big_lander);
        const Symbol *end = symbols_find(symbols, "endCode");
        symbols->image.end = end ? end->value : 0;
    }
    if (known != &known_demo) {
        return true;
    }
    TextReader reader;
    if (!text_open(&reader, "demo.sym", demo_symbols(), strlen(demo_symbols()), error)) {
        return false;
    }
    bool done = symbols_read(symbols, &reader, NULL, error);
    text_close(&reader);
    return done;
}

static bool add_own_names(ProgramInfo *info, const ProgramClues *clues, ArcError *error)
{
    const ArcImage *image = clues->image;
    Symbols *symbols = &info->symbols;
    const KnownProgram *known = info->known = clues->known ? clues->known : known_program(image);
    info->title = known ? known->title : info->title;
    symbols->image = (AddressRange){image->load, image->load + (uint32_t)image->size};
    if (clues->assembly) {
        *symbols = symbols_of_assembly(clues->assembly);
    } else if (clues->mod_names) {
        *symbols = symbols_copy(clues->mod_names);
    } else {
        return info_add_built_in_names(known, symbols, error);
    }
    return true;
}

static bool refuse(const char *path, const char *reason, ArcError *warning)
{
    return arc_fail(warning, "%s does not match the image, and is ignored: %s", path, reason);
}

/* For a known program: the file must agree with the built-in names, and then adds to them. */
static void merge_symbols(ProgramInfo *info, const ArcImage *code, const Symbols *file,
                          const char *path, ArcError *warning)
{
    Symbols *known = &info->symbols;
    size_t shared = 0, known_count = symbols_count(known);
    for (size_t i = 0; i < known_count; i++) {
        const Symbol *ours = symbols_item(known, i), *theirs = symbols_find(file, ours->name);
        if (theirs && theirs->value != ours->value) {
            arc_fail(warning, "%s does not match %s, and is ignored: it has %s as 0x%X, not 0x%X",
                     path, info->title, ours->name, (unsigned)theirs->value, (unsigned)ours->value);
            return;
        }
        shared += theirs != NULL;
    }
    if (shared == 0) {
        ArcError reason;
        if (code && !names_fit_code(file, code, &reason)) {
            refuse(path, reason.message, warning);
            return;
        }
        arc_fail(warning, "%s does not match %s: it has none of the program's known names", path,
                 info->title);
    }

    for (size_t i = 0; i < symbols_count(file); i++) {
        const Symbol *symbol = symbols_item(file, i);
        Symbols built_in = *known;
        built_in.table.count = known_count;
        if (!symbols_find(&built_in, symbol->name)) {
            symbols_add(known, symbol->name, symbol->value, symbol->kind);
        }
    }
    symbols_sort(known);
}

/* A few changed words leave the names good. Returns false if more differ. */
static bool check_listed_bytes(const ListedByteArray *listed, const ArcImage *code,
                               const char *path, ArcError *warning)
{
    const ListedByte *bytes = listed->items;
    size_t count = listed->count, wrong = 0;
    uint32_t first = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t offset = bytes[i].address - code->load;
        if (offset >= code->size || code->bytes[offset] != bytes[i].value) {
            first = wrong++ == 0 ? bytes[i].address : first;
        }
    }
    enum { ONE_IN = 16, FEW_BYTES = 8 };
    bool are_few = wrong <= FEW_BYTES + count / ONE_IN;
    if (wrong > 0) {
        arc_fail(warning, "%s does not match the image%s: %zu of its %zu bytes differ, from 0x%X",
                 path, are_few ? "" : ", and is ignored", wrong, count, (unsigned)first);
    }
    return are_few;
}

/* With only names to go by, the evidence is that calls go to labels. */
static bool check_calls(const Symbols *symbols, const ArcImage *code, const char *path,
                        ArcError *warning)
{
    enum { ALWAYS_BL = 0xEB };
    size_t calls = 0, named = 0, inside = 0;
    uint32_t word = 0;
    for (uint32_t address = code->load; image_word(code, address, &word); address += 4) {
        uint32_t target = (address + 8 + (word << 2)) & ARC_PC_MASK;
        if (word >> 24 == ALWAYS_BL && range_contains(symbols->image, target)) {
            calls++;
            named += symbols_at(symbols, target) != NULL;
        }
    }
    for (size_t i = 0; i < symbols_count(symbols); i++) {
        inside += range_contains(symbols->image, symbols_item(symbols, i)->value);
    }
    ArcError reason;
    if (!names_fit_code(symbols, code, &reason)) {
        return refuse(path, reason.message, warning);
    }
    if (inside == 0) {
        arc_fail(warning, "%s does not match the image: none of its names lies inside it", path);
    } else if (2 * named < calls) {
        arc_fail(warning, "%s does not match the image: only %zu of %zu calls go to its labels",
                 path, named, calls);
    }
    return true;
}

static bool add_symbol_file(ProgramInfo *info, const ArcImage *image, const char *path,
                            ArcError *warning, ArcError *error)
{
    TextReader reader;
    if (!text_open_file(&reader, path, error)) {
        return false;
    }
    Symbols file = {.image = info->symbols.image};
    ListedByteArray listed = {0};
    ArcImage code;
    bool done = symbols_read(&file, &reader, &listed, error);
    if (done && symbols_count(&info->symbols) > 0) {
        merge_symbols(info, info_code(info, image, &code) ? &code : NULL, &file, reader.name.text,
                      warning);
    } else if (done) {
        symbols_free(&info->symbols);
        info->symbols = file;
        file = (Symbols){0};
        if (info_code(info, image, &code) &&
            !(check_calls(&info->symbols, &code, reader.name.text, warning) &&
              check_listed_bytes(&listed, &code, reader.name.text, warning))) {
            array_free(&info->symbols.table);
        }
    }
    array_free(&listed);
    symbols_free(&file);
    text_close(&reader);
    return done;
}

bool info_open(ProgramInfo *info, const ArcImage *image, const char *symbols_path,
               ArcError *warning, ArcError *error)
{
    return info_open_with(info, &(ProgramClues){image, .symbols_path = symbols_path}, warning,
                          error);
}

bool info_open_with(ProgramInfo *info, const ProgramClues *clues, ArcError *warning,
                    ArcError *error)
{
    const ArcImage *image = clues->image;
    const char *symbols_path = clues->symbols_path;
    enum { APPLICATION_START = 0x8000, APPLICATION_END = 0x20000 };
    *info = (ProgramInfo){.title = "the program"};
    info->symbols.image = (AddressRange){APPLICATION_START, APPLICATION_END};
    if (warning) {
        warning->message[0] = '\0';
    }
    bool done = (!image || add_own_names(info, clues, error)) &&
                (!symbols_path || add_symbol_file(info, image, symbols_path, warning, error));
    if (done && info->symbols.table.failed) {
        done = arc_fail(error, "out of memory for the symbols");
    }
    if (!done) {
        info_close(info);
        return false;
    }
    ArcImage code;
    layout_recognise(info, info_code(info, image, &code) ? &code : NULL);
    return true;
}

void info_close(ProgramInfo *info)
{
    symbols_free(&info->symbols);
    *info = (ProgramInfo){.title = "the program"};
}
