#include "traces/scenes/helper/program.hpp"

#include <array>
#include <stdexcept>

#include "traces/scenes/helper/glsl.hpp"

namespace rastrum::scenes {

Program::Program(const std::string& vertex, const std::string& fragment,
                 const std::string& geometry, const std::vector<const char*>& captured) {
  const std::string prelude = kPrelude;
  attach(GL_VERTEX_SHADER, prelude + kVertexPrelude + vertex);
  attach(GL_FRAGMENT_SHADER, prelude + kFragmentPrelude + fragment);
  if (!geometry.empty()) attach(GL_GEOMETRY_SHADER, prelude + geometry);
  glTransformFeedbackVaryings(id_, captured.size(), captured.data(), GL_INTERLEAVED_ATTRIBS);
  link("normal");
}

Program Program::es2(const std::string& vertex, const std::string& fragment) {
  const Program program;
  program.attach(GL_VERTEX_SHADER, "attribute vec3 position, shade; attribute vec2 uv;\n" + vertex);
  program.attach(GL_FRAGMENT_SHADER, "precision highp float;\n" + fragment);
  program.link("shade");
  return program;
}

void Program::attach(GLenum stage, const std::string& source) const {
  const GLuint shader = glCreateShader(stage);
  const char* const text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(id_, shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled != 0) return;
  std::array<char, 1024> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  throw std::runtime_error(log.data());
}

void Program::link(const char* second_attribute) const {
  GLuint location = 0;
  for (const char* name : {"position", second_attribute, "uv"}) {
    glBindAttribLocation(id_, location++, name);
  }
  glLinkProgram(id_);
  GLint linked = 0;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked != 0) return;
  std::array<char, 1024> log{};
  glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
  throw std::runtime_error(log.data());
}

GLint Program::find(const char* uniform) const { return glGetUniformLocation(id_, uniform); }

const Program& Program::use() const {
  glUseProgram(id_);
  return *this;
}

const Program& Program::use(const Camera& camera, const mat4& model) const {
  use().set("camera", camera.projection * camera.view);
  return set("eye", camera.eye).set("model", model);
}

const Program& Program::set(const char* uniform, int value) const {
  glUniform1i(find(uniform), value);
  return *this;
}

const Program& Program::set(const char* uniform, float value) const {
  glUniform1f(find(uniform), value);
  return *this;
}

const Program& Program::set(const char* uniform, const vec2& value) const {
  glUniform2fv(find(uniform), 1, &value[0]);
  return *this;
}

const Program& Program::set(const char* uniform, const vec3& value) const {
  glUniform3fv(find(uniform), 1, &value[0]);
  return *this;
}

const Program& Program::set(const char* uniform, const vec4& value) const {
  glUniform4fv(find(uniform), 1, &value[0]);
  return *this;
}

const Program& Program::set(const char* uniform, const mat4& value) const {
  glUniformMatrix4fv(find(uniform), 1, GL_FALSE, &value[0][0]);
  return *this;
}

const Program& Program::set(const char* uniform, const std::vector<vec3>& values) const {
  glUniform3fv(find(uniform), values.size(), &values[0][0]);
  return *this;
}

const Program& Program::set(const char* uniform, const std::vector<vec4>& values) const {
  glUniform4fv(find(uniform), values.size(), &values[0][0]);
  return *this;
}

const Program& Program::set(const char* uniform, const std::vector<mat4>& values) const {
  glUniformMatrix4fv(find(uniform), values.size(), GL_FALSE, &values[0][0][0]);
  return *this;
}

const Program& Program::bind(const char* sampler, int unit, GLuint texture, GLenum target) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target, texture);
  glActiveTexture(GL_TEXTURE0);
  return set(sampler, unit);
}

}  // namespace rastrum::scenes
