// The fields that fetches and jumps keep inside an instruction's literal.
#pragma once

#include "model/arch/contract/isa.hpp"
#include "model/arch/contract/texture.hpp"

namespace rastrum::arch {

inline constexpr int kMinTexelOffset = -8;
inline constexpr int kMaxTexelOffset = 7;

constexpr std::uint32_t fetch_literal(unsigned sampler, unsigned write_mask,
                                      SampleOperation operation = SampleOperation::kDerivatives,
                                      std::array<int, 3> offset = {}) {
  return sampler | write_mask << 4 | static_cast<unsigned>(operation) << 8 |
         (offset[0] & 0xf) << 12 | (offset[1] & 0xf) << 16 | (offset[2] & 0xf) << 20;
}
constexpr unsigned sampler_of(const Instruction& fetch) { return fetch.literal & 0xf; }
constexpr unsigned write_mask_of(const Instruction& fetch) { return fetch.literal >> 4 & 0xf; }
constexpr SampleOperation operation_of(const Instruction& fetch) {
  return static_cast<SampleOperation>(fetch.literal >> 8 & 0xf);
}
/// Four bits of two's complement, as in a SampleQuad.
constexpr std::uint8_t offset_of(const Instruction& fetch, unsigned axis) {
  return fetch.literal >> (12 + 4 * axis) & 0xf;
}

constexpr std::uint32_t jump_literal(unsigned target, unsigned skip) { return target | skip << 16; }
constexpr unsigned target_of(const Instruction& jump) { return jump.literal & 0xffff; }
constexpr unsigned skip_of(const Instruction& jump) { return jump.literal >> 16; }

constexpr bool is_fetch(Opcode opcode) { return opcode == Opcode::kSample; }
constexpr bool is_local_access(Opcode opcode) {
  return opcode == Opcode::kLoadLocal || opcode == Opcode::kStoreLocal;
}
/// Whether it only leaves operands for a later fetch.
constexpr bool is_operand(SampleOperation operation) {
  return operation >= SampleOperation::kGradientX && operation <= SampleOperation::kReference;
}

}  // namespace rastrum::arch
