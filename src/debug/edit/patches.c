#include "debug/edit/patches.h"

#include <string.h>

#include "arclander/board.h"
#include "assembler/assembler.h"
#include "base/suggest.h"
#include "debug/engine/engine.h"
#include "debug/source/image.h"

typedef ARRAY(ArcInput) ArcInputArray;

/* ---- The list ---- */

static Patch *patch_at(const Debugger *debugger, size_t index)
{
    return array_at(&debugger->patches.list, index);
}

const Patch *debugger_patch(const Debugger *debugger, size_t index)
{
    return patch_at(debugger, index);
}

const Patch *debugger_find_patch(const Debugger *debugger, uint32_t address)
{
    const Patch *patch;
    for (size_t i = 0; (patch = patch_at(debugger, i)) && patch->address != address;) {
        i++;
    }
    return patch;
}

bool debugger_is_patched(const Debugger *debugger, uint32_t address)
{
    const Patch *patch = debugger_find_patch(debugger, address);
    uint32_t word;
    return patch && arc_machine_peek_word(debugger->machine, address, &word) && word == patch->word;
}

static void strike_out(Debugger *debugger, uint32_t address)
{
    PatchArray *list = &debugger->patches.list;
    const Patch *patch = debugger_find_patch(debugger, address);
    if (patch && list->items) {
        array_remove(list, (size_t)(patch - list->items));
    }
}

static void enter(Debugger *debugger, const Patch *patch)
{
    strike_out(debugger, patch->address);
    if (patch->word != patch->original && !patch_at(debugger, MAX_PATCHES - 1)) {
        array_push(&debugger->patches.list, *patch);
    }
}

static ArcDisassembly disassemble(const Debugger *debugger, uint32_t word, uint32_t address)
{
    ArcNames names = symbols_names(debugger->symbols);
    return arc_disassemble(word, address, &names);
}

/* ---- The queue ---- */

/* Other pokes that are stamped with frames set a program's variables, which may lie among its code.
 */
bool patches_claim(const Debugger *debugger, const ArcStampedInput *event)
{
    uint32_t address = event->input.address, word;
    if (event->input.kind != ARC_INPUT_POKE || address % 4 != 0) {
        return false;
    }
    bool is_in_code = image_word(&debugger->patches.code, address, &word);
    return (is_in_code && (event->kind == ARC_AT_TIME || event->stamp == 0)) ||
           debugger_find_patch(debugger, address);
}

static ArcInput poke_of(const Patch *patch)
{
    return (ArcInput){.kind = ARC_INPUT_POKE, .address = patch->address, .value = patch->word};
}

static bool is_at_power_on(const Debugger *debugger)
{
    Instant now = instant_of(debugger->machine);
    return now.instructions == 0 && now.time == 0;
}

/* The event is for replays, in which it falls on this very boundary between instructions. */
static bool poke_now(Debugger *debugger, const Patch *patch)
{
    ArcStampedInput event = {is_at_power_on(debugger) ? ARC_AT_FRAME : ARC_AT_TIME,
                             instant_of(debugger->machine).time, poke_of(patch)};
    return arc_input_queue(debugger->machine, &event) &&
           arc_machine_poke_word(debugger->machine, patch->address, patch->word);
}

/* `is_fresh` says that there is no checkpoint yet, so memory may be changed at once. */
static void put_back(Debugger *debugger, const Patch *patch, bool is_fresh)
{
    ArcMachine *machine = debugger->machine;
    bool is_as_loaded = debugger->patches.is_as_loaded;
    bool is_to_come = arc_board_status(machine).awaits_program ||
                      (!is_as_loaded && arc_machine_status(machine).frames == 0);
    ArcInput poke = poke_of(patch);
    uint32_t word;
    if (is_to_come) {
        arc_input_queue(machine, &(ArcStampedInput){ARC_AT_FRAME, is_as_loaded ? 0 : 1, poke});
    } else if (arc_machine_peek_word(machine, patch->address, &word) && word == patch->original) {
        if (is_fresh) {
            poke_now(debugger, patch);
        } else {
            arc_input_now(machine, &poke);
        }
    }
}

/* Keeps the last poke of each address. */
static void note_poke(const ArcInput *poke, ArcInputArray *last)
{
    ArcInput *pokes = last->items;
    size_t count = last->count, i = 0;
    while (i < count && pokes[i].address != poke->address) {
        i++;
    }
    if (i < count) {
        pokes[i] = *poke;
    } else if (count < MAX_PATCHES) {
        array_push(last, *poke);
    }
}

static void find_pokes(const Debugger *debugger, ArcInputArray *last)
{
    for (ArcStampKind kind = ARC_AT_FRAME; kind <= ARC_AT_TIME; kind++) {
        size_t count;
        const ArcStampedInput *events = arc_input_events(debugger->machine, kind, &count);
        for (size_t i = 0; i < count; i++) {
            if (patches_claim(debugger, &events[i])) {
                note_poke(&events[i].input, last);
            }
        }
    }
}

static void review(void *context, bool is_fresh)
{
    Debugger *debugger = context;
    ArcInputArray last = {0};
    find_pokes(debugger, &last);
    const ArcInput *pokes = last.items;
    size_t count = last.count;
    const Patch *patch;
    for (size_t i = 0; (patch = patch_at(debugger, i)); i++) {
        size_t j = 0;
        while (j < count && (pokes[j].address != patch->address || pokes[j].value != patch->word)) {
            j++;
        }
        if (j == count) {
            put_back(debugger, patch, is_fresh);
        }
    }
    for (size_t i = 0; i < count; i++) {
        Patch found = {.address = pokes[i].address, .word = pokes[i].value};
        if (!debugger_find_patch(debugger, found.address) &&
            image_word(&debugger->patches.code, found.address, &found.original)) {
            memcpy(found.text, disassemble(debugger, found.word, found.address).text,
                   sizeof found.text);
            enter(debugger, &found);
        }
    }
    array_free(&last);
}

void patches_review(Debugger *debugger)
{
    review(debugger, false);
}

/* Whoever swaps has given the list back too. */
static void leave_as_it_is(void *context)
{
    (void)context;
}

void patches_set_code(Debugger *debugger, const ArcImage *code, bool is_as_loaded)
{
    PatchList *patches = &debugger->patches;
    array_free(&patches->list);
    patches->code = code ? *code : (ArcImage){0};
    patches->is_as_loaded = is_as_loaded;
    patches->follower.dropped = review;
    patches->follower.swapped = leave_as_it_is;
    patches->follower.context = debugger;
    history_follow(debugger->history, &patches->follower, true);
}

/* ---- Assembling ---- */

typedef struct {
    const Symbols *symbols;
    bool wants_offsets;
    char missing[SYMBOL_NAME_SIZE];
} Lookup;

/* After a #, a variable stands for its offset in the workspace, as it does in the disassembly. */
static bool look_up(void *context, const char *name, uint32_t *value)
{
    Lookup *lookup = context;
    const Symbol *symbol = symbols_find(lookup->symbols, name);
    if (!symbol || strcmp(symbol->name, name) != 0) {
        snprintf(lookup->missing, sizeof lookup->missing, "%s", name);
        return false;
    }
    bool is_offset =
        lookup->wants_offsets && symbol->kind == SYMBOL_VARIABLE && lookup->symbols->has_workspace;
    *value = symbol->value - (is_offset ? lookup->symbols->workspace : 0);
    return true;
}

static bool explain(const Assembly *assembly, const Lookup *lookup, ArcError *error)
{
    const char *message = assembly->problems[0].message;
    if (!*lookup->missing || assembly_find(assembly, lookup->missing)) {
        return arc_fail(error, "%s", message);
    }
    Suggestion suggestion = {.typed = lookup->missing};
    for (size_t i = 0; i < symbols_count(lookup->symbols); i++) {
        suggest_consider(&suggestion, symbols_item(lookup->symbols, i)->name);
    }
    return suggestion.best ? arc_fail(error, "unknown name '%s'; did you mean '%s'?",
                                      lookup->missing, suggestion.best)
                           : arc_fail(error, "unknown name '%s'", lookup->missing);
}

/* Each statement must make one word, which is a patch. NULL on failure. */
static Assembly *assemble_at(const Debugger *debugger, uint32_t address, const char *text,
                             ArcError *error)
{
    Lookup lookup = {debugger->symbols, .wants_offsets = strchr(text, '#') != NULL};
    AssemblerInput input = {"asm", .has_origin = true, .origin = address, .context = &lookup,
                            .look_up = look_up};
    Assembly *assembly = assemble_text(&input, text, strlen(text));
    if (!assembly) {
        arc_fail(error, "not enough memory");
        return NULL;
    }
    bool ok = assembly->problem_count == 0 || explain(assembly, &lookup, error);
    for (size_t i = 0; ok && i < assembly->piece_count; i++) {
        const AssemblyPiece *piece = &assembly->pieces[i];
        if (piece->size != 4 || piece->address != address + 4 * i ||
            strlen(piece->text) >= sizeof((Patch){0}.text) || assembly->load != address) {
            ok = arc_fail(error, "each statement of a patch must be short, and make one word");
        }
    }
    if (!ok) {
        assembly_free(assembly);
    }
    return ok ? assembly : NULL;
}

static Patch patch_of(const Assembly *assembly, size_t index, uint32_t original)
{
    Patch patch = {assembly->pieces[index].address, original,
                   .word = read_le32(assembly->bytes + 4 * index)};
    snprintf(patch.text, sizeof patch.text, "%s", assembly->pieces[index].text);
    return patch;
}

bool patches_carry_over(Debugger *debugger, const Patch *old, uint32_t address, ArcError *error)
{
    uint32_t original;
    if (!image_word(&debugger->patches.code, address, &original)) {
        return arc_fail(error, "it is outside the program");
    }
    Assembly *assembly = assemble_at(debugger, address, old->text, error);
    if (assembly) {
        Patch patch = patch_of(assembly, 0, original);
        enter(debugger, &patch);
    }
    assembly_free(assembly);
    return assembly != NULL;
}

/* ---- Commands ---- */

static bool can_patch(const Debugger *debugger, uint32_t address, ArcError *error)
{
    uint32_t word;
    if (arc_machine_status(debugger->machine).has_ended) {
        return arc_fail(error, "the program has ended; step back before changing anything");
    }
    if (!breakpoints_check_code(address, error)) {
        return false;
    }
    uint32_t loaded;
    bool is_code = image_word(&debugger->patches.code, address, &loaded);
    if (is_code && (arc_board_status(debugger->machine).awaits_program ||
                    (!debugger->patches.is_as_loaded && debugger_instruction(debugger) == 1))) {
        return arc_fail(error, "the program is not yet in its place; 'step-frame' runs to there");
    }
    /* Storing what is there changes nothing, and fails for ROM. */
    return (arc_machine_peek_word(debugger->machine, address, &word) &&
            arc_machine_poke_word(debugger->machine, address, word)) ||
           arc_fail(error, "there is no RAM at 0x%08X", (unsigned)address);
}

static void apply(Debugger *debugger, const Patch *patch)
{
    history_warn_of_edit(debugger->history);
    poke_now(debugger, patch);
    enter(debugger, patch);
    history_note_edit(debugger->history);
    debugger->stop.serial++;
}

static uint32_t original_at(const Debugger *debugger, uint32_t address)
{
    const Patch *earlier = debugger_find_patch(debugger, address);
    uint32_t word = 0;
    arc_machine_peek_word(debugger->machine, address, &word);
    return earlier ? earlier->original : word;
}

static void print_patch(Debugger *debugger, const Patch *patch)
{
    debugger_print(debugger, "%s  %s  (was %s)%s\n",
                   debugger_describe(debugger, patch->address).text, safe_text(patch->text).text,
                   disassemble(debugger, patch->original, patch->address).text,
                   debugger_is_patched(debugger, patch->address) ? "" : ", later in the run");
}

static bool patch_command(Request *request)
{
    Debugger *debugger = request->debugger;
    uint32_t address;
    if (!request_address(request, &address) || !can_patch(debugger, address, request->error)) {
        return false;
    }
    if (request_is_done(request)) {
        return arc_fail(request->error, "usage: asm WHERE INSTRUCTION");
    }
    Assembly *assembly = assemble_at(debugger, address, request->rest, request->error);
    size_t count = assembly ? assembly->piece_count : 0;
    bool ok =
        assembly && (debugger->patches.list.count + count <= MAX_PATCHES ||
                     arc_fail(request->error, "there may be at most %d patches", MAX_PATCHES));
    for (size_t i = 0; ok && i < count; i++) {
        ok = can_patch(debugger, assembly->pieces[i].address, request->error);
    }
    for (size_t i = 0; ok && i < count; i++) {
        Patch patch = patch_of(assembly, i, original_at(debugger, assembly->pieces[i].address));
        apply(debugger, &patch);
        if (patch.word == patch.original) {
            debugger_print(debugger, "%s is as it was built\n",
                           debugger_describe(debugger, patch.address).text);
        } else {
            debugger_print(debugger, "Patched ");
            print_patch(debugger, &patch);
        }
    }
    assembly_free(assembly);
    return ok;
}

static bool list_command(Request *request)
{
    Debugger *debugger = request->debugger;
    if (!request_end(request)) {
        return false;
    }
    for (size_t i = 0; patch_at(debugger, i); i++) {
        print_patch(debugger, patch_at(debugger, i));
    }
    debugger_print(debugger, "%s", patch_at(debugger, 0) ? "" : "There are no patches\n");
    return true;
}

static bool undo(Debugger *debugger, Patch patch, ArcError *error)
{
    if (!can_patch(debugger, patch.address, error)) {
        return false;
    }
    patch.word = patch.original;
    apply(debugger, &patch);
    debugger_print(debugger, "Restored %s  %s\n", debugger_describe(debugger, patch.address).text,
                   disassemble(debugger, patch.word, patch.address).text);
    return true;
}

static bool undo_command(Request *request)
{
    Debugger *debugger = request->debugger;
    size_t count = debugger->patches.list.count;
    bool is_all = request_take(request, "all");
    if (!is_all && !request_is_done(request)) {
        uint32_t address;
        if (!request_address(request, &address) || !request_end(request)) {
            return false;
        }
        const Patch *patch = debugger_find_patch(debugger, address);
        return patch ? undo(debugger, *patch, request->error)
                     : arc_fail(request->error, "there is no patch at 0x%X; 'patches' lists them",
                                (unsigned)address);
    }
    bool ok =
        request_end(request) && (count > 0 || arc_fail(request->error, "there are no patches"));
    for (size_t i = count, last = is_all ? 0 : count - 1; ok && i-- > last;) {
        ok = undo(debugger, *patch_at(debugger, i), request->error);
    }
    return ok;
}

static const Command commands[] = {
    {"asm", "", "WHERE INSTRUCTION", patch_command, .summary = "Patch an instruction in place",
     .details = "For example: asm pc ADD R8, R8, #50. Colons part several, for the words that\n"
                "follow. A patch is recorded in flights, and comes back after a reset.\n",
     .takes_text = true},
    {"patches", "", "", list_command, .summary = "List the patches"},
    {"unpatch", "", "[WHERE|all]", undo_command, .summary = "Undo a patch: by default, the last"},
};

void patches_add_commands(Debugger *debugger)
{
    debugger_add_commands(debugger, &(CommandSet){"Patching", commands, COUNT_OF(commands), NULL});
}
