#include "formats/start/swi_names.h"

#include <string.h>

#include "arclander/disassemble.h"
#include "assembler/swis.h"
#include "formats/disc/disc_files.h"

/* A list ends with an empty name. As in RISC OS, a SWI beyond it goes by its place in the chunk. */
static void name_from_list(const char *list, const char *end, unsigned index, Buffer *name)
{
    const char *word = list, *after = memchr(list, '\0', (size_t)(end - list));
    buffer_set(name, "%.*s_", (int)MIN((after ? after : end) - list, (int)SWI_CHUNK_SIZE), list);
    for (unsigned i = 0; i <= index && word; i++) {
        word = after && after > word ? after + 1 : NULL;
        after = word ? memchr(word, '\0', (size_t)(end - word)) : NULL;
    }
    int length = word ? (int)MIN((after ? after : end) - word, (int)SWI_CHUNK_SIZE) : 0;
    if (length > 0) {
        buffer_printf(name, "%.*s", length, word);
    } else {
        buffer_printf(name, "%u", index);
    }
}

static bool name_from_module(const AdfsFile *file, uint32_t number, Buffer *name)
{
    enum { CHUNK_BASE = 0x1C, NAMES = 0x24, HEADER_SIZE = 0x28 };
    const uint8_t *bytes = file->bytes;
    if (file->size < HEADER_SIZE ||
        read_le32(bytes + CHUNK_BASE) != number - number % SWI_CHUNK_SIZE ||
        read_le32(bytes + NAMES) - 1 >= file->size - 1) {
        return false;
    }
    name_from_list((const char *)bytes + read_le32(bytes + NAMES), (const char *)bytes + file->size,
                   number % SWI_CHUNK_SIZE, name);
    return true;
}

const char *swi_name(uint32_t number, const ArcProgram *program, Buffer *name)
{
    number &= 0xFFFFFF & ~SWI_X_BIT;
    if (swi_to_name(number, name)) {
        return buffer_text(name);
    }
    const AdfsFileArray *files =
        program->application ? &program->application->set.files : &(AdfsFileArray){0};
    for (size_t i = 0; number >= 0x200 && i < files->count; i++) {
        if (name_from_module(files->items + i, number, name)) {
            return buffer_text(name);
        }
    }
    ArcDisassembly call = arc_disassemble(0xEF000000 | number, 0, NULL);
    const char *operand = call.text + ARC_MNEMONIC_WIDTH;
    return buffer_set(name, "%s%s", operand[0] == '&' ? "SWI " : "", operand);
}
