#include "formats/rom/rom_image.h"

#include <string.h>

#include "arclander/board.h"
#include "base/bits.h"

/* The kernel comes first. Then each module follows a word with the distance to the next, and a zero
 * ends the chain. A module's header has the offset of its title. */
enum { KERNEL_MOST_BYTES = 0x80000, MODULE_TITLE = 16, MODULE_HEADER_SIZE = 28 };

/* Returns what follows the text in the kernel, or NULL. At least `spare` bytes do. */
static const uint8_t *find_in_kernel(const uint8_t *bytes, size_t size, const char *text,
                                     size_t spare)
{
    size_t length = strlen(text), searched = MIN(size, KERNEL_MOST_BYTES);
    if (searched < length + spare) {
        return NULL;
    }
    const uint8_t *end = bytes + searched - length - spare + 1;
    for (const uint8_t *at = bytes; (at = memchr(at, text[0], (size_t)(end - at))); at++) {
        if (memcmp(at, text, length) == 0) {
            return at + length;
        }
    }
    return NULL;
}

bool rom_image_is_acorns(const uint8_t *bytes, size_t size)
{
    return find_in_kernel(bytes, size, "UtilityModule", 0) != NULL;
}

/* Every ROM has FileSwitch early in its chain. Returns 0 without it. */
static size_t find_chain(const uint8_t *bytes, size_t size)
{
    static const char title[] = "FileSwitch";
    for (size_t at = 4; at + MODULE_HEADER_SIZE + sizeof title <= size; at += 4) {
        uint32_t offset = read_le32(bytes + at + MODULE_TITLE);
        if (offset <= size - at - sizeof title && offset < read_le32(bytes + at - 4) &&
            read_le32(bytes + at) == 0 && memcmp(bytes + at + offset, title, sizeof title) == 0) {
            return at;
        }
    }
    return 0;
}

/* A chain that turns to nonsense proves nothing, so only a likely module counts. */
static bool chain_runs_past_end(const uint8_t *bytes, size_t size)
{
    size_t at = find_chain(bytes, size);
    while (at > 0 && at + MODULE_HEADER_SIZE <= size) {
        uint32_t length = read_le32(bytes + at - 4);
        if (length % 4 != 0 || length > ARC_MAX_ROM_SIZE ||
            read_le32(bytes + at + MODULE_TITLE) >= length) {
            return false;
        }
        at += length;
    }
    return at > size;
}

bool rom_image_check(const uint8_t *bytes, size_t size, ArcError *error)
{
    enum { VERSION_SIZE = sizeof "3.10" - 1 };
    const char *version =
        (const char *)find_in_kernel(bytes, size, "MOS Utilities\t", VERSION_SIZE);
    bool has_version = version && version[0] >= '0' && version[0] <= '9' && version[1] == '.' &&
                       version[2] >= '0' && version[2] <= '9';
    if (has_version && memcmp(version, "3.5", 3) >= 0) {
        return arc_fail(error,
                        "it is RISC OS %.3s, for the Risc PC or later. An Archimedes takes Arthur, "
                        "RISC OS 2, or RISC OS 3.0 or 3.1",
                        version);
    }
    if (has_version && chain_runs_past_end(bytes, size)) {
        return arc_fail(error,
                        "it is only the first %zu bytes of a ROM: its modules go on past its end. "
                        "Copy it again, or if it is in four parts, give the folder that holds them",
                        size);
    }
    return arc_rom_check(bytes, size, error);
}
