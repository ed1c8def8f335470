add_subdirectory(scene)
rastrum_test(gpu rastrum_test_scene rastrum_cosim rastrum_run)
