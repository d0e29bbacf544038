target_sources(libarclander PRIVATE calls.c devices.c font.c modes.c os.c osbyte.c text.c vdu.c)
