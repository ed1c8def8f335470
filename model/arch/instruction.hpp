// The fields that fetches and jumps keep inside an instruction's literal.
#pragma once

#include "model/arch/contract/isa.hpp"

namespace rastrum::arch {

constexpr std::uint32_t fetch_literal(unsigned sampler, unsigned write_mask) {
  return sampler | write_mask << 4;
}
constexpr unsigned sampler_of(const Instruction& fetch) { return fetch.literal & 0xf; }
constexpr unsigned write_mask_of(const Instruction& fetch) { return fetch.literal >> 4 & 0xf; }

constexpr std::uint32_t jump_literal(unsigned target, unsigned skip) { return target | skip << 16; }
constexpr unsigned target_of(const Instruction& jump) { return jump.literal & 0xffff; }
constexpr unsigned skip_of(const Instruction& jump) { return jump.literal >> 16; }

constexpr bool is_fetch(Opcode opcode) {
  return opcode == Opcode::kSample || opcode == Opcode::kSampleBias || opcode == Opcode::kSampleLod;
}

}  // namespace rastrum::arch
