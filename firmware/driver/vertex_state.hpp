// The registers of index fetch and vertex fetch, and the bytes that they read.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

inline constexpr std::uint32_t kMaxDrawVertices = 1U << 24;

/// The lowest and the highest vertex number that a draw fetches.
struct VertexRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

/// The indices of one draw. The host reads them only to learn which bytes the draw depends on, and
/// where it restarts.
class Indices {
 public:
  /// Submits the batch if that holds writes to the index buffer.
  Indices(const api::Draw& draw, const api::SetIndexBuffer& set, Resources& resources,
          Batch& batch);

  /// The indices from `start` up to the next restart index, or the draw's end.
  arch::IndexFetchState run_from(std::uint32_t start) const;
  VertexRange vertices(const arch::IndexFetchState& run) const;
  void add_use(std::vector<Use>& uses) const;

 private:
  /// Calls `visit` with a span of the indices of `run` that lie inside the buffer.
  auto with_stored(const arch::IndexFetchState& run, auto visit) const;

  const api::Draw& draw_;
  Storage* buffer_ = nullptr;
  std::uint32_t index_bytes_ = 0;
  ByteRange stored_;
};

/// Also appends the attribute's use of its buffer.
arch::Attribute attribute_state(const api::SetVertexAttribute& set, const api::Draw& draw,
                                VertexRange vertices, Resources& resources, std::vector<Use>& uses);

}  // namespace rastrum::driver
