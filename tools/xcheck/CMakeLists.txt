# All that it takes to verify a trace, or exported cases. The tests link this where there is no Unicorn.
file(GLOB compare_sources CONFIGURE_DEPENDS compare/*.c vectors/*.c)
add_library(xcheck-verify STATIC EXCLUDE_FROM_ALL ${compare_sources} trace/verify.c)
target_include_directories(xcheck-verify PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(xcheck-verify PUBLIC libarclander)

pkg_check_modules(UNICORN QUIET IMPORTED_TARGET GLOBAL unicorn>=2.0)
if(NOT UNICORN_FOUND)
  message(STATUS "Unicorn 2 was not found: arclander-xcheck will not be built")
  return()
endif()

# The rest but main(), so that the tests can link it with a faulty core.
file(GLOB command_sources CONFIGURE_DEPENDS lockstep/*.c random/*.c reference/*.c routines/*.c)
add_library(xcheck-commands STATIC ${command_sources} options.c target.c trace/trace_writer.c)
target_link_libraries(xcheck-commands PUBLIC xcheck-verify arclander-host PkgConfig::UNICORN)

add_library(xcheck-main OBJECT main.c)
target_compile_definitions(xcheck-main PRIVATE VERSION="${PROJECT_VERSION}")
target_link_libraries(xcheck-main PUBLIC xcheck-commands)

add_executable(arclander-xcheck)
target_link_libraries(arclander-xcheck PRIVATE xcheck-main)
