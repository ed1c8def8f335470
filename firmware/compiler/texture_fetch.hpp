// TGSI's texture opcodes and targets, as the texture unit's operations.
#pragma once

#include <span>
#include <vector>

#include "firmware/compiler/arithmetic.hpp"

namespace rastrum::compiler {

/// Appends the fetches of `instruction` from `sampler`, on `sources`, and returns its result.
Vector translate_fetch(const tgsi::Instruction& instruction, int sampler, tgsi::Stage stage,
                       const Sources& sources, Builder& builder, Arithmetic& arithmetic);

/// A bit for each uniform block that `code` loads from.
std::uint16_t find_loaded_blocks(std::span<const arch::Instruction> code);

/// The samplers that `code` uses. Refuses a shader that uses one in two ways.
std::vector<SamplerUse> find_samplers(const tgsi::Shader& shader,
                                      std::span<const arch::Instruction> code);

}  // namespace rastrum::compiler
