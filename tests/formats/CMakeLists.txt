add_library(test-forms STATIC forms.c scratch.c)
target_compile_definitions(test-forms PRIVATE BINARY_DIR="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(test-forms PUBLIC test-support)

foreach(suite bad_input discs flight program releases text)
  string(REPLACE _ - name formats-${suite})
  arclander_test(${name} test_${suite}.c LIBRARIES test-forms)
endforeach()
arclander_test(formats-properties test_properties.c LIBRARIES fuzz-targets)

add_executable(write-forms write_forms.c)
set_target_properties(write-forms PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(write-forms PRIVATE test-forms)
arclander_script_test(formats-pictures pictures.sh)
