// The arrays of temporaries that live in local memory, because selects would cost too much.
#pragma once

#include <vector>

#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler {

/// A word that neither local memory nor the constants have, whatever offset is added to it.
inline constexpr Operand kNowhere = literal_bits(1 << 30);

struct LocalArray {
  tgsi::Range range;
  int components = 0;  ///< Words of an element. The shader writes no later component.
  int first_word = 0;

  int words() const { return range.size() * components; }
};

/// Chooses them, in rising order, and appends the code that reserves and zeroes their words.
std::vector<LocalArray> place_local_arrays(const tgsi::Shader& shader, Builder& builder);

}  // namespace rastrum::compiler
