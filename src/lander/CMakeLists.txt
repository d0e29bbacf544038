target_sources(libarclander PRIVATE releases.c releases_find.c)
target_sources(libarclander PRIVATE lander_names.c layout.c profile.c)
