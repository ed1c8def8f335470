#pragma once

#include <string_view>
#include <vector>

#include "firmware/compiler/backend.hpp"
#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/register_files.hpp"
#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler {

/// What both stages do. Each sets the input registers, translates, and chooses the outputs.
class Compilation {
 public:
  Compilation(std::string_view text, tgsi::Stage stage);

  const tgsi::Shader& shader() const { return shader_; }
  Builder& builder() { return builder_; }

  /// A vector that gets an input slot if it is read. Candidates are numbered in this order.
  Vector new_candidate() { return candidates_.emplace_back(builder_.new_vector()); }
  void set_input(int index, const Vector& value);
  /// `has_driver_constants` says whether the inputs or the outputs may read any.
  void translate(bool has_driver_constants);

  bool declares(Semantic semantic, int index = 0) const;
  /// What the shader leaves in an output, or zeros if it declares none like it.
  Vector output(Semantic semantic, int index = 0);
  void add_output(const Vector& value, ComponentMask mask = 0xF, bool clamp = false);
  std::vector<InputSlot> finish(Program& program);

 private:
  tgsi::Shader shader_;
  Builder builder_;
  RegisterFiles registers_;
  std::vector<Vector> candidates_;
  std::vector<Operand> outputs_;
};

}  // namespace rastrum::compiler
