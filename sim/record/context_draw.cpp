// Turns the commands that draw, and the state that they need, into the trace's commands.

#include "sim/record/context.hpp"
#include "sim/record/shader_text.hpp"

namespace rastrum::record {

void Context::draw(Words words) {
  api::Draw draw{.first = words.word(), .count = words.word()};
  const std::uint32_t primitive = words.word();
  if (primitive > static_cast<std::uint32_t>(api::Primitive::MAX)) {
    throw InputError("virgl's primitive type {} is not supported", primitive);
  }
  draw.primitive = static_cast<api::Primitive>(primitive);
  draw.indexed = words.word() != 0;
  draw.instance_count = words.word();
  draw.base_vertex = words.integer();
  draw.first_instance = words.word();
  draw.restart = words.word() != 0;
  draw.restart_index = words.word();

  emit_targets();
  emit_stage(api::Stage::Vertex);
  emit_stage(api::Stage::Fragment);
  emit_vertex_attributes();
  emit_rasterizer();
  emit_output_merger();
  if (draw.indexed) {
    api::SetIndexBuffer indices = index_buffer_;
    indices.buffer = resources_.use(indices.buffer);
    // For a buffer object the offset only repeats `first`. For the program's own array, which Mesa
    // has copied, it is where index 0 would be.
    if (indices.offset_bytes == draw.first * indices.index_size_bytes) indices.offset_bytes = 0;
    recording_.set(indices);
  }
  recording_.add(draw);
  note_picture(color_target_.handle, color_target_.first_level, color_target_.layer);
}

void Context::clear(Words words) {
  Bits buffers = words.bits();
  api::Clear clear{.depth = buffers.flag(), .stencil = buffers.flag()};
  clear.color_targets = buffers.take(8);
  const api::Vec4 color = words.vec4();
  const auto depth = std::bit_cast<double>(std::array{words.word(), words.word()});
  if (clear.color_targets != 0) clear.color_value = color;
  if (clear.depth) clear.depth_value = depth;
  if (clear.stencil) clear.stencil_value = words.bits().take(8);
  emit_targets();
  recording_.add(clear);
  note_picture(color_target_.handle, color_target_.first_level, color_target_.layer);
}

void Context::blit(Words words) {
  Bits bits = words.bits();
  api::Blit blit{
      .color_mask = bits.take<std::uint8_t>(4), .depth = bits.flag(), .stencil = bits.flag()};
  bits.take(2);
  blit.filter = bits.take<api::Filter>(2);
  blit.scissor = bits.flag();
  bits.flag();  // Obey the render condition.
  blit.alpha_blend = bits.flag();
  const api::Rect scissor = words.rect();
  if (blit.scissor) blit.scissor_rect = scissor;

  const std::uint32_t destination = words.word();
  blit.destination = resources_.use(destination);
  blit.destination_level = words.word();
  blit.destination_format = resources_.view_format(destination, words.word());
  blit.destination_box = words.box();
  const std::uint32_t source = words.word();
  blit.source = resources_.use(source);
  blit.source_level = words.word();
  blit.source_format = resources_.view_format(source, words.word());
  blit.source_box = words.box();
  recording_.add(blit);
  if (resources_.is_window(destination)) note_picture(destination, 0, 0);
}

void Context::copy(Words words) {
  const std::uint32_t destination = words.word();
  api::Copy copy{.destination = resources_.use(destination),
                 .destination_level = words.word(),
                 .destination_x = words.integer(),
                 .destination_y = words.integer(),
                 .destination_z = words.integer()};
  copy.source = resources_.use(words.word());
  copy.source_level = words.word();
  copy.source_box = words.box();
  recording_.add(copy);
  if (resources_.is_window(destination)) note_picture(destination, 0, 0);
}

void Context::note_picture(std::uint32_t handle, std::uint32_t level, std::uint32_t layer) {
  const std::uint32_t id = resources_.use(handle);
  if (id == 0) return;
  recording_.drew_to({.resource = id,
                      .level = level,
                      .layer = layer,
                      .top_row_first = resources_.is_window(handle)});
}

void Context::emit_targets() {
  const auto emit = [&](auto target, const View& surface) {
    target.resource = resources_.use(surface.handle);
    target.format = resources_.view_format(surface.handle, surface.virgl_format);
    target.level = surface.first_level;
    target.layer = surface.layer;
    recording_.set(target);
  };
  emit(api::SetColorTarget{}, color_target_);
  emit(api::SetDepthTarget{}, depth_target_);
}

void Context::emit_stage(api::Stage which) {
  Stage& stage = stages_[static_cast<int>(which)];
  const auto shader = shaders_.find(stage.shader);
  if (shader != shaders_.end() && shader->second.id == 0) {
    shader->second.id = recording_.new_shader_id();
    recording_.add(api::CreateShader{.id = shader->second.id,
                                     .stage = which,
                                     .text = mend_shader(std::move(shader->second.text))});
  }
  recording_.set(
      api::SetShader{.stage = which, .id = shader != shaders_.end() ? shader->second.id : 0});
  stage.constants.stage = which;
  recording_.set(stage.constants);

  for (std::uint32_t slot = 0; slot < api::kTextureSlots; ++slot) {
    const View& view = stage.views[slot];
    api::SetTexture texture;
    if (const std::uint32_t id = resources_.use(view.handle); id != 0) {
      texture = stage.samplers[slot];
      texture.resource = id;
      texture.format = resources_.view_format(view.handle, view.virgl_format);
      texture.first_level = view.first_level;
      texture.last_level = view.last_level;
      texture.swizzle_r = view.swizzle[0];
      texture.swizzle_g = view.swizzle[1];
      texture.swizzle_b = view.swizzle[2];
      texture.swizzle_a = view.swizzle[3];
    }
    texture.stage = which;
    texture.slot = slot;
    recording_.set(texture);
  }
}

void Context::emit_vertex_attributes() {
  const std::size_t slots = std::max<std::size_t>(api::kVertexAttributes, vertex_elements_.size());
  for (std::uint32_t slot = 0; slot < slots; ++slot) {
    api::SetVertexAttribute attribute;
    if (slot < vertex_elements_.size() && vertex_elements_[slot].buffer < vertex_buffers_.size()) {
      attribute = vertex_elements_[slot];
      const VertexBuffer& buffer = vertex_buffers_[attribute.buffer];
      attribute.buffer = resources_.use(buffer.handle);
      attribute.offset_bytes += buffer.offset_bytes;
      attribute.stride_bytes = buffer.stride_bytes;
    }
    attribute.slot = slot;
    recording_.set(attribute);
  }
}

void Context::emit_rasterizer() {
  recording_.set(viewport_);
  recording_.set(rasterizer_);
  if (rasterizer_.scissor) recording_.set(scissor_);
  if (rasterizer_.polygon_stipple) recording_.set(polygon_stipple_);
  for (std::uint32_t slot = 0; slot < api::kClipPlanes; ++slot) {
    if ((rasterizer_.clip_plane_mask >> slot & 1) == 0) continue;
    recording_.set(api::SetClipPlane{.slot = slot, .plane = clip_planes_[slot]});
  }
}

void Context::emit_output_merger() {
  recording_.set(tests_.alpha);
  recording_.set(tests_.depth);
  for (const api::Face face : {api::Face::Front, api::Face::Back}) {
    const int from = face == api::Face::Back && tests_.stencil[1].enable ? 1 : 0;
    api::SetStencilTest test = tests_.stencil[from];
    test.face = face;
    if (test.enable) test.reference = stencil_references_[from];
    recording_.set(test);
  }
  recording_.set(blend_);
  recording_.set(blend_color_);
}

}  // namespace rastrum::record
