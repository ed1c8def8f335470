set(cpp_tables ${RASTRUM_GENERATED_DIR}/model/golden/numeric/tables.hpp)
set(rtl_tables ${RASTRUM_GENERATED_DIR}/rtl/float_tables_pkg.sv)
file(MAKE_DIRECTORY ${RASTRUM_GENERATED_DIR}/model/golden/numeric ${RASTRUM_GENERATED_DIR}/rtl)

add_executable(write_float_tables generator/write_float_tables.cpp)
target_link_libraries(write_float_tables PRIVATE fmt::fmt)
add_custom_command(
  OUTPUT ${cpp_tables} ${rtl_tables}
  COMMAND write_float_tables ${cpp_tables} ${rtl_tables}
  DEPENDS write_float_tables)
add_custom_target(rastrum_numeric_tables DEPENDS ${cpp_tables} ${rtl_tables})

rastrum_library(golden_numeric PkgConfig::HIGHWAY)
add_dependencies(rastrum_golden_numeric rastrum_numeric_tables)
# One target, the best that -march allows, even if it has no AES (as x86-64-v3 has not).
target_compile_definitions(rastrum_golden_numeric
  INTERFACE HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES)
