#include "lander/tours/tour_file.h"

#include <stdio.h>

#include "host/file.h"

#define SIGNATURE "arclander tour"
enum { MAX_COMMANDS = 2000, MAX_STEPS = 200 };

static const char *const allowed[] = {
    "pilot",      "stepi",       "nexti",      "finish",         "until",
    "step-frame", "goto-frame",  "next-plume", "next-collision", "next-destruction",
    "next-rock",  "next-update", "next-death", "follow",         "birth",
    "set",        "print",       "why",        "assert"};

typedef struct {
    TourFile *tour;
    TextReader reader;
    const GameDescription *game;
    ArcError *error;
    bool is_for_other_game;
    bool is_in_note; /* so that one more continues it */
    TourStep next;
} Parser;

static bool add_text(Parser *parser, char *text, size_t size, const char *gap, const char *more)
{
    LOCAL_BUFFER safe = {0};
    buffer_printf(&safe, "%s%s", text, gap);
    safe_text_append(&safe, more, strlen(more));
    bool fits = snprintf(text, size, "%s", buffer_text(&safe)) < (int)size;
    return fits || text_fail(&parser->reader, parser->error, "this may have at most %zu characters",
                             size - 1);
}

static bool read_note(Parser *parser, const char *text)
{
    TourFile *tour = parser->tour;
    if (!parser->is_in_note) {
        parser->next.end = tour->commands.count;
        array_push(&tour->steps, parser->next);
        parser->next = (TourStep){0};
    }
    if (tour->steps.failed || tour->steps.count > MAX_STEPS) {
        return text_fail(&parser->reader, parser->error, "a tour may have at most %d steps",
                         MAX_STEPS);
    }
    TourStep *step = &tour->steps.items[tour->steps.count - 1];
    return add_text(parser, step->note, sizeof step->note, *step->note ? " " : "", text);
}

static bool read_command(Parser *parser, const char *name, const char *rest)
{
    size_t i = 0;
    while (i < COUNT_OF(allowed) && !text_equal(name, allowed[i])) {
        i++;
    }
    if (i == COUNT_OF(allowed)) {
        LOCAL_BUFFER list = {0};
        for (i = 0; i < COUNT_OF(allowed); i++) {
            buffer_printf(&list, ", %s", allowed[i]);
        }
        text_fail(&parser->reader, parser->error,
                  "a tour has no \"%s\". It has title, for, light, scene, note%s",
                  safe_text(name).text, buffer_text(&list));
        return false;
    }
    TourCommand *command = array_add(&parser->tour->commands);
    if (!command || parser->tour->commands.count > MAX_COMMANDS) {
        return text_fail(&parser->reader, parser->error, "a tour may have at most %d commands",
                         MAX_COMMANDS);
    }
    command->line = parser->reader.line;
    snprintf(command->text, sizeof command->text, "%s", allowed[i]);
    return add_text(parser, command->text, sizeof command->text, " ", rest);
}

static bool read_game(Parser *parser, const char *name)
{
    const GameDescription *game = text_equal(name, "lander") ? &lander_game
                                  : text_equal(name, "demo") ? &demo_game
                                                             : NULL;
    parser->is_for_other_game = game != parser->game;
    return game || text_fail(&parser->reader, parser->error,
                             "for: expected lander or demo, not \"%s\"", safe_text(name).text);
}

/* This is not the debugger's command of that name, which can write a file. */
static bool read_scene(Parser *parser, const char *name)
{
    TourStep *step = &parser->next;
    for (step->camera = 0; step->camera < CAMERA_KINDS; step->camera++) {
        if (text_equal(name, camera_name(step->camera))) {
            step->has_scene = true;
            return true;
        }
    }
    return text_fail(&parser->reader, parser->error,
                     "scene: expected game, side, top or chase, not \"%s\"", safe_text(name).text);
}

static bool read_line(Parser *parser, char *rest)
{
    TourFile *tour = parser->tour;
    const char *keyword = text_next_word(&rest);
    bool is_note = text_equal(keyword, "note");
    bool ok = text_equal(keyword, "for")     ? read_game(parser, rest)
              : parser->is_for_other_game    ? true
              : is_note                      ? read_note(parser, rest)
              : text_equal(keyword, "scene") ? read_scene(parser, rest)
              : text_equal(keyword, "title")
                  ? add_text(parser, tour->title, sizeof tour->title, "", rest)
              : text_equal(keyword, "light")
                  ? add_text(parser, parser->next.lights, sizeof parser->next.lights, " ", rest)
                  : read_command(parser, keyword, rest);
    parser->is_in_note = is_note;
    return ok;
}

static bool read_lines(Parser *parser)
{
    const TourFile *tour = parser->tour;
    bool is_first = true;
    for (char *line; (line = text_next_line(&parser->reader));) {
        if (*line == '#') {
            continue;
        }
        if (is_first ? !text_equal(line, SIGNATURE " 1") : !read_line(parser, line)) {
            return is_first &&
                   text_fail(&parser->reader, parser->error,
                             "this arclander reads tours that start with \"" SIGNATURE " 1\"");
        }
        is_first = false;
    }
    if (tour->steps.count == 0) {
        return arc_fail(parser->error, "%s: has no step for this program", tour->name.text);
    }
    return tour->steps.items[tour->steps.count - 1].end == tour->commands.count ||
           arc_fail(parser->error, "%s: its last step has no note; it may have been cut short",
                    tour->name.text);
}

bool tour_file_parse(TourFile *tour, const char *name, const void *bytes, size_t size,
                     const GameDescription *game, ArcError *error)
{
    *tour = (TourFile){.name = safe_text(name)};
    Parser parser = {tour, .game = game, .error = error};
    if (!text_open(&parser.reader, name, bytes, size, error)) {
        return false;
    }
    bool ok = read_lines(&parser);
    text_close(&parser.reader);
    if (!ok) {
        tour_file_free(tour);
    }
    return ok;
}

bool tour_file_read(TourFile *tour, const char *where, const GameDescription *game, ArcError *error)
{
    const char *text = tour_built_in(where);
    if (text) {
        return tour_file_parse(tour, where, text, strlen(text), game, error);
    }
    *tour = (TourFile){0};
    Buffer bytes;
    bool ok = file_read(where, MEGABYTE, &bytes, error) &&
              tour_file_parse(tour, where, buffer_text(&bytes), bytes.size, game, error);
    buffer_free(&bytes);
    return ok;
}

bool tour_file_is_at(const char *path)
{
    char start[64];
    file_read_start(path, start, sizeof start);
    return text_starts_with(start + strspn(start, "\xEF\xBB\xBF \t\r\n"), SIGNATURE) ||
           (text_ends_with(path, ".tour") && file_info(path).kind != FILE_FOLDER);
}

void tour_file_free(TourFile *tour)
{
    array_free(&tour->commands);
    array_free(&tour->steps);
}
