/* Where values are kept: names, the elements of arrays, and memory by way of ?, ! and $. */
#include "assembler/internal.h"

enum { MAX_ELEMENTS = 1 << 20 };

/* ---- Arrays ---- */

static Word with_bracket(Word name)
{
    return (Word){name.start, name.length + 1};
}

static bool is_text_name(Word array)
{
    return array.start[array.length - 2] == '$';
}

const Array *place_array(Assembler *as, Word name)
{
    uint32_t index = names_find(as, name);
    const Name *found = index == NONE ? NULL : name_at(as, index);
    if (found && found->run == as->run_number && found->value.start < as->arrays.count) {
        return as->arrays.items + found->value.start;
    }
    Word keyword = tokens_keyword_at(name.start);
    if (keyword.length >= name.length - 1 || (keyword.length > 0 && as->is_program)) {
        asm_unsupported(as, name.start, (Word){name.start, MIN(keyword.length, name.length - 1)});
    } else {
        asm_fail(as, name.start, "there is no array %.*s). Make it with DIM first", name.length,
                 name.start);
    }
    return NULL;
}

static void dim_array(Assembler *as, Word name)
{
    Array array = {.first = (uint32_t)as->elements.count};
    uint64_t count = 1;
    do {
        if (array.dimensions == MAX_DIMENSIONS) {
            asm_fail(as, as->at, "an array may have only %d dimensions", MAX_DIMENSIONS);
            return;
        }
        uint32_t size = operand_range(as, "an array's size", 0, MAX_ELEMENTS - 1) + 1;
        array.sizes[array.dimensions++] = size;
        count = MIN(count * size, MAX_ELEMENTS + 1);
    } while (scan_take(as, ","));
    scan_expect(as, ")");
    if (array.first + count > MAX_ELEMENTS) {
        asm_fail(as, name.start, "the arrays have more than %d elements in all. Make them smaller",
                 MAX_ELEMENTS);
        return;
    }
    array.count = (uint32_t)count;
    asm_charge(as, array.count + sizeof array);
    Value *elements = asm_added(as, array_extend(&as->elements, array.count));
    Array *added = elements ? asm_added(as, array_add(&as->arrays)) : NULL;
    if (!added) {
        return;
    }
    *added = array;
    Value empty = names_fit(as, name, (Value){.is_text = is_text_name(name)});
    for (uint32_t i = 0; i < array.count; i++) {
        elements[i] = empty;
    }
    names_set(as, name, (Value){.start = (uint32_t)as->arrays.count - 1}, NAME_VARIABLE, NULL);
}

/* Blocks follow one another from where a program would load, so that code which is assembled
 * straight into one can run. */
static void dim_block(Assembler *as, Place place)
{
    uint32_t size = operand_range(as, "a DIM", -1, 4 * MAX_OUTPUT) + 1;
    place_set(as, place, number_value(as->run.free_memory), NAME_VARIABLE);
    as->run.free_memory += (size + 3) & ~3U;
}

/* `DIM a(1) 99` gives a block to an element of an array that is there already. */
static bool has_size_after_bracket(const char *at)
{
    for (int depth = 0; *at && (depth += (*at == '(') - (*at == ')')) > 0;) {
        at++;
    }
    at = skip_blanks(at + (*at != '\0'));
    return *at && *at != ',';
}

void place_dim(Assembler *as)
{
    do {
        Word name = scan_expect_name(as);
        if (name.length == 0) {
            return;
        }
        if (*as->at != '(') {
            dim_block(as, (Place){PLACE_NAME, .name = name});
        } else if (has_size_after_bracket(as->at)) {
            dim_block(as, place_after(as, name));
        } else {
            as->at++;
            dim_array(as, with_bracket(name));
        }
    } while (scan_take(as, ","));
}

/* One value goes in every element, and a list in the first few. */
void place_fill(Assembler *as, Place array)
{
    const Array *found = place_array(as, array.name);
    if (!found) {
        return;
    }
    uint32_t first = found->first, count = found->count, given = 0;
    do {
        const char *start = scan_here(as);
        Value value = names_fit(as, array.name, expression_value(as));
        if (given == count) {
            asm_fail(as, start, "the array has only %u elements", (unsigned)count);
            return;
        }
        as->elements.items[first + given++] = value;
    } while (scan_take(as, ","));
    for (uint32_t i = 1; given == 1 && i < count; i++) {
        as->elements.items[first + i] = as->elements.items[first];
    }
    asm_charge(as, count);
}

static Place element(Assembler *as, Word name)
{
    if (scan_take(as, ")")) {
        return (Place){PLACE_ARRAY, .name = name};
    }
    const Array *found = place_array(as, name);
    if (!found) {
        scan_skip_rest(as);
        return (Place){PLACE_NONE, .name = name};
    }
    Array array = *found; /* an index may call a function that makes another */
    uint32_t index = 0;
    for (uint32_t i = 0; i < array.dimensions; i++) {
        if (i > 0) {
            scan_expect(as, ",");
        }
        index = index * array.sizes[i] +
                operand_range(as, "this array's index", 0, (int32_t)array.sizes[i] - 1);
    }
    scan_expect(as, ")");
    return (Place){PLACE_ELEMENT, name, array.first + index};
}

/* ---- Any place ---- */

/* In `STMFD stack!, {R0}` the ! is not BASIC's. */
static bool is_indirection(const char *at)
{
    return (*at == '?' || *at == '!') && !strchr(",", *skip_blanks(at + 1));
}

bool place_goes_on(Assembler *as, Word name)
{
    return *as->at == '(' ? names_is_set_anywhere(as, with_bracket(name))
                          : is_indirection(as->at) && names_is_set_anywhere(as, name);
}

static Place in_memory(Assembler *as, Place base)
{
    Word symbol = {as->at++, 1};
    uint32_t address = value_to_word(as, place_get(as, base).number, symbol.start);
    address += value_to_word(as, expression_factor(as), symbol.start);
    if (*symbol.start == '|') {
        asm_unsupported(as, symbol.start, word_of("| for a real in memory"));
        return (Place){PLACE_NONE, .name = symbol};
    }
    return (Place){*symbol.start == '?'   ? PLACE_BYTE
                   : *symbol.start == '!' ? PLACE_WORD
                                          : PLACE_TEXT,
                   symbol, address};
}

Place place_after(Assembler *as, Word name)
{
    Place place = {name.length > 0 ? PLACE_NAME : PLACE_NONE, .name = name};
    if (name.length > 0 && *as->at == '(') {
        as->at++;
        place = element(as, with_bracket(name));
    }
    return is_indirection(as->at) ? in_memory(as, place) : place;
}

Place place_read(Assembler *as)
{
    return !scan_is_done(as) && strchr("?!$|", *as->at) ? in_memory(as, (Place){0})
                                                        : place_after(as, scan_expect_name(as));
}

static Value text_in_memory(Assembler *as, Place place)
{
    char text[MAX_TEXT_LENGTH + 1];
    uint32_t length = 0;
    while (length < sizeof text && !as->has_failed &&
           (text[length] = (char)output_peek(as, place.index + length, place.name.start)) != '\r') {
        length++;
    }
    asm_charge(as, length);
    return value_of_text(as, text, length % sizeof text, place.name.start);
}

Value place_get(Assembler *as, Place place)
{
    uint32_t word = 0;
    switch (place.kind) {
    case PLACE_NAME: return names_get(as, place.name);
    case PLACE_ELEMENT: return as->elements.items[place.index];
    case PLACE_TEXT: return text_in_memory(as, place);
    case PLACE_BYTE:
    case PLACE_WORD:
        for (uint32_t i = place.kind == PLACE_WORD ? 4 : 1; i-- > 0;) {
            word = word << 8 | output_peek(as, place.index + i, place.name.start);
        }
        break;
    case PLACE_ARRAY:
        asm_unsupported(as, place.name.start, word_of("a whole array's value"));
        break;
    case PLACE_NONE: break;
    }
    return word_value(word);
}

static void set_memory(Assembler *as, Place place, Value value)
{
    uint8_t bytes[MAX_TEXT_LENGTH + 1];
    if (value.is_text != (place.kind == PLACE_TEXT)) {
        asm_refuse(as, place.name.start, "$ stores text, and ? and ! store numbers");
    } else if (value.is_text) {
        memcpy(bytes, value_text(as, value), value.length);
        bytes[value.length] = '\r';
        output_poke(as, place.index, PIECE_TEXT, bytes, value.length + 1);
    } else {
        bool is_word = place.kind == PLACE_WORD;
        write_le32(bytes, value_to_word(as, value.number, place.name.start));
        output_poke(as, place.index, is_word ? PIECE_WORDS : PIECE_BYTES, bytes, is_word ? 4 : 1);
    }
}

void place_set(Assembler *as, Place place, Value value, NameKind kind)
{
    switch (place.kind) {
    case PLACE_NAME: names_set(as, place.name, value, kind, NULL); break;
    case PLACE_ELEMENT: as->elements.items[place.index] = names_fit(as, place.name, value); break;
    case PLACE_ARRAY:
        asm_unsupported(as, place.name.start, word_of("a whole array's value"));
        break;
    case PLACE_NONE: break;
    default: set_memory(as, place, value);
    }
}
