#pragma once

#include <string>

#include "sim/record/processes.hpp"

namespace rastrum::record {

/// Starts an Xvfb that only the holders of a cookie in `folder` can reach, and gives the variables
/// that lead to it. Gives none if it cannot be started: a program may need no display.
Environment start_display(Processes& processes, const std::string& folder);

}  // namespace rastrum::record
