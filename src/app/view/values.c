#include "app/view/values.h"

#include <stdio.h>

#include "debug/engine/expression.h"

double in_tiles(const ViewModel *model, int32_t coordinate)
{
    return (double)coordinate / model->tools->info.tile;
}

SymbolText name_or_address(const ViewModel *model, uint32_t address)
{
    SymbolText name = symbols_describe(debugger_symbols(model->debugger), address);
    if (!name.text[0]) {
        snprintf(name.text, sizeof name.text, "&%X", (unsigned)address);
    }
    return name;
}

/* A pointer into the middle of a table in the workspace has no name of its own. */
static SymbolText name_in_table(const Symbols *symbols, uint32_t value)
{
    enum { LARGEST_TABLE = 0x10000 };
    SymbolText name = {""};
    for (size_t i = symbols_count(symbols); i-- > 0;) {
        const Symbol *symbol = symbols_item(symbols, i);
        if (symbol->kind == SYMBOL_VARIABLE && value - symbol->value < LARGEST_TABLE) {
            snprintf(name.text, sizeof name.text, "%s+0x%X", symbol->name,
                     (unsigned)(value - symbol->value));
            break;
        }
    }
    return name;
}

bool find_pixel(const ViewModel *model, uint32_t address, SDL_Point *pixel)
{
    ArcScreen screen = arc_video_screen(model->machine);
    int row_size = screen.width * screen.bits_per_pixel / 8;
    uint32_t offset = MIN(address - screen.shown, address - screen.drawn);
    if (row_size <= 0 || screen.height <= 0 || offset >= (uint32_t)(row_size * screen.height)) {
        return false;
    }
    *pixel =
        (SDL_Point){(int)offset % row_size * 8 / screen.bits_per_pixel, (int)offset / row_size};
    return true;
}

static SymbolText name_of_word(const ViewModel *model, uint32_t value)
{
    SymbolText name = symbols_describe(debugger_symbols(model->debugger), value);
    int slot = particles_slot_of(&model->tools->info, value);
    if (slot >= 0) {
        snprintf(name.text, sizeof name.text, "particle slot %d", slot);
    }
    SDL_Point pixel;
    if (!name.text[0] && find_pixel(model, value, &pixel)) {
        snprintf(name.text, sizeof name.text, "pixel %d, %d", pixel.x, pixel.y);
    }
    return name.text[0] ? name : name_in_table(debugger_symbols(model->debugger), value);
}

static ValueText text_of(const char *text)
{
    ValueText result;
    SDL_strlcpy(result.text, text, sizeof result.text);
    return result;
}

static SymbolText name_of_address(const ViewModel *model, uint32_t value)
{
    const Symbols *symbols = debugger_symbols(model->debugger);
    bool is_return = symbols_routine(symbols, value & ARC_PC_MASK); /* with flags in other bits */
    SymbolText name = name_of_word(
        model, is_return && (value >= ARC_ADDRESS_SPACE) ? value & ARC_PC_MASK : value);
    return name.text[0] ? name : name_or_address(model, value);
}

ValueText value_meaning(const ViewModel *model, ValueKind kind, uint32_t value)
{
    ValueText meaning;
    char *text = meaning.text;
    size_t size = sizeof meaning.text;
    int32_t number = (int32_t)value;
    const Particle *current = model->glance.current;
    switch (kind) {
    case VALUE_LENGTH: snprintf(text, size, "%.3f tiles", in_tiles(model, number)); break;
    case VALUE_FRACTION: snprintf(text, size, "%.3f", number / 0x1p31); break;
    case VALUE_ANGLE: snprintf(text, size, "%.1f degrees", value * 360.0 / 0x1p32); break;
    case VALUE_FLAGS: snprintf(text, size, "flags &%X", (unsigned)value); break;
    case VALUE_PARTICLE_FLAGS:
        snprintf(text, size, "%s flags",
                 current && value == current->flags ? particle_kind_name(current->kind)
                                                    : "particle");
        break;
    case VALUE_COLOUR: snprintf(text, size, "colour %u", (unsigned)(uint8_t)value); break;
    case VALUE_ADDRESS: return text_of(name_of_address(model, value).text);
    default: snprintf(text, size, "%d", (int)number); break;
    }
    return meaning;
}

ValueText variable_meaning(const ViewModel *model, uint32_t address, uint32_t value)
{
    return value_meaning(model, known_word_kind(&model->tools->info, address), value);
}

ValueText register_meaning(ViewModel *model, unsigned number, uint32_t value)
{
    enum { STACK = 13, PC = 15 };
    const ProgramInfo *info = &model->tools->info;
    const Symbols *symbols = debugger_symbols(model->debugger);
    if (symbols->has_workspace && symbols->workspace_register == number &&
        symbols->workspace == value) {
        return text_of("the workspace");
    }
    if (model->glance.is_running || number == PC) {
        return value_meaning(model, number == PC ? VALUE_ADDRESS : VALUE_UNKNOWN, value);
    }
    if (!model->has_kinds) {
        model->kinds = known_register_kinds(info, debugger_history(model->debugger), model->machine,
                                            model_instruction(model));
        model->has_kinds = true;
    }
    ValueKind kind = particles_are_new_flags(info, model->glance.pc, number, value)
                         ? VALUE_PARTICLE_FLAGS
                         : known_register_kind(&model->kinds, number, value);
    return number == STACK && kind == VALUE_ADDRESS ? text_of("the stack")
                                                    : value_meaning(model, kind, value);
}

/* Whether the expression is a whole register or word of memory. */
static bool find_word(const ViewModel *model, const char *text, Place *place)
{
    Expression expression;
    return expression_compile(&expression, text, debugger_symbols(model->debugger), NULL) &&
           (expression_is_register(&expression) || expression_is_memory(&expression)) &&
           expression_place(&expression, model->machine, place, NULL) &&
           (place->is_register ? !place->is_flag : place->size == 4);
}

ValueKind expression_memory_kind(const ViewModel *model, const char *text)
{
    Place place;
    return find_word(model, text, &place) && !place.is_register
               ? known_word_kind(&model->tools->info, place.address)
               : VALUE_UNKNOWN;
}

ValueText expression_meaning(ViewModel *model, const char *text, uint32_t value)
{
    Place place;
    return find_word(model, text, &place) && place.is_register
               ? register_meaning(model, place.number, value)
               : value_meaning(model, expression_memory_kind(model, text), value);
}

double ticks_in_milliseconds(uint64_t ticks)
{
    return 1000.0 * (double)(ticks * ARC_TICK) / (double)ARC_SECOND;
}

ValueText grouped(uint64_t number)
{
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    ValueText result = {""};
    for (int i = 0, length = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            result.text[length++] = ',';
        }
        result.text[length++] = digits[i];
    }
    return result;
}

Colour routine_colour(size_t index)
{
    static const Colour colours[ROUTINE_COLOURS] = {COLOUR_BLUE,   COLOUR_ORANGE, COLOUR_GREEN,
                                                    COLOUR_PURPLE, COLOUR_YELLOW, COLOUR_CYAN,
                                                    COLOUR_RED};
    return colours[index % ROUTINE_COLOURS];
}

/* ---- Particles ---- */

Colour particle_colour(ParticleKind kind)
{
    static const Colour colours[] = {
        [PARTICLE_EXHAUST] = COLOUR_ORANGE, [PARTICLE_BULLET] = COLOUR_WHITE,
        [PARTICLE_ROCK] = COLOUR_RED,       [PARTICLE_SMOKE] = COLOUR_DIM,
        [PARTICLE_DEBRIS] = COLOUR_PURPLE,  [PARTICLE_SPARK] = COLOUR_YELLOW,
        [PARTICLE_SPRAY] = COLOUR_CYAN,     [PARTICLE_OTHER] = COLOUR_GREEN};
    return colours[kind];
}

bool particle_is_shown(const ViewModel *model, const Particle *particle)
{
    return !bit(model->hidden_kinds, particle->kind) || particle->is_current ||
           particle->is_followed;
}

void particle_hint(ViewModel *model, SDL_Rect area, const Particle *particle)
{
    ui_hint(&model->ui, area, "Slot %u at &%X: %s, life %d, flags &%08X (%s). Click to follow it",
            particle->slot, (unsigned)particle->address, particle_kind_name(particle->kind),
            (int)particle->life, (unsigned)particle->flags,
            particles_describe_flags(model->tools->particles, particle->flags).text);
}

void particle_follow(ViewModel *model, const Particle *particle)
{
    model_command(model, "follow %u", particle->slot);
    model_show(model, PANE_PARTICLES, particle->address);
}
