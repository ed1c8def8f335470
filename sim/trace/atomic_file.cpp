#include "sim/trace/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>

#include "model/arch/error.hpp"

namespace rastrum::trace {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  constexpr int kFlags = O_WRONLY | O_CLOEXEC;
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    kind_ = fs::is_character_file(status) ? Kind::kDevice : Kind::kPipe;
    descriptor_ = ::open(path_.c_str(), kFlags);
    check(descriptor_ >= 0);
    return;
  }
  const fs::path target = fs::weakly_canonical(fs::absolute(path_, error), error);
  errno = error ? error.value() : ENOENT;
  check(!error && target.has_filename());
  target_ = target;
  hidden_ = target.parent_path() / fmt::format(".rastrum-{:08x}", std::random_device()());
  // A file without a name leaves nothing behind, even after SIGKILL, but NFS has no such files.
  descriptor_ = ::open(target.parent_path().c_str(), kFlags | O_TMPFILE, 0666);
  if (descriptor_ < 0) {
    kind_ = Kind::kHidden;
    descriptor_ = ::open(hidden_.c_str(), kFlags | O_CREAT | O_EXCL, 0666);
  }
  check(descriptor_ >= 0);
}

AtomicFile::~AtomicFile() {
  ::close(descriptor_);
  if (kind_ == Kind::kHidden) ::unlink(hidden_.c_str());
}

void AtomicFile::check(bool succeeded) {
  if (!succeeded && error_ == 0) error_ = errno;
  if (error_ != 0) throw InputError("{}: cannot write: {}", path_, std::strerror(error_));
}

void AtomicFile::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_, text.data(), text.size());
    check(written >= 0);
    text.remove_prefix(written);
    size_ += written;
  }
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
  write(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

void AtomicFile::truncate(std::uint64_t size_bytes) {
  if (size_bytes == size_ || kind_ == Kind::kDevice) return;
  check(::ftruncate(descriptor_, size_bytes) == 0 && ::lseek(descriptor_, 0, SEEK_END) >= 0);
  size_ = size_bytes;
}

void AtomicFile::commit() {
  check(true);
  if (kind_ == Kind::kUnnamed) {
    const std::string self = fmt::format("/proc/self/fd/{}", descriptor_);
    check(::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, hidden_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    kind_ = Kind::kHidden;
  }
  check(::close(std::exchange(descriptor_, -1)) == 0);
  if (kind_ == Kind::kHidden) check(::rename(hidden_.c_str(), target_.c_str()) == 0);
}

void write_file(const std::string& path, std::string_view contents) {
  AtomicFile file(path);
  file.write(contents);
  file.commit();
}

}  // namespace rastrum::trace
