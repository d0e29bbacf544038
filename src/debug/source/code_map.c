#include "debug/source/code_map.h"

#include "cpu/instruction.h"
#include "debug/source/fit.h"

enum { REACHED = 1, LOADED = 2, DATA = 4, TEXT = 8 };
enum { OS_WRITE_S = 0x01, OS_EXIT = 0x11, X_BIT = 1 << 17 };

typedef struct {
    CodeMap *map;
    ArcImage code;
    Buffer waiting; /* addresses from which to trace */
} Survey;

static uint8_t *mark_at(const CodeMap *map, uint32_t address)
{
    uint32_t index = (address - map->start) / 4;
    return index < map->marks.size ? &map->marks.bytes[index] : NULL;
}

static void mark(CodeMap *map, uint32_t address, uint8_t what)
{
    uint8_t *marks = mark_at(map, address);
    if (marks) {
        *marks |= what;
    }
}

static bool is_call_of(uint32_t word, uint32_t number)
{
    return classify(word) == CLASS_SWI && (bits(word, 23, 0) & ~(uint32_t)X_BIT) == number;
}

bool code_goes_on(uint32_t word)
{
    if (condition_field(word) != CONDITION_ALWAYS) {
        return true;
    }
    switch (classify(word)) {
    case CLASS_BRANCH: return bit(word, BIT_LINK);
    case CLASS_DATA: return rd_field(word) != PC || is_comparison(opcode_field(word));
    case CLASS_TRANSFER: return rd_field(word) != PC || !bit(word, BIT_LOAD);
    case CLASS_BLOCK: return !bit(word, PC) || !bit(word, BIT_LOAD);
    default: return !is_call_of(word, OS_EXIT);
    }
}

/* The text after OS_WriteS. Returns the address of its last word. */
static uint32_t pass_text(Survey *survey, uint32_t address)
{
    for (uint32_t word = 0; image_word(&survey->code, address + 4, &word);) {
        address += 4;
        mark(survey->map, address, TEXT);
        if (!(word & 0xFF) || !(word & 0xFF00) || !(word & 0xFF0000) || !(word & 0xFF000000)) {
            break;
        }
    }
    return address;
}

static void trace(Survey *survey, uint32_t address)
{
    uint32_t word = 0;
    for (uint8_t *marks; (marks = mark_at(survey->map, address)) && !(*marks & REACHED) &&
                         image_word(&survey->code, address, &word);
         address += 4) {
        *marks |= REACHED;
        if (classify(word) == CLASS_BRANCH) {
            buffer_append_le32(&survey->waiting, branch_target(word, address));
        } else if (classify(word) == CLASS_TRANSFER && rn_field(word) == PC &&
                   !bit(word, BIT_REGISTER_OFFSET) && bit(word, BIT_LOAD)) {
            uint32_t offset = bits(word, 11, 0);
            mark(survey->map, address + 8 + (bit(word, BIT_UP) ? offset : -offset), LOADED);
        } else if (is_call_of(word, OS_WRITE_S)) {
            address = pass_text(survey, address);
        }
        if (!code_goes_on(word)) {
            break;
        }
    }
}

static bool is_text(uint32_t word)
{
    for (; word != 0; word >>= 8) {
        uint8_t byte = (uint8_t)word;
        if ((byte < ' ' || byte > '~') && byte != '\r' && byte != '\n') {
            return false;
        }
    }
    return true;
}

/* Most instructions are unconditional, and few other words look so. */
static void judge_stretch(Survey *survey, AddressRange stretch)
{
    uint32_t words = 0, plain = 0, letters = 0, word = 0;
    bool is_all_text = true, starts_plainly = false;
    for (uint32_t at = stretch.start; at < stretch.end && image_word(&survey->code, at, &word);
         at += 4) {
        words++;
        plain += condition_field(word) == CONDITION_ALWAYS && classify(word) != CLASS_UNDEFINED;
        starts_plainly |= words == 1 && plain == 1;
        letters += word > 0xFFFFFF;
        is_all_text &= is_text(word);
    }
    if (plain >= 2 && (starts_plainly ? 4 : 2) * plain >= words) {
        buffer_append_le32(&survey->waiting, stretch.start);
    } else if (2 * plain <= words) {
        for (uint32_t at = stretch.start; at < stretch.end; at += 4) {
            mark(survey->map, at, is_all_text && letters > 0 && words > 1 ? TEXT | DATA : DATA);
        }
    }
}

static void judge_stretches(Survey *survey, const Symbols *symbols)
{
    uint32_t start = 0, end = survey->code.load + (uint32_t)survey->code.size;
    for (size_t i = 0; i < symbols_count(symbols); i++) {
        const Symbol *symbol = symbols_item(symbols, i);
        uint32_t address = (symbol->value + 3) & ~3U;
        if (symbol->kind != SYMBOL_CONSTANT && address >= survey->code.load && address < end) {
            judge_stretch(survey, (AddressRange){start, start ? address : 0});
            start = address;
        }
    }
    judge_stretch(survey, (AddressRange){start, start ? end : 0});
}

void code_map_make(CodeMap *map, const ArcMachine *machine, const Symbols *symbols, uint32_t pc)
{
    code_map_free(map);
    if (symbols_count(symbols) == 0 || symbols->image.start % 4 != 0) {
        return;
    }
    LOCAL_BUFFER bytes = {0};
    Survey survey = {map, code_copy_from_memory(machine, symbols->image, &bytes), {0}};
    map->start = survey.code.load;
    buffer_extend(&map->marks, survey.code.size / 4);
    buffer_append_le32(&survey.waiting, pc);
    judge_stretches(&survey, symbols);
    for (size_t done = 0; done < survey.waiting.size; done += 4) {
        trace(&survey, read_le32(survey.waiting.bytes + done));
    }
    buffer_free(&survey.waiting);
}

void code_map_free(CodeMap *map)
{
    buffer_free(&map->marks);
}

WordKind code_map_kind(const CodeMap *map, uint32_t address)
{
    const uint8_t *marks = mark_at(map, address);
    if (!marks || *marks == 0 || (*marks & (REACHED | LOADED)) == REACHED) {
        return WORD_CODE;
    }
    return *marks & TEXT ? WORD_TEXT : WORD_NUMBER;
}
