// Shaders by id, compiled at first use, and the registers that describe them.
#pragma once

#include <map>
#include <string>

#include "firmware/api/commands.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/geometry_state.hpp"
#include "firmware/driver/heap.hpp"
#include "model/arch/contract/command.hpp"

namespace rastrum::driver {

/// A program, and its instructions in device memory.
template <class Program>
struct Loaded : Program {
  Storage storage;
};

using VertexProgram = Loaded<compiler::VertexProgram>;
using GeometryProgram = Loaded<compiler::GeometryProgram>;
using FragmentProgram = Loaded<compiler::FragmentProgram>;

Storage store(Heap& heap, std::span<const arch::Instruction> code);

template <class Program>
Loaded<Program> load(Heap& heap, Program program) {
  Storage storage = store(heap, program.code);
  return {std::move(program), std::move(storage)};
}

const char* stage_name(api::Stage stage);

class Programs {
 public:
  explicit Programs(Heap& heap) : heap_(heap) {}

  void create(const api::CreateShader& shader);
  void destroy(std::uint32_t id);

  VertexProgram& vertex(std::uint32_t id, const compiler::VertexKey& key);
  GeometryProgram& geometry(std::uint32_t id, const compiler::VertexKey& key);
  FragmentProgram& fragment(std::uint32_t id, const compiler::FragmentKey& key);
  const Captures& captures(std::uint32_t id, api::Stage stage) { return at(id, stage).captures; }

 private:
  struct Shader {
    api::Stage stage;
    std::string text;
    Captures captures;
    std::map<compiler::VertexKey, GeometryProgram> geometry_variants;
    std::map<compiler::VertexKey, VertexProgram> vertex_variants;
    std::map<compiler::FragmentKey, FragmentProgram> fragment_variants;
  };

  Shader& at(std::uint32_t id, api::Stage stage);

  Heap& heap_;
  std::map<std::uint32_t, Shader> shaders_;
};

/// Each leaves the address of the constants open.
arch::ShaderState shader_state(const VertexProgram& program);
arch::ShaderState shader_state(const GeometryProgram& program);
arch::ShaderState shader_state(const FragmentProgram& program);

}  // namespace rastrum::driver
