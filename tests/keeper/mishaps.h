/* Kills, full volumes and second windows, for the window of app/rig.h. They need no privilege. */
#pragma once

#include <sys/types.h>

#include "keeper/keeper.h"
#include "menu/hands.h"

/* A step is one write, rename or removal of a file by this process. */
typedef struct {
    unsigned steps;
    unsigned killed_at;          /* 0 for never */
    unsigned full_from, full_to; /* writes fail from the one step until the other */
    const char *full_folder; /* or NULL; nothing can be written beneath a path with this in it */
} Mishaps;

extern Mishaps mishaps;

/* For each test: a scratch folder of its own, with temporary/ for temporary files. */
int enter_fresh(void **state);
int leave_fresh(void **state);
#define FRESH(test) cmocka_unit_test_setup_teardown(test, enter_fresh, leave_fresh)

/* Runs `deeds` in another process, which is killed when it returns. That one starts with no window.
 */
pid_t begin_elsewhere(void (*deeds)(void));
void await_kill(pid_t process);
void do_elsewhere(void (*deeds)(void));

void write_text(const char *path, const char *text);
size_t count_files(const char *folder);
/* The path of the newest, which lasts until the next call. */
const char *newest_in(const char *folder);
/* The path that a message ends with. */
const char *path_after(const char *message, const char *words);

void obey(const char *command);
void perform(Action action);

/* A ROM of two words, with this floppy or hard disc; and writes as if by its guest. */
Options under_idle_rom(const char *floppy, const char *hard_disc);
void make_hard_image(const char *path);
void put_sector(unsigned drive, uint32_t sector, uint8_t byte);
int sector_in_file(const char *path, uint32_t sector);

/* In the demo: takes off with this score; and is wrecked. */
void fly_with(uint32_t score);
void get_wrecked(void);

/* Writes game.arm, whose frames each add STEP, on its first line, to `score`; and opens it. */
void write_source(const char *first_line);
Options source_options(void);
