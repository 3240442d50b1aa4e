# Compiles the fireflame.h in a folder once, as fireflame_object, and links that as fireflame_shared.
function(add_compiled_library folder)
  add_library(fireflame_object OBJECT EXCLUDE_FROM_ALL examples/common/fireflame.c "${folder}/fireflame.h")
  target_include_directories(fireflame_object PRIVATE "${folder}")
  if(FIREFLAME_NO_GL OR EMSCRIPTEN) # one soname has one set of functions, and a page has no use for one
    return()
  endif()
  set_target_properties(fireflame_object PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(fireflame_object PRIVATE FIREFLAME_DLL)
  # So that one public function is inlined in another, as it is in a host's own copy.
  target_compile_options(fireflame_object PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)

  # Hosts allocate the structs, which may grow in a minor release, so the soname has the minor number.
  string(REGEX MATCH "^[0-9]+\\.[0-9]+" soversion "${version}")
  add_library(fireflame_shared SHARED $<TARGET_OBJECTS:fireflame_object>)
  set_target_properties(fireflame_shared PROPERTIES OUTPUT_NAME fireflame EXPORT_NAME shared
                        VERSION "${version}" SOVERSION "${soversion}")
  target_compile_definitions(fireflame_shared INTERFACE FIREFLAME_DLL)
  target_link_libraries(fireflame_shared PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
endfunction()
