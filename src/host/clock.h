/* Time on the host, in seconds. */
#pragma once

#include <time.h>

/* It never goes backwards. */
double wall_clock(void);
void sleep_until(double time);
double cpu_seconds(void);
struct tm local_date(void);
