#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "firmware/api/commands.hpp"
#include "model/arch/error.hpp"
#include "sim/trace/container.hpp"
#include "sim/trace/upload_window.hpp"

namespace rastrum::trace {

/// Streams the commands of a .rtrace file, in bounded memory. A trace has at least one frame and
/// ends with an EndFrame. Every fault is an InputError that names the file, the place and the
/// cause.
class Reader {
 public:
  /// Reads only the two ends of the file, which is enough to see that it is truncated.
  explicit Reader(std::string path);

  const std::string& path() const { return path_; }
  std::uint64_t size_bytes() const { return chunks_end_ + sizeof(Trailer); }
  std::uint64_t version() const { return version_; }
  const Summary& summary() const { return summary_; }

  /// Nothing after the last command. An Upload always has its data.
  std::optional<api::Command> next();

  /// The frame of the command that next() gave last.
  std::uint64_t frame() const { return frame_; }

  /// Of that command, to start a message: "game.rtrace: frame 3, command 170 (Draw)".
  std::string place() const;

  /// Calls `work`, and puts place() before the message of any error that it throws.
  template <class Work>
  auto at_place(Work work) const {
    try {
      return work();
    } catch (const InputError& error) {
      throw InputError("{}: {}", place(), error.what());
    } catch (const CheckError& error) {
      throw CheckError("{}: {}", place(), error.what());
    }
  }

 private:
  void read_at(std::uint64_t offset, void* destination, std::uint64_t size_bytes);
  void read_chunk();
  api::Command read_command();

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::uint64_t version_ = 0;
  Summary summary_;
  std::uint64_t chunks_end_ = 0;
  std::uint64_t next_chunk_ = sizeof(Header);
  std::vector<std::uint8_t> chunk_;
  std::size_t next_entry_ = 0;
  UploadWindow<std::vector<std::uint8_t>> window_;
  Summary seen_;
  std::uint64_t frame_ = 0;
  std::string_view command_name_;
};

}  // namespace rastrum::trace
