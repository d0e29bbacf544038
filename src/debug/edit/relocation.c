#include "debug/edit/relocation.h"

#include <string.h>

#include "base/line_diff.h"
#include "debug/engine/engine.h"

typedef struct NamedAddress {
    uint32_t address;
    SymbolText name;
} NamedAddress;

static void note_name(Relocation *relocation, const Debugger *debugger, uint32_t address)
{
    NamedAddress named = {address, symbols_describe(debugger->symbols, address)};
    array_push(&relocation->names, named);
}

static DiffLineArray lines_of(const Assembly *assembly)
{
    DiffLineArray lines = {0};
    for (size_t i = 0; i < assembly->line_count; i++) {
        DiffLine line = {assembly->lines[i].text, strlen(assembly->lines[i].text)};
        array_push(&lines, line);
    }
    return lines;
}

Relocation relocation_begin(const Debugger *debugger, const Assembly *old, const Assembly *new)
{
    Relocation relocation = {0};
    if (old && new) {
        DiffLineArray before = lines_of(old), after = lines_of(new);
        relocation = (Relocation){.old = old, .new = new};
        diff_lines(&before, &after, &relocation.hunks);
        array_free(&before);
        array_free(&after);
    }
    note_name(&relocation, debugger, debugger_pc(debugger));
    for (size_t i = 0; debugger_breakpoint(debugger, i); i++) {
        note_name(&relocation, debugger, debugger_breakpoint(debugger, i)->address);
    }
    return relocation;
}

void relocation_end(Relocation *relocation)
{
    array_free(&relocation->hunks);
    array_free(&relocation->names);
}

/* The piece of this rank among those of the line; or its last; or the first of a later line. */
static const AssemblyPiece *piece_of_line(const Assembly *assembly, size_t line, size_t rank)
{
    const AssemblyPiece *best = NULL;
    for (size_t i = 0; i < assembly->piece_count; i++) {
        const AssemblyPiece *piece = &assembly->pieces[i];
        if (piece->line == line && rank-- == 0) {
            return piece;
        }
        if (piece->line == line || (piece->line > line && (!best || piece->line < best->line))) {
            best = piece;
        }
    }
    return best;
}

static bool follow_line(const Relocation *relocation, uint32_t *address, bool *is_unchanged)
{
    const AssemblyPiece *old =
        relocation->old ? assembly_piece_at(relocation->old, *address) : NULL;
    if (!old) {
        return false;
    }
    size_t line, rank = 0;
    for (const AssemblyPiece *earlier = relocation->old->pieces; earlier < old; earlier++) {
        rank += earlier->line == old->line;
    }
    *is_unchanged = diff_follow(&relocation->hunks, old->line, &line);
    const AssemblyPiece *new = piece_of_line(relocation->new, line, rank);
    if (new) {
        uint32_t inside = *address - old->address;
        *address = new->address + (inside < new->size ? inside : 0);
    }
    *is_unchanged &= new &&new->line == line;
    return new != NULL;
}

uint32_t relocation_follow(const Relocation *relocation, Debugger *debugger, uint32_t address,
                           bool *is_unchanged)
{
    bool is_same = false;
    bool is_found = follow_line(relocation, &address, &is_same);
    const NamedAddress *names = relocation->names.items;
    for (size_t i = 0; !is_found && i < relocation->names.count; i++) {
        ArcError ignored;
        uint32_t value;
        is_found = names[i].address == address && *names[i].name.text &&
                   debugger_evaluate(debugger, names[i].name.text, &value, &ignored);
        address = is_found ? value : address;
    }
    if (is_unchanged) {
        *is_unchanged = is_same;
    }
    return address;
}

void relocation_move_breakpoints(const Relocation *relocation, Debugger *debugger)
{
    for (size_t i = 0; i < debugger->breakpoints.count; i++) {
        BreakEntry *entry = debugger->breakpoints.entries[i];
        Breakpoint old = entry->point;
        uint32_t address = relocation_follow(relocation, debugger, old.address, NULL);
        ArcError error;
        if ((old.kind == BREAK_EXECUTE ? breakpoints_check_code(address, &error)
                                       : breakpoints_check_data(address, old.length, &error)) &&
            breakpoints_set_condition(debugger, entry, old.condition, &error)) {
            entry->point.address = address;
        } else if (old.enabled) {
            entry->point.enabled = false;
            debugger_print(debugger, "%s %u is disabled: %s\n", breakpoints_kind_name(old.kind),
                           old.number, error.message);
        }
    }
}
