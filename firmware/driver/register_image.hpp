#pragma once

#include "model/arch/bits.hpp"
#include "model/arch/contract/command.hpp"

namespace rastrum::driver {

/// Packs one set of registers after another. Most of their bits are samplers that seldom change, so
/// it packs only the parts that differ from the last set.
class RegisterImage {
 public:
  const arch::Packed<arch::Registers>& pack(const arch::Registers& registers);

 private:
  arch::Registers last_{};
  arch::Packed<arch::Registers> words_{};
};

}  // namespace rastrum::driver
