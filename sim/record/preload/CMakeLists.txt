file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rastrum_preload SHARED ${sources})
# It runs inside other programs: no sanitizer, no C++ runtime, and dlsym needs -O2's tail call.
target_compile_options(rastrum_preload PRIVATE -O2 -fno-sanitize=all -fno-exceptions
                       -fvisibility=hidden -ftls-model=initial-exec)
target_link_options(rastrum_preload PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
                    -Wl,--exclude-libs,ALL -Wl,--gc-sections)
set_target_properties(rastrum_preload PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
