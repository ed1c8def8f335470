#pragma once

#include <optional>

#include "model/arch/image.hpp"
#include "sim/cosim/levels.hpp"

namespace rastrum::sim {

/// A device that runs each submission in the TLM and then in the RTL, each beside the golden model,
/// and throws CheckError at the first difference. Its statistics are those of the last level, with
/// the TLM's cycles as `tlm.cycles`.
class Cosim : public arch::Level {
 public:
  explicit Cosim(const arch::Config& config = {}, const LevelChoice& last = {});
  void execute(arch::Memory& memory, const arch::Submission& submission) override;

  /// For each unit, how many of its outputs have been compared, tokens apart, over all levels.
  const arch::Statistics& compared() const { return compared_; }
  /// After a CheckError, where the target came out differently, if anywhere.
  const std::optional<arch::Image>& difference() const { return difference_; }

 private:
  struct Checked {
    std::string name;
    std::unique_ptr<arch::Level> level;
  };

  arch::Memory check(Checked& checked, const arch::Memory& start,
                     const arch::Submission& submission);

  arch::Config config_;
  std::vector<Checked> levels_;
  arch::Statistics compared_;
  std::optional<arch::Image> difference_;
};

}  // namespace rastrum::sim
