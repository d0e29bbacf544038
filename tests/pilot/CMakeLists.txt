arclander_script_test(pilot-demo command_line.sh demo)
arclander_script_test(pilot-command-line command_line.sh arthur)
