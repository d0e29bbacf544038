#include "formats/start/swi_names.h"

#include <string.h>

#include "arclander/disassemble.h"
#include "formats/disc/disc_files.h"

enum { CHUNK_SIZE = 64, X_BIT = 0x20000 };

/* Each has its prefix, and then its first names in order. */
static const struct {
    uint32_t base;
    const char *names;
} chunks[] = {
    {0x40080, "Font CacheAddr FindFont LoseFont ReadDefn ReadInfo StringWidth Paint"},
    {0x400C0,
     "Wimp Initialise CreateWindow CreateIcon DeleteWindow DeleteIcon OpenWindow CloseWindow Poll "
     "RedrawWindow UpdateWindow GetRectangle GetWindowState GetWindowInfo SetIconState "
     "GetIconState GetPointerInfo DragBox ForceRedraw SetCaretPosition GetCaretPosition CreateMenu "
     "DecodeMenu WhichIcon SetExtent SetPointerShape OpenTemplate CloseTemplate LoadTemplate "
     "ProcessKey CloseDown StartTask ReportError GetWindowOutline PollIdle PlotIcon SetMode "
     "SetPalette ReadPalette SetColour SendMessage CreateSubMenu SpriteOp BaseOfSprites BlockCopy "
     "SlotSize ReadPixTrans ClaimFreeMemory CommandWindow TextColour TransferBlock ReadSysInfo"},
    {0x40140, "Sound Configure Enable Stereo Speaker"},
    {0x40180, "Sound Volume SoundLog LogScale InstallVoice RemoveVoice AttachVoice ControlPacked "
              "Tuning Pitch Control AttachNamedVoice ReadControlBlock WriteControlBlock"},
    {0x401C0, "Sound QInit QSchedule QRemove QFree QSDispatch QTempo QBeat QInterface"},
    {0x40240, "ADFS DiscOp HDC Drives FreeSpace Retries DescribeDisc"},
    {0x40480, "FPEmulator Version"},
    {0x406C0, "Hourglass On Off Smash Start Percentage LEDs"},
    {0x40700, "Draw ProcessPath ProcessPathFP Fill FillFP Stroke"},
    {0x40740, "ColourTrans SelectTable SelectGCOLTable ReturnGCOL SetGCOL ReturnColourNumber"},
    {0x41500, "MessageTrans FileInfo OpenFile Lookup MakeMenus CloseFile"},
    {0x42700, "Squash Compress Decompress"},
    {0x43F40, "Joystick Read"},
    {0x80680, "SharedCLibrary LibInitAPCS_A LibInitAPCS_R LibInitModule LibInitAPCS_32"},
};

/* Those that RISC OS 2 and 3 added. The disassembler has the earlier ones. */
enum { LATER_KERNEL_SWIS = 0x47, LATER_KERNEL_COUNT = 27 };
static const char later_kernel[] =
    "OS AddToVector WriteEnv ReadArgs ReadRAMFsLimits ClaimDeviceVector ReleaseDeviceVector "
    "DelinkApplication RelinkApplication HeapSort ExitAndDie ReadMemMapInfo ReadMemMapEntries "
    "SetMemMapEntries AddCallBack ReadDefaultHandler SetECFOrigin SerialOp "
    "ReadSysInfo Confirm ChangedBox CRC ReadDynamicArea PrintChar ChangeRedirection "
    "RemoveCallBack FindMemMapEntries SetColour";

/* A list ends with an empty name. As in RISC OS, a SWI beyond it goes by its place in the chunk. */
static void name_from_list(const char *list, const char *end, char separator, unsigned index,
                           Buffer *name)
{
    const char *word = list, *after = memchr(list, separator, (size_t)(end - list));
    buffer_set(name, "%.*s_", (int)MIN((after ? after : end) - list, CHUNK_SIZE), list);
    for (unsigned i = 0; i <= index && word; i++) {
        word = after && after > word ? after + 1 : NULL;
        after = word ? memchr(word, separator, (size_t)(end - word)) : NULL;
    }
    int length = word ? (int)MIN((after ? after : end) - word, CHUNK_SIZE) : 0;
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
    if (file->size < HEADER_SIZE || read_le32(bytes + CHUNK_BASE) != number - number % CHUNK_SIZE ||
        read_le32(bytes + NAMES) - 1 >= file->size - 1) {
        return false;
    }
    name_from_list((const char *)bytes + read_le32(bytes + NAMES), (const char *)bytes + file->size,
                   '\0', number % CHUNK_SIZE, name);
    return true;
}

const char *swi_name(uint32_t number, const ArcProgram *program, Buffer *name)
{
    number &= 0xFFFFFF & ~(uint32_t)X_BIT;
    for (size_t i = 0; i < COUNT_OF(chunks); i++) {
        const char *names = chunks[i].names;
        if (number - chunks[i].base < CHUNK_SIZE) {
            name_from_list(names, names + strlen(names), ' ', number % CHUNK_SIZE, name);
            return buffer_text(name);
        }
    }
    if (number >= LATER_KERNEL_SWIS && number < LATER_KERNEL_SWIS + LATER_KERNEL_COUNT) {
        name_from_list(later_kernel, later_kernel + strlen(later_kernel), ' ',
                       number - LATER_KERNEL_SWIS, name);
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
