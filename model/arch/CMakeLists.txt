file(GLOB generator_sources CONFIGURE_DEPENDS generate/*.cpp)
add_executable(generate_contract ${generator_sources})
target_link_libraries(generate_contract PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
target_compile_options(generate_contract PRIVATE -O0)

file(GLOB contract CONFIGURE_DEPENDS contract/*.toml)
set(generated model/arch/contract/config.hpp rtl/rastrum_pkg.sv rtl/pipeline.sv docs/reference.md)
foreach(file ${contract})
  cmake_path(GET file STEM name)
  list(APPEND generated model/arch/contract/${name}.hpp)
endforeach()
list(TRANSFORM generated PREPEND ${RASTRUM_GENERATED_DIR}/)
add_custom_command(
  OUTPUT ${generated}
  COMMAND generate_contract ${CMAKE_CURRENT_SOURCE_DIR}/contract ${RASTRUM_GENERATED_DIR}
  DEPENDS generate_contract ${contract}
  COMMENT "Generating the contract")
add_custom_target(rastrum_contract DEPENDS ${generated})

rastrum_library(arch fmt::fmt)
add_dependencies(rastrum_arch rastrum_contract)
