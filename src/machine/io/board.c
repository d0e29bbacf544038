/* What is wired to IOC: the keyboard, the clock, and the disc controllers with their latches.
 *
 * They share one event, so that a machine which uses none of them pays for no more than that. */
#include "machine/internal.h"

enum { BANK_FLOPPY = 1, BANK_LATCHES = 5, LATCH_B = 0x18, LATCH_A = 0x40 };

/* The hard disc controller shares the latches' bank. These address lines reach it. */
enum { HARD_PARAMETERS = 0x04, HARD_DATA = 0x08, HARD_OTHER_WAY = 0x20 };

enum { B_UPPER_HEADS = 0x80 };

/* All of these act when low. */
enum { A_DRIVE_0 = 0x01, A_SIDE_1 = 0x10, A_MOTOR = 0x20, A_FORGET_CHANGE = 0x80 };
enum { B_DOUBLE_DENSITY = 0x02, B_RESET = 0x08 };

void board_power_on(Board *board)
{
    *board = (Board){.drives = {{.disc_has_changed = true}, {.disc_has_changed = true}}};
    keyboard_reset(&board->keyboard);
    input_link_power_on(&board->link);
    pcf_reset(&board->clock);
    wd_reset(&board->controller);
    hd_reset(&board->hard_controller);
}

void board_drive_lines(MachineState *state)
{
    const Board *board = &state->board;
    const Drive *drive = &board->drives[floppies_selected(board)];
    Ioc *ioc = &state->ioc;
    ioc_set_pin(ioc, IOC_PIN_I2C_DATA, !board->clock.pulls_sda_low);
    ioc_set_pin(ioc, IOC_PIN_FLOPPY_READY, drive_is_ready(drive));
    ioc_set_level(ioc, IOC_GROUP_B, IOC_B_DISC_CHANGED,
                  drive->is_selected && drive->disc_has_changed);
    ioc_set_level(ioc, IOC_GROUP_B, IOC_B_HARD_DISC, hd_wants_attention(&board->hard_controller));
    ioc_set_level(ioc, IOC_GROUP_FIQ, IOC_FIQ_FLOPPY_DATA, board->controller.data_request);
    ioc_set_level(ioc, IOC_GROUP_FIQ, IOC_FIQ_FLOPPY_DONE, board->controller.interrupt);
}

void board_update(ArcMachine *machine, ArcTime now)
{
    MachineState *state = &machine->state;
    Board *board = &state->board;
    input_link_type(board);
    ArcTime due = keyboard_advance(&board->keyboard, now);
    due = MIN(due, MIN(state->ioc.serial_sent_at, board->controller.due));
    machine_schedule(machine, EVENT_BOARD, MIN(due, board->hard_controller.due));
    board_drive_lines(state);
}

void board_due(ArcMachine *machine, ArcTime due)
{
    Ioc *ioc = &machine->state.ioc;
    Board *board = &machine->state.board;
    uint8_t byte = 0;
    if (keyboard_deliver(&board->keyboard, due, &byte)) {
        ioc_serial_receive(ioc, byte);
    }
    if (ioc_serial_deliver(ioc, due, &byte)) {
        keyboard_receive(&board->keyboard, byte, due);
    }
    if (board->controller.due <= due) {
        unsigned number = floppies_selected(board);
        wd_advance(&board->controller, &board->drives[number], machine->floppies[number]);
    }
    if (board->hard_controller.due <= due) {
        Platters platters = hard_disc_platters(machine);
        hd_advance(&board->hard_controller, &platters);
    }
    board_update(machine, due);
    bus_update_interrupts(machine);
}

/* ---- The bus ---- */

void board_follow_ioc(ArcMachine *machine)
{
    uint8_t pins = machine->state.ioc.pins_out;
    ArcTime now = machine_now(machine);
    pcf_drive(&machine->state.board.clock, pins & IOC_PIN_I2C_CLOCK, pins & IOC_PIN_I2C_DATA, now);
    board_update(machine, now);
}

static bool is_hard_controller(const ArcMachine *machine, unsigned bank, unsigned offset)
{
    return bank == BANK_LATCHES && machine->state.hard_disc.size > 0 &&
           (offset & ~(unsigned)(HARD_PARAMETERS | HARD_DATA | HARD_OTHER_WAY)) == 0;
}

static HdRegister hard_register(unsigned offset)
{
    return offset & HARD_DATA ? HD_DATA : offset & HARD_PARAMETERS ? HD_PARAMETERS : HD_COMMAND;
}

uint16_t board_read(ArcMachine *machine, unsigned bank, unsigned offset)
{
    Board *board = &machine->state.board;
    ArcTime now = machine_now(machine);
    uint16_t value = IO_UNDRIVEN;
    if (bank == BANK_FLOPPY) {
        value = wd_read(&board->controller, &board->drives[floppies_selected(board)],
                        (WdRegister)bits(offset, 3, 2), now);
        board_drive_lines(&machine->state);
    } else if (is_hard_controller(machine, bank, offset)) {
        Platters platters = hard_disc_platters(machine);
        value = hd_read(&board->hard_controller, &platters, hard_register(offset), now);
        board_update(machine, now);
    }
    return value;
}

static void write_latch_a(Board *board, uint8_t value)
{
    for (unsigned number = 0; number <= board->has_two_drives; number++) {
        Drive *drive = &board->drives[number];
        drive->is_selected = !(value & A_DRIVE_0 << number);
        drive->side = !(value & A_SIDE_1);
        drive->motor_is_on = !(value & A_MOTOR);
        if (drive->is_selected && drive->has_disc && !(value & A_FORGET_CHANGE)) {
            drive->disc_has_changed = false;
        }
    }
}

static void write_latch_b(Board *board, uint8_t value)
{
    if (!(value & B_RESET)) {
        wd_reset(&board->controller);
    }
    board->controller.single_density = value & B_DOUBLE_DENSITY;
    board->hard_controller.upper_heads = value & B_UPPER_HEADS;
}

void board_write(ArcMachine *machine, unsigned bank, unsigned offset, uint16_t value)
{
    Board *board = &machine->state.board;
    ArcTime now = machine_now(machine);
    if (bank == BANK_FLOPPY) {
        wd_write(&board->controller, (WdRegister)bits(offset, 3, 2), (uint8_t)value, now);
    } else if (bank == BANK_LATCHES && offset == LATCH_A) {
        write_latch_a(board, (uint8_t)value);
    } else if (bank == BANK_LATCHES && offset == LATCH_B) {
        write_latch_b(board, (uint8_t)value);
    } else if (is_hard_controller(machine, bank, offset)) {
        Platters platters = hard_disc_platters(machine);
        hd_write(&board->hard_controller, &platters, hard_register(offset), value, now);
    }
    board_update(machine, now);
}

/* ---- From outside ---- */

ArcBoardStatus arc_board_status(const ArcMachine *machine)
{
    const MachineState *state = &machine->state;
    const Board *board = &state->board;
    const Drive *selected = &board->drives[floppies_selected(board)];
    uint8_t lamps = board->keyboard.lamps;
    return (ArcBoardStatus){
        .has_rom = machine->rom,
        .rom_crc = state->rom.crc,
        .awaits_program = state->entry.is_awaited,
        .caps_lock = lamps & KEYBOARD_CAPS_LOCK,
        .num_lock = lamps & KEYBOARD_NUM_LOCK,
        .scroll_lock = lamps & KEYBOARD_SCROLL_LOCK,
        .disc_lamp = selected->is_selected && selected->motor_is_on,
        .has_disc = board->drives[0].has_disc,
        .disc_crc = board->drives[0].disc_crc,
        .disc_writes = board->drives[0].writes,
        .has_two_drives = board->has_two_drives,
        .start = board->is_fitted        ? ARC_START_FITTED
                 : board->has_two_drives ? ARC_START_DESKTOP
                                         : ARC_START_NONE,
        .has_hard_disc = state->hard_disc.size > 0,
        .hard_disc_writes = board->hard_disc_writes,
        .exits = state->seen.exits,
        .is_at_prompt = state->seen.has_prompted && !state->seen.has_desktop,
    };
}

ArcLack arc_machine_lack(const ArcMachine *machine)
{
    const OsState *os = &machine->state.os;
    return (ArcLack){os->refused_swi != 0, bits(os->refused_swi, 23, 0), os->lacks_floating_point,
                     os->missing_address};
}
