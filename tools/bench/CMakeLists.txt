# Unicorn is GPL, so like the cross-check this is a program of its own.
if(TARGET PkgConfig::UNICORN)
  add_executable(arclander-bench main.c baseline.c contenders.c)
  target_link_libraries(arclander-bench PRIVATE libarclander PkgConfig::UNICORN)
endif()
