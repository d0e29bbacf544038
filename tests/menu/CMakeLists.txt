add_library(menu-hands STATIC hands.c)
target_link_libraries(menu-hands PUBLIC app-rig)

foreach(suite pages settings progress lander door first_flight)
  arclander_test(menu-${suite} test_${suite}.c LIBRARIES menu-hands)
endforeach()

arclander_script_test(menu-drive drive.sh)
arclander_script_test(menu-door-window door.sh)
