rastrum_test(import rastrum_import rastrum_cosim PkgConfig::STB)
