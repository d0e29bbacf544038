#include "formats/start/long_names.h"

#include <stdlib.h>
#include <string.h>

#include "assembler/assembler.h"
#include "formats/disc/disc_files.h"

enum { NAME_LENGTH = 10, MAX_RENAMES = 2000 };

/* A name in a directory. */
typedef struct Seen {
    char *key;  /* the directory's path, and then the name as it would be cut */
    char *name; /* whole */
} Seen;

typedef struct Rename {
    const char *name;
    char short_name[NAME_LENGTH + 1];
} Rename;

/* It claims the vectors that take a path or a command. When it finds a long name in one, it calls
 * the vector again with a copy that has the short name. The table of names follows the code: a
 * long one in lower case and its short one, each ended by a zero. */
static const char source[] =
    "P%=0\n[OPT 2\n"
    "EQUD 0: EQUD claim: EQUD release: EQUD 0: EQUD title: EQUD 0: EQUD 0\n"
    ".title EQUS \"LongNames\": EQUB 0: ALIGN\n"
    ".claim   MOV R4, #0: B vectors\n"
    ".release MOV R4, #1\n"
    ".vectors STMFD R13!, {R14}\n"
    "  MOV R0, #&05: ADR R1, command: BL vector\n"
    "  MOV R0, #&08: ADR R1, file:    BL vector\n"
    "  MOV R0, #&0C: ADR R1, list:    BL vector\n"
    "  MOV R0, #&0D: ADR R1, open:    BL vector\n"
    "  MOV R0, #&0F: ADR R1, control: BL vector\n"
    "  LDMFD R13!, {PC}^\n"
    ".vector STMFD R13!, {R14}: MOV R2, #0\n"
    "  TEQ R4, #0: SWIEQ &2001F \\ XOS_Claim\n"
    "  TEQ R4, #1: SWIEQ &20020 \\ XOS_Release\n"
    "  LDMFD R13!, {PC}\n"

    ".command STMFD R13!, {R0, R9, R14}: MOV R9, #&05: SUB R13, R13, #256\n"
    "  MOV R12, R0: BL shorten\n"
    "  ADDEQ R13, R13, #256: LDMEQFD R13!, {R0, R9, PC}^\n"
    "  MOV R0, R13: SWI &20034 \\ XOS_CallAVector\n"
    "  ADD R13, R13, #256: STRVS R0, [R13]: LDMFD R13!, {R0, R9, R14, PC}\n"
    ".list    SUB R12, R0, #9: CMP R12, #4: MOVCSS PC, R14: MOV R12, #&0C: B path\n"
    ".open    TST R0, #&C0: MOVEQS PC, R14: MOV R12, #&0D: B path\n"
    ".control CMP R0, #2: TEQCS R0, #4: MOVHIS PC, R14: MOV R12, #&0F: B path\n"
    ".file    MOV R12, #&08\n"
    ".path    STMFD R13!, {R1, R9, R14}: MOV R9, R12: SUB R13, R13, #256\n"
    "  MOVS R12, R1: BLNE shorten\n"
    "  ADDEQ R13, R13, #256: LDMEQFD R13!, {R1, R9, PC}^\n"
    "  MOV R1, R13: SWI &20034\n"
    "  ADD R13, R13, #256: LDMFD R13!, {R1, R9, R14, PC}\n"

    "\\ Copies the text at R12 to the stack, and gives EQ if nothing was changed.\n"
    ".shorten STMFD R13!, {R0-R6, R14}: ADD R1, R13, #32: ADD R6, R12, #255: MOV R5, #0\n"
    ".word    ADR R2, table\n"
    ".entry   LDRB R0, [R2]: TEQ R0, #0: BEQ copy: MOV R3, R12\n"
    ".compare LDRB R0, [R3], #1: LDRB R4, [R2], #1: TEQ R4, #0: BEQ whole\n"
    "  SUB R14, R0, #65: CMP R14, #26: ORRCC R0, R0, #32: TEQ R0, R4: BEQ compare\n"
    ".rest    LDRB R4, [R2], #1: TEQ R4, #0: BNE rest\n"
    ".next    LDRB R4, [R2], #1: TEQ R4, #0: BNE next: B entry\n"
    ".whole   BL ends: BNE next: SUB R12, R3, #1: MOV R5, #1: CMP R12, R6: BCS long\n"
    ".replace LDRB R0, [R2], #1: TEQ R0, #0: STRNEB R0, [R1], #1: BNE replace\n"
    ".copy    CMP R12, R6: BCS long: LDRB R0, [R12], #1: STRB R0, [R1], #1\n"
    "  BL ends: BNE copy: CMP R0, #32: BCS word: B done\n"
    ".long    MOV R5, #0\n"
    ".done    TEQ R5, #0: LDMFD R13!, {R0-R6, PC}\n"

    "\\ Gives EQ if R0 is a control code, or one of space . : \" ,\n"
    ".ends    CMP R0, #32: TEQLS R0, R0: TEQNE R0, #46: TEQNE R0, #58: TEQNE R0, #34\n"
    "  TEQNE R0, #44: MOV PC, R14\n"
    ".table\n]\n";

static size_t count_seen(const LongNames *names)
{
    return names->seen.count;
}

void long_names_note(LongNames *names, const char *path)
{
    size_t end = file_words_from_suffix(path, NULL);
    for (size_t at = 0, length; at < end; at += length + 1) {
        length = MIN(strcspn(path + at, "/"), end - at);
        Buffer key = {0};
        buffer_append(&key, path, at);
        disc_name_append(&key, path + at, length, NAME_LENGTH);
        Seen seen = {buffer_release(&key), buffer_copy(path + at, length)};
        Seen *place = seen.key && seen.name ? array_add(&names->seen) : NULL;
        if (place) {
            *place = seen;
        } else {
            free(seen.key);
            free(seen.name);
        }
    }
}

static int compare_seen(const void *left, const void *right)
{
    const Seen *a = left, *b = right;
    int order = text_compare(a->key, b->key);
    return order != 0 ? order : text_compare(a->name, b->name);
}

static const Rename *find_rename(const LongNames *names, const char *name, size_t length)
{
    const Rename *renames = names->renames.items;
    for (size_t i = 0; i < names->renames.count; i++) {
        if (text_starts_with(name, renames[i].name) && strlen(renames[i].name) == length) {
            return &renames[i];
        }
    }
    return NULL;
}

static void append_to_table(Buffer *table, const Rename *rename)
{
    size_t start = table->size;
    disc_name_append(table, rename->name, strlen(rename->name), SIZE_MAX);
    for (size_t i = start; i < table->size; i++) {
        char letter = text_lower((char)table->bytes[i]);
        table->bytes[i] = letter == '.' ? '/' : (uint8_t)letter;
    }
    buffer_append_byte(table, 0);
    buffer_append(table, rename->short_name, strlen(rename->short_name) + 1);
}

/* The short name is the first plain letters of the long one, and a number: "Chapter~12". */
static void add_rename(LongNames *names, const char *name, Buffer *table)
{
    size_t count = names->renames.count;
    if (count == MAX_RENAMES || strlen(name) <= NAME_LENGTH ||
        find_rename(names, name, strlen(name))) {
        return;
    }
    Rename rename = {.name = name};
    char tag[sizeof "~4294967295"];
    size_t room = NAME_LENGTH - (size_t)snprintf(tag, sizeof tag, "~%u", (unsigned)count + 1);
    size_t length = 0;
    for (const char *at = name; *at != '\0' && length < room; at++) {
        char letter = text_lower(*at);
        if ((letter >= 'a' && letter <= 'z') || strchr("!_0123456789", letter)) {
            rename.short_name[length++] = *at;
        }
    }
    memcpy(rename.short_name + length, tag, strlen(tag));
    array_push(&names->renames, rename);
    append_to_table(table, &rename);
}

void long_names_settle(LongNames *names, Buffer *module, ArcError *failure)
{
    Seen *seen = names->seen.items;
    if (count_seen(names) > 0) {
        qsort(seen, count_seen(names), sizeof *seen, compare_seen);
    }
    LOCAL_BUFFER table = {0};
    for (size_t i = 1; i < count_seen(names); i++) {
        if (text_equal(seen[i - 1].key, seen[i].key) &&
            !text_equal(seen[i - 1].name, seen[i].name)) {
            add_rename(names, seen[i - 1].name, &table);
            add_rename(names, seen[i].name, &table);
        }
    }
    if (table.size > 0) {
        Assembly *code =
            assemble_text(&(AssemblerInput){.path = "LongNames"}, source, sizeof source - 1);
        if (code && code->problem_count == 0) {
            buffer_append(module, code->bytes, code->size);
            buffer_append(module, table.bytes, table.size);
            buffer_extend(module, 4 - table.size % 4);
        } else {
            code ? assembly_fail(code, failure) : arc_fail(failure, "out of memory");
        }
        assembly_free(code);
    }
}

void long_names_apply(const LongNames *names, const char *path, Buffer *renamed)
{
    size_t end = file_words_from_suffix(path, NULL);
    for (size_t at = 0, length; at < end; at += length + 1) {
        length = MIN(strcspn(path + at, "/"), end - at);
        const Rename *rename = find_rename(names, path + at, length);
        buffer_printf(renamed, "%s%.*s", at > 0 ? "/" : "", rename ? NAME_LENGTH : (int)length,
                      rename ? rename->short_name : path + at);
    }
}

void long_names_free(LongNames *names)
{
    const Seen *seen = names->seen.items;
    for (size_t i = 0; i < count_seen(names); i++) {
        free(seen[i].key);
        free(seen[i].name);
    }
    array_free(&names->seen);
    array_free(&names->renames);
}
