arclander_test(board rig.c main.c test_boot.c test_clock.c test_floppy.c test_keyboard.c test_sound.c
               LIBRARIES test-support)

# These need RISC OS 3.10, and the second needs Lander too.
arclander_test(risc-os risc_os.c test_risc_os.c LIBRARIES test-support)
arclander_test(risc-os-lander risc_os.c test_risc_os_lander.c LIBRARIES test-support)
set_tests_properties(risc-os risc-os-lander PROPERTIES LABELS slow)
