# The demo's binary and symbols are committed, and become part of the library here, so that
# building needs no cross-assembler.

# Sets VARIABLE to the bytes of FILE as the body of a C array.
function(read_as_array file variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REPEAT ".." 16 line)
  string(REGEX REPLACE "(${line})" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," array "${hex}")
  set(${variable} "${array}" PARENT_SCOPE)
endfunction()

read_as_array(${CMAKE_CURRENT_SOURCE_DIR}/demo/demo.bin DEMO_BINARY)
read_as_array(${CMAKE_CURRENT_SOURCE_DIR}/demo/demo.sym DEMO_SYMBOLS)
configure_file(demo/demo.c.in demo.c @ONLY)
target_sources(layer-lander PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/demo.c)

# So do the tours.
set(tours ${PROJECT_SOURCE_DIR}/src/lander/tours)
read_as_array(${tours}/plume.tour PLUME_TOUR)
read_as_array(${tours}/destruction.tour DESTRUCTION_TOUR)
configure_file(${tours}/built_in.c.in tours.c @ONLY)
target_sources(layer-lander PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tours.c)
target_include_directories(layer-lander PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

add_custom_target(demo
                  COMMAND bash assemble.sh .
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/demo
                  COMMENT "Assembling roms/demo/demo.bin and demo.sym")
