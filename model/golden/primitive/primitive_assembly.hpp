#pragma once

#include "model/arch/contract/config.hpp"
#include "model/arch/contract/primitive.hpp"
#include "model/golden/common/unit.hpp"
#include "model/golden/primitive/geometry_feeder.hpp"
#include "model/golden/primitive/strip_builder.hpp"

namespace rastrum::golden {

/// Keeps the shaded vertices of the post-T&L cache, and builds primitives from them, or from what
/// a geometry shader makes of those.
class PrimitiveAssembly : public Unit<arch::PrimitiveAssemblyUnit> {
 public:
  explicit PrimitiveAssembly(const Ports& ports)
      : Unit(ports), store_(ports.config.vertex_cache.entries) {}

  void run();

 private:
  using State = arch::PrimitiveAssemblyState;

  bool has_room() const;
  void take_references();
  void take_emitted();
  /// Both are false if the shaded vertices have not come that far.
  bool load_quad(const State& state);
  bool end_draw(const State& state, arch::Token token);
  void dispatch(const State& state, const AssembledPrimitive& primitive);
  void feed_geometry_shader();
  void send(const State& state, const auto& source, const AssembledPrimitive& primitive);
  void send_strips(const State& state);
  void pass_token(arch::Token token);

  VertexStore store_;
  PrimitiveBuilder builder_;
  GeometryFeeder feeder_;
  StripBuilder strips_;
  Fifo<std::uint32_t> plain_counts_;  // Of ended draws whose tokens are in the geometry core.
  std::uint32_t generated_ = 0;
  bool awaits_strips_ = false;
};

}  // namespace rastrum::golden
