// A Gaussian blur in two passes.
#pragma once

#include "traces/scenes/helper/program.hpp"
#include "traces/scenes/helper/texture.hpp"

namespace rastrum::scenes {

class Blur {
 public:
  Blur(ivec2 size, GLenum format);

  /// Nine texels of the blur's own size wide. Gives its own texture, and leaves that target bound.
  GLuint apply(GLuint texture) const;

 private:
  Program program_;
  Target across_;
  Target down_;
};

}  // namespace rastrum::scenes
