rastrum_add_stages(golden stages)
rastrum_library(golden ${stages})
