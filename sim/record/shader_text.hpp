#pragma once

#include <string>

namespace rastrum::record {

/// For hardware without integers, Mesa 22.3 gets two kinds of variable index wrong. This mends the
/// one whose meaning survives in the TGSI, and throws InputError for the other.
std::string mend_shader(std::string text);

}  // namespace rastrum::record
