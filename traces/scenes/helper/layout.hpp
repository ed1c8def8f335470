// Panels side by side, and their captions.
#pragma once

#include <string>

#include "traces/scenes/helper/math.hpp"

namespace rastrum::scenes {

/// The window cut into a grid, numbered across from the top left. `has_gaps` leaves a thin border.
class Panels {
 public:
  Panels(ivec2 window, ivec2 grid, bool has_gaps = false);

  /// Of one panel.
  ivec2 size() const;
  /// Sets the viewport.
  void select(int panel) const;

 private:
  ivec2 window_;
  ivec2 grid_;
  int border_pixels_;
};

/// Writes letters, digits and hyphens, centred on a place from 0 to 1 in the viewport. It changes
/// the program in use. A viewport that is too small to read gets none.
void caption(const std::string& text, vec2 place = {0.5F, 0.07F});

}  // namespace rastrum::scenes
