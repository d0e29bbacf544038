#include "formats/program/obey.h"

#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "base/number.h"
#include "base/text.h"

enum { MAX_SCRIPTS = 4, MAX_SCRIPT_SIZE = 8192, MAX_VARIABLES = 16, MAX_NAME_LENGTH = 63 };

/* Paths are kept in RISC OS's form, with "$" for the top of the collector. */
typedef struct {
    char text[MAX_PATH_LENGTH];
} Path;

typedef struct {
    char name[MAX_NAME_LENGTH + 1];
    Path value;
} Variable;

typedef struct {
    const Collector *collector;
    Variable variables[MAX_VARIABLES];
    Path directory; /* the current one */
    bool prefers_typed;
    ObeyFindings found;
} Shell;

static void append(Path *path, const char *text, size_t length)
{
    size_t used = strlen(path->text);
    snprintf(path->text + used, sizeof path->text - used, "%.*s", (int)length, text);
}

/* The variable with this name, or else the first unused one, or else the last. */
static Variable *find_variable(Shell *shell, const char *name)
{
    Variable *variable = shell->variables;
    while (variable < &shell->variables[MAX_VARIABLES - 1] && variable->name[0] != '\0' &&
           !text_equal(variable->name, name)) {
        variable++;
    }
    return variable;
}

static void set_variable(Shell *shell, const char *name, const Path *value)
{
    Variable *variable = find_variable(shell, name);
    snprintf(variable->name, sizeof variable->name, "%s", name);
    variable->value = *value;
}

static void append_variable(Shell *shell, Path *path, const char *name, size_t length,
                            const char *ending)
{
    char whole[MAX_NAME_LENGTH + 1];
    snprintf(whole, sizeof whole, "%.*s%s", (int)length, name, ending);
    const Variable *variable = find_variable(shell, whole);
    const char *value = text_equal(variable->name, whole) ? variable->value.text : "?";
    append(path, value, strlen(value));
}

/* Replaces each <Name>, and a leading Name: by Name$Path. Drops quotes. */
static Path expand(Shell *shell, const char *text)
{
    Path path = {{0}};
    size_t length = strcspn(text, ":<.");
    if (text[length] == ':') {
        append_variable(shell, &path, text, length, "$Path");
        text += length + 1;
    }
    while (*text != '\0') {
        length = strcspn(text + 1, "<>\"") + 1;
        if (*text == '<' && text[length] == '>') {
            append_variable(shell, &path, text + 1, length - 1, "");
            length++;
        } else {
            append(&path, text + (*text == '"'), length - (*text == '"'));
        }
        text += length;
    }
    return path;
}

/* Makes a path absolute, and takes each "^" to the parent. */
static Path resolve(Shell *shell, const char *text)
{
    Path expanded = expand(shell, text);
    Path path = shell->directory;
    for (const char *part = expanded.text; *part != '\0';) {
        size_t length = strcspn(part, ".");
        char *last_dot = strrchr(path.text, '.');
        if (length == 1 && *part == '$') {
            path = (Path){"$"};
        } else if (length == 1 && *part == '^' && last_dot) {
            *last_dot = '\0';
        } else if (length > 1 || (length == 1 && *part != '@')) {
            append(&path, ".", 1);
            append(&path, part, length);
        }
        part += length + (part[length] == '.');
    }
    return path;
}

static Entry *find_typed(const Shell *shell, const char *path)
{
    Entry *entry = collector_find(shell->collector, path);
    if (!entry || entry->words.present || !shell->prefers_typed) {
        return entry;
    }
    Path suffixed = {{0}};
    append(&suffixed, path, strlen(path));
    append(&suffixed, ",", 1);
    size_t index = collector_seek(shell->collector, suffixed.text);
    Entry *typed =
        index < collector_count(shell->collector) ? collector_entry(shell->collector, index) : NULL;
    return typed && text_starts_with(typed->path, suffixed.text) ? typed : entry;
}

/* Running an application's folder runs its !Run. */
static Entry *find_file(Shell *shell, const char *text)
{
    Path path = resolve(shell, text);
    swap_dots_and_slashes(path.text);
    Entry *entry = find_typed(shell, path.text + strlen("$/"));
    append(&path, "/!Run", strlen("/!Run"));
    return entry ? entry : collector_find(shell->collector, path.text + strlen("$/"));
}

/* Such as 640K, 2M or &8000. A number alone counts in `unit`. */
static uint64_t amount_of(const char *word, uint64_t unit)
{
    uint64_t amount = 0;
    const char *end = word ? number_scan(word, &amount) : NULL;
    if (!end || amount > UINT32_MAX) {
        return 0;
    }
    return amount * (text_equal(end, "K") ? 1024 : text_equal(end, "M") ? MEGABYTE : unit);
}

/* The least comes first unless it is named: WimpSlot [-min] 64K [-max 128K] [-next 640K]. */
static void note_slot(Shell *shell, const char *word, char *rest)
{
    while (word && word[0] == '-' && !text_equal(word, "-min")) {
        text_next_word(&rest);
        word = text_next_word(&rest);
    }
    uint64_t least = amount_of(word && word[0] == '-' ? text_next_word(&rest) : word, 1);
    shell->found.slot = MAX(shell->found.slot, least);
}

/* RMEnsure has a version before its command. The sizes are commands of Acorn's MemAlloc module. */
static void note_memory(Shell *shell, const char *command, const char *argument, const char *rest)
{
    Path copy = {{0}};
    append(&copy, rest, strlen(rest));
    char *words = copy.text;
    if (text_equal(command, "RMEnsure") && text_next_word(&words)) {
        command = text_next_word(&words);
        argument = text_next_word(&words);
    }
    if (!command || !argument) {
        return;
    }
    if (text_equal(command, "WimpSlot")) {
        note_slot(shell, argument, words);
    } else if (text_equal(command, "RMLoad") || text_equal(command, "RMRun")) {
        const Entry *module = find_file(shell, argument);
        shell->found.other_memory += module ? module->contents.size : 0;
    } else if (text_equal(command, "ScreenSize") || text_equal(command, "SpriteSize") ||
               text_equal(command, "RMASize") || text_equal(command, "FontSize")) {
        shell->found.other_memory += amount_of(argument, 1024);
    }
}

/* Returns the file that the line runs, if any. */
static Entry *obey_line(Shell *shell, char *line)
{
    line += strspn(line, "*%/ ");
    const char *command = text_next_word(&line);
    if (!command || command[0] == '|') {
        return NULL;
    }
    const char *argument = text_next_word(&line);
    note_memory(shell, command, argument, line);
    if (argument && (text_equal(command, "Set") || text_equal(command, "SetMacro"))) {
        Path value = expand(shell, line);
        set_variable(shell, argument, &value);
        return NULL;
    }
    if (argument && text_equal(command, "Dir")) {
        shell->directory = resolve(shell, argument);
        return NULL;
    }
    bool takes_file = text_equal(command, "Run") || text_equal(command, "Obey") ||
                      text_equal(command, "WimpTask");
    return find_file(shell, takes_file && argument ? argument : command);
}

static bool is_script(const Entry *entry)
{
    return entry->words.present ? file_words_type(entry->words) == FILE_TYPE_OBEY
                                : entry->content.kind == CONTENT_TEXT;
}

static Path folder_of(const Entry *entry)
{
    Path folder = {"$/"};
    append(&folder, entry->path, entry_folder_length(entry));
    folder.text[strlen(folder.text) - 1] = '\0';
    swap_dots_and_slashes(folder.text);
    return folder;
}

static Entry *obey_script(Shell *shell, const Entry *script)
{
    Path folder = folder_of(script);
    set_variable(shell, "Obey$Dir", &folder);
    TextReader reader;
    if (!text_open(&reader, script->path, script->contents.bytes,
                   MIN(script->contents.size, MAX_SCRIPT_SIZE), NULL)) {
        return NULL;
    }
    Entry *last = NULL;
    for (char *line; (line = text_next_line(&reader));) {
        Entry *file = obey_line(shell, line);
        int type = file ? file_words_type(file->words) : FILE_TYPE_NONE;
        shell->found.programs +=
            file && !is_script(file) && type != FILE_TYPE_MODULE && type != FILE_TYPE_UTILITY;
        /* A script may go on to tidy up after the program, with another script or a utility. */
        bool has_absolute = last && file_words_type(last->words) == FILE_TYPE_ABSOLUTE;
        if (file && (!has_absolute || type == FILE_TYPE_ABSOLUTE)) {
            last = file;
        }
    }
    text_close(&reader);
    return last;
}

ObeyFindings obey_study(const Collector *collector, const Entry *script, bool prefers_typed)
{
    Shell shell = {
        .collector = collector, .directory = folder_of(script), .prefers_typed = prefers_typed};
    for (int i = 0; i < MAX_SCRIPTS; i++) {
        Entry *file = obey_script(&shell, script);
        if (!file || !is_script(file)) {
            shell.found.last = file;
            break;
        }
        script = file;
    }
    return shell.found;
}
