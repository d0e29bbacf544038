/* Windows tells a program to stop on a thread of its own, and ends it when that thread returns. */
#include "host/signals.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "host/windows/win32.h"

static atomic_int pending;
static atomic_bool is_caught, is_in_conversation;

static void end_any_wait_for_input(void)
{
    if (is_in_conversation) {
        CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL);
    }
}

/* Windows allows about five seconds for the main thread to save what it has, and exit. */
static void hold_back_the_end(void)
{
    enum { MILLISECONDS = 20000 };
    pending = SIGNAL_TERMINATE;
    end_any_wait_for_input();
    Sleep(is_caught ? MILLISECONDS : 0);
}

static BOOL WINAPI hear_console(DWORD event)
{
    if (event == CTRL_C_EVENT) {
        bool is_first =
            atomic_compare_exchange_strong(&pending, &(int){SIGNAL_NONE}, SIGNAL_INTERRUPT);
        end_any_wait_for_input();
        return is_first || is_in_conversation;
    }
    hold_back_the_end();
    return FALSE;
}

static LRESULT CALLBACK hear_desktop(HWND window, UINT message, WPARAM word, LPARAM more)
{
    if (message == WM_ENDSESSION && word) {
        hold_back_the_end();
    }
    return DefWindowProcW(window, message, word, more);
}

/* Once user32 is loaded, even a console's program hears of a log-off or a shutdown only through a
 * window, and SDL's ignores it. This one is never shown. */
static DWORD WINAPI watch_session(void *unused)
{
    (void)unused;
    WNDCLASSW class = {.lpfnWndProc = hear_desktop, .lpszClassName = L"arclander-session"};
    if (RegisterClassW(&class) &&
        CreateWindowW(class.lpszClassName, L"", 0, 0, 0, 0, 0, NULL, NULL, NULL, NULL)) {
        for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;) {
            DispatchMessageW(&message);
        }
    }
    return 0;
}

/* entry.c has seen to the standard streams, and no limit on a file's size ends a program here. */
void signals_start(void)
{
}

/* Writing to a closed pipe is never more than an error here. */
void signals_survive_closed_pipes(void)
{
}

void signals_catch(bool is_conversation)
{
    is_in_conversation = is_conversation;
    if (!atomic_exchange(&is_caught, true)) {
        SetConsoleCtrlHandler(hear_console, TRUE);
        close_handle(CreateThread(NULL, 0, watch_session, NULL, 0, NULL));
    }
}

Signal signals_pending(void)
{
    return (Signal)pending;
}

Signal signals_take(void)
{
    int taken = SIGNAL_INTERRUPT;
    atomic_compare_exchange_strong(&pending, &taken, SIGNAL_NONE);
    return (Signal)taken;
}

void signals_pass_on(void)
{
    if (pending != SIGNAL_NONE) {
        exit((int)STATUS_CONTROL_C_EXIT);
    }
}
