# One target for each layer. A layer's include path has a link to its own folder, and those of the
# layers that it stands on, so an include in the wrong direction is a file not found.
# docs/design.md has the map.

# layer(NAME [FOLDER FOLDER] [SOURCES GLOB...] [ON LAYER...] [USES LIBRARY...]). The sources are by
# default all in the folder and below it.
function(layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" FOLDER "SOURCES;ON;USES")
  set(folder ${name})
  if(arg_FOLDER)
    set(folder ${arg_FOLDER})
  endif()
  if(arg_SOURCES)
    file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  endif()
  set(root ${PROJECT_BINARY_DIR}/layers/${name}/src)
  get_filename_component(above ${root}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${above})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  list(TRANSFORM arg_ON PREPEND layer-)
  add_library(layer-${name} OBJECT ${sources})
  if(NOT EMSCRIPTEN) # which makes no shared library, and would pay for this
    set_target_properties(layer-${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                                                   C_VISIBILITY_PRESET hidden)
  endif()
  target_include_directories(layer-${name} PUBLIC ${root} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(layer-${name} PUBLIC ${arg_ON} ${arg_USES})
endfunction()

# archive(TARGET LAYER...) makes a static library of the layers.
function(archive target)
  list(TRANSFORM ARGN PREPEND layer-)
  add_library(${target} STATIC)
  target_link_libraries(${target} PUBLIC ${ARGN})
  set_target_properties(${target} PROPERTIES LAYERS "${ARGN}")
endfunction()

find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.14 SDL2_ttf)

include(host/unicode/unicode.cmake)
layer(base ON unicode USES m)
include(host/host.cmake)
layer(cpu ON base)
include(cpu/dispatch.cmake)
layer(chips ON cpu)
layer(os ON chips)
layer(machine ON os USES ZLIB::ZLIB)
layer(assembler ON cpu)
layer(keeper ON host)
layer(formats ON machine assembler keeper USES PkgConfig::LIBZIP)
include(formats/archive/foreign.cmake)
layer(debug ON formats)
layer(lander ON debug)
layer(launch ON lander)
archive(libarclander unicode base host cpu chips os machine assembler keeper formats debug lander
        launch)
set_target_properties(libarclander PROPERTIES OUTPUT_NAME arclander)

layer(cli FOLDER app/cli ON launch host-programs)
layer(capture FOLDER app/capture ON cli USES PNG::PNG)
layer(session FOLDER app/session ON capture USES PkgConfig::SDL2)
layer(console FOLDER app/console ON session)
layer(ui FOLDER app/ui ON cli USES PkgConfig::SDL2)
layer(view FOLDER app/view ON ui session)
layer(player FOLDER app/player ON view)
archive(arclander-host host-programs)
archive(arclander-app cli capture session console ui view player)
target_link_libraries(arclander-host PUBLIC libarclander)
target_link_libraries(arclander-app PUBLIC arclander-host)

add_executable(arclander app/main.c)
target_compile_definitions(arclander PRIVATE VERSION="${PROJECT_VERSION}")
target_link_libraries(arclander PRIVATE arclander-app)

include(app/web/web.cmake)
