#include "sim/trace/cutter.hpp"

#include <algorithm>

#include "firmware/api/format.hpp"
#include "sim/trace/reader.hpp"

namespace rastrum::trace {

using std::get_if;

void Cutter::take(const api::Command& command) {
  if (done()) return;
  state_.apply(command);
  if (frame_ < frames_.first) {
    remember(command);
  } else {
    keep(command);
  }
  if (std::holds_alternative<api::EndFrame>(command) && ++frame_ == frames_.first) {
    for (const api::Command& set : state_.commands()) keep(set);
  }
}

void Cutter::remember(const api::Command& command) {
  if (const auto* create = get_if<api::CreateResource>(&command)) resources_[create->id] = *create;
  if (const auto* destroy = get_if<api::DestroyResource>(&command)) resources_.erase(destroy->id);
  if (const auto* create = get_if<api::CreateShader>(&command)) shaders_[create->id] = *create;
  if (const auto* destroy = get_if<api::DestroyShader>(&command)) shaders_.erase(destroy->id);
}

void Cutter::keep(const api::Command& command) {
  if (const auto* destroy = get_if<api::DestroyResource>(&command)) {
    if (resources_.erase(destroy->id) != 0) return;
  } else if (const auto* destroy_shader = get_if<api::DestroyShader>(&command)) {
    if (shaders_.erase(destroy_shader->id) != 0) return;
  } else if (const auto* upload = get_if<api::Upload>(&command)) {
    need_resource(upload->resource);
  } else if (const auto* read = get_if<api::ReadBack>(&command)) {
    need_resource(read->resource);
  } else if (const auto* draw = get_if<api::Draw>(&command)) {
    need_for_draw(*draw);
  } else if (const auto* clear = get_if<api::Clear>(&command)) {
    need_for_clear(*clear);
  } else if (const auto* blit = get_if<api::Blit>(&command)) {
    need_resource(blit->source);
    need_resource(blit->destination);
  } else if (const auto* copy = get_if<api::Copy>(&command)) {
    need_resource(copy->source);
    need_resource(copy->destination);
  } else if (const auto* query = get_if<api::SetQuery>(&command)) {
    need_resource(query->buffer);
  } else if (const auto* stamp = get_if<api::Timestamp>(&command)) {
    need_resource(stamp->buffer);
  } else if (const auto* condition = get_if<api::SetRenderCondition>(&command)) {
    need_resource(condition->buffer);
  } else if (const auto* end = get_if<api::EndFrame>(&command)) {
    need_resource(end->resource);
  }
  writer_.write(command);
}

void Cutter::need_for_draw(const api::Draw& draw) {
  for (const api::SetShader& shader : state_.shaders) need_shader(shader.id);
  for (const auto& stage : state_.textures) {
    for (const api::SetTexture& texture : stage) need_resource(texture.resource);
  }
  for (const api::SetVertexAttribute& attribute : state_.attributes)
    need_resource(attribute.buffer);
  for (const auto& stage : state_.uniform_blocks) {
    for (const api::SetUniformBlock& block : stage) need_resource(block.buffer);
  }
  for (const api::SetStreamOutput& output : state_.stream_outputs) {
    need_resource(output.buffer);
    need_resource(output.progress);
  }
  need_resource(draw.count_from);
  if (draw.indexed) need_resource(state_.index_buffer.buffer);
  for (const api::SetColorTarget& target : state_.color_targets) need_resource(target.resource);
  need_resource(state_.depth_target.resource);
}

void Cutter::need_for_clear(const api::Clear& clear) {
  // Only a format with no spare bits is sure to be overwritten whole: a ReadBack sees them all.
  const auto is = [&](std::uint32_t id, std::initializer_list<api::Format> formats) {
    const auto found = resources_.find(id);
    return state_.render_condition.buffer == 0 && found != resources_.end() &&
           found->second.levels == 1 && found->second.layers == 1 && found->second.depth == 1 &&
           std::ranges::count(formats, found->second.format) != 0;
  };
  using enum api::Format;
  for (const api::SetColorTarget& target : state_.color_targets) {
    const bool cleared = (clear.color_targets >> target.slot & 1) != 0;
    need_resource(target.resource, cleared && is(target.resource, {Rgba8, Bgra8, B5G6R5}));
  }
  const std::uint32_t depth = state_.depth_target.resource;
  need_resource(depth, clear.depth && (is(depth, {Z16}) || (clear.stencil && is(depth, {Z24S8}))));
}

void Cutter::need_shader(std::uint32_t id) {
  if (const auto shader = shaders_.extract(id)) writer_.write(shader.mapped());
}

void Cutter::need_resource(std::uint32_t id, bool overwritten) {
  const auto node = resources_.extract(id);
  if (!node) return;
  const api::CreateResource& resource = node.mapped();
  writer_.write(resource);
  for (std::uint32_t level = 0; level < resource.levels && !overwritten; ++level) {
    api::Box box = api::level_box(resource, level);
    const std::int32_t layers = std::exchange(box.depth, 1);
    for (; box.z < layers; ++box.z) {
      std::vector<std::uint8_t> data = driver_.read(id, level, box);
      if (std::ranges::all_of(data, [](std::uint8_t byte) { return byte == 0; })) continue;
      writer_.write(
          api::Upload{.resource = id, .level = level, .box = box, .data = std::move(data)});
    }
  }
}

void cut(const std::string& input_path, FrameRange frames, const std::string& output_path,
         arch::Device& device) {
  Reader reader(input_path);
  frames = frames.within(reader.summary().frames, input_path);
  driver::Driver driver(device);
  Writer writer(output_path);
  Cutter cutter(frames, driver, writer);
  while (!cutter.done()) {
    const api::Command command = reader.next().value();
    reader.at_place([&] {
      cutter.take(command);
      if (reader.frame() < frames.first) driver.execute(command);
    });
  }
  writer.finish();
}

}  // namespace rastrum::trace
