#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "firmware/api/commands.hpp"
#include "sim/trace/atomic_file.hpp"
#include "sim/trace/container.hpp"
#include "sim/trace/upload_window.hpp"

namespace rastrum::trace {

/// Streams commands into a .rtrace file, which appears only at finish().
class Writer {
 public:
  explicit Writer(std::string path);

  void write(const api::Command& command);

  /// Of the frames that have ended.
  const Summary& summary() const { return finished_; }

  /// Keeps the frames that have ended, and drops what follows the last EndFrame.
  void finish();

 private:
  using Digest = std::pair<std::uint64_t, std::uint64_t>;

  /// The number of the same upload in the window, or 0 after adding it there.
  std::uint64_t earlier_copy(const api::Upload& upload);
  void write_finished_frames();
  void write_chunk(std::size_t size_bytes);

  AtomicFile file_;
  flatbuffers::FlatBufferBuilder builder_;
  UploadWindow<Digest> window_;
  std::map<Digest, std::uint64_t> upload_numbers_;
  std::vector<std::uint8_t> pending_;
  Summary all_;
  Summary finished_;
  std::size_t finished_pending_bytes_ = 0;
  std::uint64_t finished_file_bytes_ = sizeof(Header);
};

}  // namespace rastrum::trace
