#include "firmware/compiler/tgsi_components.hpp"

#include "firmware/compiler/error.hpp"

namespace rastrum::compiler::tgsi {
namespace {

std::string_view read_letters(Scanner& text, std::string_view what) {
  return text.accept(".") ? text.word(what) : "XYZW";
}

int component(const Scanner& text, char letter) {
  const std::size_t found = std::string_view("XYZW").find(letter);
  if (found == std::string_view::npos) refuse(text.line(), "'{}' is not x, y, z or w", letter);
  return static_cast<int>(found);
}

Swizzle swizzle_of(const Scanner& text, std::string_view letters) {
  Swizzle result{};
  for (std::size_t i = 0; i < 4; ++i) result[i] = component(text, letters[i % letters.size()]);
  return result;
}

}  // namespace

ComponentMask read_write_mask(Scanner& text) {
  ComponentMask mask = 0;
  for (const char letter : read_letters(text, "a write mask")) {
    const int index = component(text, letter);
    if (mask >> index != 0) refuse(text.line(), "a write mask must be in the order xyzw");
    mask |= 1 << index;
  }
  return mask;
}

Swizzle read_swizzle(Scanner& text) {
  const std::string_view letters = read_letters(text, "a swizzle");
  if (letters.size() != 1 && letters.size() != 4) {
    refuse(text.line(), "a swizzle has one letter, or four");
  }
  return swizzle_of(text, letters);
}

Swizzle read_offset_swizzle(Scanner& text) {
  const std::string_view letters = read_letters(text, "a swizzle");
  if (letters.size() > 4) refuse(text.line(), "a swizzle has at most four letters");
  return swizzle_of(text, letters);
}

}  // namespace rastrum::compiler::tgsi
