foreach(suite options settings controls pacing sound window)
  arclander_test(app-${suite} test_${suite}.c LIBRARIES arclander-app)
endforeach()

arclander_script_test(app-command-line command_line.sh)
arclander_script_test(app-drive-demo drive.sh)
arclander_script_test(app-drive-game drive.sh game)
arclander_script_test(app-hot-keys hot_keys.sh)
