// The planes that bound what is drawn, and which of them a vertex is outside.
#pragma once

#include <array>
#include <cstdint>

#include "model/arch/contract/clipper.hpp"

namespace rastrum::golden {

/// In the order of cutting. The four sides are the guard band's.
enum ClipPlane : int { kNear, kFar, kEye, kLeft, kBottom, kRight, kTop, kFirstUserPlane };
inline constexpr int kClipPlanes = kFirstUserPlane + arch::kMaxClipDistances;

/// The eye plane keeps w at or above this.
inline constexpr float kSmallestW = 0x1p-64F;

/// A bit for each plane that a vertex is outside, then the sides of the view volume likewise.
using Outcode = std::uint32_t;
inline constexpr Outcode kCutPlanes = (1U << kClipPlanes) - 1;
inline constexpr Outcode kNotFinite = 1U << (kClipPlanes + 4);

/// Everything that a cut interpolates.
struct alignas(64) ClipVertex {
  std::array<float, 4> position;
  std::array<float, 2> weights;
  std::array<float, arch::kMaxClipDistances> distances;
  std::array<float, 2> padding;
};

}  // namespace rastrum::golden
