#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace rastrum {

/// Bad input, or something that the hardware cannot do. The program exits with status 2.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The levels, or a check, disagree. The program exits with status 1.
class CheckError : public std::runtime_error {
 public:
  template <class... Args>
  explicit CheckError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace rastrum
