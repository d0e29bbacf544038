#include "formats/disc/application_disc.h"

#include "assembler/assembler.h"
#include "base/text.h"
#include "formats/disc/disc_files.h"

enum { KILOBYTE = 1024, NAME_LENGTH = 9, WORKSPACE = 128 * KILOBYTE, USUAL_SLOT = 640 * KILOBYTE };

/* The built-in OS gives a program 160 KB of screen and the rest of the memory, and the desktop does
 * neither. This utility asks for both. It is given the size of the slot that it should try for. */
static const char prepare_source[] =
    " STMFD R13!, {R14}\n"
    " MOV R0, #2: SWI XOS_ReadDynamicArea: LDMVSFD R13!, {PC}\n"
    " RSBS R1, R1, #160 * 1024: BLE slot\n"
    " MOV R0, #2: SWI XOS_ChangeDynamicArea: ADRVS R0, no_room: LDMVSFD R13!, {PC}\n"
    ".slot LDR R0, wanted: MVN R1, #0: SWI XWimp_SlotSize\n"
    " LDMFD R13!, {PC}^\n"
    ".no_room EQUD 0: EQUS \"There is not enough free memory for a screen of 160K\", 0: ALIGN\n"
    ".wanted EQUD 0\n";

static void add_file(DiscFiles *set, const char *folder, const char *name, FileWords words,
                     Buffer *contents)
{
    LOCAL_BUFFER path = {0};
    disc_files_add(set, buffer_set(&path, "%s/%s", folder, name), &(Entry){.contents = *contents},
                   words);
    if (contents->failed || path.failed) {
        arc_fail(&set->failure, "out of memory");
    }
    buffer_truncate(contents, 0);
}

static void write_utility(Buffer *file, uint32_t slot)
{
    Assembly *assembly = assemble_text(&(AssemblerInput){.path = APPLICATION_DISC_UTILITY},
                                       prepare_source, sizeof prepare_source - 1);
    if (assembly && assembly->size > 0) {
        buffer_append(file, assembly->bytes, assembly->size - 4);
        buffer_append_le32(file, slot);
    } else {
        file->failed = true;
    }
    assembly_free(assembly);
}

/* A ship over a chequered landscape, in the desktop's colours. */
static unsigned icon_colour(int x, int y)
{
    enum { WHITE = 0, BLACK = 7, DARK_GREEN = 13, GREEN = 10, YELLOW = 9, RED = 11, HORIZON = 11 };
    int from_middle = abs(2 * x - 33);
    if (y >= HORIZON) {
        return (x / 6 + (y - HORIZON) / 2) % 2 ? GREEN : DARK_GREEN;
    }
    if (y >= 3 && y <= 6 && from_middle < 6 * (y - 2)) {
        return x < 17 ? WHITE : YELLOW;
    }
    return y >= 7 && y <= 9 && from_middle < 2 * (10 - y) ? RED : BLACK;
}

/* One sprite of 16 colours in MODE 12, with no palette or mask. */
static void write_sprites(Buffer *file, const char *name)
{
    enum { WIDTH = 34, HEIGHT = 17, ROW_WORDS = 5, HEADER = 44, FIRST = 16, MODE = 12, NAME = 12 };
    enum { SIZE = HEADER + 4 * ROW_WORDS * HEIGHT };
    const uint32_t start[] = {1, FIRST, FIRST + SIZE, SIZE};
    const uint32_t shape[] = {ROW_WORDS - 1, HEIGHT - 1, 0,   (4 * WIDTH - 1) % 32,
                              HEADER,        HEADER,     MODE};
    for (size_t i = 0; i < COUNT_OF(start); i++) {
        buffer_append_le32(file, start[i]);
    }
    for (size_t i = 0; i < NAME; i++) {
        buffer_append_byte(file, i < strlen(name) ? (uint8_t)text_lower(name[i]) : 0);
    }
    for (size_t i = 0; i < COUNT_OF(shape); i++) {
        buffer_append_le32(file, shape[i]);
    }
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < 8 * ROW_WORDS; x += 2) {
            buffer_append_byte(file, (uint8_t)(icon_colour(x, y) | icon_colour(x + 1, y) << 4));
        }
    }
}

static void add_application(DiscFiles *set, const ArcImage *image, const char *folder)
{
    uint32_t end = image->load + (uint32_t)image->size;
    uint32_t needed = end - APPLICATION_BASE + WORKSPACE;
    bool is_absolute = image->load == APPLICATION_BASE && image->exec == APPLICATION_BASE;
    LOCAL_BUFFER file = {0};
    buffer_append_text(&file, "IconSprites <Obey$Dir>.!Sprites\n");
    add_file(set, folder, "!Boot", file_words_of_type(FILE_TYPE_OBEY), &file);
    buffer_printf(&file,
                  "IconSprites <Obey$Dir>.!Sprites\n"
                  "WimpSlot -min 32K -max 32K\n"
                  "Run <Obey$Dir>." APPLICATION_DISC_UTILITY "\n"
                  "WimpSlot -min %uK\n"
                  "Run <Obey$Dir>.!RunImage\n",
                  (unsigned)((needed + KILOBYTE - 1) / KILOBYTE));
    add_file(set, folder, "!Run", file_words_of_type(FILE_TYPE_OBEY), &file);
    buffer_append(&file, image->bytes, image->size);
    add_file(set, folder, "!RunImage",
             is_absolute ? file_words_of_type(FILE_TYPE_ABSOLUTE)
                         : (FileWords){true, image->load, image->exec},
             &file);
    write_sprites(&file, folder);
    add_file(set, folder, "!Sprites", file_words_of_type(FILE_TYPE_SPRITES), &file);
    write_utility(&file, MAX(needed, USUAL_SLOT));
    add_file(set, folder, APPLICATION_DISC_UTILITY, file_words_of_type(FILE_TYPE_UTILITY), &file);
}

/* Only letters, digits and the like are sure to suit both a directory and a sprite. */
static void name_folder(const char *name, Buffer *folder)
{
    buffer_set(folder, "!");
    for (; *name && !strchr(".,", *name) && folder->size <= NAME_LENGTH; name++) {
        char letter = text_lower(*name);
        if ((letter >= 'a' && letter <= 'z') || strchr("0123456789_-", letter)) {
            buffer_append(folder, name, 1);
        }
    }
    buffer_append_text(folder, folder->size == 1 ? "Program" : "");
}

bool application_disc_make(const ArcProgram *program, const char *name, Buffer *disc,
                           Buffer *folder, ArcError *error)
{
    const ArcApplication *own = program->application;
    DiscFiles set = {0};
    name_folder(name, folder);
    LOCAL_BUFFER title = {0};
    buffer_append_text(&title, buffer_text(folder) + (folder->size > 0));
    buffer_append_text(&title, title.size < 2 ? "Disc" : ""); /* one letter would be a drive */
    ArcError cause;
    bool ok = program->image.load >= APPLICATION_BASE ||
              arc_fail(&cause, "it %s at &%X, and an application must load at &8000 or above",
                       program->needs_os ? "is a module, assembled" : "loads",
                       (unsigned)program->image.load);
    if (own && own->start) {
        buffer_set(folder, "%.*s", (int)strcspn(own->start, "/"), own->start);
    } else if (ok) {
        add_application(&set, &program->image, buffer_text(folder));
    }
    ok = ok && disc_files_make(own && own->start ? &own->set : &set, buffer_text(&title),
                               ADFS_BOOT_NONE, disc, &cause);
    disc_files_free(&set);
    return ok || arc_fail(error, "%s: %s", program->name, cause.message);
}
