#include "lander/world/probe.h"

#include <stdlib.h>
#include <string.h>

#include "arclander/snapshot.h"
#include "base/bits.h"
#include "lander/routines.h"

enum {
    CODE_START = 0x8000,
    RETURN_ADDRESS = 0x100,
    STACK_SIZE = 0x200, /* it lies just below the workspace */
    MAP_SIZE = MAP_WIDTH * MAP_WIDTH,
    LARGEST_MEMORY = 4 * MEGABYTE,
    BLOCK = 256,
    IS_VARIABLE = UINT8_MAX,
};

struct Probe {
    SceneMap map;
    ArcCpu *cpu;
    uint8_t *memory;
    uint32_t size;
    uint64_t last_clock; /* of this call */
    bool has_failed;

    /* From CODE_START to the end of the variables: the machine's bytes, now and as last seen. */
    uint8_t *fresh, *seen;
    uint32_t length;
    /* For each word, the frame in which it last changed, as frame_mark gives it; or IS_VARIABLE. */
    uint8_t *changes;
    uint64_t restarts;
};

static ArcPage map_page(void *context, uint32_t address, bool privileged)
{
    (void)privileged;
    const Probe *probe = context;
    uint32_t page = address / ARC_PAGE_SIZE;
    return address >= probe->size ? (ArcPage){0}
                                  : (ArcPage){probe->memory + (size_t)page * ARC_PAGE_SIZE,
                                              (uint16_t)page, true, .speed = ARC_DRAM_SPEED};
}

Probe *probe_create(const SceneMap *map)
{
    bool is_sane = map->workspace % 4 == 0 && map->workspace > CODE_START + STACK_SIZE &&
                   map->workspace < map->object_map && map->object_map < LARGEST_MEMORY;
    Probe *probe = is_sane ? calloc(1, sizeof *probe) : NULL;
    if (!probe) {
        return NULL;
    }
    probe->map = *map;
    probe->size = (map->object_map + MAP_SIZE) / ARC_PAGE_SIZE * ARC_PAGE_SIZE + ARC_PAGE_SIZE;
    probe->length = map->workspace + VARIABLES_SIZE - CODE_START;
    probe->memory = calloc(probe->size, 1);
    probe->fresh = calloc(probe->length, 1);
    probe->seen = calloc(probe->length, 1);
    probe->changes = calloc(probe->length / 4, 1);
    probe->cpu = probe->memory ? arc_cpu_create(&(ArcBus){probe, .map = map_page}) : NULL;
    if (!probe->cpu || !probe->fresh || !probe->seen || !probe->changes) {
        probe_destroy(probe);
        return NULL;
    }
    memset(probe->memory + map->object_map, MAP_EMPTY, MAP_SIZE);
    arc_cpu_trap_exceptions(probe->cpu, ~0U);
    arc_cpu_set_breakpoint(probe->cpu, RETURN_ADDRESS, true);
    return probe;
}

void probe_destroy(Probe *probe)
{
    if (probe) {
        arc_cpu_destroy(probe->cpu);
        free(probe->memory);
        free(probe->fresh);
        free(probe->seen);
        free(probe->changes);
        free(probe);
    }
}

/* ---- Keeping up with the machine ---- */

static uint8_t frame_mark(uint64_t frame)
{
    return (uint8_t)(frame % (IS_VARIABLE - 1) + 1);
}

/* The game keeps a few variables among its code. A word that changes in two frames running is taken
 * for one of those, and any other change for a patch. */
static bool is_patch(uint8_t *change, uint64_t frame)
{
    if (*change == IS_VARIABLE || (frame > 0 && *change == frame_mark(frame - 1))) {
        *change = IS_VARIABLE;
        return false;
    }
    *change = frame_mark(frame);
    return true;
}

bool probe_refresh(Probe *probe, const ArcMachine *machine)
{
    if (!arc_machine_peek(machine, CODE_START, probe->fresh, probe->length)) {
        return false;
    }
    const SceneMap *map = &probe->map;
    /* What comes before these routines is never called here, and has many variables. */
    uint32_t first = MIN(map->altitude_routine, map->colour_routine) - CODE_START;
    uint32_t end = map->workspace - STACK_SIZE - CODE_START;
    uint64_t frame = arc_machine_status(machine).frames;
    bool has_jumped = probe->restarts != arc_machine_restarts(machine), has_changed = false;
    probe->restarts = arc_machine_restarts(machine);
    for (uint32_t block = 0; block < probe->length; block += BLOCK) {
        uint32_t size = MIN(BLOCK, probe->length - block);
        if (block + size <= end && memcmp(probe->fresh + block, probe->seen + block, size) == 0) {
            continue;
        }
        for (uint32_t at = block; at < block + size; at += 4) {
            uint32_t word = read_le32(probe->fresh + at);
            bool differs = word != read_le32(probe->seen + at);
            if (differs || at >= end) {
                probe_store(probe, CODE_START + at, 4, word);
            }
            /* Stepping to and fro over a patch does not make it a variable. */
            if (differs && at >= first && at < end) {
                has_changed |= has_jumped ? probe->changes[at / 4] != IS_VARIABLE
                                          : is_patch(&probe->changes[at / 4], frame);
            }
        }
        memcpy(probe->seen + block, probe->fresh + block, size);
    }
    probe->has_failed &= !has_changed;
    return has_changed;
}

/* ---- Calls ---- */

ArcCpu *probe_cpu(Probe *probe)
{
    return probe->cpu;
}

uint32_t probe_load(Probe *probe, uint32_t address)
{
    return address <= probe->size - 4 ? read_le32(probe->memory + address) : 0;
}

void probe_store(Probe *probe, uint32_t address, unsigned size, uint32_t value)
{
    arc_cpu_store(probe->cpu, address, size, false, value);
}

void probe_end_after(Probe *probe)
{
    arc_cpu_set_register(probe->cpu, 14, RETURN_ADDRESS);
}

void probe_enter(Probe *probe, uint32_t routine, uint32_t most_clocks)
{
    arc_cpu_set_register(probe->cpu, 15, (routine & ARC_PC_MASK) | ARC_MODE_USER);
    arc_cpu_set_register(probe->cpu, WORKSPACE_REGISTER, probe->map.workspace);
    arc_cpu_set_register(probe->cpu, 13, probe->map.workspace - 4);
    probe_end_after(probe);
    probe->last_clock = arc_cpu_counts(probe->cpu).clocks + most_clocks;
}

uint32_t probe_run(Probe *probe)
{
    uint64_t clocks = arc_cpu_counts(probe->cpu).clocks;
    probe->has_failed =
        probe->has_failed || clocks >= probe->last_clock ||
        arc_cpu_run(probe->cpu, (uint32_t)(probe->last_clock - clocks)) != ARC_CPU_BREAKPOINT;
    uint32_t address = arc_cpu_register(probe->cpu, 15) & ARC_PC_MASK;
    return probe->has_failed || address == RETURN_ADDRESS ? 0 : address;
}

bool probe_has_failed(const Probe *probe)
{
    return probe->has_failed;
}
