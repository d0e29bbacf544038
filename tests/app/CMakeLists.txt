add_library(app-rig STATIC rig.c)
target_compile_definitions(app-rig PRIVATE BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(app-rig PUBLIC arclander-app test-support)

foreach(suite options settings controls pacing sound window rom)
  arclander_test(app-${suite} test_${suite}.c LIBRARIES app-rig)
endforeach()

arclander_script_test(app-command-line command_line.sh)
arclander_script_test(app-drive-demo drive.sh)
arclander_script_test(app-drive-game drive.sh game)
arclander_script_test(app-nothing-lost nothing_lost.sh)
arclander_script_test(app-hot-keys hot_keys.sh)
arclander_script_test(app-biglander biglander.sh)

arclander_test(app-pictures test_pictures.c LIBRARIES app-rig)
arclander_script_test(app-pictures-demo pictures.sh)
arclander_script_test(app-pictures-game pictures.sh game)
arclander_test(app-sharing test_sharing.c LIBRARIES app-rig)
