/* What each statement stores, and the file that comes of it. Stores are noted, not made, so a
 * source can put its code at any address. A later one covers an earlier, as a second pass does. */
#include <stdlib.h>
#include <string.h>

#include "assembler/internal.h"

enum { OPT_OFFSET = 2, MAX_EMITTED = 4 * MAX_OUTPUT, MAX_EMISSIONS = 1 << 20 };
#define MAX_MEMORY (8 * MAX_OUTPUT)

static Emission *emission_at(const Assembler *as, uint32_t index)
{
    return as->emissions.items + index;
}

/* ---- The blocks that DIM gave, which can be read back ---- */

static uint32_t memory_size(const Assembler *as)
{
    return MIN(as->run.free_memory - asm_origin(as), MAX_MEMORY);
}

static void remember(Assembler *as, uint32_t store, const void *bytes, size_t size)
{
    uint32_t offset = store - asm_origin(as);
    if (offset >= memory_size(as)) {
        return;
    }
    size = MIN(size, memory_size(as) - offset);
    size_t more = offset + size - MIN(as->memory.count, offset + size);
    asm_charge(as, more / 16);
    if (more == 0 || asm_added(as, array_extend(&as->memory, more))) {
        memcpy(as->memory.items + offset, bytes, size);
    }
}

uint8_t output_peek(Assembler *as, uint32_t address, const char *where)
{
    uint32_t offset = address - asm_origin(as);
    if (offset >= memory_size(as) && !as->is_unsure) {
        asm_unsupported(as, where, word_of("reading memory that no DIM gave"));
    }
    return offset < as->memory.count ? as->memory.items[offset] : 0;
}

/* ---- Storing ---- */

static void emit(Assembler *as, Emission next, const void *bytes, size_t size)
{
    uint32_t count = (uint32_t)as->emissions.count;
    if (size == 0 || as->is_stopped || as->run.has_ended) {
        return;
    }
    if (as->emitted.count + size > MAX_EMITTED || count == MAX_EMISSIONS) {
        const Statement *statement = statement_at(as, as->statement);
        asm_problem(as, statement->line, statement->offset,
                    "this makes too much output. Check that each loop comes to an end");
        as->is_stopped = true;
        return;
    }
    next.start = (uint32_t)as->emitted.count;
    next.statement = as->statement;
    Emission *last = count > 0 ? emission_at(as, count - 1) : NULL;
    bool goes_on = last && (as->has_emitted || next.is_poke) && last->kind == next.kind &&
                   last->statement == next.statement && last->store + last->size == next.store;
    if (!goes_on && (last = asm_added(as, array_add(&as->emissions)))) {
        *last = next;
    }
    uint8_t *room = last ? asm_added(as, array_extend(&as->emitted, size)) : NULL;
    if (room) {
        memcpy(room, bytes, size);
        last->size += (uint32_t)size;
        remember(as, next.store, bytes, size);
    }
    as->has_emitted = true;
}

void output_poke(Assembler *as, uint32_t address, PieceKind kind, const void *bytes, size_t size)
{
    asm_charge(as, size);
    emit(as, (Emission){address, address, .kind = kind, .is_poke = true}, bytes, size);
}

void output_bytes(Assembler *as, PieceKind kind, const void *bytes, size_t size)
{
    Run *run = &as->run;
    bool is_offset = bit(run->options, OPT_OFFSET);
    emit(as, (Emission){is_offset ? run->store : run->address, run->address, .kind = kind}, bytes,
         size);
    run->has_set_registers = false;
    run->address += (uint32_t)size;
    run->store += is_offset ? (uint32_t)size : 0;
}

void output_instruction(Assembler *as, uint32_t word)
{
    uint8_t bytes[4];
    write_le32(bytes, word);
    as->has_emitted = false;
    output_bytes(as, PIECE_INSTRUCTION, bytes, sizeof bytes);
}

void output_align(Assembler *as)
{
    output_bytes(as, PIECE_PADDING, "\0\0\0", -as->run.address & 3);
}

/* ---- The file ---- */

/* The lowest code that is in the file, or NULL. */
static const Emission *first_code(const Assembler *as, const Saving *saving)
{
    const Emission *first = NULL;
    for (uint32_t i = 0; i < (uint32_t)as->emissions.count; i++) {
        const Emission *code = emission_at(as, i);
        bool is_inside = !saving->has_range || (code->store < saving->end &&
                                                (uint64_t)code->store + code->size > saving->start);
        if (!code->is_poke && is_inside && (!first || code->store <= first->store)) {
            first = code;
        }
    }
    return first;
}

/* Without a SAVE, the file is all that was assembled. If that is to run where it was stored, the
 * file has the tables that were put in other blocks too. */
static bool find_range(Assembler *as, Saving *saving, const Emission *code)
{
    uint64_t start = UINT32_MAX, end = 0;
    for (uint32_t i = 0; i < (uint32_t)as->emissions.count; i++) {
        const Emission *emission = emission_at(as, i);
        if (emission->is_poke && !saving->has_range &&
            (!code || code->store != code->address ||
             emission->store - asm_origin(as) >= memory_size(as))) {
            continue;
        }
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
        as->result.needs_basic = as->has_basic;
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

static void list_pieces(Assembler *as, const Saving *saving, const uint32_t *owners)
{
    uint32_t size = saving->end - saving->start;
    for (uint32_t start = 0, end = 0; start < size; start = end) {
        while (end < size && owners[end] == owners[start]) {
            end++;
        }
        const Emission *emission = owners[start] ? emission_at(as, owners[start] - 1) : NULL;
        if (emission) {
            add_piece(as, emission, saving->load + start, end - start);
        }
    }
}

void output_finish(Assembler *as)
{
    Saving saving = as->run.saving;
    const Emission *code = first_code(as, &saving);
    if (!find_range(as, &saving, code)) {
        return;
    }
    if (!saving.has_load) {
        saving.load = saving.start + (code ? code->address - code->store : 0);
    }
    if (!saving.has_exec) {
        saving.exec = saving.has_range || !code ? saving.load : code->address;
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
    as->result.exec = saving.exec;
}
