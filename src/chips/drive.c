#include "chips/drive.h"

enum { CYLINDERS = 80, LAST_REACHABLE_CYLINDER = 82, SIDES = 2, SECTORS = 5 };
enum { GAP = 0x4E, SYNCS = 3, ZEROS = 12, CRC_BYTES = 2 };

/* The first sector follows the index after a gap. Each is laid out like this. */
enum {
    FIRST_SECTOR_AT = 60,
    ID_MARK_AT = ZEROS + SYNCS,
    DATA_MARK_AT = ID_MARK_AT + DRIVE_ID_MARK_TO_DATA_MARK,
    SECTOR_PITCH = DATA_MARK_AT + 1 + DRIVE_SECTOR_BYTES + CRC_BYTES + 90,
};

void drive_step(Drive *drive, bool inwards)
{
    if (!drive->is_selected) {
        return;
    }
    if (inwards ? drive->cylinder < LAST_REACHABLE_CYLINDER : drive->cylinder > 0) {
        drive->cylinder = (uint8_t)(drive->cylinder + (inwards ? 1 : -1));
    }
    drive->disc_has_changed = !drive->has_disc;
}

static bool can_reach(const Drive *drive, unsigned sector)
{
    return drive_is_ready(drive) && drive->cylinder < CYLINDERS && sector < SECTORS;
}

static size_t offset_of(const Drive *drive, unsigned sector)
{
    return (((size_t)drive->cylinder * SIDES + drive->side) * SECTORS + sector) *
           DRIVE_SECTOR_BYTES;
}

int drive_sector_marked_at(const Drive *drive, unsigned position)
{
    unsigned along = position - FIRST_SECTOR_AT;
    bool is_mark = along % SECTOR_PITCH == ID_MARK_AT && can_reach(drive, along / SECTOR_PITCH);
    return is_mark ? (int)(along / SECTOR_PITCH) : DRIVE_NO_SECTOR;
}

/* CRC-16 with the CCITT polynomial, the top bit first. */
static uint16_t crc_with(uint16_t crc, uint8_t byte)
{
    crc ^= (uint16_t)(byte << 8);
    for (int count = 0; count < 8; count++) {
        crc = (uint16_t)(crc << 1 ^ (crc & 0x8000 ? 0x1021 : 0));
    }
    return crc;
}

static uint16_t crc_of_field(uint8_t mark, const uint8_t *bytes, unsigned size)
{
    uint16_t crc = 0xFFFF;
    for (unsigned index = 0; index <= SYNCS; index++) {
        crc = crc_with(crc, index < SYNCS ? DRIVE_SYNC : mark);
    }
    for (unsigned index = 0; index < size; index++) {
        crc = crc_with(crc, bytes[index]);
    }
    return crc;
}

/* A field is zeros, syncs, its mark, its bytes, a checksum, and the gap up to the next. */
static uint8_t byte_of_field(unsigned index, uint8_t mark, const uint8_t *bytes, unsigned size)
{
    if (index <= ZEROS + SYNCS) {
        return index < ZEROS ? 0 : index < ZEROS + SYNCS ? DRIVE_SYNC : mark;
    }
    index -= ZEROS + SYNCS + 1;
    if (index < size) {
        return bytes[index];
    }
    if (index >= size + CRC_BYTES) {
        return GAP;
    }
    return (uint8_t)(crc_of_field(mark, bytes, size) >> (index == size ? 8 : 0));
}

uint8_t drive_read(const Drive *drive, const uint8_t *disc, unsigned position)
{
    unsigned sector = (position - FIRST_SECTOR_AT) / SECTOR_PITCH;
    unsigned index = (position - FIRST_SECTOR_AT) % SECTOR_PITCH;
    if (!can_reach(drive, sector)) {
        return GAP;
    }
    if (index < DRIVE_ID_MARK_TO_DATA_MARK) {
        const uint8_t id[] = {drive->cylinder, drive->side, (uint8_t)sector, DRIVE_SIZE_CODE};
        return byte_of_field(index, DRIVE_ID_MARK, id, sizeof id);
    }
    return byte_of_field(index - DRIVE_ID_MARK_TO_DATA_MARK, DRIVE_DATA_MARK,
                         disc + offset_of(drive, sector), DRIVE_SECTOR_BYTES);
}

void drive_write(Drive *drive, uint8_t *disc, unsigned sector, unsigned index, uint8_t byte)
{
    if (can_reach(drive, sector) && index < DRIVE_SECTOR_BYTES) {
        disc[offset_of(drive, sector) + index] = byte;
        drive->writes += index == 0;
    }
}
