// A linked GLSL program, and its uniforms.
#pragma once

#include <GL/gl.h>

#include <string>
#include <vector>

#include "traces/scenes/helper/math.hpp"

namespace rastrum::scenes {

class Program {
 public:
  /// Each shader follows its preludes (glsl.hpp). A geometry shader has the common one alone, and
  /// must write what the fragment shader reads. `captured` names the outputs for stream output.
  Program(const std::string& vertex, const std::string& fragment, const std::string& geometry = "",
          const std::vector<const char*>& captured = {});
  /// GLSL ES 1.00 in high precision, with the attributes `position`, `shade` and `uv`.
  static Program es2(const std::string& vertex, const std::string& fragment);

  const Program& use() const;
  const Program& use(const Camera& camera, const mat4& model = mat4(1)) const;

  // These need the program to be in use.
  const Program& set(const char* uniform, int value) const;
  const Program& set(const char* uniform, float value) const;
  const Program& set(const char* uniform, const vec2& value) const;
  const Program& set(const char* uniform, const vec3& value) const;
  const Program& set(const char* uniform, const vec4& value) const;
  const Program& set(const char* uniform, const mat4& value) const;
  const Program& set(const char* uniform, const std::vector<vec3>& values) const;
  const Program& set(const char* uniform, const std::vector<vec4>& values) const;
  const Program& set(const char* uniform, const std::vector<mat4>& values) const;
  /// Leaves unit 0 active.
  const Program& bind(const char* sampler, int unit, GLuint texture,
                      GLenum target = GL_TEXTURE_2D) const;

 private:
  Program() = default;
  void attach(GLenum stage, const std::string& source) const;
  void link(const char* second_attribute) const;
  GLint find(const char* uniform) const;

  GLuint id_ = glCreateProgram();
};

}  // namespace rastrum::scenes
