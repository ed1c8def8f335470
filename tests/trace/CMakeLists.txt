rastrum_test(trace rastrum_trace)
target_compile_definitions(trace_test PRIVATE RASTRUM_TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
