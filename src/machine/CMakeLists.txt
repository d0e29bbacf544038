target_sources(libarclander PRIVATE bus.c display.c input.c inspect.c machine.c run.c save_state.c
                                    scanout.c snapshot.c sound.c state_fields.c)
