# Unicorn is GPL, so like the cross-check this is a program of its own.
if(TARGET PkgConfig::UNICORN)
  add_executable(arclander-bench main.c baseline.c contenders.c pictures.c workloads.c)
  target_compile_definitions(arclander-bench PRIVATE FLIGHTS="${PROJECT_SOURCE_DIR}/tests/flights")
  target_link_libraries(arclander-bench PRIVATE libarclander PkgConfig::UNICORN)
endif()
