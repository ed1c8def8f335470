#pragma once

#include <array>
#include <compare>
#include <vector>

#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler {

/// What each TGSI register holds at the point that the translation has reached. A write only
/// changes this table, so moves and swizzles cost nothing.
class RegisterFiles {
 public:
  struct Place {
    tgsi::File file;
    int index;
    int component;
    auto operator<=>(const Place&) const = default;
  };

  RegisterFiles(const tgsi::Shader& shader, Builder& builder);

  Vector& vector(tgsi::File file, int index) { return files_[static_cast<int>(file)][index]; }
  Operand& at(Place place) { return vector(place.file, place.index)[place.component]; }

  /// The core gives zero past its last constant. Call this if the driver's may come before that.
  void bound_constant_indices() { bounds_constants_ = true; }
  /// Out of range, an indirect read gives zero and an indirect write is dropped.
  Vector read(const tgsi::Source& source);
  void write(const tgsi::Destination& destination, const Vector& value);

 private:
  Operand address(const tgsi::Register& name);
  Operand equals(Operand address, int offset);
  Operand read_constant(const tgsi::Register& name, int component);
  Operand read_component(const tgsi::Register& name, int component);

  Builder& builder_;
  std::array<std::vector<Vector>, tgsi::kFileCount> files_;
  bool bounds_constants_ = false;
};

}  // namespace rastrum::compiler
