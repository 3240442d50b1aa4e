# The scripts build the consumer themselves. This only gives the linter its flags.
add_library(consumer_sources OBJECT EXCLUDE_FROM_ALL consumer/main.c consumer/library.c)
target_link_libraries(consumer_sources PRIVATE fireflame::fireflame)
