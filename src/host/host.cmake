# Each host makes two layers: `host`, the files and the clock that the library needs, and
# `host-programs`, the rest.
if(EMSCRIPTEN)
  include(host/web/host.cmake)
elseif(WIN32)
  include(host/windows/windows.cmake)
else()
  include(host/posix/posix.cmake)
endif()
