add_library(test-support STATIC fixtures.c fixture_archives.c fixture_discs.c
            fixture_other_discs.c fixture_roms.c game.c
            arm.c guest.c)
if(WIN32)
  target_sources(test-support PRIVATE system_windows.c)
  # zlib's sizes have 32 bits there, which is plenty for a test.
  target_compile_options(test-support PUBLIC -Wno-conversion)
else()
  target_sources(test-support PRIVATE system_posix.c)
endif()
target_include_directories(test-support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test-support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test-support PUBLIC libarclander PkgConfig::CMOCKA)

add_executable(copy-game copy_game.c)
set_target_properties(copy-game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(copy-game PRIVATE test-support)
