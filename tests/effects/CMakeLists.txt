add_library(effects-ears STATIC ears.c)
target_compile_definitions(effects-ears PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(effects-ears PUBLIC app-rig)

foreach(suite demo lander)
  arclander_test(effects-${suite} test_${suite}.c LIBRARIES effects-ears)
endforeach()

arclander_script_test(effects-video video.sh)
