// A texture as its file holds it, and the readers of the three containers.
#pragma once

#include <span>

#include "sim/import/file_format.hpp"
#include "sim/import/input_file.hpp"

namespace rastrum::importer {

/// Of one level with all its layers, once repacked: what a trace takes in one upload.
inline constexpr std::uint64_t kMaxLevelBytes = 512 << 20;

/// A header's sizes, where 0 stands for a dimension that the texture lacks.
struct Shape {
  std::uint32_t width = 0, height = 0, depth = 0, layers = 0, faces = 1, levels = 0;
};

struct Texture {
  /// Throws unless the sizes, which begin at `offset`, fit each other and the hardware.
  Texture(const InputFile& file, std::uint64_t offset, const Shape& shape,
          const FileFormat& stored);

  /// Of one level in the file, with its rows padded to a multiple of `alignment`.
  std::uint64_t stored_bytes(std::uint32_t level, std::uint32_t alignment = 1) const;
  /// "level 2 (Bc7, 64x32)".
  std::string describe(std::uint32_t level) const;
  /// Adds whole rows, laid out as in the file, to the end of a level.
  void append(std::uint32_t level, std::span<const std::uint8_t> rows, std::uint32_t alignment = 1);

  FileFormat format;
  api::CreateResource resource;
  std::vector<Bytes> levels;  ///< Each as an Upload takes it.
  bool right_to_left = false;
  bool bottom_up = false;
};

Texture read_dds(const InputFile& file);
Texture read_ktx(const InputFile& file);
Texture read_ktx2(const InputFile& file);

}  // namespace rastrum::importer
