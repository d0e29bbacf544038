#include "host/desktop.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <limits.h>
#include <unistd.h>

bool desktop_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

const char *desktop_font(void)
{
    static char path[PATH_MAX];
    FcConfig *config = *path ? NULL : FcInitLoadConfigAndFonts();
    FcPattern *wanted = config ? FcNameParse((const FcChar8 *)"monospace") : NULL;
    if (wanted) {
        FcConfigSubstitute(config, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        FcPattern *match = FcFontMatch(config, wanted, &(FcResult){0});
        FcChar8 *file = NULL;
        if (match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch) {
            snprintf(path, sizeof path, "%s", file);
        }
        FcPatternDestroy(match);
        FcPatternDestroy(wanted);
    }
    if (config) {
        FcConfigDestroy(config);
    }
    return path;
}

bool desktop_has_graphics_device(void)
{
    return access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0;
}

/* Xlib is used only if SDL has loaded it, so that nothing needs it to build or to run. */
bool desktop_shift_is_held(void)
{
    enum { SHIFT_MASK = 1 };
    typedef unsigned long XWindow;
    void *(*open_display)(const char *) = NULL;
    int (*close_display)(void *) = NULL;
    XWindow (*root_of)(void *) = NULL;
    int (*query_pointer)(void *, XWindow, XWindow *, XWindow *, int *, int *, int *, int *,
                         unsigned *) = NULL;
    void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (!xlib) {
        return false;
    }
    *(void **)&open_display = dlsym(xlib, "XOpenDisplay");
    *(void **)&close_display = dlsym(xlib, "XCloseDisplay");
    *(void **)&root_of = dlsym(xlib, "XDefaultRootWindow");
    *(void **)&query_pointer = dlsym(xlib, "XQueryPointer");
    void *display =
        open_display && close_display && root_of && query_pointer ? open_display(NULL) : NULL;
    unsigned mask = 0;
    if (display) {
        XWindow window;
        int place;
        query_pointer(display, root_of(display), &window, &window, &place, &place, &place, &place,
                      &mask);
        close_display(display);
    }
    dlclose(xlib);
    return mask & SHIFT_MASK;
}

void desktop_call_quietly(void (*call)(void *context), void *context)
{
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    int saved = nowhere < 0 ? -1 : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (saved >= 0) {
        dup2(nowhere, STDERR_FILENO);
    }
    call(context);
    if (saved >= 0) {
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
    if (nowhere >= 0) {
        close(nowhere);
    }
}
