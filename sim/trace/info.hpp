#pragma once

#include <string>

namespace rastrum::trace {

/// What `rastrum trace info` prints. It reads, and so checks, the whole trace.
std::string describe(const std::string& path);

}  // namespace rastrum::trace
