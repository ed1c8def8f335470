// Runs a program on its own, without streams or memory.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "model/arch/contract/isa.hpp"
#include "model/arch/contract/shader.hpp"

namespace rastrum::golden {

struct ShaderJob {
  std::span<const arch::Instruction> code;
  std::span<const std::uint32_t> constants;
  arch::ShaderState state;                 ///< All but its addresses and the sizes there.
  std::span<const arch::QuadBeat> inputs;  ///< `input_count` beats for each quad.
  std::function<arch::TexelQuad(const arch::SampleQuad&)> sample;
  /// What unwritten registers and local words hold. A correct program does not show it.
  std::uint32_t stale_bits = 0xdeadbeef;
};

struct ShaderResult {
  std::vector<arch::QuadBeat> outputs;  ///< The beats of each quad in turn.
  arch::ShaderCoreUnit::Counters counters;
};

/// One warp after another. Texels reach the registers at the next `wait`, and no sooner.
ShaderResult run_shader(const ShaderJob& job);

}  // namespace rastrum::golden
