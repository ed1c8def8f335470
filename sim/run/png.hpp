#pragma once

#include <string>

#include "model/arch/image.hpp"

namespace rastrum::sim {

/// Writes a PNG file, whole or not at all.
void write_png(const std::string& path, const arch::Image& picture);

}  // namespace rastrum::sim
