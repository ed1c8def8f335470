#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "model/arch/error.hpp"

namespace rastrum::importer {

using Bytes = std::vector<std::uint8_t>;

/// A binary file, read a piece at a time, so that a header cannot ask for more than the file holds.
class InputFile {
 public:
  explicit InputFile(std::string path);

  const std::string& path() const { return path_; }
  std::uint64_t size_bytes() const { return size_bytes_; }

  /// Throws unless the file holds all of `what`.
  void require(std::uint64_t offset, std::uint64_t size_bytes, std::string_view what) const;
  Bytes read(std::uint64_t offset, std::uint64_t size_bytes, std::string_view what) const;

  template <class T>
  T read(std::uint64_t offset, std::string_view what) const {
    T value;
    read_into(&value, offset, sizeof value, what);
    return value;
  }

  template <class... Args>
  InputError error(std::uint64_t offset, fmt::format_string<Args...> cause, Args&&... args) const {
    return InputError("{}: byte {}: {}", path_, offset,
                      fmt::format(cause, std::forward<Args>(args)...));
  }

 private:
  void read_into(void* destination, std::uint64_t offset, std::uint64_t size_bytes,
                 std::string_view what) const;

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::uint64_t size_bytes_ = 0;
};

}  // namespace rastrum::importer
