// Hand-written programs, and draws that run them on the shader core at all three levels.
#pragma once

#include <bit>
#include <vector>

#include "model/arch/contract/shader.hpp"
#include "model/arch/instruction.hpp"
#include "tests/support/stream_ends.hpp"

namespace rastrum::test {

using Code = std::vector<arch::Instruction>;

inline std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

inline arch::Operand reg(unsigned index) {
  return {arch::OperandKind::kRegister, static_cast<std::uint16_t>(index)};
}
inline arch::Operand constant(unsigned index) {
  return {arch::OperandKind::kConstant, static_cast<std::uint16_t>(index)};
}
inline constexpr arch::Operand kLiteral{arch::OperandKind::kLiteral};
inline constexpr arch::Operand kZero{arch::OperandKind::kZero};

inline arch::Instruction op(arch::Opcode opcode, unsigned destination = 0,
                            std::vector<arch::Operand> sources = {}, std::uint32_t literal = 0) {
  sources.resize(4, kZero);
  return {.opcode = opcode,
          .destination = static_cast<std::uint8_t>(destination),
          .source = {sources[0], sources[1], sources[2], sources[3]},
          .literal = literal};
}

/// A quad whose first component holds these bits.
inline arch::QuadBeat quad_of(std::array<std::uint32_t, 4> x, std::uint8_t lanes = 0xf) {
  return {.value = {x}, .lanes = lanes};
}

struct ShaderRun {
  Log<arch::QuadBeat> outputs;
  Log<arch::SampleQuad> samples;
  std::size_t lines_read = 0;
  arch::ShaderCoreUnit::Counters counters;
  Cycle cycles = 0;
};

/// Its texture unit returns each coordinate's bits plus the number of the sampler.
class ShaderBench {
 public:
  /// Stores a program, with one input slot and one output slot in registers 0 to 3.
  arch::ShaderState program(const Code& code, const std::vector<std::uint32_t>& constants = {});
  std::uint32_t store(const std::vector<std::uint32_t>& words);
  void draw(const arch::ShaderState& state, const std::vector<arch::QuadBeat>& inputs);
  void barrier();

  /// Expects the levels to agree, bit for bit and cycle for cycle.
  ShaderRun check(const Stalls& stalls = {}) const;
  /// The same without the RTL, for runs of millions of cycles.
  ShaderRun check_models() const;
  /// As `check`, but texels come at their own pace, so that any number can be outstanding.
  ShaderRun check_open_loop(const Stalls& stalls) const;
  /// The cycles of the TLM, behind a texture unit that takes a quad every two cycles.
  Cycle cycles_with_texture_latency(Cycle latency) const;

  unsigned warps = 0;  ///< `shader.warps`, or 0 for its default.

 private:
  template <class Run>
  ShaderRun run(Run levels) const;

  std::vector<std::uint32_t> memory_;
  std::vector<arch::ShaderState> states_;
  std::vector<arch::QuadBeat> inputs_;
};

}  // namespace rastrum::test
