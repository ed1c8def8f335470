rastrum_test(run rastrum_run)
add_dependencies(run_test rastrum rastrum_preload scene)
target_compile_definitions(run_test PRIVATE
  RASTRUM_PROGRAM="$<TARGET_FILE:rastrum>" RASTRUM_SCENE="$<TARGET_FILE:scene>"
  RASTRUM_SOURCE="${PROJECT_SOURCE_DIR}")
