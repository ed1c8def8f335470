pkg_check_modules(TEST_GL REQUIRED IMPORTED_TARGET egl gl x11)
add_executable(record_programs programs/programs.cpp)
target_link_libraries(record_programs PRIVATE PkgConfig::TEST_GL Threads::Threads)
# A sanitizer insists on being the first library, ahead of the preloaded one.
target_compile_options(record_programs PRIVATE -O0 -fno-sanitize=all)
target_link_options(record_programs PRIVATE -fno-sanitize=all)

rastrum_test(record rastrum_record rastrum_golden)
add_dependencies(record_test record_programs)
target_compile_definitions(record_test PRIVATE RASTRUM_PROGRAMS="$<TARGET_FILE:record_programs>"
                           RASTRUM_PRELOAD="$<TARGET_FILE:rastrum_preload>")
