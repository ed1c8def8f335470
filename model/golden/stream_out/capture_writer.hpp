#pragma once

#include <array>
#include <cstdint>

#include "model/arch/contract/memory.hpp"
#include "model/arch/contract/stream_out.hpp"
#include "model/arch/memory.hpp"

namespace rastrum::golden {

/// Stores the captured words of one primitive after another. It gathers a line for each buffer, and
/// each step that returns true has written a line to memory, at `written_address()`.
class CaptureWriter {
 public:
  using State = arch::StreamOutState;

  CaptureWriter(arch::Memory& memory, arch::StreamOutUnit::Counters& counters)
      : memory_(memory), counters_(counters) {}

  bool has_begun() const { return has_begun_; }
  /// Reads the buffers' progress, before a draw's first beat.
  void begin(const State& state);
  /// True if the beat is its primitive's last. If that fits, it is then `storing()`.
  bool take(const State& state, const arch::PrimitiveBeat& beat);

  bool storing() const { return corners_left_ > 0; }
  /// Stores the next capture, or as much of it as lies in one line.
  bool store(const State& state);

  /// The steps that end a draw which has begun: each buffer's line, then each buffer's progress.
  static constexpr std::uint32_t kClosingSteps = 2 * arch::kCaptureBuffers;
  bool close(const State& state, std::uint32_t step);
  /// The primitives that the draw has written.
  std::uint32_t end();

  std::uint32_t written_address() const { return written_address_; }

 private:
  struct Progress {
    std::uint32_t bytes;
    std::uint32_t vertices;
  };

  bool fits(const State& state) const;
  void end_vertex(const State& state);
  bool write(arch::WriteRequest& line);

  arch::Memory& memory_;
  arch::StreamOutUnit::Counters& counters_;
  std::array<decltype(arch::PrimitiveBeat::value), arch::kMaxVaryings> varyings_{};
  std::array<arch::WriteRequest, arch::kCaptureBuffers> lines_{};
  std::array<Progress, arch::kCaptureBuffers> progress_{};
  std::uint32_t taken_ = 0;
  std::uint32_t corner_ = 0;
  std::uint32_t corners_left_ = 0;
  std::uint32_t capture_ = 0;
  std::uint32_t words_stored_ = 0;  // Of a capture that crosses into the next line.
  std::uint32_t primitives_ = 0;
  std::uint32_t written_address_ = 0;
  bool has_begun_ = false;
};

}  // namespace rastrum::golden
