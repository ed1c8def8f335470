#pragma once

#include "model/arch/contract/config.hpp"
#include "model/arch/contract/primitive.hpp"
#include "model/golden/common/unit.hpp"
#include "model/golden/primitive/primitive_builder.hpp"
#include "model/golden/primitive/vertex_store.hpp"

namespace rastrum::golden {

/// Keeps the shaded vertices of the post-T&L cache, and builds primitives from them.
class PrimitiveAssembly : public Unit<arch::PrimitiveAssemblyUnit> {
 public:
  explicit PrimitiveAssembly(const Ports& ports)
      : Unit(ports), store_(ports.config.vertex_cache.entries) {}

  void run();

 private:
  /// Both are false if the shaded vertices have not come that far.
  bool load_quad(const arch::PrimitiveAssemblyState& state);
  bool end_draw(const arch::PrimitiveAssemblyState& state, arch::Token token);
  void send(const arch::PrimitiveAssemblyState& state, const AssembledPrimitive& primitive);

  VertexStore store_;
  PrimitiveBuilder builder_;
};

}  // namespace rastrum::golden
