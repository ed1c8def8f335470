// The files that a model names, and the pictures among them.
#pragma once

#include <span>

#include "sim/import/input_file.hpp"

namespace rastrum::importer {

inline constexpr int kMaxSide = 8192;

/// RGBA8, top row first.
struct Picture {
  bool is_translucent() const;
  bool is_grey() const;

  int width = 0, height = 0;
  Bytes texels;
};

Picture decode_picture(std::span<const std::uint8_t> bytes, std::string_view name);

/// The path of the file that `name` means in the file at `referrer`, which may have been written
/// on Windows or on another machine. If there is none, the path at which it was expected.
std::string locate(const std::string& referrer, std::string name);

Bytes read_whole(const InputFile& file);
/// Without its byte order mark.
std::string read_text(const InputFile& file);

}  // namespace rastrum::importer
