# Defines CPU_TAIL_CALL (see fast.h) where the compiler promises a jump, and for an optimising GCC,
# which makes one without promising. The test cpu-stack checks that it did.
include(CheckCSourceCompiles)
check_c_source_compiles("
  #if !__has_attribute(musttail)
  #error
  #endif
  int (*volatile next)(int);
  int step(int n) { __attribute__((musttail)) return next(n); }
  int main(void) { return step(0); }" HAS_MUSTTAIL)
if(HAS_MUSTTAIL)
  target_compile_definitions(layer-cpu PRIVATE "CPU_TAIL_CALL=__attribute__((musttail))")
elseif(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE MATCHES ^Rel AND NOT ARCLANDER_SANITIZE)
  target_compile_definitions(layer-cpu PRIVATE CPU_TAIL_CALL=)
  target_compile_options(layer-cpu PRIVATE -foptimize-sibling-calls)
else()
  # dispatch.c includes them.
  file(GLOB handlers cpu/fast_*.c)
  set_source_files_properties(${handlers} PROPERTIES HEADER_FILE_ONLY ON)
endif()

# Each handler is a few dozen bytes that are jumped to, and has nothing to gain from vectors.
target_compile_options(layer-cpu PRIVATE
                       "$<$<C_COMPILER_ID:GNU>:-fno-tree-vectorize;-falign-functions=32>")
