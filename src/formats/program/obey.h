/* Follows an application's !Run to the file that it starts. Nothing is executed. */
#pragma once

#include "formats/program/collector.h"

/* The last file that `script` runs, through any further Obey files; or NULL. The collector must
 * be sorted. */
Entry *obey_follow(const Collector *collector, const Entry *script);
