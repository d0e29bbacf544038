/* Follows an application's !Run to the file that it starts. Nothing is executed. */
#ifndef ARCLANDER_FORMATS_OBEY_H
#define ARCLANDER_FORMATS_OBEY_H

#include "formats/collector.h"

/* The last file that `script` runs, through any further Obey files; or NULL. The collector must
 * be sorted. */
Entry *obey_follow(const Collector *collector, const Entry *script);

#endif
