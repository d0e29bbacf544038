target_sources(libarclander PRIVATE cpu.c decode.c disassemble.c estimate.c execute.c fast_block.c fast_data.c
                                    fast_flow.c fast_transfer.c memory.c registers.c)
