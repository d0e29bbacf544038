target_sources(libarclander PRIVATE drive.c ioc.c keyboard.c memc.c pcf8583.c vidc.c wd1772.c)
