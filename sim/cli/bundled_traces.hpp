// The traces that ship in traces/, which are found by name.
#pragma once

#include <string>

namespace rastrum::sim {

/// The path of the bundled trace that `argument` names, unless a file has that name. What looks
/// like a path, with a dot or a slash, is left as it is.
std::string find_trace(const std::string& argument);

/// A line for each: its name, and the techniques that it shows.
std::string describe_bundled_traces();

}  // namespace rastrum::sim
