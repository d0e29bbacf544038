/* The processor's view of memory: remembered mappings, and decoded pages. */
#include "cpu/fast.h"

#include <stdlib.h>
#include <string.h>

/* A ROM runs through much code once only, and the decoded form is ten times the size. When there is
 * a lot it is all dropped, though too seldom to slow a program that does need more. */
enum { PAGES_BEFORE_PURGE = 160, INSTRUCTIONS_BETWEEN_PURGES = 1 << 22 };

static bool same_speed(ArcSpeed a, ArcSpeed b)
{
    return a.n == b.n && a.s == b.s;
}

void arc_cpu_map_changed(ArcCpu *cpu)
{
    while (cpu->known_page_count > 0) {
        unsigned known = cpu->known_pages[--cpu->known_page_count];
        Shortcuts *shortcuts = &cpu->all_shortcuts[known / PAGE_COUNT];
        unsigned number = known % PAGE_COUNT;
        shortcuts->load[number] = shortcuts->store[number] = NULL;
        shortcuts->code[number] = NULL;
        shortcuts->is_known[number] = false;
    }
}

void cpu_learn_page(ArcCpu *cpu, unsigned number, bool privileged)
{
    Shortcuts *shortcuts = &cpu->all_shortcuts[privileged];
    ArcPage *page = &shortcuts->mapping[number];
    *page = cpu->bus.map(cpu->bus.context, number * ARC_PAGE_SIZE, privileged);
    if (page->speed.n == 0) {
        page->speed = ARC_DRAM_SPEED;
    }
    shortcuts->is_known[number] = true;
    cpu->known_pages[cpu->known_page_count++] = (uint16_t)(privileged * PAGE_COUNT + number);
    if (page->memory && same_speed(page->speed, ARC_DRAM_SPEED)) {
        if (!cpu->watched[number].loads) {
            shortcuts->load[number] = page->memory;
        }
        if (!cpu->watched[number].stores && page->writable && !cpu->code[page->frame]) {
            shortcuts->store[number] = page->memory;
        }
    }
}

/* ---- Decoded code ---- */

static void drop_code(ArcCpu *cpu, unsigned frame)
{
    cpu->code_count -= cpu->code[frame] != NULL;
    free(cpu->code[frame]);
    cpu->code[frame] = NULL;
    arc_cpu_map_changed(cpu);
}

void cpu_forget_code(ArcCpu *cpu)
{
    for (unsigned frame = 0; frame < ARC_MAX_FRAMES; frame++) {
        if (cpu->code[frame]) {
            drop_code(cpu, frame);
        }
    }
}

static CodePage *create_code(const ArcPage *page, uint32_t address, bool is_tracked)
{
    CodePage *code = malloc(sizeof *code + (is_tracked ? WORDS_PER_PAGE * sizeof(Tracked) : 0));
    if (!code) {
        return NULL;
    }
    for (uint32_t word = 0; word <= WORDS_PER_PAGE; word++) {
        code->ops[word].handler = word < WORDS_PER_PAGE ? fast_undecoded : fast_end_of_page;
        code->ops[word].address = (address + 4 * word) & ARC_PC_MASK;
    }
    for (uint32_t word = 0; word < COUNT_OF(code->refill); word++) {
        code->refill[word] = cost_refill(page->speed, 4 * word);
    }
    code->memory = page->memory;
    code->speed = page->speed;
    code->stores = 0;
    memset(code->is_in_idiom, false, sizeof code->is_in_idiom);
    return code;
}

static void purge_if_crowded(ArcCpu *cpu)
{
    uint64_t now = cpu->state.counts.instructions;
    if (cpu->code_count >= PAGES_BEFORE_PURGE &&
        now - cpu->purged_at >= INSTRUCTIONS_BETWEEN_PURGES) {
        cpu->purged_at = now;
        cpu_forget_code(cpu);
    }
}

const CodePage *cpu_bind_code(ArcCpu *cpu, uint32_t address)
{
    purge_if_crowded(cpu);
    bool privileged = is_privileged(cpu);
    ArcPage page = *cpu_page(cpu, address, privileged);
    if (!page.memory) {
        return NULL;
    }
    CodePage *code = cpu->code[page.frame];
    if (!code || code->ops[0].address != address || code->memory != page.memory ||
        !same_speed(code->speed, page.speed)) {
        drop_code(cpu, page.frame); /* which also closes the frame's shortcuts for stores */
        code = cpu->code[page.frame] = create_code(&page, address, cpu->tracker);
        cpu->code_count += code != NULL;
        cpu_page(cpu, address, privileged);
    }
    cpu->all_shortcuts[privileged].code[address / ARC_PAGE_SIZE] = code;
    return code;
}

static void make_stale(CodePage *code, uint32_t first, uint32_t last)
{
    first -= code->is_in_idiom[first] ? MIN(first, LONGEST_IDIOM - 1) : 0;
    for (uint32_t word = first; word <= last; word++) {
        code->ops[word].handler = fast_undecoded;
    }
}

void arc_cpu_memory_changed(ArcCpu *cpu, unsigned frame, uint32_t offset, uint32_t length)
{
    CodePage *code = frame < ARC_MAX_FRAMES ? cpu->code[frame] : NULL;
    if (!code || length == 0 || offset >= ARC_PAGE_SIZE) {
        return;
    }
    uint32_t last = offset + MIN(length, ARC_PAGE_SIZE - offset) - 1;
    make_stale(code, offset / 4, last / 4);
    if (++code->stores > STORES_BEFORE_EVICTION) {
        drop_code(cpu, frame);
    }
}

/* ---- Loads and stores ---- */

static void report(ArcCpu *cpu, uint32_t address, unsigned size, uint32_t value, unsigned kind)
{
    const PageWatch *page = &cpu->watched[address / ARC_PAGE_SIZE];
    WatchSet watchers = kind == ARC_WATCH_STORES ? page->stores : page->loads;
    if (watchers) {
        cpu_tell_of_access(cpu, watchers,
                           &(ArcAccess){address, value, (uint8_t)size, kind == ARC_WATCH_STORES});
    }
}

bool arc_cpu_load(ArcCpu *cpu, uint32_t address, unsigned size, bool privileged, uint32_t *value)
{
    if (address >= ARC_ADDRESS_SPACE) {
        return false;
    }
    const ArcPage *page = cpu_page(cpu, address, privileged);
    uint32_t aligned = address & ~3U;
    uint32_t word = 0;
    if (page->memory) {
        word = read_le32(page->memory + aligned % ARC_PAGE_SIZE);
    } else if (page->device) {
        word = cpu->bus.read(cpu->bus.context, aligned);
    } else {
        return false;
    }
    uint32_t rotated = rotate_loaded_word(word, address);
    *value = size == 1 ? rotated & 0xFF : rotated;
    report(cpu, size == 1 ? address : aligned, size, size == 1 ? *value : word, ARC_WATCH_LOADS);
    return true;
}

bool arc_cpu_store(ArcCpu *cpu, uint32_t address, unsigned size, bool privileged, uint32_t value)
{
    if (address >= ARC_ADDRESS_SPACE) {
        return false;
    }
    const ArcPage *page = cpu_page(cpu, address, privileged);
    const uint32_t on_the_pins = address; /* MEMC takes page numbers from the lowest bits too */
    if (size == 1) {
        value &= 0xFF;
    } else {
        address &= ~3U;
    }
    if (page->memory && page->writable) {
        uint32_t offset = address % ARC_PAGE_SIZE;
        if (size == 1) {
            page->memory[offset] = (uint8_t)value;
        } else {
            write_le32(page->memory + offset, value);
        }
        arc_cpu_memory_changed(cpu, page->frame, offset, size);
    } else if (page->device) {
        cpu->bus.write(cpu->bus.context, on_the_pins, size == 1 ? value * 0x01010101U : value);
    } else {
        return false;
    }
    report(cpu, address, size, value, ARC_WATCH_STORES);
    return true;
}

/* ---- Marked instructions ---- */

void cpu_decode_afresh(ArcCpu *cpu, uint32_t address)
{
    for (unsigned frame = 0; frame < ARC_MAX_FRAMES; frame++) {
        CodePage *code = cpu->code[frame];
        if (code && address - code->ops[0].address < ARC_PAGE_SIZE) {
            make_stale(code, address / 4 % WORDS_PER_PAGE, address / 4 % WORDS_PER_PAGE);
        }
    }
}

void cpu_set_waypoint(ArcCpu *cpu, uint32_t address)
{
    if (cpu->waypoint != address) {
        cpu_decode_afresh(cpu, cpu->waypoint);
        cpu_decode_afresh(cpu, address);
        cpu->waypoint = address;
    }
}
