target_sources(libarclander PRIVATE releases.c)
target_sources(libarclander PRIVATE lander_names.c layout.c profile.c)
