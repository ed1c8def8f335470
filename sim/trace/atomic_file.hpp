#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace rastrum::trace {

/// An output file that appears whole, at commit(), or not at all. Until then a file already at the
/// path is left as it is. A device or a pipe is written directly. Writes are not buffered, and
/// every failure is an InputError that names the path.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view text);
  void write(std::span<const std::uint8_t> bytes);
  std::uint64_t size() const { return size_; }
  void truncate(std::uint64_t size_bytes);
  void commit();

 private:
  enum class Kind { kUnnamed, kHidden, kDevice, kPipe };

  /// After one failure every check fails, so a file with a gap is never committed.
  void check(bool succeeded);

  std::string path_;
  std::string target_;  ///< The path with its symbolic links followed.
  std::string hidden_;  ///< The name beside the target from which it is renamed.
  Kind kind_ = Kind::kUnnamed;
  int descriptor_ = -1;
  int error_ = 0;
  std::uint64_t size_ = 0;
};

/// Writes a whole AtomicFile.
void write_file(const std::string& path, std::string_view contents);

}  // namespace rastrum::trace
