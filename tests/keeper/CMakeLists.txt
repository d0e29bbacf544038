# These fork real processes, and make their writes fail by the GNU linker's --wrap.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_library(keeper-mishaps STATIC mishaps.c)
target_link_libraries(keeper-mishaps PUBLIC menu-hands)
target_link_options(keeper-mishaps INTERFACE
                    "LINKER:--wrap=write,--wrap=rename,--wrap=unlink,--wrap=fsync")

foreach(suite files discs games undo edits opening lander chaos)
  arclander_test(keeper-${suite} test_${suite}.c LIBRARIES keeper-mishaps)
endforeach()

arclander_script_test(keeper-results results.sh)
arclander_script_test(keeper-shift-drop shift_drop.sh)
