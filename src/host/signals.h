/* Being told to stop: by Ctrl+C, or by anything that means to end the program. */
#pragma once

#include <stdbool.h>

typedef enum { SIGNAL_NONE, SIGNAL_INTERRUPT, SIGNAL_TERMINATE } Signal;

/* Call first. A closed terminal then counts as SIGNAL_TERMINATE, a file that grows too large is an
 * error in writing, and no file that is opened can take the place of a closed standard stream. */
void signals_start(void);

/* Makes writing to a closed pipe an error, where it would have ended the program. */
void signals_survive_closed_pipes(void);

/* From now on they are only noted. In a conversation each ends any wait for input; otherwise a
 * second interrupt ends the program at once. */
void signals_catch(bool is_conversation);

/* The last to arrive. Taking an interrupt forgets it. */
Signal signals_pending(void);
Signal signals_take(void);

/* Ends the program as the pending one would have, if there is one. */
void signals_pass_on(void);
