#include "sim/trace/reader.hpp"

#include <sys/stat.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "model/arch/error.hpp"
#include "sim/trace/entry.hpp"
#include "sim/trace/migration.hpp"

namespace rastrum::trace {

Reader::Reader(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rbe"), std::fclose) {
  try {
    struct stat status {};
    if (!file_ || ::fstat(::fileno(file_.get()), &status) != 0) {
      throw InputError("cannot read: {}", std::strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) throw InputError("cannot read: it is not a regular file");
    const std::uint64_t size = status.st_size;
    if (size == 0) throw InputError("byte 0: the file is empty");

    Header header;
    read_at(0, &header, std::min(size, sizeof(header)));
    if (header.magic != Header{}.magic) {
      throw InputError("byte 0: not a Rastrum trace (`rastrum trace pack` makes one from JSON)");
    }
    version_ = header.version;
    if (version_ == 0) throw InputError("byte 8: corrupt: format version 0");
    if (version_ > kVersion) {
      throw InputError("byte 8: format version {} is newer than this program, which reads up to {}",
                       version_, kVersion);
    }

    Trailer trailer{.magic = {}};
    if (size >= sizeof(header) + sizeof(trailer)) {
      chunks_end_ = size - sizeof(trailer);
      read_at(chunks_end_, &trailer, sizeof(trailer));
    }
    if (trailer.magic != Trailer{}.magic) {
      throw InputError("byte {}: truncated: the file ends without its end marker", size);
    }
    summary_ = trailer.summary;
    if (trailer.checksum != summary_.checksum()) {
      throw InputError("byte {}: corrupt: the end marker's checksum is wrong", chunks_end_);
    }
    if (summary_.frames == 0) throw InputError("byte {}: the trace has no frame", chunks_end_);
  } catch (const InputError& error) {
    throw InputError("{}: {}", path_, error.what());
  }
}

void Reader::read_at(std::uint64_t offset, void* destination, std::uint64_t size_bytes) {
  if (::fseeko(file_.get(), offset, SEEK_SET) != 0 ||
      std::fread(destination, 1, size_bytes, file_.get()) != size_bytes) {
    throw InputError("byte {}: cannot read {} bytes", offset, size_bytes);
  }
}

void Reader::read_chunk() {
  const std::uint64_t start = next_chunk_;
  const auto corrupt = [&](std::string_view cause) {
    return InputError("the chunk at byte {} is corrupt: {}", start, cause);
  };
  std::uint64_t frame_bytes = 0;
  read_at(start, &frame_bytes, sizeof(frame_bytes));
  next_chunk_ += sizeof(frame_bytes);
  if (next_chunk_ > chunks_end_ || frame_bytes > chunks_end_ - next_chunk_) {
    throw corrupt("it runs past the end of the file");
  }
  std::vector<std::uint8_t> frame(frame_bytes);
  read_at(next_chunk_, frame.data(), frame.size());
  next_chunk_ += frame_bytes;

  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == 0 || size > kMaxEntryBytes || size != padded(size)) throw corrupt("bad zstd header");
  chunk_.resize(size);
  const std::size_t result = ZSTD_decompress(chunk_.data(), size, frame.data(), frame.size());
  if (ZSTD_isError(result) != 0) throw corrupt(ZSTD_getErrorName(result));
  next_entry_ = 0;
}

api::Command Reader::read_command() {
  if (next_entry_ == chunk_.size()) read_chunk();
  std::uint64_t size = 0;
  std::memcpy(&size, &chunk_[next_entry_], sizeof(size));
  next_entry_ += sizeof(size);
  if (size > chunk_.size() - next_entry_)
    throw InputError("corrupt: the command overruns its chunk");
  const std::span<const std::uint8_t> bytes(chunk_.data() + next_entry_, size);
  next_entry_ += padded(size);

  Entry entry = decode(bytes);
  if (auto* upload = std::get_if<api::Upload>(&entry.command)) {
    if (entry.repeats != 0) {
      const std::vector<std::uint8_t>* data = window_.find(entry.repeats);
      if (data == nullptr)
        throw InputError("corrupt: there is no upload {} to repeat", entry.repeats);
      upload->data = *data;
    } else if (window_.takes(upload->data.size())) {
      window_.add(upload->data.size(), upload->data, [](const auto& /*old*/) {});
    }
  }
  seen_.add(bytes, std::holds_alternative<api::EndFrame>(entry.command));
  migrate(entry.command, version_);
  return std::move(entry.command);
}

std::optional<api::Command> Reader::next() {
  const auto at_end = [&] { return next_entry_ == chunk_.size() && next_chunk_ == chunks_end_; };
  if (at_end() && seen_ == summary_) return std::nullopt;
  const Summary before = seen_;
  try {
    api::Command command = read_command();
    // Checked before the last frame ends, so that a reader who stops there is told too.
    if ((at_end() || seen_.frames == summary_.frames) &&
        !(at_end() && seen_ == summary_ && seen_.frames > before.frames)) {
      throw InputError("corrupt: the commands do not match the end marker");
    }
    frame_ = before.frames;
    command_name_ = api::name(command);
    return command;
  } catch (const InputError& error) {
    throw InputError("{}: frame {}, command {}: {}", path_, before.frames, before.commands,
                     error.what());
  }
}

std::string Reader::place() const {
  return fmt::format("{}: frame {}, command {} ({})", path_, frame_, seen_.commands - 1,
                     command_name_);
}

}  // namespace rastrum::trace
