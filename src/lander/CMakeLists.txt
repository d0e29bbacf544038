target_sources(libarclander PRIVATE releases.c)
