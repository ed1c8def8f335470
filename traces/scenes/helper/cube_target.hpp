// A cube map to draw into.
#pragma once

#include "traces/scenes/helper/texture.hpp"

namespace rastrum::scenes {

/// Seamless and linear, with a depth buffer.
class CubeTarget {
 public:
  explicit CubeTarget(int side);

  /// Clears each face, and has it drawn as seen from `centre`. Its framebuffer stays bound.
  void capture(vec3 centre, const std::function<void(const Camera&)>& draw) const;
  GLuint texture() const { return texture_; }

 private:
  Target face_;
  GLuint texture_;
};

}  // namespace rastrum::scenes
