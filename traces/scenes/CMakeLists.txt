find_package(glm REQUIRED)
pkg_check_modules(SCENE_GL REQUIRED IMPORTED_TARGET egl opengl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(scene ${sources})
target_link_libraries(scene PRIVATE PkgConfig::SCENE_GL PkgConfig::STB glm::glm)
target_compile_definitions(scene PRIVATE GL_GLEXT_PROTOTYPES)
# A sanitizer insists on being the first library, ahead of the recorder's.
target_compile_options(scene PRIVATE -O0 -fno-sanitize=all)
target_link_options(scene PRIVATE -fno-sanitize=all)
set_target_properties(scene PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
