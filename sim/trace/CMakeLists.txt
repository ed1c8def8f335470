rastrum_library(trace rastrum_driver nlohmann_json::nlohmann_json PkgConfig::ZSTD)
