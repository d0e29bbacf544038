target_sources(libarclander PRIVATE
  board.c boot.c bus.c chip_registers.c cmos.c controls.c display.c input.c machine.c peek.c run.c
  save_state.c scanout.c shared_page.c snapshot.c sound.c speaker.c state_check.c state_fields.c
  video.c)
