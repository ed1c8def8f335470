#pragma once

#include <array>
#include <compare>
#include <vector>

#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/local_arrays.hpp"
#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler {

/// What each TGSI register holds at the point that the translation has reached. Outside the local
/// arrays, a write only changes this table, so moves and swizzles cost nothing.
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
  /// Only a geometry shader has a `vertex` other than 0.
  Vector& input(int index, int vertex = 0) {
    return vector(tgsi::File::kInput, vertex * shader_.size_of(tgsi::File::kInput) + index);
  }

  /// Call this once, before the first read. The core gives zero only past the driver's constants.
  void start(bool has_driver_constants);
  bool is_local(const tgsi::Register& name) const { return find_array(name) != nullptr; }
  /// Out of range, an indirect read gives zero and an indirect write is dropped. A read applies the
  /// swizzle, but no modifier.
  Vector read(const tgsi::Source& source);
  void write(const tgsi::Destination& destination, const Vector& value);
  /// All ones in the threads where `subscript` is `index`.
  Operand names(const tgsi::Subscript& subscript, int index);

 private:
  const LocalArray* find_array(const tgsi::Register& name) const;
  /// What is added to the subscript's own index.
  Operand address(const tgsi::Subscript& subscript);
  Operand sum(const tgsi::Subscript& subscript, int bias = 0);
  Operand local_word(const tgsi::Register& name, const LocalArray& array);
  /// What `element` gives for the index in `reach` that `subscript` names, or else zero.
  template <class Element>
  Operand choose(const tgsi::Subscript& subscript, tgsi::Range reach, Element element);
  Operand read_constant(const tgsi::Register& name, int component);
  Operand read_block(int block, const tgsi::Subscript& subscript, int component);
  Operand read_component(const tgsi::Register& name, int component);

  const tgsi::Shader& shader_;
  Builder& builder_;
  std::array<std::vector<Vector>, tgsi::kFileCount> files_;
  std::vector<LocalArray> arrays_;
  bool bounds_constants_ = false;
};

}  // namespace rastrum::compiler
