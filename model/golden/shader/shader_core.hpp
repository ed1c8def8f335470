#pragma once

#include <optional>
#include <vector>

#include "model/golden/common/unit.hpp"
#include "model/golden/shader/interpreter.hpp"

namespace rastrum::golden {

/// Packs quads into warps, and runs those in the hardware's order. See docs/units/shader_core.md.
class ShaderCore : public Unit<arch::ShaderCoreUnit> {
 public:
  explicit ShaderCore(const Ports& ports);
  void run();

 private:
  /// kDrain is a token, or an empty warp that follows live ones.
  enum class Next { kUnknown, kWarp, kDrain };

  /// Fills the warp that follows the live ones, as far as the inputs allow.
  Next load();
  /// Writes back the texels that have come, and says whether the warp has all of its own.
  bool collect_texels(Warp& warp);
  void run_clause(Warp& warp);
  void unload(Warp& warp);
  void finish_draw();
  Warp& slot(unsigned age) { return slots_[(oldest_ + age) % slots_.size()]; }

  Interpreter interpreter_;
  ProgramCache programs_;
  std::optional<Program> program_;
  std::vector<Warp> slots_;
  Fifo<Warp*> rotation_;
  Fifo<FetchTag> tags_;
  unsigned oldest_ = 0;
  unsigned input_slot_ = 0;
};

}  // namespace rastrum::golden
