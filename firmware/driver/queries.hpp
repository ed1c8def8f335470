// Finds the buffers that queries, timestamps and the render condition name.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

class Queries {
 public:
  Queries(const api::State& state, Resources& resources, Batch& batch)
      : state_(state), resources_(resources), batch_(batch) {}

  /// Must follow each SetQuery and SetRenderCondition, and whatever moves or destroys a buffer.
  void update();
  void timestamp(const api::Timestamp& timestamp);

 private:
  Storage& value_buffer(std::uint32_t id, std::string_view role);
  /// A bad id stands for no buffer, unless `strict`.
  void bind(bool strict);

  const api::State& state_;
  Resources& resources_;
  Batch& batch_;
};

}  // namespace rastrum::driver
