#include "sim/record/recording.hpp"

#include <utility>

namespace rastrum::record {

Recording::Recording(const std::string& path, trace::FrameRange frames, arch::Device& device)
    : driver_(device), writer_(path), cutter_(frames, driver_, writer_) {}

void Recording::add(const api::Command& command) {
  if (done()) return;
  // The driver goes first at a frame's end, so that a frame which it refuses is not finished.
  if (std::holds_alternative<api::EndFrame>(command)) {
    driver_.execute(command);
    cutter_.take(command);
  } else {
    cutter_.take(command);
    driver_.execute(command);
  }
}

void Recording::set(const api::Command& command) {
  if (state_.apply(command)) add(command);
}

void Recording::destroy_resource(std::uint32_t id) {
  if (id == picture_.resource) {
    picture_is_destroyed_ = true;
  } else {
    add(api::DestroyResource{.id = id});
  }
}

std::uint32_t Recording::create_counters() {
  const std::uint32_t id = new_resource_id();
  add(api::CreateResource{.id = id, .target = api::Target::Buffer, .width = kCountersBox.width});
  return id;
}

void Recording::zero_counters(std::uint32_t id) {
  add(api::Upload{
      .resource = id, .box = kCountersBox, .data = std::vector<std::uint8_t>(kCountersBox.width)});
}

std::vector<std::uint8_t> Recording::read_back(std::uint32_t id, std::uint32_t level,
                                               const api::Box& box) {
  std::vector<std::uint8_t> bytes = peek(id, level, box);
  cutter_.take(
      api::ReadBack{.resource = id, .level = level, .box = box, .hash = api::hash_bytes(bytes)});
  return bytes;
}

std::vector<std::uint8_t> Recording::peek(std::uint32_t id, std::uint32_t level,
                                          const api::Box& box) {
  return driver_.read(id, level, box);
}

void Recording::drew_to(const api::EndFrame& picture) {
  const bool keeps_window = picture_is_new_ && picture_.top_row_first && !picture_is_destroyed_;
  if (keeps_window && !picture.top_row_first) return;
  if (std::exchange(picture_is_destroyed_, false))
    add(api::DestroyResource{.id = picture_.resource});
  picture_ = picture;
  picture_is_new_ = true;
}

void Recording::end_frame(api::EndFrame picture) {
  // Most programs clear alpha to 0 and never think of it again.
  picture.opaque = true;
  add(picture);
  picture_is_new_ = false;
}

void Recording::end_frame() {
  if (has_drawn()) end_frame(picture_);
}

void Recording::end_program() {
  if (picture_is_new_) end_frame();
}

}  // namespace rastrum::record
