# The targets are built with the tests, which drive them too. run.sh builds the libFuzzer program.
option(ARCLANDER_FUZZ "Build arclander-fuzz (see tools/fuzz/run.sh)" OFF)

pkg_check_modules(FUZZ_CMOCKA QUIET cmocka)
# Apple's linker has no --wrap.
if(NOT BUILD_TESTING OR NOT FUZZ_CMOCKA_FOUND OR APPLE)
  return()
endif()

add_library(fuzz-targets STATIC entry.c fuzz.c fuzz_app.c fuzz_debugger.c fuzz_files.c fuzz_machine.c
                                fuzz_assembler.c fuzz_mod.c fuzz_moment.c fuzz_start.c fuzz_rom_file.c fuzz_text.c fuzz_trace.c)
target_include_directories(fuzz-targets PUBLIC .)
target_compile_definitions(fuzz-targets PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(fuzz-targets PUBLIC test-support arclander-app xcheck-verify)
target_link_options(fuzz-targets INTERFACE LINKER:--wrap=trace_start)

if(ARCLANDER_FUZZ)
  add_executable(arclander-fuzz entry.c)
  target_link_libraries(arclander-fuzz PRIVATE fuzz-targets)
  target_link_options(arclander-fuzz PRIVATE -fsanitize=fuzzer)
endif()
