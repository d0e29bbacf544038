/* One line of nm's output, in any of its usual forms:
 *
 *     00008a28 T Explode                 BSD's, perhaps with a size, or FILE:LINE after a tab
 *     game.elf:00008a28 T Explode        with -A
 *     Explode T 8a28 40                  POSIX's, with -P
 *     Explode |00008a28| T | FUNC| ...   System V's
 */
#pragma once

#include <stdbool.h>

/* Numbers are left as text, because only the whole file can show their base. */
typedef struct {
    const char *name;  /* NULL if the line names nothing that is in the program */
    const char *value; /* hex digits */
    char type;
} NmLine;

/* Cuts up `text`, into which the result points. Returns false if it is not a line of nm's. */
bool nm_parse_line(char *text, NmLine *line);
