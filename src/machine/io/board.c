/* What is wired to IOC: the keyboard, the clock, and the floppy controller with its latches.
 *
 * They share one event, so that a machine which uses none of them pays for no more than that. */
#include "machine/internal.h"

#include <string.h>
#include <zlib.h>

enum { BANK_FLOPPY = 1, BANK_LATCHES = 5, LATCH_B = 0x18, LATCH_A = 0x40 };

/* All of these act when low. */
enum { A_DRIVE_0 = 0x01, A_SIDE_1 = 0x10, A_MOTOR = 0x20, A_FORGET_CHANGE = 0x80 };
enum { B_DOUBLE_DENSITY = 0x02, B_RESET = 0x08 };

void board_power_on(Board *board)
{
    *board = (Board){.drive.disc_has_changed = true};
    keyboard_reset(&board->keyboard);
    input_link_power_on(&board->link);
    pcf_reset(&board->clock);
    wd_reset(&board->controller);
}

static void drive_lines_to_ioc(MachineState *state)
{
    const Board *board = &state->board;
    Ioc *ioc = &state->ioc;
    ioc_set_pin(ioc, IOC_PIN_I2C_DATA, !board->clock.pulls_sda_low);
    ioc_set_pin(ioc, IOC_PIN_FLOPPY_READY, drive_is_ready(&board->drive));
    ioc_set_level(ioc, IOC_GROUP_B, IOC_B_DISC_CHANGED,
                  board->drive.is_selected && board->drive.disc_has_changed);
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
    machine_schedule(machine, EVENT_BOARD, due);
    drive_lines_to_ioc(state);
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
        wd_advance(&board->controller, &board->drive, machine->disc);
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

uint8_t board_read(ArcMachine *machine, unsigned bank, unsigned offset)
{
    Board *board = &machine->state.board;
    if (bank != BANK_FLOPPY) {
        return IO_UNDRIVEN;
    }
    uint8_t byte = wd_read(&board->controller, &board->drive, (WdRegister)bits(offset, 3, 2),
                           machine_now(machine));
    drive_lines_to_ioc(&machine->state);
    return byte;
}

static void write_latch_a(Drive *drive, uint8_t value)
{
    drive->is_selected = !(value & A_DRIVE_0);
    drive->side = !(value & A_SIDE_1);
    drive->motor_is_on = !(value & A_MOTOR);
    if (drive->is_selected && drive->has_disc && !(value & A_FORGET_CHANGE)) {
        drive->disc_has_changed = false;
    }
}

static void write_latch_b(Wd1772 *controller, uint8_t value)
{
    if (!(value & B_RESET)) {
        wd_reset(controller);
    }
    controller->single_density = value & B_DOUBLE_DENSITY;
}

void board_write(ArcMachine *machine, unsigned bank, unsigned offset, uint8_t value)
{
    Board *board = &machine->state.board;
    ArcTime now = machine_now(machine);
    if (bank == BANK_FLOPPY) {
        wd_write(&board->controller, (WdRegister)bits(offset, 3, 2), value, now);
    } else if (bank == BANK_LATCHES && offset == LATCH_A) {
        write_latch_a(&board->drive, value);
    } else if (bank == BANK_LATCHES && offset == LATCH_B) {
        write_latch_b(&board->controller, value);
    }
    board_update(machine, now);
}

/* ---- From outside ---- */

void arc_disc_insert(ArcMachine *machine, const uint8_t *image)
{
    Drive *drive = &machine->state.board.drive;
    if (image) {
        memmove(machine->disc, image, ARC_DISC_SIZE);
    }
    drive->has_disc = image;
    drive->disc_has_changed = true;
    drive->disc_crc = image ? (uint32_t)crc32(0, image, ARC_DISC_SIZE) : 0;
    drive->writes = 0;
    drive_lines_to_ioc(&machine->state);
    bus_update_interrupts(machine);
}

const uint8_t *arc_disc_image(const ArcMachine *machine)
{
    return machine->state.board.drive.has_disc ? machine->disc : NULL;
}

ArcBoardStatus arc_board_status(const ArcMachine *machine)
{
    const MachineState *state = &machine->state;
    const Drive *drive = &state->board.drive;
    uint8_t lamps = state->board.keyboard.lamps;
    return (ArcBoardStatus){
        .has_rom = machine->rom,
        .rom_crc = state->rom.crc,
        .awaits_program = state->entry.is_awaited,
        .caps_lock = lamps & KEYBOARD_CAPS_LOCK,
        .num_lock = lamps & KEYBOARD_NUM_LOCK,
        .scroll_lock = lamps & KEYBOARD_SCROLL_LOCK,
        .disc_lamp = drive->is_selected && drive->motor_is_on,
        .has_disc = drive->has_disc,
        .disc_crc = drive->disc_crc,
        .disc_writes = drive->writes,
    };
}
