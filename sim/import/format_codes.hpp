// The numbers by which the containers name formats. Each function gives nothing for a format that
// the hardware lacks.
#pragma once

#include "sim/import/file_format.hpp"

namespace rastrum::importer {

std::optional<FileFormat> dxgi_format(std::uint32_t code);
std::optional<FileFormat> vulkan_format(std::uint32_t code);
/// The type and the order of channels describe uncompressed data; the internal format, the rest.
std::optional<FileFormat> gl_format(std::uint32_t type, std::uint32_t order,
                                    std::uint32_t internal);

/// For a refusal: "ASTC 8x8 (VkFormat 171)".
std::string dxgi_name(std::uint32_t code);
std::string vulkan_name(std::uint32_t code);
std::string gl_name(std::uint32_t type, std::uint32_t order, std::uint32_t internal);

}  // namespace rastrum::importer
