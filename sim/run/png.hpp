#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace rastrum::sim {

/// Writes RGBA8 rows as a PNG file, whole or not at all.
void write_png(const std::string& path, std::uint32_t width, std::uint32_t height,
               std::span<const std::uint8_t> rgba);

}  // namespace rastrum::sim
