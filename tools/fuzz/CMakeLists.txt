# The targets are built with the tests, which drive them too. run.sh builds the libFuzzer program.
option(ARCLANDER_FUZZ "Build arclander-fuzz (see tools/fuzz/run.sh)" OFF)

pkg_check_modules(FUZZ_CMOCKA QUIET cmocka)
if(NOT BUILD_TESTING OR NOT FUZZ_CMOCKA_FOUND)
  return()
endif()

add_library(fuzz-targets STATIC entry.c fuzz.c fuzz_files.c fuzz_machine.c fuzz_text.c)
target_include_directories(fuzz-targets PUBLIC .)
target_link_libraries(fuzz-targets PUBLIC test-support)

if(ARCLANDER_FUZZ)
  add_executable(arclander-fuzz entry.c)
  target_link_libraries(arclander-fuzz PRIVATE fuzz-targets)
  target_link_options(arclander-fuzz PRIVATE -fsanitize=fuzzer)
endif()
