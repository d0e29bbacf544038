target_sources(libarclander PRIVATE buffer.c file.c number.c safe_text.c suggest.c text.c)
target_sources(libarclander PRIVATE flight.c flight_machine.c)
target_sources(libarclander PRIVATE
  adfs.c adfs_make.c adfs_open.c catalogue.c catalogue_listing.c collector.c content.c
  disc_files.c file_words.c folder.c lzw.c obey.c program.c spark.c zip.c)
target_sources(libarclander PRIVATE symbols.c listing.c)

pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)
target_link_libraries(libarclander PRIVATE PkgConfig::LIBZIP)
