#pragma once

#include <string>
#include <vector>

#include "model/arch/device.hpp"

namespace rastrum::record {

struct Options {
  std::string output;
  std::string frames = "0..last";
  unsigned fps = 0;  ///< 0 leaves the program the real clock.
  std::vector<std::string> command;
  std::string preload_library;  ///< By default, the one beside our own executable.
};

/// Runs the program with `device` as its GPU, and writes the trace. Gives the program's exit
/// status, or 0 if we ended it after the last wanted frame. Throws InputError if it asks for
/// something that is refused, after writing the frames that it had finished, or if there is no
/// frame to write.
int record(const Options& options, arch::Device& device);

}  // namespace rastrum::record
