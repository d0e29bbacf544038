/* What each statement stores, and the file that comes of it. Stores are noted, not made, so a
 * source can put its code at any address. A later one covers an earlier, as a second pass does. */
#include <stdlib.h>
#include <string.h>

#include "assembler/internal.h"
#include "base/number.h"

enum { OPT_OFFSET = 2, MAX_EMITTED = 4 * MAX_OUTPUT, MAX_EMISSIONS = 1 << 20 };

static Emission *emission_at(const Assembler *as, uint32_t index)
{
    return as->emissions.items + index;
}

void output_bytes(Assembler *as, PieceKind kind, const void *bytes, size_t size)
{
    Run *run = &as->run;
    uint32_t count = (uint32_t)as->emissions.count;
    if (size == 0 || as->is_stopped) {
        return;
    }
    if (as->emitted.count + size > MAX_EMITTED || count == MAX_EMISSIONS) {
        const Statement *statement = statement_at(as, as->statement);
        asm_problem(as, statement->line, statement->offset,
                    "this makes too much output. Check the limit and the step of each FOR");
        as->is_stopped = true;
        return;
    }
    bool is_offset = bit(run->options, OPT_OFFSET);
    Emission next = {.store = is_offset ? run->store : run->address,
                     .address = run->address,
                     .start = (uint32_t)as->emitted.count,
                     .statement = as->statement,
                     .kind = kind};
    Emission *last = count > 0 ? emission_at(as, count - 1) : NULL;
    bool goes_on = last && as->has_emitted && last->kind == kind;
    if (!goes_on && (last = asm_added(as, array_add(&as->emissions)))) {
        *last = next;
    }
    uint8_t *room = last ? asm_added(as, array_extend(&as->emitted, size)) : NULL;
    if (room) {
        memcpy(room, bytes, size);
        last->size += (uint32_t)size;
    }
    as->has_emitted = true;
    run->address += (uint32_t)size;
    run->store += is_offset ? (uint32_t)size : 0;
}

void output_align(Assembler *as)
{
    output_bytes(as, PIECE_PADDING, "\0\0\0", -as->run.address & 3);
}

static bool next_number(const char **at, uint32_t *value)
{
    uint64_t number;
    *at += strspn(*at, " &");
    const char *end = number_scan_digits(*at, 16, &number);
    if (!end || number > UINT32_MAX) {
        return false;
    }
    *at = end + strspn(end, " ");
    *value = (uint32_t)number;
    return true;
}

void output_command(Assembler *as, const char *where, const char *command)
{
    const char *at = command + strspn(command, " *");
    if (!word_is(word_at(at), "SAVE")) {
        return;
    }
    at += strcspn(at, " ");
    at += strspn(at, " ");
    at += strcspn(at, " "); /* the file's name, which is not used */
    Saving saving = {.statement = as->statement};
    bool has_start = next_number(&at, &saving.start), is_length = *at == '+';
    at += is_length;
    saving.has_range = has_start && next_number(&at, &saving.end);
    saving.end += is_length ? saving.start : 0;
    saving.has_exec = next_number(&at, &saving.exec);
    saving.has_load = next_number(&at, &saving.load);
    if (!saving.has_range || *at) {
        asm_refuse(as, where, "expected SAVE NAME START END, then perhaps ENTRY and LOAD, in hex");
    } else if (saving.end <= saving.start || saving.end - saving.start > MAX_OUTPUT) {
        asm_refuse(as, where, "this saves from &%X to &%X. Make that from 1 byte to 4 MB",
                   (unsigned)saving.start, (unsigned)saving.end);
    } else {
        as->run.saving = saving;
    }
}

/* ---- The file ---- */

/* Without a SAVE, the file is all that was stored. */
static bool find_range(Assembler *as, Saving *saving)
{
    uint64_t start = UINT32_MAX, end = 0;
    for (uint32_t i = 0; i < (uint32_t)as->emissions.count; i++) {
        const Emission *emission = emission_at(as, i);
        start = MIN(start, emission->store);
        end = MAX(end, (uint64_t)emission->store + emission->size);
        if (!saving->has_range && (end - start > MAX_OUTPUT || end > UINT32_MAX)) {
            const Statement *statement = statement_at(as, emission->statement);
            asm_problem(as, statement->line, statement->offset,
                        "this would make a file of more than 4 MB. Check P%% and O%%");
            return false;
        }
    }
    if (end == 0) {
        asm_problem(as, ASSEMBLY_NO_LINE, 0, "there is nothing to assemble. Add an instruction");
        return false;
    }
    if (!saving->has_range) {
        saving->start = (uint32_t)start;
        saving->end = (uint32_t)end;
    }
    return true;
}

/* `owners` receives, for each byte, one more than the number of the last emission to store it. */
static void paint(const Assembler *as, const Saving *saving, uint8_t *image, uint32_t *owners)
{
    for (uint32_t i = 0; i < (uint32_t)as->emissions.count; i++) {
        const Emission *emission = emission_at(as, i);
        for (uint32_t done = 0; done < emission->size; done++) {
            uint32_t place = emission->store + done - saving->start;
            if (place < saving->end - saving->start) {
                image[place] = as->emitted.items[emission->start + done];
                owners[place] = i + 1;
            }
        }
    }
}

static void add_piece(Assembler *as, const Emission *emission, uint32_t address, uint32_t size)
{
    const Statement *statement = statement_at(as, emission->statement);
    AssemblyPiece *piece = asm_added(as, array_add(&as->pieces));
    if (!piece) {
        return;
    }
    *piece = (AssemblyPiece){address,
                             size,
                             size == emission->size ? emission->kind : PIECE_BYTES,
                             statement->line,
                             statement->offset,
                             statement->text};
    AssemblyLine *line = line_at(as, statement->line);
    if (line->size == 0 || (line->size < 4 && piece->kind == PIECE_INSTRUCTION)) {
        line->address = address;
        line->size = size;
    }
}

static void list_pieces(Assembler *as, Saving *saving, const uint32_t *owners)
{
    uint32_t size = saving->end - saving->start;
    for (uint32_t start = 0, end = 0; start < size; start = end) {
        while (end < size && owners[end] == owners[start]) {
            end++;
        }
        const Emission *emission = owners[start] ? emission_at(as, owners[start] - 1) : NULL;
        if (emission && !saving->has_load) {
            saving->has_load = true;
            saving->load = saving->start + emission->address - emission->store;
        }
        if (emission) {
            add_piece(as, emission, saving->load + start, end - start);
        }
    }
}

void output_finish(Assembler *as)
{
    Saving saving = as->run.saving;
    if (!find_range(as, &saving)) {
        return;
    }
    uint32_t size = saving.end - saving.start;
    ARRAY(uint32_t) owners = {0};
    if (asm_added(as, array_extend(&as->image, size)) &&
        asm_added(as, array_extend(&owners, size))) {
        paint(as, &saving, as->image.items, owners.items);
        list_pieces(as, &saving, owners.items);
    }
    array_free(&owners);
    const Statement *save = statement_at(as, saving.statement);
    if (as->pieces.count == 0) {
        asm_problem(as, save->line, save->offset,
                    "none of the code is in the range that this saves. Check O%%, P%% and OPT");
    } else if (saving.load > UINT32_MAX - size) {
        asm_problem(as, save->line, save->offset, "the file cannot load at &%X. Check P%%",
                    (unsigned)saving.load);
    }
    as->result.load = saving.load;
    as->result.exec = saving.has_exec ? saving.exec : saving.load;
}
