arclander_script_test(design-layers layers.sh ${CMAKE_C_COMPILER}
                      "$<TARGET_PROPERTY:layer-debug,INCLUDE_DIRECTORIES>" ${CMAKE_NM})
