#include "model/golden/primitive/clip_kernel.hpp"

#include <algorithm>
#include <cfloat>

#include "model/golden/primitive/outcode.hpp"

namespace rastrum::golden {

using arch::Shape;

static_assert(static_cast<int>(Shape::kTriangle) == 3, "a shape's number counts its corners");

bool ClipKernel::take(const arch::ClipperState& state, const arch::PrimitiveBeat& beat) {
  token_ = beat.token;
  pieces_ = 1;
  was_cut_ = false;
  if (token_ != arch::Token::kData) {
    primitives_begun_ = 0;
    return true;
  }
  const std::uint32_t first_distance_slot = state.has_point_size ? 2 : 1;
  if (slot_ == 0) {
    ++primitives_begun_;
    corner_count_ = static_cast<std::uint32_t>(state.shape);
    point_size_ = state.point_size;
    for (std::uint32_t i = 0; i < corner_count_; ++i) {
      corners_[i].position = beat.value[i];
      outcodes_[i] = position_outcode(state, beat.value[i]);
    }
  } else if (slot_ < first_distance_slot) {
    point_size_ = beat.value[0][0];
  } else {
    const std::uint32_t first = 4 * (slot_ - first_distance_slot);
    take_distances(first, std::min(state.distance_count - first, 4U), beat);
  }
  if (++slot_ < first_distance_slot + (state.distance_count + 3) / 4) return false;
  slot_ = 0;
  decide(state);
  return true;
}

void ClipKernel::take_distances(std::uint32_t first, std::uint32_t count,
                                const arch::PrimitiveBeat& beat) {
  for (std::uint32_t i = 0; i < corner_count_; ++i) {
    for (std::uint32_t k = 0; k < count; ++k) {
      corners_[i].distances[first + k] = std::clamp(beat.value[i][k], -FLT_MAX, FLT_MAX);
      outcodes_[i] |= distance_outcode(first + k, beat.value[i][k]);
    }
  }
}

void ClipKernel::decide(const arch::ClipperState& state) {
  Outcode any = 0;
  Outcode all = ~Outcode{0};
  for (std::uint32_t i = 0; i < corner_count_; ++i) {
    any |= outcodes_[i];
    all &= outcodes_[i];
  }
  shape_ = state.shape;
  if (all != 0 || (any & kNotFinite) != 0) {
    ++counters_.rejected;
    shape_ = Shape::kNone;
  } else if ((any & kCutPlanes) != 0) {
    ++counters_.clipped;
    was_cut_ = true;
    work_ = polygon_.cut(state, {corners_.data(), corner_count_}, outcodes_);
    if (polygon_.size() < corner_count_) {
      shape_ = Shape::kNone;
    } else {
      pieces_ = polygon_.size() - corner_count_ + 1;
    }
  }
}

void ClipKernel::write(std::uint32_t piece, arch::ClippedPrimitive& primitive) const {
  if (token_ != arch::Token::kData) {
    primitive = {.token = token_};
    return;
  }
  const auto count = static_cast<std::uint32_t>(shape_);
  for (std::uint32_t i = 0; i < 3; ++i) {
    if (i < count) {
      const ClipVertex& vertex = was_cut_ ? polygon_[i == 0 ? 0 : piece + i] : corners_[i];
      primitive.vertices[i] = {vertex.position, vertex.weights[0], vertex.weights[1]};
    } else {
      primitive.vertices[i] = {};
    }
  }
  primitive.w1 = count > 1 ? corners_[1].position[3] : 0;
  primitive.w2 = count > 2 ? corners_[2].position[3] : 0;
  primitive.point_size = shape_ == Shape::kPoint ? point_size_ : 0;
  primitive.primitive_id = primitives_begun_ - 1;
  primitive.token = token_;
  primitive.shape = shape_;
  primitive.last = piece + 1 == pieces_;
}

}  // namespace rastrum::golden
