rastrum_library(test_scene rastrum_driver)
target_compile_options(rastrum_test_scene PRIVATE -O1)
