set(tools ${CMAKE_COMMAND} ${CMAKE_C_COMPILER})
# A sanitised library needs the sanitisers' run-time.
get_directory_property(link_options LINK_OPTIONS)
arclander_script_test(package-install install.sh ${tools} ${link_options})
arclander_script_test(package-deb deb.sh ${CMAKE_CPACK_COMMAND})
arclander_script_test(package-minimal minimal.sh ${CMAKE_COMMAND})
arclander_script_test(package-summary summary.sh)
set_tests_properties(package-deb package-minimal PROPERTIES LABELS slow)

# Built here too, so that the compiler's warnings and the linters cover it.
add_library(embedding-example OBJECT example/embed.c)
target_link_libraries(embedding-example PRIVATE libarclander)
