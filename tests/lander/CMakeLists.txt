arclander_test(lander test_lander.c LIBRARIES test-support)
set_tests_properties(lander PROPERTIES LABELS slow)

# Each release is skipped by itself.
foreach(suite risc-os packed big)
  add_test(NAME lander-${suite} COMMAND test-lander ${suite})
  set_tests_properties(lander-${suite} PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS} TIMEOUT 300)
endforeach()
set_tests_properties(lander-risc-os lander-big PROPERTIES LABELS slow)

arclander_test(drawing test_drawing.c)
# As a browser or another processor has it.
arclander_test(drawing-scalar test_drawing.c ../../src/lander/scene/surface.c)
target_compile_options(test-drawing-scalar PRIVATE -U__SSE2__)
arclander_test(pictures test_pictures.c picture_rig.c ../board/risc_os.c LIBRARIES test-support)
foreach(suite wide risc-os packed big rom)
  add_test(NAME pictures-${suite} COMMAND test-pictures ${suite})
  set_tests_properties(pictures-${suite} PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS} TIMEOUT 300)
endforeach()
set_tests_properties(pictures pictures-big pictures-rom PROPERTIES LABELS slow)

arclander_test(survey test_survey.c LIBRARIES test-support)
add_test(NAME survey-big COMMAND test-survey big)
set_tests_properties(survey-big PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS})
arclander_test(slow-host test_slow_host.c LIBRARIES arclander-app)

arclander_test(scene test_scene.c ../view/rig.c LIBRARIES arclander-app test-support)
add_test(NAME scene-lander COMMAND test-scene lander)
set_tests_properties(scene-lander PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS} TIMEOUT 300)
foreach(part pictures clips)
  arclander_script_test(scene-${part} scene.sh ${part})
endforeach()
