#include "debug/source/fit.h"

#include <stdlib.h>

enum { LONGEST_SLIP = 4096, MAX_LABELS = 4096 };

/* Chance alone gives a few labels a better place, at one or other of the slips that are tried. */
enum { SURE_GAIN = 6, LEAST_GAIN = 2 };

typedef struct {
    const ArcImage *code;
    Buffer is_target; /* a byte for each word */
    const Symbol *labels[MAX_LABELS];
    int label_count;
} Evidence;

static bool is_target(const Evidence *evidence, uint32_t address)
{
    uint32_t index = (address - evidence->code->load) / 4;
    return index < evidence->is_target.size && evidence->is_target.bytes[index];
}

static void mark_target(Evidence *evidence, uint32_t address)
{
    uint32_t index = (address - evidence->code->load) / 4;
    if (index < evidence->is_target.size) {
        evidence->is_target.bytes[index] = true;
    }
}

static void gather(Evidence *evidence, const Symbols *symbols)
{
    const ArcImage *code = evidence->code;
    buffer_extend(&evidence->is_target, code->size / 4);
    mark_target(evidence, code->exec);
    uint32_t word = 0;
    for (uint32_t address = code->load; image_word(code, address, &word); address += 4) {
        ArcDisassembly line = arc_disassemble(word, address, NULL);
        mark_target(evidence, line.has_target ? line.target : word);
    }
    for (size_t i = 0; i < symbols_count(symbols) && evidence->label_count < MAX_LABELS; i++) {
        const Symbol *symbol = symbols_item(symbols, i);
        if (symbol->kind <= SYMBOL_LOCAL && symbol->value - code->load < code->size &&
            symbols_at(symbols, symbol->value) == symbol) {
            evidence->labels[evidence->label_count++] = symbol;
        }
    }
}

typedef struct {
    int slip, gain;
    const Symbol *first;
} Slip;

/* The run of labels that gains most from this slip. */
static Slip try_slip(const Evidence *evidence, int slip)
{
    Slip best = {0}, run = {.slip = slip};
    for (int i = 0; i < evidence->label_count; i++) {
        const Symbol *label = evidence->labels[i];
        if (run.gain <= 0) {
            run.gain = 0;
            run.first = label;
        }
        /* One that is well placed already weighs heavily against. */
        run.gain += is_target(evidence, label->value)
                        ? (is_target(evidence, label->value + (uint32_t)slip) ? 0 : -2)
                        : is_target(evidence, label->value + (uint32_t)slip);
        best = run.gain > best.gain ? run : best;
    }
    return best;
}

bool names_fit_code(const Symbols *symbols, const ArcImage *code, ArcError *reason)
{
    Evidence evidence = {.code = code};
    gather(&evidence, symbols);
    Slip best = {0};
    for (int distance = 4; distance <= LONGEST_SLIP; distance += 4) {
        for (int sign = -1; sign <= 1; sign += 2) {
            Slip slip = try_slip(&evidence, sign * distance);
            best = slip.gain > best.gain ? slip : best;
        }
    }
    buffer_free(&evidence.is_target);
    bool has_slipped = best.gain >= SURE_GAIN ||
                       (best.gain >= LEAST_GAIN && 2 * best.gain >= evidence.label_count);
    return !has_slipped ||
           arc_fail(reason, "it is of another build: from %s on, the code is %d bytes %s",
                    best.first->name, abs(best.slip), best.slip > 0 ? "later" : "earlier");
}

bool code_is_in_memory(const ArcImage *code, const ArcMachine *machine)
{
    enum { ALWAYS = 14, FEW_PATCHES = 2, MOST_PATCHES = 16, ONE_IN = 20 };
    size_t instructions = 0, changed = 0;
    uint32_t word = 0, now = 0;
    for (uint32_t address = code->load; image_word(code, address, &word); address += 4) {
        if (word >> 28 == ALWAYS) {
            instructions++;
            changed += !arc_machine_peek_word(machine, address, &now) || now != word;
        }
    }
    return changed <= MIN(FEW_PATCHES + instructions / ONE_IN, MOST_PATCHES) &&
           2 * changed <= instructions;
}

ArcImage code_copy_from_memory(const ArcMachine *machine, AddressRange range, Buffer *bytes)
{
    uint32_t word = 0;
    for (uint32_t address = range.start;
         address < range.end && arc_machine_peek_word(machine, address, &word); address += 4) {
        buffer_append_le32(bytes, word);
    }
    return (ArcImage){bytes->bytes, bytes->size, range.start, range.start};
}
