rastrum_library(arch fmt::fmt)
