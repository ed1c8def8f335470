// The picture at the end of a frame.
#pragma once

#include <optional>

#include "firmware/driver/painter.hpp"
#include "model/arch/image.hpp"

namespace rastrum::driver {

using arch::Image;

class Picture {
 public:
  /// Has the GPU convert `view` first, unless it is one sample of up to 8 bits a channel.
  Picture(const View& view, Heap& heap, Painter& painter);
  Picture(const Picture&) = delete;

  /// Once the pending draws have run.
  Image image(const api::EndFrame& end) const;

 private:
  std::optional<Storage> converted_;
  View view_;
};

}  // namespace rastrum::driver
