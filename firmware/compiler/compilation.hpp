#pragma once

#include <string_view>
#include <vector>

#include "firmware/compiler/backend.hpp"
#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/register_files.hpp"
#include "firmware/compiler/tgsi.hpp"
#include "firmware/compiler/translate.hpp"

namespace rastrum::compiler {

inline Vector replicated(Operand a) { return {a, a, a, a}; }

/// What all stages do. Each sets the input registers, translates, closes and finishes.
class Compilation {
 public:
  Compilation(std::string_view text, tgsi::Stage stage);

  const tgsi::Shader& shader() const { return shader_; }
  Builder& builder() { return builder_; }
  RegisterFiles& registers() { return registers_; }

  void translate(bool has_clip_planes = false, const Emission& emission = {});

  bool declares(Semantic semantic, int index = 0) const;
  /// What the shader leaves in an output, or zeros if it declares none like it.
  Vector output(Semantic semantic, int index = 0);
  Vector saturated(Vector value);

  /// Ends the function with these output slots. The builder is spent then.
  void close(std::span<const Vector> outputs);
  /// Which of the new values in `input` the closed function reads.
  ComponentMask components_read(const Vector& input) const;
  /// The `candidates` that are read become the input slots; in a geometry shader, all do.
  std::vector<InputSlot> finish(std::span<const Vector> candidates, Program& program);

 private:
  tgsi::Shader shader_;
  Builder builder_;
  RegisterFiles registers_;
  Function function_;
  std::vector<bool> is_read_;
};

}  // namespace rastrum::compiler
