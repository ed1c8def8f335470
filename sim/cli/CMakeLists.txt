file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rastrum ${sources})
target_link_libraries(rastrum PRIVATE rastrum_run rastrum_record rastrum_import CLI11::CLI11)
target_compile_definitions(rastrum PRIVATE RASTRUM_VERSION="${PROJECT_VERSION}")
set_target_properties(rastrum PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Parsing takes no time to run, and much to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(bundled_traces.cpp PROPERTIES COMPILE_DEFINITIONS
                            RASTRUM_TRACES="${PROJECT_SOURCE_DIR}/traces")
