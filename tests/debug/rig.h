/* A machine under the debugger, for tests. Whatever goes wrong fails the test. */
#pragma once

#include "lander/particles/particles.h"
#include "support/guest.h"

typedef struct {
    ArcMachine *machine;
    Debugger *debugger;
    ProgramInfo info;
    ParticleModel *particles;
    ArcError error;
    Buffer frames; /* if not empty, gains a digest of each frame as it first ends */
} Rig;

/* The rig takes over the machine. `image` may be NULL. */
Rig *rig_open(ArcMachine *machine, const ArcImage *image);
void rig_close(Rig *rig);

/* The demo on its flight. */
Rig *rig_demo(ArcConfig config);

/* `names` is in the form that nm prints, or NULL. */
Rig *rig_program(Code program, const char *names);

/* Obeys commands separated by ';', each to its end, and returns what they printed. */
const char *rig_do(Rig *rig, const char *commands);
ARC_PRINTF(2) const char *rig_dof(Rig *rig, const char *format, ...);

/* Returns the error of a command that must fail. */
const char *rig_refuse(Rig *rig, const char *command);

uint32_t rig_value(Rig *rig, const char *expression);
uint64_t rig_instruction(const Rig *rig);
DebugStopKind rig_stop(const Rig *rig);

/* A checksum of the registers, the time, low memory and both screen banks. */
uint32_t machine_digest(ArcMachine *machine);

void rig_read_symbols(Symbols *symbols, const char *text);

/* Stops, inspects, steps back and resumes at random, and compares with a run left alone. */
void check_disturbed_run(ArcConfig config, const ArcImage *image, const char *flight,
                         uint64_t frames, uint64_t seed);
