#pragma once

#include <fmt/core.h>

#include <utility>

#include "model/arch/error.hpp"

namespace rastrum::compiler {

/// Throws the InputError for a cause at `line` of the shader's text.
template <class... Args>
[[noreturn]] void refuse(unsigned line, fmt::format_string<Args...> cause, Args&&... args) {
  throw InputError("line {}: {}", line, fmt::format(cause, std::forward<Args>(args)...));
}

}  // namespace rastrum::compiler
