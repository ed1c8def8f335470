rastrum_test(texture rastrum_tlm_texture rastrum_test_support PkgConfig::STB)
