cmake_minimum_required(VERSION 3.25)
project(Rastrum VERSION 0.1.0 LANGUAGES C CXX)

set(RASTRUM_CPU native CACHE STRING "The -march of the SIMD kernels; results do not depend on it")
option(RASTRUM_TESTS "Build the tests and benchmarks" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

rastrum_add_folders(model firmware sim traces)
if(RASTRUM_TESTS)
  enable_testing()
  rastrum_add_folders(tests bench)
endif()
