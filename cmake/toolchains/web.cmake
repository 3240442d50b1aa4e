# WebAssembly, by the Emscripten that is on the path.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT emscripten)
  message(FATAL_ERROR "Emscripten is missing. tools/web installs it, or lists what to install.")
endif()
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake")
