#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rastrum::importer {

enum class Compression { kNone, kBc, kEtc };

struct Filtering {
  bool linear = true;
  bool between_levels = true;
  std::uint32_t anisotropy = 1;
  bool operator==(const Filtering&) const = default;
};

struct ModelOptions {
  std::uint32_t width = 640, height = 480;
  std::uint32_t orbit_frames = 1;
  std::optional<Filtering> filtering;  ///< Replaces the filters of the model's samplers.
  Compression compression = Compression::kNone;
  bool z_up = false;
  bool operator==(const ModelOptions&) const = default;
};

struct Options {
  std::string input;
  std::string output;
  std::uint32_t mip_level = 0;  ///< The level of a texture that the frame shows.
  ModelOptions model;
  std::string frames;  ///< Of an apitrace recording; all if empty.
};

/// If the file is an apitrace recording, the program to record in place of import_file().
std::optional<std::vector<std::string>> replay_command(const Options& options);

/// Writes a trace that shows a texture or a model. A fault is an InputError that names the file,
/// the place and the cause, and leaves the output as it was.
void import_file(const Options& options);

}  // namespace rastrum::importer
