# WebAssembly, by the Emscripten that is on the path.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT emscripten)
  message(FATAL_ERROR "Emscripten is missing. tools/web installs it, or lists what to install.")
endif()
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake")
# Debian has Emscripten's modules there, and only its own Node.js knows that.
set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK "env NODE_PATH=/usr/share/nodejs")
