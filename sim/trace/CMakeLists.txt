rastrum_library(trace rastrum_api nlohmann_json::nlohmann_json PkgConfig::ZSTD)
