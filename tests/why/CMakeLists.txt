arclander_test(why-experiment test_experiment.c LIBRARIES test-debug-rig)
arclander_test(why-tree test_tree.c LIBRARIES test-debug-rig)
arclander_test(why-time test_time.c LIBRARIES test-debug-rig)
