target_sources(libarclander PRIVATE ioc.c memc.c vidc.c)
