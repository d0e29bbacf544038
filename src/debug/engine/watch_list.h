/* The watch list: expressions whose values are shown at every stop.
 *
 * They are kept as text, so that they follow their names into a new build. */
#pragma once

#include "debug/engine/debugger.h"
#include "debug/engine/expression.h"

#define WATCH_LIST_MAX 64

/* By index from 0; NULL past the last. Valid until the list changes. */
const char *watch_list_item(const Debugger *debugger, size_t index);

/* A variable's bare name is taken for what it holds. One that is there already is left so. */
bool watch_list_add(Debugger *debugger, const char *expression, ArcError *error);
void watch_list_remove(Debugger *debugger, size_t index);

/* Compiles an expression as the list would take it. */
bool watch_list_compile(Expression *compiled, const char *text, const Symbols *symbols,
                        ArcError *error);

void watch_list_print(Debugger *debugger);
