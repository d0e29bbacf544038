/* Writers of archives, discs and ROMs, so that tests can wrap the demo in each. They follow
 * the formats' descriptions, and share no code with the readers. Link with test-support. */
#pragma once

#include "base/buffer.h"

/* A list ends with a NULL path. The files of one folder must stand together. */
typedef struct {
    const char *path;
    const void *bytes;
    size_t size;
    uint32_t load, exec; /* both 0 for a file with neither addresses nor a type */
} Fixture;

#define TYPE(type) (0xFFF00000U | (type) << 8)

Fixture fixture_demo(const char *path, uint32_t load, uint32_t exec);
Fixture fixture_text(const char *path, const char *text, uint32_t load);
Fixture fixture_buffer(const char *path, const Buffer *buffer);

/* The demo in !Demo, where only its !Run tells it from a decoy. */
enum { APPLICATION_FILES = 5 };
void fixture_application(Fixture files[APPLICATION_FILES + 1]);

enum {
    ZIP_DEFLATED = 1,
    ZIP_ACORN_FIELD = 2,
    ZIP_LONG_FIELD = 4, /* the field claims 24 bytes, as some writers have it */
};
Buffer fixture_zip(const Fixture *files, unsigned style);

typedef enum {
    SPARK_STORED = 2,
    SPARK_PACKED = 3,
    SPARK_SQUEEZED = 4,
    SPARK_CRUNCHED = 8,
    SPARK_SQUASHED = 9,
    SPARK_COMPRESSED = 127,
} SparkMethod;
Buffer fixture_spark(const Fixture *files, SparkMethod method);

/* A deleted row comes before each file. */
Buffer fixture_arcfs(const Fixture *files, SparkMethod method);
/* The files must all be in one folder. Those under ten bytes are stored. */
Buffer fixture_packdir(const Fixture *files, unsigned widest_code);
Buffer fixture_squash(const Fixture *file);
Buffer fixture_tar(const Fixture *files);
Buffer fixture_gzip(const void *bytes, size_t size);

/* Both stop after the last sector in use. On the E disc, every file starts in the second sector of
 * a fragment, and goes on in 2 K pieces with free space between. The free fragments' links equal
 * the first file's id. */
Buffer fixture_d_disc(const Fixture *files);
Buffer fixture_e_disc(const Fixture *files);

/* The files begin `start` bytes into the disc. Unless its sides alternate, it stops after them. */
Buffer fixture_l_disc(const Fixture *files, size_t start, bool alternates_sides);
/* Is set to run its !Boot. With big directories it is F+. */
Buffer fixture_f_disc(const Fixture *files, bool is_big);
Buffer fixture_e_plus_disc(const Fixture *files);

/* A kernel that names itself and only loops, and a chain of empty modules that fills the rest. */
Buffer fixture_rom(size_t size, const char *version);
Buffer fixture_rom_chip(const Buffer *rom, unsigned lane);

/* How many files, from the first, are in the same folder `offset` bytes into their paths; 0 if the
 * first is not in a folder there. */
size_t fixture_folder_size(const Fixture *files, size_t count, size_t offset);
size_t fixture_count(const Fixture *files);
