target_sources(libarclander PRIVATE board.c boot.c bus.c cmos.c controls.c display.c input.c
                                    inspect.c machine.c run.c save_state.c scanout.c snapshot.c
                                    sound.c speaker.c state_fields.c)
