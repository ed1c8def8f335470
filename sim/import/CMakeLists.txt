pkg_check_modules(MODEL_READERS REQUIRED IMPORTED_TARGET GLOBAL tinygltf tinyobjloader)
find_library(ETC1_LIBRARY ETC1 PATH_SUFFIXES android REQUIRED)
rastrum_library(import rastrum_trace PkgConfig::ZSTD PkgConfig::STB PkgConfig::MODEL_READERS
                ${ETC1_LIBRARY})
