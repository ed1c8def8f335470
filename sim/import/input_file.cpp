#include "sim/import/input_file.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <cstring>

namespace rastrum::importer {

InputFile::InputFile(std::string path) : path_(std::move(path)), file_(nullptr, std::fclose) {
  struct stat status {};
  if (stat(path_.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    throw InputError("{}: not a regular file", path_);
  }
  file_.reset(std::fopen(path_.c_str(), "rbe"));
  if (!file_) throw InputError("{}: cannot open: {}", path_, std::strerror(errno));
  size_bytes_ = status.st_size;
}

void InputFile::require(std::uint64_t offset, std::uint64_t size_bytes,
                        std::string_view what) const {
  if (offset <= size_bytes_ && size_bytes <= size_bytes_ - offset) return;
  throw error(offset, "the file is short: it ends at byte {}, and {} takes {} bytes from here",
              size_bytes_, what, size_bytes);
}

Bytes InputFile::read(std::uint64_t offset, std::uint64_t size_bytes, std::string_view what) const {
  require(offset, size_bytes, what);
  Bytes bytes(size_bytes);
  if (size_bytes > 0) read_into(bytes.data(), offset, size_bytes, what);
  return bytes;
}

void InputFile::read_into(void* destination, std::uint64_t offset, std::uint64_t size_bytes,
                          std::string_view what) const {
  require(offset, size_bytes, what);
  if (fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) != 0 ||
      std::fread(destination, 1, size_bytes, file_.get()) != size_bytes) {
    throw error(offset, "cannot read {}", what);
  }
}

}  // namespace rastrum::importer
