#pragma once

#include "model/arch/contract/primitive.hpp"
#include "model/golden/primitive/vertex_store.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

class PrimitiveAssembly : public Unit<arch::PrimitiveAssemblyUnit> {
 public:
  PrimitiveAssembly(const Ports& ports, Scheduler& scheduler);

 private:
  struct Assembled {
    golden::AssembledPrimitive primitive;
    arch::Token token = arch::Token::kData;
    std::uint8_t position_slots = 0;
    std::uint8_t varying_count = 0;
  };

  Task load();
  Task build();
  Task read_out();
  void queue(Cycle now, const arch::PrimitiveAssemblyState& state,
             const golden::AssembledPrimitive& primitive);

  golden::VertexStore store_;
  Channel<arch::PrimitiveAssemblyState> loaded_;  // One for each stored vertex, and each token.
  Channel<Assembled> assembled_;
};

}  // namespace rastrum::timed
