# Emscripten gives files, a clock and signals that never come. The browser's program has no console,
# so it needs no sockets or line editor.
file(GLOB common CONFIGURE_DEPENDS host/*.c)
list(FILTER common EXCLUDE REGEX "/no_page\\.c$")
layer(host SOURCES ${common} host/posix/file.c host/posix/clock.c host/serial/thread.c ON base)
layer(host-programs FOLDER host SOURCES host/web/*.c host/posix/signals.c ON host)
target_compile_definitions(layer-host PRIVATE _XOPEN_SOURCE=700)
target_compile_definitions(layer-host-programs PRIVATE _XOPEN_SOURCE=700)

# site(TARGET EXPORT...) makes the target the core of the page, in the build's site/.
function(site target)
  set(imports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/imports.js)
  # The demo's source goes in too, for the debugger's commentary.
  file(GLOB demo CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/roms/demo/*.s)
  list(TRANSFORM demo REPLACE "^.*/(.*)$" "SHELL:--embed-file '\\0@/demo/\\1'" OUTPUT_VARIABLE embedded)
  list(TRANSFORM ARGN PREPEND _)
  list(JOIN ARGN , exports)
  target_link_options(
    ${target} PRIVATE --no-entry --js-library=${imports} -sEXPORTED_FUNCTIONS=${exports},_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=ccall,ENV,FS -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
    -sALLOW_MEMORY_GROWTH -sDYNAMIC_EXECUTION=0 ${embedded})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME core LINK_DEPENDS "${imports};${demo}"
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/site)
endfunction()
