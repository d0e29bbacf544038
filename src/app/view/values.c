/* Words, as a reader would have them. */
#include <stdio.h>
#include <stdlib.h>

#include "app/view/panes.h"

bool has_particles(const View *view)
{
    return view->tools->particles && view->tools->profile.kind != PROFILE_UNKNOWN;
}

double in_tiles(const View *view, int32_t coordinate)
{
    return (double)coordinate / view->tools->profile.tile;
}

SymbolText name_or_address(const View *view, uint32_t address)
{
    SymbolText name = symbols_describe(debugger_symbols(view->debugger), address);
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

bool find_pixel(const View *view, uint32_t address, SDL_Point *pixel)
{
    ArcScreen screen = arc_video_screen(view->machine);
    int row_size = screen.width * screen.bits_per_pixel / 8;
    uint32_t offset = MIN(address - screen.shown, address - screen.drawn);
    if (row_size <= 0 || screen.height <= 0 || offset >= (uint32_t)(row_size * screen.height)) {
        return false;
    }
    *pixel =
        (SDL_Point){(int)offset % row_size * 8 / screen.bits_per_pixel, (int)offset / row_size};
    return true;
}

static SymbolText name_of_word(const View *view, uint32_t value)
{
    SymbolText name = symbols_describe(debugger_symbols(view->debugger), value);
    const ParticleLayout *layout = &view->tools->profile.particles;
    uint32_t offset = value - layout->table, size = 8 * sizeof(uint32_t);
    if (has_particles(view) && offset <= layout->capacity * size && offset % size == 0) {
        snprintf(name.text, sizeof name.text, "particle slot %u", (unsigned)(offset / size));
    }
    SDL_Point pixel;
    if (!name.text[0] && find_pixel(view, value, &pixel)) {
        snprintf(name.text, sizeof name.text, "pixel %d, %d", pixel.x, pixel.y);
    }
    return name.text[0] ? name : name_in_table(debugger_symbols(view->debugger), value);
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
ValueText value_meaning(const View *view, uint32_t value)
{
    ValueText meaning;
    SymbolText name = name_of_word(view, value);
    const Particle *current = view->glance.current;
    bool is_coordinate = is_part_of(current, (int32_t)value);
    if (name.text[0] && !is_coordinate) {
        snprintf(meaning.text, sizeof meaning.text, "%s", name.text);
    } else if (current && value == current->flags) {
        snprintf(meaning.text, sizeof meaning.text, "%s flags", particle_kind_name(current->kind));
    } else if (has_particles(view) &&
               (is_coordinate || llabs((int32_t)value) >= view->tools->profile.tile / 256)) {
        snprintf(meaning.text, sizeof meaning.text, "%.3f tiles", in_tiles(view, (int32_t)value));
    } else {
        snprintf(meaning.text, sizeof meaning.text, "%d", (int)(int32_t)value);
    }
    return meaning;
}

ValueText value_readings(const View *view, uint32_t value)
{
    char tiles[32] = "";
    if (has_particles(view)) {
        snprintf(tiles, sizeof tiles, " = %.5f tiles", in_tiles(view, (int32_t)value));
    }
    SymbolText name = name_of_word(view, value);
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
