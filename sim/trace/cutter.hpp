#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "firmware/api/state.hpp"
#include "firmware/driver/driver.hpp"
#include "sim/trace/frame_range.hpp"
#include "sim/trace/writer.hpp"

namespace rastrum::trace {

/// Writes a range of frames so that it stands alone. Of the earlier frames it keeps the state, and
/// each shader and resource from the range's first use of it, with the contents that `driver`
/// holds.
class Cutter {
 public:
  /// `frames.first` must be a number.
  Cutter(FrameRange frames, driver::Driver& driver, Writer& writer)
      : frames_(frames), driver_(driver), writer_(writer) {}

  /// Takes every command before the driver executes it. The driver must execute those before the
  /// range, and may execute the others.
  void take(const api::Command& command);

  /// The frame to which the next command belongs.
  std::uint64_t frame() const { return frame_; }
  bool done() const { return frame_ > frames_.last; }

 private:
  void remember(const api::Command& command);
  void keep(const api::Command& command);
  void need_for_draw(const api::Draw& draw);
  void need_for_clear(const api::Clear& clear);
  void need_shader(std::uint32_t id);
  void need_resource(std::uint32_t id, bool overwritten = false);

  FrameRange frames_;
  driver::Driver& driver_;
  Writer& writer_;
  std::uint64_t frame_ = 0;
  api::State state_;
  /// Made before the range, and not yet written.
  std::map<std::uint32_t, api::CreateResource> resources_;
  std::map<std::uint32_t, api::CreateShader> shaders_;
};

/// Replays the frames before the range on `device`. The output may replace the input.
void cut(const std::string& input_path, FrameRange frames, const std::string& output_path,
         arch::Device& device);

}  // namespace rastrum::trace
