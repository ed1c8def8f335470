#include "model/golden/primitive/clip_kernel.hpp"

#include <algorithm>
#include <bit>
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
  const std::uint32_t first_distance_slot = state.has_extras ? 2 : 1;
  if (slot_ == 0) {
    ++primitives_begun_;
    corner_count_ = static_cast<std::uint32_t>(state.shape);
    point_sizes_.fill(state.point_size);
    layer_ = 0;
    flagged_edges_ = ~beat.inner_edges & 7;
    // A polygon's later triangles start with a diagonal.
    continues_ = beat.continues || (beat.inner_edges & 1) != 0;
    for (std::uint32_t i = 0; i < corner_count_; ++i) {
      corners_[i].position = beat.value[i];
      outcodes_[i] = position_outcode(state, beat.value[i]);
    }
  } else if (slot_ < first_distance_slot) {
    take_extras(state, beat);
  } else {
    const std::uint32_t first = 4 * (slot_ - first_distance_slot);
    take_distances(first, std::min(state.distance_count - first, 4U), beat);
  }
  if (++slot_ < first_distance_slot + (state.distance_count + 3) / 4) return false;
  slot_ = 0;
  decide(state);
  return true;
}

void ClipKernel::take_extras(const arch::ClipperState& state, const arch::PrimitiveBeat& beat) {
  for (std::uint32_t i = 0; i < 3; ++i) {
    if (state.has_point_size) point_sizes_[i] = beat.value[i][0];
    if (state.has_edge_flag && fp::equal(beat.value[i][1], 0.0F)) flagged_edges_ &= ~(1U << i);
  }
  const auto layer = std::bit_cast<std::uint32_t>(beat.value[std::min<int>(beat.provoking, 2)][2]);
  layer_ = std::min<std::uint32_t>(layer, state.last_layer);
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

std::uint8_t ClipKernel::boundary_of(std::uint32_t piece) const {
  if (!was_cut_) return flagged_edges_;
  const auto bit = [&](std::uint32_t from, std::uint32_t to) {
    return polygon_.share_edge(from, to, flagged_edges_) ? 1 : 0;
  };
  return bit(0, piece + 1) | bit(piece + 1, piece + 2) << 1 | bit(piece + 2, 0) << 2;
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
    primitive.point_sizes[i] = i < count && shape_ != Shape::kLine ? point_sizes_[i] : 0;
  }
  primitive.w1 = count > 1 ? corners_[1].position[3] : 0;
  primitive.w2 = count > 2 ? corners_[2].position[3] : 0;
  primitive.primitive_id = primitives_begun_ - 1;
  primitive.token = token_;
  primitive.shape = shape_;
  primitive.last = piece + 1 == pieces_;
  primitive.layer = layer_;
  primitive.boundary = shape_ == Shape::kTriangle ? boundary_of(piece) : 0;
  primitive.continues = continues_ || piece > 0;
}

}  // namespace rastrum::golden
