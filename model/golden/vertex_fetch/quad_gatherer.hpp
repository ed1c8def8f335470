#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "model/arch/contract/index.hpp"

namespace rastrum::golden {

/// Up to four vertices, and then perhaps the end of their warp or of their draw.
struct VertexQuad {
  std::array<std::uint32_t, 4> indices{};
  std::array<std::uint32_t, 4> instances{};
  std::uint32_t count = 0;
  arch::Token token = arch::Token::kData;
  bool closes_warp = false;

  /// Whether `marker()` follows the vertices' beats.
  bool has_marker() const { return closes_warp || token != arch::Token::kData; }
  arch::QuadBeat marker() const { return {.token = token, .closes_warp = closes_warp}; }
};

class QuadGatherer {
 public:
  /// True if the request ends a quad, which must then be taken.
  bool add(const arch::VertexRequest& request) {
    if (request.has_vertex) {
      instance_ += request.next_instance ? 1 : 0;
      quad_.instances[quad_.count] = instance_;
      quad_.indices[quad_.count++] = request.index;
    }
    if (request.token != arch::Token::kData) instance_ = 0;
    quad_.token = request.token;
    quad_.closes_warp = request.closes_warp;
    return quad_.count == quad_.indices.size() || quad_.has_marker();
  }
  VertexQuad take() { return std::exchange(quad_, {}); }

 private:
  VertexQuad quad_;
  std::uint32_t instance_ = 0;
};

}  // namespace rastrum::golden
