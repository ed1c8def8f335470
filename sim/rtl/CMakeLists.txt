execute_process(COMMAND ${VERILATOR} --version OUTPUT_VARIABLE verilator_version
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(CCACHE)
  set(object_cache ${CCACHE})
endif()
configure_file(toolchain.hpp.in ${RASTRUM_GENERATED_DIR}/sim/rtl/toolchain.hpp)

rastrum_library(rtl rastrum_tlm_memory PkgConfig::XXHASH ${CMAKE_DL_LIBS})
add_dependencies(rastrum_rtl rastrum_numeric_tables rastrum_block_tables)

add_executable(prebuild_rtl prebuild/main.cpp)
target_link_libraries(prebuild_rtl PRIVATE rastrum_rtl)
add_custom_target(default_rtl ALL COMMAND prebuild_rtl COMMENT "Checking the default RTL build")
