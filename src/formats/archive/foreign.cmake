# gzip, xz, tar and 7-Zip need libarchive. Without it they are only named.
option(ARCLANDER_LIBARCHIVE "Open gzip, xz, tar and 7-Zip files, if libarchive is found" ON)
if(ARCLANDER_LIBARCHIVE AND NOT EMSCRIPTEN)
  pkg_check_modules(LIBARCHIVE IMPORTED_TARGET GLOBAL libarchive>=3.3)
endif()
if(TARGET PkgConfig::LIBARCHIVE)
  target_link_libraries(layer-formats PUBLIC PkgConfig::LIBARCHIVE)
endif()
set_source_files_properties(
  formats/archive/foreign.c
  PROPERTIES COMPILE_DEFINITIONS HAS_LIBARCHIVE=$<TARGET_EXISTS:PkgConfig::LIBARCHIVE>)
