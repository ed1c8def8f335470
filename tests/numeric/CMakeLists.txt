find_package(verilator REQUIRED)

# verilate() would run while configuring, before the tables exist, so the rule is spelled out.
set(bench_dir ${CMAKE_CURRENT_BINARY_DIR}/float_bench)
set(bench_library ${bench_dir}/Vfloat_bench__ALL.a)
set(bench_sources
  ${RASTRUM_GENERATED_DIR}/rtl/float_tables_pkg.sv
  ${PROJECT_SOURCE_DIR}/rtl/numeric/float_pkg.sv
  ${PROJECT_SOURCE_DIR}/rtl/numeric/float_curve_pkg.sv
  ${PROJECT_SOURCE_DIR}/rtl/numeric/float_reciprocal.sv
  ${PROJECT_SOURCE_DIR}/rtl/numeric/float_transcendental.sv
  ${CMAKE_CURRENT_SOURCE_DIR}/float_bench.sv)
add_custom_command(
  OUTPUT ${bench_library}
  COMMAND ${VERILATOR} --cc -Wall --assert --top-module float_bench --Mdir ${bench_dir}
          ${bench_sources}
  COMMAND make -s -C ${bench_dir} -f Vfloat_bench.mk Vfloat_bench__ALL.a
  DEPENDS rastrum_numeric_tables ${bench_sources})

add_library(float_bench STATIC ${bench_library}
  ${VERILATOR_ROOT}/include/verilated.cpp ${VERILATOR_ROOT}/include/verilated_threads.cpp)
target_compile_options(float_bench PRIVATE -w -O0)
target_include_directories(float_bench SYSTEM
  PUBLIC ${bench_dir} ${VERILATOR_ROOT}/include ${VERILATOR_ROOT}/include/vltstd)
target_link_libraries(float_bench INTERFACE ${bench_library} Threads::Threads)

rastrum_test(numeric rastrum_golden_numeric float_bench)
