target_sources(libarclander PRIVATE ../cpu/disassemble.c)
