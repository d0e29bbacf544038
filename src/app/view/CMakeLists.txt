pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET GLOBAL SDL2_ttf fontconfig)

target_sources(arclander-app PRIVATE
  glyphs.c ui.c widgets.c field.c
  view.c input.c actions.c layout.c toolbar.c timeline.c help.c prompt.c values.c
  pane_breakpoints.c pane_chips.c pane_code.c pane_console.c pane_game.c pane_map.c pane_memory.c
  pane_particles.c pane_profile.c pane_registers.c pane_stack.c)
target_link_libraries(arclander-app PUBLIC PkgConfig::FONTS)
