rastrum_library(run rastrum_cosim rastrum_driver rastrum_trace nlohmann_json::nlohmann_json
                tomlplusplus::tomlplusplus PNG::PNG)
target_compile_definitions(rastrum_run PRIVATE RASTRUM_VERSION="${PROJECT_VERSION}")
