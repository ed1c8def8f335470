pkg_check_modules(TEST_EGL REQUIRED IMPORTED_TARGET egl gl)
rastrum_test(format rastrum_golden_format rastrum_rtl PkgConfig::TEST_EGL)
