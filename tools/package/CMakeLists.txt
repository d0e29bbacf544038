# What `cmake --install` and CPack deliver. docs/installing.md lists it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# ---- The programs and their manual pages ----

foreach(program arclander arclander-xcheck)
  if(NOT TARGET ${program})
    continue()
  endif()
  install(TARGETS ${program})
  if(CMAKE_CROSSCOMPILING)
    continue() # a page is made from the program's --help
  endif()
  add_custom_command(
    OUTPUT ${program}.1
    COMMAND ${program} --help > ${program}.help
    COMMAND awk -v name=${program} -v version=${PROJECT_VERSION}
                -f ${CMAKE_CURRENT_SOURCE_DIR}/manual.awk
                ${program}.help ${CMAKE_CURRENT_SOURCE_DIR}/${program}.man > ${program}.1
    DEPENDS ${program} manual.awk ${program}.man
    VERBATIM)
  add_custom_target(${program}-manual ALL DEPENDS ${program}.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()

install(FILES arclander.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES arclander.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/README.md copyright ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
foreach(file roms/demo/demo.bin roms/demo/demo.bin.inf roms/demo/demo.sym tests/flights/demo.flight
             tools/gdbinit)
  install(FILES ${PROJECT_SOURCE_DIR}/${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/arclander)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/tests/xcheck/traces DESTINATION ${CMAKE_INSTALL_DATADIR}/arclander)

# ---- The library ----

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/arclander)
include(library.cmake)
install(TARGETS arclander-sealed EXPORT arclander-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/arclander TYPE INCLUDE)
install(EXPORT arclander-targets NAMESPACE arclander:: DESTINATION ${package_folder})
write_basic_package_version_file(arclander-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES arclander-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/arclander-config-version.cmake
        DESTINATION ${package_folder})

# The paths in the .pc file start from its own folder, so that they hold under any prefix.
file(RELATIVE_PATH PC_TO_HEADERS ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(arclander.pc.in arclander.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/arclander.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- The .deb ----

set(CPACK_GENERATOR DEB)
# Starting from this directory spares install_manifest.txt, the record of the user's own install.
set(CPACK_INSTALL_CMAKE_PROJECTS ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_NAME} ALL /)
set(CPACK_PACKAGE_CONTACT "The arclander project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Acorn Archimedes emulator for playing and studying Lander")
set(CPACK_PACKAGE_DESCRIPTION "\
arclander emulates the ARM2, MEMC, VIDC and IOC, and runs David Braben's
Lander with no ROM. It has a debugger that steps forwards and backwards,
and is also a C library. The game is not included; a demo is built in.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
                                                GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, gdb-multiarch, libarchive-dev, libzip-dev, pkg-config, zlib1g-dev")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
