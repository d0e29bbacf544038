#include "debug/source/header.h"

#include <string.h>

#include "base/text.h"

#define SUMMARY "Summary: "

static size_t line_length(const char *line)
{
    return strcspn(line, "\n");
}

static const char *line_after(const char *line)
{
    line += line_length(line);
    return line + (*line != '\0');
}

static bool is_blank(const char *line)
{
    return strspn(line, " \t") == line_length(line);
}

static bool is_rule(const char *line)
{
    return strspn(line + strspn(line, " "), "-*=") >= 4 &&
           strspn(line, " -*=") == line_length(line);
}

/* Returns the line after the summary. */
static const char *take_summary(const char *line, Buffer *summary)
{
    for (; *line; line = line_after(line)) {
        size_t indent = strspn(line, " ");
        if (summary->size > 0 && indent <= strlen(SUMMARY)) {
            break;
        }
        buffer_printf(summary, "%.*s\n", (int)(line_length(line) - indent), line + indent);
    }
    return line;
}

/* Joins the line to the text, with any run of blanks cut down to two. */
static void flow(Buffer *text, const char *line, bool starts_paragraph)
{
    const char *end = line + line_length(line);
    if (starts_paragraph) {
        buffer_append_text(text, *line == ' ' ? "\n  " : "\n");
    } else {
        buffer_append_byte(text, ' ');
    }
    for (line += strspn(line, " "); line < end; line++) {
        if (strncmp(line, "   ", 3) != 0) {
            buffer_append_byte(text, (uint8_t)*line);
        }
    }
}

static void take_sections(const char *line, Header *header)
{
    while (*line && !is_rule(line)) {
        line = line_after(line);
    }
    bool is_first = true, is_arguments = false, follows_gap = true;
    for (; *line; line = line_after(line)) {
        bool is_gap = is_rule(line) || is_blank(line);
        if (!is_gap && is_first) {
            is_arguments =
                text_starts_with(line, "Arguments:") || text_starts_with(line, "Returns:");
        }
        if (!is_gap && is_arguments) {
            flow(&header->arguments, line, follows_gap);
        } else if (!is_gap) {
            buffer_printf(&header->description, "%s%.*s\n", follows_gap ? "\n" : "",
                          (int)line_length(line), line);
        }
        is_first = is_rule(line) || (is_first && is_gap);
        follows_gap = is_gap || line[line_length(line) - 1] == ':';
    }
}

Header header_parse(const char *comment)
{
    Header header = {0};
    const char *field = strstr(comment, SUMMARY);
    if (field) {
        take_sections(take_summary(field + strlen(SUMMARY), &header.summary), &header);
    } else {
        buffer_append_text(&header.summary, comment);
    }
    return header;
}

void header_free(Header *header)
{
    buffer_free(&header->summary);
    buffer_free(&header->arguments);
    buffer_free(&header->description);
}
