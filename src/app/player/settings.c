#include "app/player/settings.h"

#include <string.h>

#include "app/player/settings_edit.h"
#include "base/suggest.h"
#include "host/file.h"
#include "keeper/keeper.h"

#define MAX_WARNINGS 10

static bool apply_keys(Bindings *bindings, const char *name, const char *keys, ArcError *error)
{
    Suggestion suggestion = {.typed = name};
    for (Action action = ACTION_FIRST; action < ACTION_FIRST_OF_VIEW; action++) {
        if (text_equal(name, action_name(action))) {
            return bindings_set(bindings, action, keys, error);
        }
        suggest_consider(&suggestion, action_name(action));
    }
    return suggestion.best ? arc_fail(error, "there is no action '%s'; did you mean '%s'?", name,
                                      suggestion.best)
                           : arc_fail(error, "there is no action '%s'", name);
}

static char *without_quotes(char *text)
{
    size_t length = strlen(text);
    if (length > 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text) {
        text[length - 1] = '\0';
        return text + 1;
    }
    return text;
}

static bool apply_line(char *line, Settings *settings, Bindings *bindings, ArcError *error)
{
    char *divider = strpbrk(line, "=:");
    if (!divider) {
        return arc_fail(error, "expected 'name = value', not '%s'", line);
    }
    *divider = '\0';
    char *name = text_trim(line);
    const char *value = without_quotes(text_trim(divider + 1));
    for (char *underscore = name; (underscore = strchr(underscore, '_'));) {
        *underscore = '-';
    }
    if (text_starts_with(name, SETTINGS_KEY_PREFIX)) {
        return apply_keys(bindings, text_trim(name + strlen(SETTINGS_KEY_PREFIX)), value, error);
    }
    return settings_apply(settings, name, value, error);
}

static bool read_file(const char *path, Settings *settings, Bindings *bindings, Buffer *warnings,
                      ArcError *error)
{
    TextReader reader;
    if (!text_open_file(&reader, path, error)) {
        return false;
    }
    unsigned bad_lines = 0;
    for (char *line; (line = text_next_line(&reader));) {
        ArcError cause, warning;
        text_strip_comment(line, '#');
        if (*line && !apply_line(line, settings, bindings, &cause) && ++bad_lines <= MAX_WARNINGS) {
            text_fail(&reader, &warning, "%s", cause.message);
            buffer_printf(warnings, "%s\n", warning.message);
        }
    }
    if (bad_lines > MAX_WARNINGS) {
        buffer_printf(warnings, "%s: and %u more bad lines\n", reader.name.text,
                      bad_lines - MAX_WARNINGS);
    }
    text_close(&reader);
    return true;
}

static void write_template(const char *path)
{
    LOCAL_BUFFER text = {0};
    buffer_append_text(&text,
                       "# arclander's settings. To change one, remove the # in front of it.\n"
                       "# The command line overrules this file, and --headless ignores it.\n"
                       "# The menu changes only the lines for what you change there.\n");
    settings_describe(&text);
    buffer_append_text(&text, "\n# Keys: up to four for each action, between commas; or none.\n"
                              "# Under a ROM, only those with Ctrl+Alt or Super are taken.\n");
    for (Action action = ACTION_FIRST; action < ACTION_FIRST_OF_VIEW; action++) {
        buffer_printf(&text, "#" SETTINGS_KEY_PREFIX "%s = %s\n", action_name(action),
                      action_default_keys(action));
    }
    file_write(path, text.bytes, text.size, NULL);
}

static bool find_users_file(Buffer *path, ArcError *error)
{
    if (!file_config_folder(path)) {
        return arc_fail(error, "there is nowhere to keep settings: HOME is not set");
    }
    bool ok = file_make_folder(buffer_text(path), error);
    buffer_append_text(path, "/settings.conf");
    return ok;
}

bool settings_load(Settings *settings, Bindings *bindings, Buffer *warnings, ArcError *error)
{
    if (settings->file) {
        return read_file(settings->file, settings, bindings, warnings, error);
    }
    /* The game can be played without settings, so a folder that cannot be made is no error. */
    LOCAL_BUFFER path = {0};
    if (find_users_file(&path, NULL)) {
        FileInfo info = file_info(buffer_text(&path));
        if (info.kind == FILE_ABSENT && !info.is_dead_link) {
            write_template(buffer_text(&path));
        } else if (!read_file(buffer_text(&path), settings, bindings, warnings, error)) {
            buffer_printf(warnings, "%s\n", error->message);
        }
    }
    return true;
}

typedef struct {
    const char *path, *name, *value;
} SettingChange;

static bool change_setting(Buffer *file, const void *context, ArcError *error)
{
    const SettingChange *change = context;
    TextReader reader;
    bool is_text = text_open(&reader, change->path, file->bytes, file->size, error);
    if (is_text) {
        settings_edit(file, change->name, change->value);
        text_close(&reader);
    }
    return is_text;
}

static bool edit_file(const char *path, const char *name, const char *value, ArcError *error)
{
    return keeper_update(path, change_setting, &(SettingChange){path, name, value}, error);
}

bool settings_store(const Settings *settings, const char *name, const char *value, ArcError *error)
{
    if (settings->file) {
        return edit_file(settings->file, name, value, error);
    }
    LOCAL_BUFFER path = {0};
    return find_users_file(&path, error) && edit_file(buffer_text(&path), name, value, error);
}
