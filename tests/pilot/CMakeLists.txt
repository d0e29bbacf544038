arclander_script_test(pilot-demo command_line.sh demo)
arclander_script_test(pilot-command-line command_line.sh arthur)

add_library(pilot-trial STATIC trial.c)
target_link_libraries(pilot-trial PUBLIC test-support libarclander PkgConfig::CMOCKA)
target_include_directories(pilot-trial PUBLIC ${PROJECT_SOURCE_DIR}/tests)

# Each release is skipped by itself.
arclander_test(pilot test_flying.c ../board/risc_os.c LIBRARIES pilot-trial)
foreach(suite risc-os packed big big-risc-os rom)
  add_test(NAME pilot-${suite} COMMAND test-pilot ${suite})
  set_tests_properties(pilot-${suite} PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS} TIMEOUT 300)
endforeach()
set_tests_properties(pilot pilot-big pilot-big-risc-os pilot-rom PROPERTIES LABELS slow)

arclander_test(pilot-window test_window.c LIBRARIES menu-hands)

add_executable(pilot-figures figures.c)
set_target_properties(pilot-figures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(pilot-figures PRIVATE pilot-trial)

if(TARGET arclander-xcheck)
  arclander_script_test(pilot-lockstep lockstep.sh)
endif()
