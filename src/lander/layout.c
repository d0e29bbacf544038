#include "lander/layout.h"

#include <ctype.h>

#include "base/bits.h"

enum { WORKSPACE_REGISTER = 11, USUAL_CAPACITY = 484, USUAL_TILE = 0x01000000 };

/* A class of instruction, as the bits that its members share. */
typedef struct {
    uint32_t mask, bits;
} Pattern;

static const Pattern block_store = {0x0E100000, 0x08000000};
static const Pattern byte_store = {0x0C500000, 0x04400000};
static const Pattern byte_load = {0x0C500000, 0x04500000};

/* The first such instruction from `start`, going by `stride`. A modified program may have it
 * anywhere; if its code cannot be read, it is taken to be `usual` bytes away. */
static uint32_t find(const ArcImage *code, uint32_t start, int stride, Pattern pattern, int usual)
{
    enum { REACH = 100 };
    uint32_t word = 0, address = start;
    for (int i = 0; code && i < REACH && image_word(code, address, &word); i++) {
        if ((word & pattern.mask) == pattern.bits) {
            return address;
        }
        address += (uint32_t)stride;
    }
    return start + (uint32_t)usual;
}

static bool has_names_of(const ProgramInfo *info, const GameDescription *game)
{
    LOCAL_BUFFER name = {0};
    bool has_all = true;
    for (const char *each = game->essential_names; has_all && *each; each = strchr(each, ' ') + 1) {
        has_all =
            symbols_find(&info->symbols, buffer_set(&name, "%.*s", (int)strcspn(each, " "), each));
    }
    return has_all;
}

static uint32_t value_or(const ProgramInfo *info, const char *name, uint32_t usual)
{
    uint32_t value = info_value(info, name);
    return value ? value : usual;
}

static void use_workspace(ProgramInfo *info, const char *name)
{
    info->symbols.has_workspace = true;
    info->symbols.workspace_register = WORKSPACE_REGISTER;
    info->symbols.workspace = info_value(info, name);
}

/* In Lander's source, a constant that starts in lower case is an offset, but for these. */
static bool is_lander_offset(const Symbol *symbol)
{
    const char *name = symbol->name;
    return symbol->kind == SYMBOL_CONSTANT && islower((unsigned char)name[0]) &&
           !text_equal(name, "workspace") && !text_equal(name, "stack") &&
           !text_equal(name, "buffer") && !text_ends_with(name, "Offset");
}

static void place_lander_variables(ProgramInfo *info)
{
    Symbols *symbols = &info->symbols;
    use_workspace(info, "workspace");
    for (size_t i = 0; i < symbols_count(symbols); i++) {
        Symbol *symbol = symbols_item(symbols, i);
        if (is_lander_offset(symbol)) {
            symbol->kind = SYMBOL_VARIABLE;
            symbol->value += symbols->workspace;
        }
    }
    symbols_sort(symbols);
    /* The code that fills the screen uses the register as a pointer into it. */
    symbols->borrowed =
        (AddressRange){info_value(info, "SwitchScreenBank"), info_value(info, "workspaceAddr")};
}

static void describe_lander(ProgramInfo *info, const ArcImage *code)
{
    place_lander_variables(info);
    uint32_t loop = info_value(info, "MoveAndDrawParticles");
    uint32_t store = info_value(info, "StoreParticleData");
    uint32_t remove = info_value(info, "DeleteParticleData");
    uint32_t plume_end = info_value(info, "ship7");
    uint32_t collision = info_value(info, "ProcessObjectDestruction");
    info->game = &lander_game;
    info->tile = value_or(info, "TILE_SIZE", USUAL_TILE);
    info->particles = (ParticleLayout){
        .table = info_value(info, "particleData"),
        .count = info_value(info, "particleCount"),
        .capacity = value_or(info, "MAX_PARTICLES", USUAL_CAPACITY),
        .loop = symbols_routine_range(&info->symbols, loop),
        .update = {info_value(info, "dpar2"), 10},
        .store = {find(code, store, 4, block_store, 0x18), 8},
        .remove = {remove, 10},
        .fill = {find(code, remove, 4, block_store, 0x10), 10},
        .plume = find(code, plume_end - 4, -4, byte_load, -0xB0),
        .plume_end = plume_end,
        .collision = collision,
        /* The map's new byte is worked out just before it is stored. */
        .destruction = find(code, collision, 4, byte_store, 0x40) - 4,
    };
}

static void classify_demo_symbols(ProgramInfo *info)
{
    static const char *const inner[] = {"updateParticle", "storeParticle", "exhaustDone",
                                        "destroyTarget"};
    Symbols *symbols = &info->symbols;
    use_workspace(info, "vars");
    for (size_t i = 0; i < symbols_count(symbols); i++) {
        Symbol *symbol = symbols_item(symbols, i);
        if (symbol->kind != SYMBOL_CONSTANT && symbol->value >= symbols->workspace) {
            symbol->kind = text_equal(symbol->name, "vars") ? SYMBOL_CONSTANT : SYMBOL_VARIABLE;
        }
        for (size_t j = 0; j < COUNT_OF(inner); j++) {
            symbol->kind = text_equal(symbol->name, inner[j]) ? SYMBOL_LOCAL : symbol->kind;
        }
    }
    symbols_sort(symbols);
}

static void describe_demo(ProgramInfo *info, const ArcImage *code)
{
    classify_demo_symbols(info);
    uint32_t update = info_value(info, "updateParticle");
    uint32_t remove = info_value(info, "deleteParticle");
    info->game = &demo_game;
    info->tile = USUAL_TILE;
    info->particles = (ParticleLayout){
        .table = info_value(info, "particles"),
        .count = info_value(info, "particleCount"),
        .capacity = USUAL_CAPACITY,
        .loop = symbols_routine_range(&info->symbols, update),
        .update = {update, 10},
        .store = {info_value(info, "storeParticle"), 12},
        .remove = {remove, 10},
        .fill = {find(code, remove, 4, block_store, 0x18), 10},
        .plume = info_value(info, "emitExhaust"),
        .plume_end = info_value(info, "exhaustDone"),
        .collision = info_value(info, "hitTarget"),
        .destruction = info_value(info, "destroyTarget"),
    };
}

void layout_recognise(ProgramInfo *info, const ArcImage *code)
{
    if (has_names_of(info, &lander_game)) {
        describe_lander(info, code);
    } else if (has_names_of(info, &demo_game)) {
        describe_demo(info, code);
    }
}
