/* What the parts of the machine share. */
#pragma once

#include "machine/av/scanout.h"
#include "machine/av/speaker.h"
#include "machine/io/media.h"
#include "machine/state/state.h"

/* The numbers by which the CPU knows pages of memory. Those of RAM come first. */
enum {
    FIRST_ROM_FRAME = MAX_RAM_SIZE / ARC_PAGE_SIZE,
    EMPTY_SOCKET_FRAME = ARC_MAX_FRAMES - 1,
};

enum { IO_UNDRIVEN = 0xFF };

typedef struct {
    ArcStampedInput *events;
    size_t count, capacity;
} InputList;

typedef struct {
    ArcTime length;
    uint32_t refresh_clocks;
    ArcTime stall; /* for which the present line's DMA held the CPU up; only scan-out needs it */
} LineTiming;

struct ArcMachine {
    MachineState state;
    ArcCpu *cpu;
    uint8_t *ram;                       /* MAX_RAM_SIZE, of which the unused part costs nothing */
    uint8_t *rom;                       /* NULL under the built-in OS */
    uint8_t (*floppies)[ARC_DISC_SIZE]; /* for each drive, whether or not it has a disc */
    Media media;
    uint8_t empty_socket[ARC_PAGE_SIZE];
    uint8_t gathered_line[VIDC_MAX_LINE_PIXELS];
    Os os;
    InputList input[2]; /* by ArcStampKind */
    Scanout *scanout;   /* NULL while it is off */
    Speaker *speaker;   /* likewise */
    ArcSoundFilter sound_filter;

    /* Worked out from the state: see machine_state_changed. */
    Raster raster;
    LineTiming line_timing;
    ArcTime next_due;       /* of the events other than the line */
    uint64_t clocks_at_now; /* the CPU's count when `state.now` was last brought up to date */

    uint64_t restarts;
    bool observer_is_waiting; /* for the next instruction boundary */
};

/* The time, even in the middle of a run of the CPU. */
static inline ArcTime machine_now(const ArcMachine *machine)
{
    uint64_t clocks = cpu_state(machine->cpu)->counts.clocks - machine->clocks_at_now;
    return machine->state.now + clocks * machine->state.setup.clock_period;
}

/* machine.c */
void machine_power_on(ArcMachine *machine);
void machine_state_changed(ArcMachine *machine);

/* run.c */
void machine_schedule(ArcMachine *machine, Event event, ArcTime due);

/* bus.c */
ArcBus bus_of(ArcMachine *machine);
ArcPage bus_page(const ArcMachine *machine, uint32_t address, bool privileged);
void bus_update_interrupts(ArcMachine *machine);
void bus_timer_due(ArcMachine *machine, ArcTime due);

/* board.c */
void board_power_on(Board *board);
void board_update(ArcMachine *machine, ArcTime now);
void board_due(ArcMachine *machine, ArcTime due);
void board_follow_ioc(ArcMachine *machine);
void board_drive_lines(MachineState *state);
uint16_t board_read(ArcMachine *machine, unsigned bank, unsigned offset);
void board_write(ArcMachine *machine, unsigned bank, unsigned offset, uint16_t value);

/* boot.c */
void boot_watch_for_entry(ArcMachine *machine);
bool boot_is_at_entry(const ArcMachine *machine);
void boot_enter_program(ArcMachine *machine);
void boot_note_call(ArcMachine *machine, uint32_t instruction);

/* input_link.c */
void input_link_power_on(InputLink *link);
void input_link_take_input(ArcMachine *machine, const ArcInput *input);
void input_link_note_call(ArcMachine *machine, uint32_t instruction);
void input_link_type(Board *board);

/* display.c */
void display_update_raster(ArcMachine *machine);
void display_write_vidc(ArcMachine *machine, uint32_t data);
void display_line_due(ArcMachine *machine);
void display_flyback_due(ArcMachine *machine, ArcTime due);

/* sound.c */
void sound_follow_memc(ArcMachine *machine);
void sound_burst_due(ArcMachine *machine, ArcTime due);

/* input.c */
void input_schedule(ArcMachine *machine);
void input_due(ArcMachine *machine, ArcTime due);
void input_apply_frame(ArcMachine *machine);
void input_repeat_sets(ArcMachine *machine);
bool input_has_timed_character(const ArcMachine *machine);
