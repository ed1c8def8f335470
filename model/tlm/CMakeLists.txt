rastrum_add_stages(tlm stages)
rastrum_library(tlm ${stages} PkgConfig::SYSTEMC)
# Debian's SystemC is built as C++17, and checks that its users say the same.
target_compile_definitions(rastrum_tlm PUBLIC SC_CPLUSPLUS=201703L)
