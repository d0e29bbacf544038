/* Names and commentary from the pass that assembled the program. */
#include <stdlib.h>
#include <string.h>

#include "debug/source/image.h"
#include "debug/source/scribe.h"

#define BLANKS " \t"

Symbols symbols_of_assembly(const Assembly *assembly)
{
    Symbols symbols = {.image = {assembly->load, assembly->load + (uint32_t)assembly->size}};
    for (size_t i = 0; i < assembly->name_count && i < SYMBOLS_MAX; i++) {
        const AssemblyName *name = &assembly->names[i];
        if (name->kind != NAME_VARIABLE) {
            symbols_add(&symbols, name->name, name->value,
                        name->kind == NAME_LABEL ? symbols_label_kind(name->name)
                                                 : SYMBOL_CONSTANT);
        }
    }
    symbols_sort(&symbols);
    return symbols;
}

typedef struct {
    const Assembly *assembly;
    Scribe scribe;
    const AssemblyPiece **pieces; /* in order of line */
    size_t next_piece, next_name;
    bool had_comment; /* on the last statement's line */
} Walk;

static int compare_lines(const void *left, const void *right)
{
    const AssemblyPiece *a = *(const AssemblyPiece *const *)left;
    const AssemblyPiece *b = *(const AssemblyPiece *const *)right;
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line) : (a > b) - (a < b);
}

/* With the operands in the disassembler's column. */
static const char *tidy(const char *statement, Buffer *text)
{
    int length = (int)strcspn(statement, BLANKS);
    const char *operands = statement + length + strspn(statement + length, BLANKS);
    return buffer_set(text, "%-*.*s%s%s", *operands ? ARC_MNEMONIC_WIDTH - 1 : 0, length, statement,
                      *operands ? " " : "", operands);
}

static void add_piece(Walk *walk, const AssemblyPiece *piece)
{
    const Assembly *assembly = walk->assembly;
    if (piece->address % 4 != 0 || piece->kind == PIECE_PADDING || piece->size == 0) {
        return;
    }
    LOCAL_BUFFER text = {0};
    const AssemblyLine *line = &assembly->lines[piece->line];
    Remark remark = {.address = piece->address,
                     .file = line->file,
                     .line = line->number,
                     .code = tidy(piece->text, &text)};
    ArcImage image = {assembly->bytes, assembly->size, assembly->load, assembly->exec};
    remark.is_exact = piece->size == 4 && image_word(&image, piece->address, &remark.word);
    scribe_add(&walk->scribe, remark, NULL);
}

/* Returns whether the line defines a constant. A label ends a paragraph. */
static bool add_names(Walk *walk, uint32_t line)
{
    const Assembly *assembly = walk->assembly;
    bool has_constant = false;
    for (; walk->next_name < assembly->name_count && assembly->names[walk->next_name].line <= line;
         walk->next_name++) {
        const AssemblyName *name = &assembly->names[walk->next_name];
        scribe_end_paragraph(&walk->scribe);
        if (name->expression) {
            LOCAL_BUFFER text = {0};
            buffer_printf(&text, "%s = %s", name->name, name->expression);
            scribe_forget(&walk->scribe);
            scribe_add(&walk->scribe,
                       (Remark){.address = REMARK_NO_ADDRESS, .code = buffer_text(&text)}, NULL);
            has_constant = true;
        }
    }
    return has_constant;
}

static bool data_begins(const Walk *walk)
{
    size_t next = walk->next_piece;
    return next > 0 && walk->pieces[next - 1]->kind == PIECE_INSTRUCTION &&
           walk->pieces[next]->kind != PIECE_INSTRUCTION;
}

static void read_line(Walk *walk, uint32_t index)
{
    const AssemblyLine *line = &walk->assembly->lines[index];
    const char *start = line->text + strspn(line->text, BLANKS);
    const char *comment = line->comment ? line->comment + (*line->comment == ' ') : NULL;
    bool is_only_comment = comment && (strchr("\\;", *start) || text_starts_with(start, "REM"));
    bool is_heading = is_only_comment && start == line->text;
    bool has_statement = add_names(walk, index);
    for (bool is_first = true; walk->next_piece < walk->assembly->piece_count &&
                               walk->pieces[walk->next_piece]->line == index;
         is_first = false) {
        /* One comment may run down the side of several statements, but not past a bare one,
         * nor from code into data. */
        if (is_first && ((comment && !walk->had_comment) || data_begins(walk))) {
            scribe_end_paragraph(&walk->scribe);
        }
        add_piece(walk, walk->pieces[walk->next_piece++]);
        has_statement = true;
    }
    if (has_statement) {
        walk->had_comment = comment != NULL;
    } else if (!is_only_comment || is_heading) {
        scribe_end_paragraph(&walk->scribe);
    }
    /* What is said of BASIC's own statements, or of a label, has no word to stand beside. */
    scribe_end_line(&walk->scribe,
                    has_statement || is_only_comment || *start == '.' ? comment : NULL, is_heading);
}

static WordKind kind_of(PieceKind kind)
{
    switch (kind) {
    case PIECE_INSTRUCTION: return WORD_CODE;
    case PIECE_WORDS: return WORD_NUMBER;
    case PIECE_TEXT: return WORD_TEXT;
    default: return WORD_BYTES;
    }
}

Commentary *commentary_of_assembly(const Assembly *assembly)
{
    Walk walk = {assembly, .pieces = calloc(assembly->piece_count + 1, sizeof(AssemblyPiece *))};
    if (!walk.pieces || !scribe_begin(&walk.scribe, NULL)) {
        free(walk.pieces);
        return NULL;
    }
    for (size_t i = 0; i < assembly->piece_count; i++) {
        const AssemblyPiece *piece = walk.pieces[i] = &assembly->pieces[i];
        if (piece->size > 0) {
            scribe_add_span(&walk.scribe,
                            (AddressRange){piece->address, piece->address + piece->size},
                            kind_of(piece->kind));
        }
    }
    qsort(walk.pieces, assembly->piece_count, sizeof(AssemblyPiece *), compare_lines);
    for (uint32_t i = 0; i < assembly->line_count; i++) {
        read_line(&walk, i);
    }
    free(walk.pieces);
    return scribe_finish(&walk.scribe);
}
