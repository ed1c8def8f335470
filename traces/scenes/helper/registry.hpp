// The list of scenes. A scene's file adds to it with `const Registration kName({...});`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "traces/scenes/helper/math.hpp"

namespace rastrum::scenes {

/// Draws one frame, by its number. The window is bound, with its whole viewport, and its colour,
/// depth and stencil are cleared. The depth test starts enabled; other state is the scene's.
using DrawFrame = std::function<void(int)>;

struct Scene {
  std::string name;
  std::vector<std::string> techniques;
  std::string stresses;
  std::function<DrawFrame(ivec2 size)> set_up;
  bool is_es2 = false;  ///< OpenGL ES 2.0 without stencil, in place of OpenGL 3.3 compatibility.
};

struct Registration {
  explicit Registration(const Scene& scene);
};

/// In the order of their names.
const std::vector<Scene>& all_scenes();

}  // namespace rastrum::scenes
