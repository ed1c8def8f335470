#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "firmware/api/state.hpp"
#include "firmware/driver/driver.hpp"
#include "sim/trace/cutter.hpp"
#include "sim/trace/writer.hpp"

namespace rastrum::record {

inline constexpr api::Box kCountersBox{.width = 8};

/// The one stream of commands that all of a program's processes and contexts feed. It renders them
/// live, writes the wanted frames, and ignores whatever follows those.
class Recording {
 public:
  Recording(const std::string& path, trace::FrameRange frames, arch::Device& device);

  std::uint32_t new_resource_id() { return ++last_resource_id_; }
  std::uint32_t new_shader_id() { return ++last_shader_id_; }

  void add(const api::Command& command);
  /// Adds a Set command only if it changes the state.
  void set(const api::Command& command);
  void destroy_resource(std::uint32_t id);

  /// A buffer of 64 bits, for a query's result or a stream output's progress.
  std::uint32_t create_counters();
  void zero_counters(std::uint32_t id);

  /// For the program, and so part of the trace.
  std::vector<std::uint8_t> read_back(std::uint32_t id, std::uint32_t level, const api::Box& box);
  /// For the screen.
  std::vector<std::uint8_t> peek(std::uint32_t id, std::uint32_t level, const api::Box& box);

  /// Notes a target that has been drawn to; only a window's buffer has its top row first.
  void drew_to(const api::EndFrame& picture);
  void end_frame(api::EndFrame picture);
  /// With what was drawn last, a window's buffer in preference. Does nothing if there is none.
  void end_frame();
  /// Ends a frame if anything has been drawn since the last.
  void end_program();

  bool has_drawn() const { return picture_.resource != 0; }
  std::uint64_t frame() const { return cutter_.frame(); }
  bool done() const { return cutter_.done(); }
  std::uint64_t frames_kept() const { return writer_.summary().frames; }
  void finish() { writer_.finish(); }

 private:
  driver::Driver driver_;
  trace::Writer writer_;
  trace::Cutter cutter_;
  api::State state_;
  std::uint32_t last_resource_id_ = 0;
  std::uint32_t last_shader_id_ = 0;
  api::EndFrame picture_;
  bool picture_is_new_ = false;
  /// The program has destroyed it, but it may yet be the last frame.
  bool picture_is_destroyed_ = false;
};

}  // namespace rastrum::record
