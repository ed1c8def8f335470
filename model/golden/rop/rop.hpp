#pragma once

#include <optional>

#include "model/golden/common/unit.hpp"
#include "model/golden/rop/quad_intake.hpp"
#include "model/golden/rop/quad_merger.hpp"

namespace rastrum::golden {

/// A quad stays in the input streams until it has its verdict.
class Rop : public Unit<arch::RopUnit> {
 public:
  using Unit::Unit;
  void run();

 private:
  /// How many quads of the draw have all their beats.
  std::size_t arrived_quads() const;
  void send_shaded(std::size_t arrived);
  void merge_quads(std::size_t arrived);
  void merge(const arch::FragmentQuad& quad, std::uint32_t coverage, const arch::QuadBeat* beats);
  void retire(arch::Token token);

  std::optional<QuadIntake> intake_;
  QuadMerger merger_{ports_.memory, ports_.color_writes};
  std::size_t sent_quads_ = 0;  ///< Of those that wait.
  bool sent_token_ = false;
  std::uint32_t passed_ = 0;
};

}  // namespace rastrum::golden
