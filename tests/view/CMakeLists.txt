arclander_test(view-widgets test_widgets.c LIBRARIES arclander-app)

arclander_script_test(view-panes panes.sh)
arclander_script_test(view-reading reading.sh)
arclander_script_test(view-live live.sh)
arclander_script_test(view-walkthrough-demo walkthrough.sh demo)
arclander_script_test(view-walkthrough-lander walkthrough.sh lander)
set_tests_properties(view-panes view-walkthrough-lander PROPERTIES LABELS slow)
