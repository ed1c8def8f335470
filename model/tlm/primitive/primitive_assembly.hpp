#pragma once

#include "model/arch/contract/primitive.hpp"
#include "model/golden/primitive/geometry_feeder.hpp"
#include "model/golden/primitive/strip_builder.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

class PrimitiveAssembly : public Unit<arch::PrimitiveAssemblyUnit> {
 public:
  PrimitiveAssembly(const Ports& ports, Scheduler& scheduler);

 private:
  using State = arch::PrimitiveAssemblyState;

  /// A primitive, a token, or the mark of a cut that completed nothing.
  struct Assembled {
    golden::AssembledPrimitive primitive;
    State state{};
    arch::Token token = arch::Token::kData;
  };

  /// Announces a draw to `take_emitted`: before its first primitive if it has a geometry shader,
  /// and otherwise with its token and its count of primitives.
  struct Announcement {
    State state{};
    std::uint32_t primitives = 0;
  };

  /// Where a slot of a primitive goes.
  struct Route {
    Channel<arch::PrimitiveBeat>* drawn = nullptr;
    Channel<arch::PrimitiveBeat>* captured = nullptr;
  };

  Task load();
  Task build();
  Task read_out();
  Task take_emitted();
  void queue(Cycle now, const State& state, const golden::AssembledPrimitive& primitive);
  Route route_of(const State& state, int slot);
  static void send(Route route, const auto& source, const State& state,
                   const golden::AssembledPrimitive& primitive, int slot, Cycle now);
  /// Each of these advances `now` past its last cycle.
  Task feed_quad(Cycle& now);
  Task end_geometry_inputs(arch::Token token, Cycle& now);
  Task send_strips(const State& state, std::uint32_t& primitives, Cycle& now);

  golden::VertexStore store_;
  golden::GeometryFeeder feeder_;
  golden::StripBuilder strips_;
  Channel<State> loaded_;  // One for each stored vertex, and each token.
  Channel<Assembled> assembled_;
  Channel<Announcement> announcements_;
  Timeline strips_ended_;
};

}  // namespace rastrum::timed
