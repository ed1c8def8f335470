// Programs in the form that the interpreter runs.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/arch/contract/isa.hpp"
#include "model/arch/contract/shader.hpp"
#include "model/arch/memory.hpp"

namespace rastrum::golden {

/// Every kind of source is (register & register_mask) ^ (constant & constant_mask) ^ flip.
struct Source {
  std::uint16_t register_index = 0;
  std::uint16_t constant_index = 0;
  std::uint32_t register_mask = 0;
  std::uint32_t constant_mask = 0;
  std::uint32_t flip = 0;
};

struct Operation {
  std::array<Source, 4> sources;
  arch::Instruction instruction;
  std::uint8_t issue_cycles = 0;
};

std::vector<Operation> decode(std::span<const arch::Instruction> code);

/// What the warps of a draw share.
struct Program {
  std::span<const Operation> operations;
  /// Ends with one more word, a zero, which stands for all that lie outside.
  std::span<const std::uint32_t> constants;
};

/// Decodes each program in memory once between two barriers.
class ProgramCache {
 public:
  /// The result lasts until the next call.
  Program fetch(const arch::Memory& memory, const arch::ShaderState& state);
  void invalidate() { decoded_.clear(); }

 private:
  std::unordered_map<std::uint64_t, std::vector<Operation>> decoded_;
  std::vector<std::uint32_t> constants_;
};

}  // namespace rastrum::golden
