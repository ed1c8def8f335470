rastrum_library(import rastrum_trace PkgConfig::ZSTD)
