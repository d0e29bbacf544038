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

static bool has_all(const Profile *profile, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!symbols_find(&profile->symbols, names[i])) {
            return false;
        }
    }
    return true;
}

static uint32_t value_or(const Profile *profile, const char *name, uint32_t usual)
{
    uint32_t value = profile_value(profile, name);
    return value ? value : usual;
}

static void use_workspace(Profile *profile, const char *name)
{
    profile->symbols.has_workspace = true;
    profile->symbols.workspace_register = WORKSPACE_REGISTER;
    profile->symbols.workspace = profile_value(profile, name);
}

/* In Lander's source, a constant that starts in lower case is an offset, but for these. */
static bool is_lander_offset(const Symbol *symbol)
{
    const char *name = symbol->name;
    return symbol->kind == SYMBOL_CONSTANT && islower((unsigned char)name[0]) &&
           !text_equal(name, "workspace") && !text_equal(name, "stack") &&
           !text_equal(name, "buffer") && !text_ends_with(name, "Offset");
}

static void place_lander_variables(Profile *profile)
{
    Symbols *symbols = &profile->symbols;
    use_workspace(profile, "workspace");
    for (size_t i = 0; i < symbols_count(symbols); i++) {
        Symbol *symbol = symbols_item(symbols, i);
        if (is_lander_offset(symbol)) {
            symbol->kind = SYMBOL_VARIABLE;
            symbol->value += symbols->workspace;
        }
    }
    symbols_sort(symbols);
    /* The code that fills the screen uses the register as a pointer into it. */
    symbols->borrowed = (AddressRange){profile_value(profile, "SwitchScreenBank"),
                                       profile_value(profile, "workspaceAddr")};
}

static void describe_lander(Profile *profile, const ArcImage *code)
{
    place_lander_variables(profile);
    uint32_t loop = profile_value(profile, "MoveAndDrawParticles");
    uint32_t store = profile_value(profile, "StoreParticleData");
    uint32_t remove = profile_value(profile, "DeleteParticleData");
    uint32_t plume_end = profile_value(profile, "ship7");
    uint32_t collision = profile_value(profile, "ProcessObjectDestruction");
    profile->kind = PROFILE_LANDER;
    profile->tile = value_or(profile, "TILE_SIZE", USUAL_TILE);
    profile->particles = (ParticleLayout){
        .table = profile_value(profile, "particleData"),
        .count = profile_value(profile, "particleCount"),
        .capacity = value_or(profile, "MAX_PARTICLES", USUAL_CAPACITY),
        .loop = symbols_routine_range(&profile->symbols, loop),
        .update = {profile_value(profile, "dpar2"), 10},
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

static void classify_demo_symbols(Profile *profile)
{
    static const char *const inner[] = {"updateParticle", "storeParticle", "exhaustDone",
                                        "destroyTarget"};
    Symbols *symbols = &profile->symbols;
    use_workspace(profile, "vars");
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

static void describe_demo(Profile *profile, const ArcImage *code)
{
    classify_demo_symbols(profile);
    uint32_t update = profile_value(profile, "updateParticle");
    uint32_t remove = profile_value(profile, "deleteParticle");
    profile->kind = PROFILE_DEMO;
    profile->tile = USUAL_TILE;
    profile->particles = (ParticleLayout){
        .table = profile_value(profile, "particles"),
        .count = profile_value(profile, "particleCount"),
        .capacity = USUAL_CAPACITY,
        .loop = symbols_routine_range(&profile->symbols, update),
        .update = {update, 10},
        .store = {profile_value(profile, "storeParticle"), 12},
        .remove = {remove, 10},
        .fill = {find(code, remove, 4, block_store, 0x18), 10},
        .plume = profile_value(profile, "emitExhaust"),
        .plume_end = profile_value(profile, "exhaustDone"),
        .collision = profile_value(profile, "hitTarget"),
        .destruction = profile_value(profile, "destroyTarget"),
    };
}

void layout_recognise(Profile *profile, const ArcImage *code)
{
    static const char *const lander[] = {"workspace",
                                         "particleData",
                                         "particleCount",
                                         "objectMap",
                                         "dpar2",
                                         "ship7",
                                         "StoreParticleData",
                                         "DeleteParticleData",
                                         "MoveAndDrawParticles",
                                         "ProcessObjectDestruction"};
    static const char *const demo[] = {"vars",          "particles",      "particleCount",
                                       "targetMap",     "updateParticle", "storeParticle",
                                       "emitExhaust",   "exhaustDone",    "hitTarget",
                                       "destroyTarget", "deleteParticle"};
    if (has_all(profile, lander, COUNT_OF(lander))) {
        describe_lander(profile, code);
    } else if (has_all(profile, demo, COUNT_OF(demo))) {
        describe_demo(profile, code);
    }
}
