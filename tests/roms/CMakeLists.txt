arclander_script_test(demo-source reassemble.sh)
arclander_test(demo test_demo.c)
