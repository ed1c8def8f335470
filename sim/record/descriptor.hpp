#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string_view>
#include <utility>

#include "model/arch/error.hpp"

namespace rastrum::record {

/// Passes on a system call's result, or throws InputError with `action` and the cause.
template <class Result>
Result checked(Result result, std::string_view action) {
  if (result < 0) throw InputError("cannot {}: {}", action, std::strerror(errno));
  return result;
}

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() { close(); }

  int get() const { return number_; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

 private:
  int number_;
};

}  // namespace rastrum::record
