/* For a library that spells names as the locale does, and so loses any that "C" cannot spell. */
#pragma once

/* Until utf8_end is given the result, this thread's characters are UTF-8, if the host allows. */
void *utf8_begin(void);
void utf8_end(void *before);
