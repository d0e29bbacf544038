/* The ARM2's instructions as text, in the syntax of Acorn's assemblers.
 *
 *     puts(arc_disassemble(0x059B8124, 0x8000, NULL).text);    LDREQ   R8, [R11, #&124]
 *
 * Words that the ARM2 does not define, later ARMs' instructions among them, come out as DCD.
 */
#ifndef ARCLANDER_DISASSEMBLE_H
#define ARCLANDER_DISASSEMBLE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Either callback may be NULL, and returns NULL where it has no name. */
typedef struct {
    const void *context;
    const char *(*label)(const void *context, uint32_t address);
    /* For a constant that the instruction at `address` adds to register `base`. */
    const char *(*offset)(const void *context, uint32_t address, unsigned base, uint32_t offset);
} ArcNames;

/* The operands start at this column. */
#define ARC_MNEMONIC_WIDTH 8

typedef struct {
    char text[128];
    bool has_target; /* it branches to `target`, or reaches it relative to the PC */
    uint32_t target;
} ArcDisassembly;

/* `names` may be NULL. */
ArcDisassembly arc_disassemble(uint32_t instruction, uint32_t address, const ArcNames *names);

#ifdef __cplusplus
}
#endif

#endif
