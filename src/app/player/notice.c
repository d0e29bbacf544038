#include "app/player/notice.h"

#include <string.h>

#include "app/cli/report.h"
#include "base/safe_text.h"
#include "host/clock.h"
#include "host/page.h"

/* How long a notice stays: time to notice it, and then to read it. */
#define NOTICE_SECONDS 1.5
#define NOTICE_CHARACTERS_A_SECOND 20.0
#define NOTICE_MAX_SIZE 1000

BUFFER_VPRINTF static void add_to_notice(Notice *notice, const char *format, va_list arguments)
{
    double now = wall_clock();
    if (now >= notice->until || notice->text.size > NOTICE_MAX_SIZE) {
        buffer_truncate(&notice->text, 0);
    }
    LOCAL_BUFFER line = {0};
    buffer_vprintf(&line, format, arguments);
    const char *text = page_reword(buffer_text(&line));
    safe_text_append_lines(&notice->text, text, strlen(text));
    buffer_append_byte(&notice->text, '\n');
    notice->until = now + NOTICE_SECONDS + (double)notice->text.size / NOTICE_CHARACTERS_A_SECOND;
    notice->has_changed = true;
}

void notice_show(Notice *notice, const char *format, ...)
{
    notice->until = 0;
    notice->is_welcome = false;
    va_list arguments;
    va_start(arguments, format);
    add_to_notice(notice, format, arguments);
    va_end(arguments);
}

void notice_add(Notice *notice, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_to_notice(notice, format, arguments);
    va_end(arguments);
}

void notice_announce(Notice *notice, const char *format, ...)
{
    LOCAL_BUFFER text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    report("%s", buffer_text(&text));
    notice_add(notice, "%s", buffer_text(&text));
}

void notice_complain(Notice *notice, const ArcError *error)
{
    report_failure(error);
    if (!page_take_failure(error->message)) {
        notice_show(notice, "%s", error->message);
    }
}

bool notice_take_change(Notice *notice)
{
    bool has_changed = notice->has_changed;
    if (notice->text.size > 0 && wall_clock() >= notice->until) {
        buffer_truncate(&notice->text, 0);
        notice->is_welcome = false;
        has_changed = true;
    }
    notice->has_changed = false;
    return has_changed;
}
