// Runs compiled programs on the golden shader core, one quad at a time.
#pragma once

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "firmware/compiler/compiler.hpp"

namespace rastrum::compiler::test {

using Vec4 = std::array<float, 4>;
/// One vector for each lane.
using Quad = std::array<Vec4, 4>;

inline Quad same(const Vec4& value) { return {value, value, value, value}; }

/// The texture of every test, from a fetch's sampler and its four sources. To this it adds, by
/// component, the fetch's reference, its x gradient and twice its y gradient.
inline Vec4 texel(unsigned sampler, const Vec4& at) {
  return {at[0] + 1, at[1] + 2, at[2] + static_cast<float>(sampler), at[0] - at[1] + at[3]};
}

/// What a `load` finds in every test.
inline Vec4 uniform(unsigned block, int vector) {
  const auto x = static_cast<float>(vector);
  return {x, x + 0.5F, static_cast<float>(block), -x};
}

/// The float with the bits of `integer`.
constexpr float bits(std::int64_t integer) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(integer));
}

struct Result {
  std::vector<Quad> outputs;  ///< By slot.
  std::vector<Quad> fetches;  ///< The sources of each fetch, in all four lanes.
  unsigned kept = 0;          ///< A bit for each lane that is not discarded.
};

/// `inputs` are by slot. Fails the test if the program breaks the calling convention, or if the
/// garbage in its registers shows.
Result run(const Program& program, const std::vector<Quad>& inputs,
           const std::vector<float>& constants = {});
Result run(const GeometryProgram& program, const std::vector<Quad>& inputs,
           const std::vector<float>& constants = {});

/// Declares IN[0..2] as GENERIC[0..2], OUT[0] as COLOR and TEMP[0..7], then adds `body` and END.
std::string fragment_shader(const std::string& body);

/// The code of `fragment_shader(body)`.
inline std::string listing(const std::string& body) {
  return disassemble(compile_fragment(fragment_shader(body)).code);
}

/// Compiles and runs a fragment shader. `generics` are by semantic index.
Result run_fragment(const std::string& text, const std::vector<Quad>& generics,
                    const std::vector<float>& constants = {});

}  // namespace rastrum::compiler::test
