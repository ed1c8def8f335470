#pragma once

#include <optional>

#include "model/arch/image.hpp"
#include "sim/cosim/checker.hpp"

namespace rastrum::sim {

/// Replays a submission in the golden model after a failure, to say where in it the failure lies.
class Survey {
 public:
  struct TargetDifference {
    arch::Image
        picture;  ///< Wrong colours are red, wrong depths blue, and the rest is dimmed grey.
    std::string summary;
  };

  Survey(const arch::Config& config, arch::Memory start, const arch::Submission& submission,
         const std::optional<Mismatch>& mismatch);

  /// "draw 17", "clear 0" or "the barrier after draw 17".
  std::string name_of(std::size_t launch) const;
  /// The primitive and pixel of the mismatch, as far as they can be told.
  std::string place() const;
  /// Of the first target that differs, starting from that of the mismatch.
  std::optional<TargetDifference> compare_targets(const arch::Memory& expected,
                                                  const arch::Memory& actual) const;

 private:
  struct Launch {
    bool is_barrier = false;
    arch::Target color{};
    arch::Target depth{};
    std::uint32_t width = 0;  ///< As far as the scissor reaches.
    std::uint32_t height = 0;
  };

  std::optional<TargetDifference> compare(const Launch& launch, const arch::Memory& expected,
                                          const arch::Memory& actual) const;

  const arch::Submission& submission_;
  const std::optional<Mismatch>& mismatch_;
  std::vector<Launch> launches_;
  // Of the mismatch's launch:
  std::size_t stream_items_ = 0;
  std::size_t primitives_ = 0;
  std::vector<arch::FragmentQuad> quads_;
};

}  // namespace rastrum::sim
