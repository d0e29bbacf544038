/* Usage: drop-file WINDOW_ID ABSOLUTE_PATH
 *
 * Drops a file on a window, as a file manager does: by XDND, version 5. */
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { XDND_VERSION = 5, PATIENCE_SECONDS = 60 };

static Display *display;
static Window source, target;

static long atom(const char *name)
{
    return (long)XInternAtom(display, name, False);
}

static void tell_target(const char *message, long first, long second, long fourth)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = target,
                                .message_type = (Atom)atom(message),
                                .format = 32,
                                .data.l = {(long)source, first, second, CurrentTime, fourth}}};
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void hand_over(const XSelectionRequestEvent *request, const char *path)
{
    char list[4096] = "file://";
    size_t size = strlen(list);
    for (; *path && size < sizeof list - 8; path++) {
        size += (size_t)(*path == '/' ? sprintf(list + size, "/")
                                      : sprintf(list + size, "%%%02X", (unsigned char)*path));
    }
    size += (size_t)sprintf(list + size, "\r\n");
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (unsigned char *)list, (int)size);
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(display, request->requestor, False, NoEventMask, &reply);
}

/* The target may ask for the file at any stage. */
static void await(const char *message, const char *path)
{
    for (XEvent event = {0};
         event.type != ClientMessage || event.xclient.message_type != (Atom)atom(message);) {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) {
            hand_over(&event.xselectionrequest, path);
        }
    }
}

int main(int argc, char **argv)
{
    display = argc == 3 ? XOpenDisplay(NULL) : NULL;
    if (!display) {
        fputs("Usage: drop-file WINDOW_ID ABSOLUTE_PATH, with DISPLAY set\n", stderr);
        return 2;
    }
    alarm(PATIENCE_SECONDS);
    Window root = DefaultRootWindow(display);
    target = strtoul(argv[1], NULL, 0);
    source = XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, (Atom)atom("XdndSelection"), source, CurrentTime);

    int x = 0, y = 0;
    XTranslateCoordinates(display, target, root, 50, 50, &x, &y, &(Window){0});
    tell_target("XdndEnter", XDND_VERSION << 24, atom("text/uri-list"), None);
    tell_target("XdndPosition", 0, x << 16 | y, atom("XdndActionCopy"));
    await("XdndStatus", argv[2]);
    tell_target("XdndDrop", 0, CurrentTime, 0);
    await("XdndFinished", argv[2]);
    XCloseDisplay(display);
    return 0;
}
