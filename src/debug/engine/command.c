/* Finding a command and reading its arguments; help and completion. */
#include <string.h>

#include "base/bits.h"
#include "base/suggest.h"
#include "debug/engine/engine.h"
#include "host/page.h"

#define BLANKS " \t"

enum { MAX_LINE = 4096, WORD_SIZE = 64 };

typedef struct {
    char text[WORD_SIZE];
} Word;

static const CommandSet general_commands;

static size_t added_count(const Debugger *debugger)
{
    return debugger->added_commands.count;
}

/* In the order of the help. NULL past the last. */
static const CommandSet *set_at(const Debugger *debugger, size_t index)
{
    const CommandSet *first[] = {&run_commands, &reverse_commands, &break_commands, &look_commands,
                                 &debugger->extra_commands};
    if (index < COUNT_OF(first)) {
        return first[index];
    }
    index -= COUNT_OF(first);
    if (index < added_count(debugger)) {
        return debugger->added_commands.items + index;
    }
    return index == added_count(debugger) ? &general_commands : NULL;
}

static bool is_added(const Debugger *debugger, const Command *command)
{
    const CommandSet *sets = debugger->added_commands.items;
    for (size_t i = 0; i < added_count(debugger); i++) {
        for (size_t j = 0; j < sets[i].count; j++) {
            if (&sets[i].commands[j] == command) {
                return true;
            }
        }
    }
    return false;
}

/* Counts through all the sets. NULL past the last. */
static const Command *command_at(const Debugger *debugger, size_t index, void **context)
{
    for (size_t i = 0; set_at(debugger, i); i++) {
        const CommandSet *set = set_at(debugger, i);
        if (index < set->count) {
            *context = set->context;
            return &set->commands[index];
        }
        index -= set->count;
    }
    return NULL;
}

/* The goal may belong to a set that is going. */
static void end_goal_of(Debugger *debugger, const void *context)
{
    if (debugger->direction == FORWARDS && context && debugger->goal.context == context) {
        debugger_pause(debugger);
    }
}

void debugger_set_commands(Debugger *debugger, const CommandSet *commands)
{
    end_goal_of(debugger, debugger->extra_commands.context);
    debugger->extra_commands = commands ? *commands : (CommandSet){0};
}

void debugger_add_commands(Debugger *debugger, const CommandSet *commands)
{
    array_push(&debugger->added_commands, *commands);
}

void debugger_remove_commands(Debugger *debugger, const void *context)
{
    CommandSet *sets = debugger->added_commands.items;
    size_t kept = 0;
    end_goal_of(debugger, context);
    for (size_t i = 0; i < added_count(debugger); i++) {
        if (sets[i].context != context) {
            sets[kept++] = sets[i];
        }
    }
    debugger->added_commands.count = kept;
}

/* Cuts a word that ends at one of `ends` from the front of the text. */
static Word cut_word(const char **text, const char *ends)
{
    Word word;
    *text += strspn(*text, BLANKS);
    size_t length = strcspn(*text, ends);
    snprintf(word.text, sizeof word.text, "%.*s", (int)MIN(length, WORD_SIZE - 1), *text);
    *text += length;
    *text += strspn(*text, BLANKS);
    return word;
}

static Word cut_command_name(const char **text)
{
    return cut_word(text, BLANKS "/[(*$&");
}

static bool has_alias(const Command *command, const char *name)
{
    for (const char *rest = command->aliases; *rest;) {
        if (text_equal(cut_word(&rest, " ").text, name)) {
            return true;
        }
    }
    return false;
}

static bool fail_to_find(const Debugger *debugger, const char *name, ArcError *error)
{
    Suggestion suggestion = {.typed = name};
    LOCAL_BUFFER matches = {0};
    void *context = NULL;
    const Command *command = NULL;
    for (size_t i = 0; (command = command_at(debugger, i, &context)); i++) {
        suggest_consider(&suggestion, command->name);
        if (*name && text_starts_with(command->name, name)) {
            buffer_printf(&matches, "%s%s", matches.size ? ", " : "", command->name);
        }
    }
    if (matches.size) {
        arc_fail(error, "'%s' could be any of: %s", name, buffer_text(&matches));
    } else if (suggestion.best) {
        arc_fail(error, "unknown command '%s'; did you mean '%s'?", safe_text(name).text,
                 suggestion.best);
    } else {
        arc_fail(error, "unknown command '%s'; 'help' lists them", safe_text(name).text);
    }
    return false;
}

/* By its name, an alias, or any start of its name that is its alone. An added command
 * yields to the others, so that adding one changes no abbreviation. */
static const Command *find(const Debugger *debugger, const char *name, void **context)
{
    const Command *command = NULL;
    size_t starts[2] = {0}, last_start[2] = {0};
    for (size_t i = 0; (command = command_at(debugger, i, context)); i++) {
        if (text_equal(command->name, name) || has_alias(command, name)) {
            return command;
        }
        if (text_starts_with(command->name, name)) {
            bool yields = is_added(debugger, command);
            starts[yields]++;
            last_start[yields] = i;
        }
    }
    bool yields = starts[0] == 0;
    return starts[yields] == 1 ? command_at(debugger, last_start[yields], context) : NULL;
}

static const Command *command_of(const Debugger *debugger, const char *line)
{
    void *context = NULL;
    return find(debugger, cut_command_name(&line).text, &context);
}

/* Inside square brackets, # marks an offset. */
static void strip_comment(char *line)
{
    int depth = 0;
    for (char *mark = line; *mark; mark++) {
        depth += (*mark == '[') - (*mark == ']');
        if (*mark == '#' && depth <= 0 && (mark == line || strchr(BLANKS, mark[-1]))) {
            *mark = '\0';
            return;
        }
    }
}

bool debugger_execute(Debugger *debugger, const char *line, ArcError *error)
{
    char copy[MAX_LINE];
    if (snprintf(copy, sizeof copy, "%s", line) >= MAX_LINE) {
        return arc_fail(error, "a command may have at most %d characters", MAX_LINE - 1);
    }
    const Command *named = command_of(debugger, copy);
    if (!named || !named->takes_text) {
        strip_comment(copy);
    }
    ArcError unwanted;
    Request request = {
        .debugger = debugger, .rest = text_trim(copy), .error = error ? error : &unwanted};
    if (request_is_done(&request)) {
        return true;
    }
    Word name = cut_command_name(&request.rest);
    const Command *command = find(debugger, name.text, &request.context);
    if (!command) {
        return fail_to_find(debugger, *name.text ? name.text : request.rest, error);
    }
    if (debugger->direction == BACKWARDS) {
        debugger_pause(debugger); /* the machine is at no place in particular */
    }
    bool is_bare = request_is_done(&request);
    if (command->obey(&request)) {
        return true;
    }
    if (is_bare && *command->arguments && *command->arguments != '[') {
        arc_fail(error, "usage: %s %s", command->name, command->arguments);
    }
    return false;
}

bool debugger_repeats(const Debugger *debugger, const char *line)
{
    const Command *command = command_of(debugger, line);
    return command && command->repeats;
}

bool debugger_wants_quit(const Debugger *debugger)
{
    return debugger->wants_quit;
}

/* ---- Arguments ---- */

bool request_is_done(const Request *request)
{
    return *request->rest == '\0';
}

bool request_end(Request *request)
{
    return request_is_done(request) ||
           arc_fail(request->error, "unexpected '%s'", safe_text(request->rest).text);
}

bool request_take(Request *request, const char *word)
{
    size_t length = strlen(word);
    if (!text_starts_with(request->rest, word) ||
        (expression_name_length(word) && expression_name_length(request->rest + length))) {
        return false;
    }
    request->rest += length;
    request->rest += strspn(request->rest, BLANKS);
    return true;
}

static bool parse(Request *request, Expression *expression)
{
    return expression_parse(expression, &request->rest, request->debugger->symbols, request->error);
}

bool request_value(Request *request, uint32_t *value)
{
    Expression expression;
    return parse(request, &expression) &&
           expression_evaluate(&expression, request->debugger->machine, value, request->error);
}

bool request_address(Request *request, uint32_t *address)
{
    request_take(request, "*");
    return request_value(request, address);
}

bool request_range(Request *request, uint32_t *address, uint32_t *length)
{
    ArcMachine *machine = request->debugger->machine;
    Expression expression;
    Place place = {.size = 4};
    if (!parse(request, &expression) ||
        !(expression_is_memory(&expression)
              ? expression_place(&expression, machine, &place, request->error)
              : expression_evaluate(&expression, machine, &place.address, request->error))) {
        return false;
    }
    *address = place.address;
    *length = place.address % 4 == 0 ? place.size : 1;
    bool has_length =
        request_take(request, ",") || (*request->rest >= '0' && *request->rest <= '9');
    return !has_length || request_value(request, length);
}

bool request_count(Request *request, uint32_t *count)
{
    *count = 1;
    if (!request_is_done(request) && !(request_value(request, count) && request_end(request))) {
        return false;
    }
    return (*count >= 1 && *count <= INT32_MAX) ||
           arc_fail(request->error, "the count must be from 1 to %d", INT32_MAX);
}

bool request_can_write(Request *request)
{
    return !request->debugger->is_remote ||
           arc_fail(request->error, "files cannot be written over a connection");
}

bool request_can_run(Request *request)
{
    return !arc_machine_status(request->debugger->machine).has_ended ||
           arc_fail(request->error, "the program has ended; 'reverse-stepi' goes back into it");
}

/* ---- Completion ---- */

static void offer(Buffer *matches, const char *typed, const char *word)
{
    if (text_starts_with(word, typed)) {
        buffer_printf(matches, "%s\n", word);
    }
}

static void offer_names(const Debugger *debugger, const char *typed, Buffer *matches)
{
    for (size_t i = 0; i < symbols_count(debugger->symbols); i++) {
        offer(matches, typed, symbols_item(debugger->symbols, i)->name);
    }
    for (size_t i = 0; expression_name(i); i++) {
        offer(matches, typed, expression_name(i));
    }
}

size_t debugger_complete(const Debugger *debugger, const char *line, Buffer *matches)
{
    void *context = NULL;
    const char *rest = line;
    const Command *command = find(debugger, cut_command_name(&rest).text, &context);
    size_t end = strlen(line), start = strspn(line, BLANKS);
    bool is_first = *rest == '\0' && (start == end || !strchr(BLANKS, line[end - 1]));
    if (is_first || (command && text_equal(command->name, "help"))) {
        start = is_first ? start : (size_t)(rest - line);
        for (size_t i = 0; (command = command_at(debugger, i, &context)); i++) {
            offer(matches, line + start, command->name);
        }
        return start;
    }
    for (start = end; start > 0 && expression_name_length(line + start - 1) > 0;) {
        start--;
    }
    if (command && command->words) {
        for (const char *words = command->words; *words;) {
            offer(matches, line + start, cut_word(&words, " ").text);
        }
    } else if (command) {
        offer_names(debugger, line + start, matches);
    }
    return start;
}

/* ---- Help ---- */

static const char expression_help[] =
    "An expression has C's operators, and works on 32-bit words.\n"
    "  459, 0x1CB, &1CB      numbers\n"
    "  r0 to r15, sp, lr     registers; pc is r15 without the flags, and psr is the flags alone\n"
    "  $n, $z, $c, $v        one flag each; also $i, $f and $mode\n"
    "  $frame                how many frames have ended; also $instruction and $ticks\n"
    "  NAME                  the address of a routine or variable, or a constant's value\n"
    "  [X], byte[X]          the word or byte at the address X\n"
    "  [R11, #NAME]          the same, as the disassembly writes it\n"
    "Comparison and division are signed, unless one side is unsigned(X) or a number from\n"
    "0x80000000 up. >> shifts in zeros.\n";

static void list_commands(Debugger *debugger)
{
    for (size_t i = 0; set_at(debugger, i); i++) {
        const CommandSet *set = set_at(debugger, i);
        if (set->count > 0) {
            debugger_print(debugger, "%s\n", set->title);
        }
        for (size_t j = 0; j < set->count; j++) {
            debugger_print(debugger, "  %-17s %s\n", set->commands[j].name,
                           set->commands[j].summary);
        }
    }
    debugger_print(debugger, "'help COMMAND' and 'help expressions' say more.\n");
}

static bool help(Request *request)
{
    Debugger *debugger = request->debugger;
    if (request_is_done(request)) {
        list_commands(debugger);
        return true;
    }
    Word name = cut_word(&request->rest, BLANKS);
    if (text_starts_with(name.text, "expr")) {
        debugger_print(debugger, "%s", expression_help);
        return true;
    }
    void *context = NULL;
    const Command *command = find(debugger, name.text, &context);
    if (!command) {
        return fail_to_find(debugger, name.text, request->error);
    }
    debugger_print(debugger, "%s%s%s\n%s.\n%s", command->name, *command->arguments ? " " : "",
                   command->arguments, command->summary, command->details ? command->details : "");
    if (*command->aliases) {
        debugger_print(debugger, "Also called: %s\n", command->aliases);
    }
    return true;
}

static bool echo(Request *request)
{
    safe_text_append(&request->debugger->output, request->rest, strlen(request->rest));
    debugger_print(request->debugger, "\n");
    return true;
}

static bool quit(Request *request)
{
    request->debugger->wants_quit =
        request_end(request) &&
        (host_can(HOST_QUITS) ||
         arc_fail(request->error, "a page has nothing to quit to; Close leaves the debugger"));
    return request->debugger->wants_quit;
}

static const Command commands[] = {
    {"help", "h ?", "[COMMAND]", help, .summary = "List the commands, or explain one"},
    {"echo", "", "[TEXT]", echo, .summary = "Print a line of text"},
    {"quit", "q exit", "", quit, .summary = "Leave the program"},
};

static const CommandSet general_commands = {"General", commands, COUNT_OF(commands), NULL};
