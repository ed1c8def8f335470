// The host's reads and writes of resources, in order with the draws that are still pending.
#pragma once

#include "firmware/driver/painter.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

class Transfers {
 public:
  Transfers(Heap& heap, Batch& batch, Painter& painter)
      : heap_(heap), batch_(batch), painter_(painter) {}

  void upload(Resource& resource, const api::Upload& upload);
  std::vector<std::uint8_t> read(Resource& resource, std::uint32_t level, const api::Box& box);

 private:
  void rename(Storage& storage, bool keep_contents);
  void upload_by_copy(Resource& resource, const api::Upload& upload);

  Heap& heap_;
  Batch& batch_;
  Painter& painter_;
};

}  // namespace rastrum::driver
