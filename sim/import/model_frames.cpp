#include "sim/import/model_frames.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "sim/import/model_shaders.hpp"
#include "sim/import/model_textures.hpp"

namespace rastrum::importer {
namespace {

using api::Stage;

constexpr std::uint32_t kColorTarget = 1, kDepthTarget = 2;
constexpr api::Vec4 kBackground{0.03F, 0.035F, 0.05F, 1};

/// What draws a part, apart from its shaders and its place.
struct Bindings {
  std::vector<api::Command> state;
  api::Draw draw;
  glm::vec4 centre{0};
};

void override_filter(api::SetTexture& view, const Filtering& filtering) {
  view.min_filter = view.mag_filter = filtering.linear ? api::Filter::Linear : api::Filter::Nearest;
  view.mip_filter = filtering.between_levels ? api::MipFilter::Linear : api::MipFilter::Nearest;
  view.max_anisotropy = filtering.anisotropy;
}

class FrameWriter {
 public:
  FrameWriter(trace::Writer& writer, Model model, const ModelOptions& options)
      : writer_(writer), model_(std::move(model)), options_(options) {}

  void write() {
    create_targets();
    for (Part& part : model_.parts) bindings_.push_back(upload(part));
    for (const Instance& instance : model_.instances) {
      const Part& part = model_.parts[instance.part];
      programs_.push_back({shader(Stage::Vertex, vertex_shader(part, instance.joints.size())),
                           shader(Stage::Fragment, fragment_shader(part))});
    }
    const Orbit orbit(model_, options_.orbit_frames,
                      static_cast<float>(options_.width) / options_.height, options_.z_up);
    for (std::uint32_t i = 0; i < options_.orbit_frames; ++i) write_frame(orbit.shot(i));
  }

 private:
  void create_targets() {
    api::CreateResource target{.id = kColorTarget,
                               .format = api::Format::Rgba8Srgb,
                               .width = options_.width,
                               .height = options_.height};
    writer_.write(target);
    target.id = kDepthTarget;
    target.format = api::Format::Z24X8;
    writer_.write(target);
    writer_.write(api::SetColorTarget{.resource = kColorTarget});
    writer_.write(api::SetDepthTarget{.resource = kDepthTarget});
    const float x = options_.width / 2.0F, y = options_.height / 2.0F;
    writer_.write(api::SetViewport{.scale = {x, -y, 0.5F}, .translate = {x, y, 0.5F}});
  }

  template <class T>
  std::uint32_t buffer(const std::vector<T>& values) {
    constexpr std::size_t kUploadBytes = 64 << 20;
    const std::size_t size_bytes = values.size() * sizeof(T);
    if (size_bytes > 1U << 30) throw InputError("a mesh takes more than 1 GiB");
    writer_.write(api::CreateResource{.id = ++last_resource_,
                                      .target = api::Target::Buffer,
                                      .width = static_cast<std::uint32_t>(size_bytes)});
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    for (std::size_t first = 0; first < size_bytes; first += kUploadBytes) {
      const int count = std::min(kUploadBytes, size_bytes - first);
      writer_.write(api::Upload{.resource = last_resource_,
                                .box = {.x = static_cast<int>(first), .width = count},
                                .data = {bytes + first, bytes + first + count}});
    }
    return last_resource_;
  }

  api::SetShader shader(Stage stage, const std::string& text) {
    const auto [known, is_new] = shaders_.try_emplace(text, shaders_.size() + 1);
    if (is_new) writer_.write(api::CreateShader{.id = known->second, .stage = stage, .text = text});
    return {.stage = stage, .id = known->second};
  }

  std::uint32_t texture(std::size_t picture, Content content) {
    std::uint32_t& id = textures_[{picture, content}];
    if (id == 0) {
      id = ++last_resource_;
      write_texture(writer_, id, model_.pictures[picture], content, options_.compression);
    }
    return id;
  }

  Bindings upload(Part& part) {
    keep_what_is_shaded(part);
    Bindings bindings;
    bind_vertices(part, bindings);
    bind_material(part.material, bindings.state);
    bindings.draw.primitive = part.primitive;
    bindings.draw.indexed = !part.indices.empty();
    const std::size_t vertices = part.attributes[kPosition].size();
    bindings.draw.count = part.indices.empty() ? vertices : part.indices.size();
    if (part.indices.empty()) return bindings;
    const bool wide = vertices > 0xffff;
    bindings.state.emplace_back(api::SetIndexBuffer{
        .buffer =
            wide ? buffer(part.indices)
                 : buffer(std::vector<std::uint16_t>(part.indices.begin(), part.indices.end())),
        .index_size_bytes = wide ? 4U : 2U});
    return bindings;
  }

  void bind_vertices(const Part& part, Bindings& bindings) {
    const Elements& positions = part.attributes[kPosition];
    std::vector<float> interleaved;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      bindings.centre += positions[i] / static_cast<float>(positions.size());
      for (const Elements& elements : part.attributes) {
        const float* first = elements.values.data() + i * elements.components;
        interleaved.insert(interleaved.end(), first, first + elements.components);
      }
    }
    api::SetVertexAttribute attribute{.buffer = buffer(interleaved)};
    attribute.stride_bytes = sizeof(float) * interleaved.size() / positions.size();
    for (; attribute.slot < kAttributes; ++attribute.slot) {
      attribute.components = part.attributes[attribute.slot].components;
      if (part.has(attribute.slot)) bindings.state.emplace_back(attribute);
      attribute.offset_bytes += sizeof(float) * attribute.components;
    }
  }

  void bind_material(Material& material, std::vector<api::Command>& state) {
    auto& maps = material.maps;
    std::array contents{Content::kColor, Content::kOpacity, Content::kData,
                        Content::kData,  Content::kData,    Content::kColor};
    if (maps[kBaseColor] && material.alpha_mode != AlphaMode::kOpaque && !maps[kOpacity] &&
        model_.pictures[maps[kBaseColor]->picture].is_translucent()) {
      contents[kBaseColor] = Content::kColorAndAlpha;
      // ETC1 has no alpha, so a second texture holds it.
      if (options_.compression == Compression::kEtc) maps[kOpacity] = maps[kBaseColor];
    }
    for (std::uint32_t slot = 0; slot < kMapSlots; ++slot) {
      if (!maps[slot]) continue;
      api::SetTexture view = maps[slot]->sampler;
      view.slot = slot;
      view.resource = texture(maps[slot]->picture, contents[slot]);
      if (contents[slot] == Content::kColor) view.swizzle_a = api::Swizzle::One;
      if (options_.filtering) override_filter(view, *options_.filtering);
      state.emplace_back(view);
    }
    const bool blended = material.alpha_mode == AlphaMode::kBlend;
    state.emplace_back(api::SetBlend{.enable = blended,
                                     .color_source = api::BlendFactor::SrcAlpha,
                                     .color_destination = api::BlendFactor::InvSrcAlpha});
    state.emplace_back(
        api::SetDepthTest{.enable = true, .write = !blended, .compare = api::Compare::LessEqual});
  }

  /// Opaque instances in the file's order, then blended ones from far to near.
  std::vector<std::pair<float, std::size_t>> draw_order(const Shot& shot) const {
    std::vector<std::pair<float, std::size_t>> order;
    for (const Instance& instance : model_.instances) {
      float nearness = -INFINITY;
      if (model_.parts[instance.part].material.alpha_mode == AlphaMode::kBlend) {
        const glm::vec3 centre = shot.matrices(instance).front() * bindings_[instance.part].centre;
        nearness = std::max(nearness, -glm::distance(centre, shot.eye));
      }
      order.emplace_back(nearness, order.size());
    }
    std::ranges::sort(order);
    return order;
  }

  void write_frame(const Shot& shot) {
    writer_.write(api::Clear{.color_targets = 1, .depth = true, .color_value = kBackground});
    for (const auto& [nearness, index] : draw_order(shot)) {
      const Instance& instance = model_.instances[index];
      const Part& part = model_.parts[instance.part];
      const std::vector<glm::mat4> matrices = shot.matrices(instance);
      for (const api::Command& command : bindings_[instance.part].state) writer_.write(command);
      for (const api::SetShader& stage : programs_[index]) writer_.write(stage);
      writer_.write(api::SetRasterizer{
          .cull = part.material.double_sided ? api::Cull::Nothing : api::Cull::Back,
          .front_ccw = glm::determinant(glm::mat3(matrices.front())) >= 0});
      writer_.write(api::SetConstants{.stage = Stage::Vertex,
                                      .values = vertex_constants(part, shot, matrices)});
      writer_.write(api::SetConstants{.stage = Stage::Fragment,
                                      .values = fragment_constants(part.material, shot)});
      writer_.write(bindings_[instance.part].draw);
    }
    writer_.write(api::EndFrame{.resource = kColorTarget, .opaque = true});
  }

  trace::Writer& writer_;
  Model model_;
  const ModelOptions& options_;
  std::uint32_t last_resource_ = kDepthTarget;
  std::map<std::string, std::uint32_t> shaders_;
  std::map<std::pair<std::size_t, Content>, std::uint32_t> textures_;
  std::vector<Bindings> bindings_;                       ///< By part.
  std::vector<std::array<api::SetShader, 2>> programs_;  ///< By instance.
};

}  // namespace

void write_model(trace::Writer& writer, Model model, const ModelOptions& options) {
  FrameWriter(writer, std::move(model), options).write();
}

}  // namespace rastrum::importer
