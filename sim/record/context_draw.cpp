// Turns the commands that draw, and the state that they need, into the trace's commands.

#include "sim/record/context.hpp"

#include "firmware/api/format.hpp"
#include "sim/record/formats.hpp"
#include "sim/record/shader_text.hpp"

namespace rastrum::record {

void Context::draw(Words words) {
  api::Draw draw{.first = words.word(), .count = words.word()};
  const std::uint32_t primitive = words.word();
  if (primitive >= 32 || (primitive_mask() >> primitive & 1) == 0) {
    throw InputError("virgl's primitive type {} is not supported", primitive);
  }
  draw.primitive = static_cast<api::Primitive>(primitive);
  draw.indexed = words.word() != 0;
  draw.instance_count = words.word();
  draw.base_vertex = words.integer();
  draw.first_instance = words.word();
  draw.restart = words.word() != 0;
  draw.restart_index = words.word();
  words.take(2);  // The range of the indices.
  if (const std::uint32_t streamed_bytes = words.word()) {
    std::vector<std::uint32_t> handles;
    handles.reserve(vertex_buffers_.size());
    for (const VertexBuffer& buffer : vertex_buffers_) handles.push_back(buffer.handle);
    draw.count_from = stream_targets_.progress_of(streamed_bytes, handles);
  }

  emit_targets();
  emit_stage(api::Stage::Vertex);
  emit_stage(api::Stage::Geometry);
  emit_stage(api::Stage::Fragment);
  stream_targets_.emit();
  queries_.emit();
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
  note_target_picture();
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
  queries_.emit();
  recording_.add(clear);
  note_target_picture();
}

void Context::blit(Words words) {
  Bits bits = words.bits();
  api::Blit blit{
      .color_mask = bits.take<std::uint8_t>(4), .depth = bits.flag(), .stencil = bits.flag()};
  bits.take(2);
  blit.filter = bits.take<api::Filter>(2);
  blit.scissor = bits.flag();
  blit.conditional = bits.flag();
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
  if (blit.conditional) queries_.emit();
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

void Context::note_target_picture() {
  const auto color =
      std::ranges::find_if(color_targets_, [](const View& view) { return view.handle != 0; });
  const View& target = color != color_targets_.end() ? *color : depth_target_;
  note_picture(target.handle, target.first_level, target.layer);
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
    target.layers = surface.last_layer - surface.layer + 1;
    recording_.set(target);
  };
  for (std::uint32_t slot = 0; slot < api::kColorTargets; ++slot)
    emit(api::SetColorTarget{.slot = slot}, color_targets_[slot]);
  emit(api::SetDepthTarget{}, depth_target_);
}

void Context::emit_stage(api::Stage which) {
  Stage& stage = stages_[static_cast<int>(which)];
  const auto shader = shaders_.find(stage.shader);
  if (shader != shaders_.end() && shader->second.id == 0) {
    shader->second.id = recording_.new_shader_id();
    shader->second.stage = which;
    mend_shader(shader->second.text);
    recording_.add(shader->second);
  }
  recording_.set(
      api::SetShader{.stage = which, .id = shader != shaders_.end() ? shader->second.id : 0});
  if (shader == shaders_.end()) return;
  stage.constants.stage = which;
  recording_.set(stage.constants);

  for (std::uint32_t slot = 0; slot < api::kTextureSlots; ++slot) {
    api::SetTexture set = texture(stage.views[slot], stage.samplers[slot]);
    set.stage = which;
    set.slot = slot;
    recording_.set(set);
  }
  for (std::uint32_t slot = 1; slot < api::kUniformBlocks; ++slot) {
    api::SetUniformBlock block = stage.blocks[slot];
    block.stage = which;
    block.slot = slot;
    block.buffer = resources_.use(block.buffer);
    recording_.set(block);
  }
}

api::SetTexture Context::texture(const View& view, api::SetTexture sampler) {
  sampler.resource = resources_.use(view.handle);
  if (sampler.resource == 0) return {};
  sampler.swizzle_r = view.swizzle[0];
  sampler.swizzle_g = view.swizzle[1];
  sampler.swizzle_b = view.swizzle[2];
  sampler.swizzle_a = view.swizzle[3];
  if (resources_.is_buffer(view.handle)) {
    sampler.format = texture_format(view.virgl_format);
    const std::uint32_t texel_bytes = api::info(sampler.format).block_bytes;
    sampler.offset_bytes = view.first_element * texel_bytes;
    sampler.size_bytes = (view.last_element - view.first_element + 1) * texel_bytes;
  } else {
    sampler.format = resources_.view_format(view.handle, view.virgl_format);
    sampler.first_level = view.first_level;
    sampler.last_level = view.last_level;
  }
  return sampler;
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
  for (std::uint32_t slot = 0; slot < api::kColorTargets; ++slot) {
    if (color_targets_[slot].handle != 0) recording_.set(blending_.targets[slot]);
  }
  recording_.set(api::SetMultisample{.sample_mask = sample_mask_,
                                     .alpha_to_coverage = blending_.alpha_to_coverage,
                                     .alpha_to_one = blending_.alpha_to_one});
  recording_.set(blend_color_);
}

}  // namespace rastrum::record
