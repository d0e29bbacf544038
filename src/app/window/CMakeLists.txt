target_sources(arclander-app PRIVATE
  bindings.c commands.c controls.c discs.c display.c events.c gamepad.c inspecting.c keymap.c loop.c menu.c
  opening.c overlay.c pacer.c panels.c settings.c sound_queue.c speaker.c window.c)
