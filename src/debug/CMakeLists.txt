target_sources(libarclander PRIVATE
  backtrace.c breakpoints.c call_stack.c command.c commands_break.c
  commands_look.c commands_run.c commentary.c debugger.c expression.c gdb.c history.c profiler.c
  reverse.c run.c source_line.c trace.c)
