#pragma once

#include <string_view>

#include "model/arch/error.hpp"

namespace rastrum::driver {

/// For what is valid in OpenGL, but beyond this hardware.
inline void refuse_if(bool wanted, std::string_view feature) {
  if (wanted) throw InputError("the hardware does not support {}", feature);
}

}  // namespace rastrum::driver
