// Follows virgl's objects and bindings.

#include "sim/record/context.hpp"

#include <cstring>

namespace rastrum::record {

void Context::execute(VirglCommand command, VirglObject type, Words words) {
  using enum VirglCommand;
  switch (command) {
    case kCreateObject: return create_object(type, words);
    case kBindObject: return bind_object(type, words.word());
    case kDestroyObject: return destroy_object(words.word());
    case kSetFramebuffer: return set_framebuffer(words);
    case kDraw: return draw(words);
    case kClear: return clear(words);
    case kBlit: return blit(words);
    case kCopy: return copy(words);
    case kSetSamplerViews:
    case kBindSamplers:
    case kSetConstants: return set_stage_state(command, words);
    case kBindShader: {
      const std::uint32_t handle = words.word();
      const std::uint32_t stage = words.word();
      if (stage < api::kStages) stages_[stage].shader = handle;
      return;
    }
    case kSetViewport:
      if (words.word() == 0) viewport_ = {.scale = words.vec3(), .translate = words.vec3()};
      return;
    case kSetScissor:
      if (words.word() == 0) scissor_.rect = words.rect();
      return;
    case kSetVertexBuffers:
      vertex_buffers_.clear();
      while (!words.empty()) vertex_buffers_.push_back({words.word(), words.word(), words.word()});
      return;
    case kSetIndexBuffer:
      index_buffer_.buffer = words.word();
      if (words.empty()) return;
      index_buffer_.index_size_bytes = words.word();
      index_buffer_.offset_bytes = words.word();
      return;
    case kSetStencilReference: {
      Bits bits = words.bits();
      for (std::uint8_t& reference : stencil_references_) reference = bits.take(8);
      return;
    }
    case kSetBlendColor: blend_color_.color = words.vec4(); return;
    case kSetPolygonStipple:
      return polygon_stipple_.rows.assign(words.rest().begin(), words.rest().end());
    case kSetClipPlanes:
      for (api::Vec4& plane : clip_planes_) plane = words.vec4();
      return;
    case kSetSampleMask: sample_mask_ = words.bits().take(8); return;
    case kSetUniformBuffer: return set_uniform_block(words);
    case kSetStreamOutput: return stream_targets_.bind(words);
    case kSetRenderCondition: return queries_.set_condition(words);
    case kBeginQuery: return queries_.begin(words.word());
    case kEndQuery: return queries_.end(words.word());
    // Mesa sends these whatever we advertise; they have no effect on what we do advertise.
    case kNop:
    case kGetQueryResult:
    case kSetMinSamples:
    case kSetTessellation:
    case kLinkShader: return;
    default: throw InputError("virgl's command {} is not supported", static_cast<int>(command));
  }
}

void Context::create_object(VirglObject type, Words words) {
  using enum VirglObject;
  const std::uint32_t handle = words.word();
  switch (type) {
    case kBlend: objects_[handle] = decode_blend(words); return;
    case kRasterizer: objects_[handle] = decode_rasterizer(words); return;
    case kFragmentTests: objects_[handle] = decode_fragment_tests(words); return;
    case kVertexElements: objects_[handle] = decode_vertex_elements(words); return;
    case kSamplerView: objects_[handle] = decode_sampler_view(words); return;
    case kSampler: objects_[handle] = decode_sampler(words); return;
    case kSurface: objects_[handle] = decode_surface(words); return;
    case kShader: return add_shader_text(handle, words);
    case kQuery: return queries_.create(handle, words);
    case kStreamTarget: return stream_targets_.create(handle, words);
    default: throw InputError("virgl's object type {} is not supported", static_cast<int>(type));
  }
}

// A long shader comes in several commands, in order.
void Context::add_shader_text(std::uint32_t handle, Words words) {
  if (words.word() >= api::kStages) throw InputError("tessellation and compute are not supported");
  words.take(2);  // The offset and the number of tokens.
  api::CreateShader& shader = shaders_[handle];
  decode_captures(words, shader);
  const auto* text = reinterpret_cast<const char*>(words.rest().data());
  shader.text.append(text, ::strnlen(text, words.rest().size_bytes()));
}

template <class T>
T Context::object(std::uint32_t handle) const {
  if (handle == 0) return {};
  const auto found = objects_.find(handle);
  const T* value = found != objects_.end() ? std::get_if<T>(&found->second) : nullptr;
  if (value == nullptr) throw InputError("Mesa bound object {}, which does not exist", handle);
  return *value;
}

void Context::bind_object(VirglObject type, std::uint32_t handle) {
  using enum VirglObject;
  switch (type) {
    case kBlend: blending_ = object<Blending>(handle); return;
    case kRasterizer: rasterizer_ = object<api::SetRasterizer>(handle); return;
    case kFragmentTests: tests_ = object<FragmentTests>(handle); return;
    case kVertexElements: vertex_elements_ = object<VertexElements>(handle); return;
    default: throw InputError("Mesa bound an object of type {}", static_cast<int>(type));
  }
}

void Context::destroy_object(std::uint32_t handle) {
  objects_.erase(handle);
  queries_.destroy(handle);
  stream_targets_.destroy(handle);
  const auto shader = shaders_.extract(handle);
  if (shader && shader.mapped().id != 0)
    recording_.add(api::DestroyShader{.id = shader.mapped().id});
}

void Context::destroy_objects() {
  queries_.destroy_all();
  stream_targets_.destroy_all();
  while (!shaders_.empty()) destroy_object(shaders_.begin()->first);
}

void Context::set_stage_state(VirglCommand command, Words words) {
  const std::uint32_t which = words.word();
  std::uint32_t slot = words.word();
  if (which >= api::kStages) return;
  Stage& stage = stages_[which];
  if (command == VirglCommand::kSetConstants) {
    if (slot != 0) {
      if (slot < api::kUniformBlocks) stage.blocks[slot] = {};
      return;
    }
    stage.constants.values.clear();
    while (!words.empty()) stage.constants.values.push_back(words.real());
    return;
  }
  for (; !words.empty(); ++slot) {
    const std::uint32_t handle = words.word();
    if (slot >= api::kTextureSlots) {
      if (handle != 0)
        throw InputError("more than {} textures are not supported", api::kTextureSlots);
    } else if (command == VirglCommand::kSetSamplerViews) {
      stage.views[slot] = object<View>(handle);
    } else {
      stage.samplers[slot] = object<api::SetTexture>(handle);
    }
  }
}

void Context::set_uniform_block(Words words) {
  const std::uint32_t which = words.word();
  const std::uint32_t slot = words.word();
  if (which >= api::kStages) return;
  if (slot == 0 || slot >= api::kUniformBlocks)
    throw InputError("uniform block {} is not supported", slot);
  api::SetUniformBlock& block = stages_[which].blocks[slot];
  block.offset_bytes = words.word();
  block.size_bytes = words.word();
  block.buffer = words.word();
}

void Context::set_framebuffer(Words words) {
  if (words.word() > api::kColorTargets)
    throw InputError("more than {} colour targets are not supported", api::kColorTargets);
  depth_target_ = object<View>(words.word());
  for (View& target : color_targets_) target = object<View>(words.empty() ? 0 : words.word());
}

}  // namespace rastrum::record
