/* One word of the program, written as nearly as may be as its author would have. */
#include <string.h>

#include "debug/engine/engine.h"

/* ---- Data ---- */

static WordKind kind_at(const Debugger *debugger, uint32_t address)
{
    WordKind kind = WORD_CODE;
    if (commentary_word_kind(debugger->commentary, address, &kind)) {
        return kind;
    }
    /* A program may unpack itself, or be patched, so the map is made afresh after each stop. */
    KnownMap *known = debugger->known_map;
    if (known->serial != debugger->stop.serial) {
        known->serial = debugger->stop.serial;
        code_map_make(&known->map, debugger->machine, debugger->symbols, debugger_pc(debugger));
    }
    return code_map_kind(&known->map, address);
}

static bool is_quotable(uint32_t word)
{
    for (int i = 0; i < 4; i++, word >>= 8) {
        if ((uint8_t)word < ' ' || (uint8_t)word > '~' || (uint8_t)word == '"') {
            return false;
        }
    }
    return true;
}

/* In a long table of numbers, one may equal an address by chance. */
static bool may_be_pointer(const Debugger *debugger, uint32_t address)
{
    enum { LONGEST_LIST = 1024 };
    AddressRange table = symbols_routine_range(debugger->symbols, address);
    return table.end - table.start <= LONGEST_LIST || kind_at(debugger, table.start) == WORD_CODE;
}

static void write_data(const Debugger *debugger, CodeLine *line, WordKind kind)
{
    uint8_t bytes[4];
    write_le32(bytes, line->word);
    const Symbol *symbol = kind == WORD_NUMBER && may_be_pointer(debugger, line->address)
                               ? symbols_at(debugger->symbols, line->word)
                               : NULL;
    line->code.has_target = symbol != NULL;
    line->code.target = line->word;
    if (symbol) {
        snprintf(line->text, sizeof line->text, "EQUD    %s", symbol->name);
    } else if (kind == WORD_NUMBER) {
        snprintf(line->text, sizeof line->text, "EQUD    &%08X", (unsigned)line->word);
    } else if (kind == WORD_TEXT && is_quotable(line->word)) {
        snprintf(line->text, sizeof line->text, "EQUS    \"%.4s\"", (const char *)bytes);
    } else {
        snprintf(line->text, sizeof line->text, "EQUB    &%02X, &%02X, &%02X, &%02X", bytes[0],
                 bytes[1], bytes[2], bytes[3]);
    }
}

/* ---- Instructions ---- */

/* The disassembler's text has no room for a very long name, so it is given a mark for it. */
typedef struct {
    ArcNames names;
    const char **name;
} Marker;

static const char *mark(const Marker *marker, const char *name)
{
    *marker->name = name ? name : *marker->name;
    return name ? "\t" : NULL;
}

static const char *mark_label(const void *context, uint32_t address)
{
    const Marker *marker = context;
    return mark(marker, marker->names.label(marker->names.context, address));
}

static const char *mark_offset(const void *context, uint32_t address, unsigned base,
                               uint32_t offset)
{
    const Marker *marker = context;
    return mark(marker, marker->names.offset(marker->names.context, address, base, offset));
}

static void write_long_name(ArcNames names, CodeLine *line)
{
    const char *name = "";
    Marker marker = {names, &name};
    ArcDisassembly code =
        arc_disassemble(line->word, line->address, &(ArcNames){&marker, mark_label, mark_offset});
    int length = (int)strcspn(code.text, "\t");
    snprintf(line->text, sizeof line->text, "%.*s%s%s", length, code.text, name,
             code.text + length + (code.text[length] != '\0'));
}

/* A constant of the same value is not enough: it must be known to be used here. */
static const Symbol *constant_used(const Debugger *debugger, const CodeLine *line, uint32_t value)
{
    const char *written = line->remark ? strrchr(line->remark->code, '#') : NULL;
    const Symbol *symbol = written ? symbols_find(debugger->symbols, written + 1) : NULL;
    if (symbol && symbol->kind == SYMBOL_CONSTANT && symbol->value == value) {
        return symbol;
    }
    /* AND, EOR, TST, TEQ, ORR and BIC take masks, which may equal a quantity by chance. */
    enum { LOGICAL_OPERATIONS = 0x5303 };
    return bit(LOGICAL_OPERATIONS, bits(line->word, 24, 21))
               ? NULL
               : symbols_constant_used(debugger->symbols, line->address, value);
}

static void write_plainly(const Symbols *symbols, CodeLine *line)
{
    if (strlen(line->code.text) + 1 == sizeof line->code.text) {
        write_long_name(symbols_names(symbols), line);
    } else {
        memcpy(line->text, line->code.text, sizeof line->code.text);
    }
}

static void write_instruction(const Debugger *debugger, CodeLine *line)
{
    enum { DATA_WITH_IMMEDIATE = 1 };
    const char *text = line->code.text, *hash = strrchr(text, '#');
    uint32_t value = rotate_right(bits(line->word, 7, 0), 2 * bits(line->word, 11, 8));
    bool is_number = hash && hash[1] && strchr("&0123456789", hash[1]) && !strchr(hash, ';');
    const Symbol *constant = is_number && bits(line->word, 27, 25) == DATA_WITH_IMMEDIATE
                                 ? constant_used(debugger, line, value)
                                 : NULL;
    if (constant) {
        snprintf(line->text, sizeof line->text, "%.*s#%s", (int)(hash - text), text,
                 constant->name);
    }
}

static CodeLine disassemble(const Debugger *debugger, uint32_t address)
{
    const Symbols *symbols = debugger->symbols;
    const Symbol *label = symbols_at(symbols, address);
    CodeLine line = {.address = address,
                     .label = label ? label->name : NULL,
                     .is_current = address == debugger_pc(debugger)};
    line.is_memory = arc_machine_peek_word(debugger->machine, address, &line.word);
    if (!line.is_memory) {
        return line;
    }
    ArcNames names = symbols_names(symbols);
    line.code = arc_disassemble(line.word, address, &names);
    line.remark = commentary_at(debugger->commentary, address);
    line.passes = arc_condition_passes(line.word, arc_cpu_register(debugger->cpu, PC));
    line.ticks = arc_cpu_estimate_clocks(debugger->cpu, line.word);
    write_plainly(symbols, &line);
    return line;
}

/* ---- In the disassembler's words ---- */

static const Remark *instruction_remark(const Debugger *debugger, uint32_t address)
{
    WordKind kind = WORD_CODE;
    commentary_word_kind(debugger->commentary, address, &kind);
    return kind == WORD_CODE ? commentary_at(debugger->commentary, address) : NULL;
}

CodeLine debugger_disassemble(const Debugger *debugger, uint32_t address)
{
    CodeLine line = disassemble(debugger, address);
    line.remark = instruction_remark(debugger, address);
    return line;
}

/* ---- As source ---- */

CodeLine debugger_code_line(const Debugger *debugger, uint32_t address)
{
    CodeLine line = disassemble(debugger, address);
    if (!line.is_memory) {
        return line;
    }
    WordKind kind = line.is_current ? WORD_CODE : kind_at(debugger, address);
    line.is_data = kind != WORD_CODE;
    if (line.is_data) {
        write_data(debugger, &line, kind);
    } else {
        write_instruction(debugger, &line);
    }
    const Remark *remark = line.remark;
    if (remark && remark->is_exact && remark->word == line.word &&
        strlen(remark->code) < sizeof line.text &&
        (!line.is_current || kind_at(debugger, address) == WORD_CODE)) {
        memcpy(line.text, remark->code, strlen(remark->code) + 1);
    }
    return line;
}
