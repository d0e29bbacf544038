# The library as it is installed: the target arclander-sealed.
#
# The project's own programs use the library's inner functions, whose names (buffer_free,
# cpu_state) would collide with an embedder's. So its objects are linked into one, in which only the
# names that start with arc_ stay global. Where there is no objcopy for that, all of them do.
find_package(ZLIB REQUIRED)
if(CMAKE_OBJCOPY AND NOT APPLE)
  set(hide_names COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=arc_* arclander.o)
endif()
get_target_property(objects libarclander LAYERS)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_custom_command(
  OUTPUT arclander.o
  COMMAND ${CMAKE_LINKER} -r -o arclander.o ${objects}
  ${hide_names}
  DEPENDS libarclander
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(arclander-sealed STATIC ${CMAKE_CURRENT_BINARY_DIR}/arclander.o)
set_target_properties(arclander-sealed PROPERTIES OUTPUT_NAME arclander EXPORT_NAME arclander
                                                  LINKER_LANGUAGE C)
target_link_libraries(arclander-sealed PRIVATE ZLIB::ZLIB PkgConfig::LIBZIP m -pthread)
if(TARGET PkgConfig::LIBARCHIVE)
  target_link_libraries(arclander-sealed PRIVATE PkgConfig::LIBARCHIVE)
  set(PC_ALSO_REQUIRES " libarchive")
endif()
