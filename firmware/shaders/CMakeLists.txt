rastrum_library(shaders)
