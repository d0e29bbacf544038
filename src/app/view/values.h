/* Words and particles, as a reader would have them. */
#pragma once

#include "app/view/model.h"

typedef struct {
    char text[sizeof(SymbolText) + 96];
} ValueText;

double in_tiles(const ViewModel *model, int32_t coordinate);

/* The name of an address, or failing that its number. */
SymbolText name_or_address(const ViewModel *model, uint32_t address);

/* Where an address is in the bank on display, or in the one being drawn. */
bool find_pixel(const ViewModel *model, uint32_t address, SDL_Point *pixel);

/* Each gives a meaning only where the value's kind is known, and otherwise a signed decimal. */
ValueText value_meaning(const ViewModel *model, ValueKind kind, uint32_t value);
ValueText variable_meaning(const ViewModel *model, uint32_t address, uint32_t value);
ValueText register_meaning(ViewModel *model, unsigned number, uint32_t value);
ValueText expression_meaning(ViewModel *model, const char *text, uint32_t value);

/* Known only for one that is simply a word of memory. */
ValueKind expression_memory_kind(const ViewModel *model, const char *text);

double ticks_in_milliseconds(uint64_t ticks);

/* With commas between the thousands. */
ValueText grouped(uint64_t number);

Colour routine_colour(size_t index);

Colour particle_colour(ParticleKind kind);
bool particle_is_shown(const ViewModel *model, const Particle *particle);
void particle_hint(ViewModel *model, SDL_Rect area, const Particle *particle);
void particle_follow(ViewModel *model, const Particle *particle);
