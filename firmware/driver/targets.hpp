// The images that a draw writes.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

/// Any may be absent. Each has all the planes of its bound layers.
struct Targets {
  std::array<View, api::kColorTargets> colors;
  View depth;

  /// What all of them share.
  api::Rect area() const;
  std::int32_t layers() const;
  std::int32_t samples() const;
};

/// Throws InputError if they cannot be drawn to together.
Targets bound_targets(const api::State& state, Resources& resources);

Use target_use(const Surface& target, Client client, bool writes);

/// Where the samples are. Unless `spread`, all lie at the pixel's centre.
arch::SamplePattern sample_pattern(std::int32_t samples, bool spread);

}  // namespace rastrum::driver
