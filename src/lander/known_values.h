/* What kind of value a word of memory or a register holds, where that is known and not guessed.
 *
 * A variable's kind is in its game's description, and so are the fields of a particle. A register
 * has the kind of what it was loaded from, for as long as the arithmetic keeps that: a sum with a
 * length is a length, for example, and whatever memory is reached through is an address.
 */
#pragma once

#include "debug/engine/history.h"
#include "lander/program_info.h"

ValueKind known_word_kind(const ProgramInfo *info, uint32_t address);

/* Such as "x velocity"; or NULL if the address is not that of a particle's word. */
const char *known_particle_field(const ProgramInfo *info, uint32_t address);

typedef struct {
    ValueKind of[16];
    uint32_t values[16];
} RegisterKinds;

/* In front of an instruction in the history. It replays the few thousand before, so do not ask
 * while running. */
RegisterKinds known_register_kinds(const ProgramInfo *info, History *history, ArcMachine *machine,
                                   uint64_t instruction);

/* A kind holds only for the value that it was found for. */
static inline ValueKind known_register_kind(const RegisterKinds *kinds, unsigned number,
                                            uint32_t value)
{
    return kinds->values[number] == value ? kinds->of[number] : VALUE_UNKNOWN;
}
