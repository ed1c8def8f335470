set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# A fused multiply-add rounds once; the hardware rounds twice.
add_compile_options(-march=${RASTRUM_CPU} -ffp-contract=off)
# Designated initialisers leave the other fields zero on purpose.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
add_link_options(-fuse-ld=lld)

set(RASTRUM_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${RASTRUM_GENERATED_DIR})
