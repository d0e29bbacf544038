arclander_test(start-choosing test_choosing.c LIBRARIES test-forms)
arclander_test(start-drives ../board/rig.c test_drives.c LIBRARIES test-support)
arclander_test(start-window test_window.c LIBRARIES app-rig)
arclander_script_test(start-advice advice.sh)

# These need RISC OS 3.10.
arclander_test(start-risc-os ../board/risc_os.c test_risc_os.c LIBRARIES test-support)
arclander_script_test(start-risc-os-runs risc_os.sh)
arclander_script_test(start-risc-os-fitted fitted.sh)
set_tests_properties(start-risc-os start-risc-os-runs start-risc-os-fitted PROPERTIES LABELS slow)
