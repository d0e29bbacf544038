target_sources(libarclander PRIVATE releases.c releases_find.c)
target_sources(libarclander PRIVATE
  lander_names.c layout.c particle_commands.c particle_log.c particles.c profile.c sightings.c world.c)
