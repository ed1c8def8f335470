#pragma once

#include <cstdint>
#include <string>

namespace rastrum::importer {

struct Options {
  std::string input;
  std::string output;
  std::uint32_t mip_level = 0;  ///< The level of a texture that the frame shows.
};

/// Writes a trace that shows the file, whose first bytes tell its kind. A fault is an InputError
/// that names the file, the place and the cause, and leaves the output as it was.
void import_file(const Options& options);

}  // namespace rastrum::importer
