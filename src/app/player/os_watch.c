#include "app/player/os_watch.h"

#include "app/session/advice.h"

/* A !Run may start other programs first, and the user others afterwards. The one that counts is the
 * first to end with the mouse captured. */
static void watch_for_end(PlayerWindow *window, uint32_t exits_before, uint32_t exits)
{
    Session *session = window->session;
    session->has_let_mouse_go &= exits_before > 0;
    if (exits > exits_before && window->is_captured && !session->has_let_mouse_go) {
        session->has_let_mouse_go = true;
        window_release_mouse(window);
        notice_show(&window->notice, "The program has ended. Click to use the mouse in RISC OS.");
    }
}

/* A program may go on after a call has been refused, and show nothing. */
static void watch_for_refusal(PlayerWindow *window)
{
    Session *session = window->session;
    ArcError advice;
    if (!session->has_advised_rom && !arc_machine_status(session->machine).has_ended &&
        advice_on_run(session, &advice) == LACKS_ROM) {
        session->has_advised_rom = true;
        notice_announce(&window->notice, "%s", advice.message);
    }
}

void os_watch(PlayerWindow *window, const ArcBoardStatus *before)
{
    ArcBoardStatus now = arc_board_status(window->session->machine);
    watch_for_end(window, before->exits, now.exits);
    watch_for_refusal(window);
    if (now.is_at_prompt && !before->is_at_prompt && window->session->run.cmos.was_kept) {
        notice_announce(
            &window->notice,
            "The CMOS settings that were kept stop RISC OS at a prompt. At a *, type Desktop. "
            "To go back to the defaults, start with --reset-cmos.");
    }
}
