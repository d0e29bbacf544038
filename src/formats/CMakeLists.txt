target_sources(libarclander PRIVATE buffer.c file.c number.c safe_text.c suggest.c text.c)
target_sources(libarclander PRIVATE symbols.c listing.c)
