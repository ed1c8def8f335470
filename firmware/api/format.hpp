#pragma once

#include <cstdint>

#include "firmware/api/commands.hpp"

namespace rastrum::api {

struct FormatInfo {
  std::uint32_t block_side = 1;  ///< In texels: 4 if compressed.
  std::uint32_t block_bytes = 1;
  bool srgb = false;
  bool depth = false;
  bool stencil = false;
};

/// Format::Default is a buffer's single byte.
FormatInfo info(Format format);

/// Whether the blocks of the two have the same size, in texels and in bytes.
bool same_blocks(Format a, Format b);

/// The bytes of one tightly packed row of blocks, and the number of such rows.
std::uint64_t row_bytes(Format format, std::uint32_t width);
std::uint32_t block_rows(Format format, std::uint32_t height);

/// The size of an Upload's or a ReadBack's data.
std::uint64_t packed_bytes(Format format, const Box& box);

/// All of one level, with all its layers.
Box level_box(const CreateResource& resource, std::uint32_t level);

/// Throws InputError unless the level exists and `box` lies inside it, starting on a block.
void check_box(const CreateResource& resource, std::uint32_t level, const Box& box);

}  // namespace rastrum::api
