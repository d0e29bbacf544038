#include "app/view/values.h"

#include <stdio.h>
#include <stdlib.h>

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

static bool is_part_of(const Particle *particle, int32_t value)
{
    for (size_t axis = 0; particle && value != 0 && axis < 3; axis++) {
        if (particle->position[axis] == value || particle->velocity[axis] == value) {
            return true;
        }
    }
    return false;
}

/* A word does not say what it is. One of a 256th of a tile or more is taken for a coordinate. */
ValueText value_meaning(const ViewModel *model, uint32_t value)
{
    ValueText meaning;
    SymbolText name = name_of_word(model, value);
    const Particle *current = model->glance.current;
    bool is_coordinate = is_part_of(current, (int32_t)value);
    if (name.text[0] && !is_coordinate) {
        snprintf(meaning.text, sizeof meaning.text, "%s", name.text);
    } else if (current && value == current->flags) {
        snprintf(meaning.text, sizeof meaning.text, "%s flags", particle_kind_name(current->kind));
    } else if (model_has_particles(model) &&
               (is_coordinate || llabs((int32_t)value) >= model->tools->info.tile / 256)) {
        snprintf(meaning.text, sizeof meaning.text, "%.3f tiles", in_tiles(model, (int32_t)value));
    } else {
        snprintf(meaning.text, sizeof meaning.text, "%d", (int)(int32_t)value);
    }
    return meaning;
}

ValueText variable_meaning(const ViewModel *model, uint32_t address, uint32_t value)
{
    ValueText meaning;
    char *text = meaning.text;
    size_t size = sizeof meaning.text;
    int32_t number = (int32_t)value;
    switch (info_variable_kind(&model->tools->info, address)) {
    case VALUE_LENGTH: snprintf(text, size, "%.3f tiles", in_tiles(model, number)); break;
    case VALUE_FRACTION: snprintf(text, size, "%.3f", number / 0x1p31); break;
    case VALUE_ANGLE: snprintf(text, size, "%.1f degrees", value * 360.0 / 0x1p32); break;
    case VALUE_FLAGS: snprintf(text, size, "flags &%X", (unsigned)value); break;
    case VALUE_NUMBER: snprintf(text, size, "%d", (int)number); break;
    case VALUE_ADDRESS: snprintf(text, size, "%s", name_or_address(model, value).text); break;
    default: return value_meaning(model, value);
    }
    return meaning;
}

ValueText value_readings(const ViewModel *model, uint32_t value)
{
    char tiles[32] = "";
    if (model_has_particles(model)) {
        snprintf(tiles, sizeof tiles, " = %.5f tiles", in_tiles(model, (int32_t)value));
    }
    SymbolText name = name_of_word(model, value);
    ValueText readings;
    snprintf(readings.text, sizeof readings.text, "&%08X = %d%s%s%s", (unsigned)value,
             (int)(int32_t)value, tiles, name.text[0] ? " = " : "", name.text);
    return readings;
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
