rastrum_library(test_support rastrum_rtl GTest::gtest)
