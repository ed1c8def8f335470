set(generated ${RASTRUM_GENERATED_DIR}/firmware/api)
add_custom_command(
  OUTPUT ${generated}/commands_generated.h ${generated}/commands_bfbs_generated.h
  COMMAND ${FLATC} --cpp --scoped-enums --gen-object-api --gen-compare --bfbs-gen-embed
          -o ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/commands.fbs
  DEPENDS commands.fbs)

rastrum_library(api fmt::fmt PkgConfig::FLATBUFFERS PkgConfig::XXHASH)
target_sources(rastrum_api PRIVATE ${generated}/commands_generated.h)
