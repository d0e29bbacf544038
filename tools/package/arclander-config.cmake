# find_package(arclander) defines the target arclander::arclander.
include(CMakeFindDependencyMacro)
find_dependency(ZLIB)
find_dependency(PkgConfig)

pkg_check_modules(LIBZIP QUIET IMPORTED_TARGET libzip)
if(NOT LIBZIP_FOUND)
  set(arclander_FOUND FALSE)
  set(arclander_NOT_FOUND_MESSAGE "arclander needs libzip, which pkg-config did not find")
  return()
endif()

# Needed only if the library was built with it.
pkg_check_modules(LIBARCHIVE QUIET IMPORTED_TARGET libarchive)

include("${CMAKE_CURRENT_LIST_DIR}/arclander-targets.cmake")
