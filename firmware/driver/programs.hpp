// Shaders by id, compiled at first use, and the registers that link a pair of them.
#pragma once

#include <map>
#include <string>

#include "firmware/api/commands.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/heap.hpp"
#include "model/arch/contract/command.hpp"

namespace rastrum::driver {

/// A program, and its instructions in device memory.
template <class Program>
struct Loaded : Program {
  Storage storage;
};

using VertexProgram = Loaded<compiler::VertexProgram>;
using FragmentProgram = Loaded<compiler::FragmentProgram>;

VertexProgram load(Heap& heap, compiler::VertexProgram program);
FragmentProgram load(Heap& heap, compiler::FragmentProgram program);

class Programs {
 public:
  explicit Programs(Heap& heap) : heap_(heap) {}

  void create(const api::CreateShader& shader);
  void destroy(std::uint32_t id);

  VertexProgram& vertex(std::uint32_t id, const compiler::VertexKey& key);
  FragmentProgram& fragment(std::uint32_t id, const compiler::FragmentKey& key);

 private:
  struct Shader {
    api::Stage stage;
    std::string text;
    std::map<compiler::VertexKey, VertexProgram> vertex_variants;
    std::map<compiler::FragmentKey, FragmentProgram> fragment_variants;
  };

  Shader& at(std::uint32_t id, api::Stage stage);

  Heap& heap_;
  std::map<std::uint32_t, Shader> shaders_;
};

/// Sets what follows from the two programs, apart from the addresses of their constants.
void link(const VertexProgram& vertex, const FragmentProgram& fragment, bool flat_colors,
          arch::Registers& registers);

}  // namespace rastrum::driver
