arclander_test(assembler test_assembler.c)
arclander_test(assembler-builds test_builds.c LIBRARIES test-forms)
arclander_test(assembler-line-diff test_line_diff.c)

add_executable(write-instructions write_instructions.c)
set_target_properties(write-instructions PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(write-instructions PRIVATE test-support)

foreach(script gnu_as opening editing recipes window)
  string(REPLACE _ - name ${script})
  arclander_script_test(assembler-${name} ${script}.sh)
endforeach()
arclander_script_test(assembler-recipes-lander recipes.sh lander)
