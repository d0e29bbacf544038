/* Lander with a renderer watching it, and how far their pictures agree. */
#pragma once

#include "lander/scene/renderer.h"
#include "support/game.h"

enum { SCALE = 4, BLACK = 0, ROCKET_RED = 0xFF7777 };

extern const Shot sharp, smooth;
extern ArcProgram game;
extern ProgramInfo info;

typedef struct {
    ArcMachine *machine;
    SceneRenderer *renderer;
    Print print;
} Set;

/* The play area's lit pixels, and those that the sharp picture has in the same colour. */
typedef struct {
    double lit, found;
} Tally;

Set watch(ArcMachine *machine, const ProgramInfo *names);
Set fly(ArcConfig config, const char *flight, uint64_t frames);
void strike(Set *set);
const Surface *draw(Set *set, const Shot *shot);
uint32_t rgb_at(const Surface *surface, int x, int y);
uint32_t crc_of(const Surface *surface);
Tally agreement_of(Set *set, const Shot *shot);
Tally agreement(Set *set);
