set(rtl_tables ${RASTRUM_GENERATED_DIR}/rtl/block_tables_pkg.sv)
file(MAKE_DIRECTORY ${RASTRUM_GENERATED_DIR}/rtl)

add_executable(write_block_tables generator/write_block_tables.cpp)
target_link_libraries(write_block_tables PRIVATE fmt::fmt)
target_compile_options(write_block_tables PRIVATE -O0)
add_custom_command(
  OUTPUT ${rtl_tables}
  COMMAND write_block_tables ${rtl_tables}
  DEPENDS write_block_tables)
add_custom_target(rastrum_block_tables DEPENDS ${rtl_tables})

rastrum_library(golden_format rastrum_golden_common)
