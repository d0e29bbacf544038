target_sources(libarclander PRIVATE cpu.c decode.c disassemble.c estimate.c execute.c fast_data.c
                                    fast_flow.c fast_memory.c memory.c registers.c)
