#include "formats/start/launcher.h"

#include <string.h>

enum { BOOT, DESK, MARK, NAMES, FILES };

static const struct {
    const char *name;
    unsigned type;
} files[FILES] = {
    [BOOT] = {"!Boot", FILE_TYPE_OBEY},
    [DESK] = {"!BootDesk", FILE_TYPE_DESKTOP},
    [MARK] = {"!BootMark", FILE_TYPE_ABSOLUTE},
    [NAMES] = {"!BootNames", FILE_TYPE_MODULE},
};

/* SWI OS_Exit, and some words to know it by. */
static const char mark[] = "\x11\0\0\xEFThe program starts next";

ArcImage launcher_mark(void)
{
    return (ArcImage){(const uint8_t *)mark, sizeof mark, APPLICATION_BASE, APPLICATION_BASE};
}

void launcher_reserve(DiscFiles *set)
{
    for (size_t i = 0; i < FILES; i++) {
        disc_files_add(set, files[i].name, &(Entry){0}, file_words_of_type(files[i].type));
    }
}

/* A line of a command and a full RISC OS path. */
static void add_line(Buffer *script, const char *command, unsigned drive, const char *path,
                     size_t length)
{
    length -= length > 0 && path[length - 1] == '/';
    buffer_printf(script, "%s ADFS::%u.$%s", command, drive, length > 0 ? "." : "");
    size_t start = script->size;
    buffer_append(script, path, length);
    if (!script->failed) {
        swap_dots_and_slashes((char *)script->bytes + start);
    }
    buffer_append_byte(script, '\n');
}

static void add_own_line(Buffer *script, const char *command, unsigned drive, size_t file)
{
    add_line(script, command, drive, files[file].name, strlen(files[file].name));
}

static void write_boot(Buffer *script, unsigned own_drive, const Launch *launch)
{
    if (launch->module) {
        add_own_line(script, "RMLoad", own_drive, NAMES);
    }
    if (launch->runs_listings) {
        buffer_append_text(script, "Set Alias$@RunType_FD1 BASIC -quit \"%%0\" %%*1\n");
    }
    buffer_printf(script, "Mount :%u\n", launch->drive);
    add_line(script, "Dir", launch->drive, launch->directory, strlen(launch->directory));
    add_own_line(script, "Desktop -File", own_drive, DESK);
}

/* The desktop starts each line as a task of its own. */
static void write_desk(Buffer *script, unsigned own_drive, const Launch *launch)
{
    for (const char *boot = NULL;
         launch->boots && (boot = buffer_next_text(launch->boots, boot));) {
        add_line(script, "Run", launch->drive, boot, strlen(boot));
    }
    if (launch->slot > 0) {
        buffer_printf(script, "WimpSlot -next %uK\n", (unsigned)((launch->slot + 1023) / 1024));
    }
    if (launch->marks_start) {
        add_own_line(script, "Run", own_drive, MARK);
    }
    const char *file = launch->file ? launch->file : "";
    const char *run = launch->has_filer_run ? "Filer_Run" : "Run";
    add_line(script, launch->file ? run : "Filer_OpenDir", launch->drive, file, strlen(file));
}

void launcher_write(DiscFiles *set, unsigned own_drive, const Launch *launch)
{
    Buffer contents[FILES] = {{0}};
    write_boot(&contents[BOOT], own_drive, launch);
    write_desk(&contents[DESK], own_drive, launch);
    buffer_append(&contents[MARK], mark, launch->marks_start ? sizeof mark : 0);
    if (launch->module) {
        buffer_append(&contents[NAMES], launch->module->bytes, launch->module->size);
    }
    for (size_t i = FILES; i-- > 0;) {
        disc_files_fill(set, i, &contents[i]);
    }
}
