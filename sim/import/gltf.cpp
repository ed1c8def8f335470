// Turns glTF's scene, materials, skins and first animation into a Model.

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "sim/import/gltf_file.hpp"

namespace rastrum::importer {
namespace {

using tinygltf::Value;

/// Leaves `target` as it is unless there is a number for each component.
template <int Count>
void assign(auto& target, const std::vector<double>& numbers) {
  if (numbers.size() == Count) std::ranges::copy(numbers, glm::value_ptr(target));
}

float number(const Value& value, float otherwise) {
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

glm::vec2 pair(const Value& value, float otherwise) {
  if (value.ArrayLen() != 2) return glm::vec2(otherwise);
  return {number(value.Get(0), otherwise), number(value.Get(1), otherwise)};
}

Value field(const tinygltf::ExtensionMap& extensions, const char* extension, const char* name) {
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(name) ? found->second.Get(name) : Value();
}

api::Wrap wrap(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return api::Wrap::ClampToEdge;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? api::Wrap::MirrorRepeat
                                                       : api::Wrap::Repeat;
}

void set_sampler(api::SetTexture& view, const tinygltf::Sampler& sampler) {
  view.wrap_s = wrap(sampler.wrapS);
  view.wrap_t = wrap(sampler.wrapT);
  if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) view.mag_filter = api::Filter::Nearest;
  if (sampler.minFilter < 0) return;
  // In OpenGL's numbers, bit 0 is linear within a level, and bit 1 between levels.
  if ((sampler.minFilter & 1) == 0) view.min_filter = api::Filter::Nearest;
  if ((sampler.minFilter & 2) == 0) view.mip_filter = api::MipFilter::Nearest;
  if (sampler.minFilter <= TINYGLTF_TEXTURE_FILTER_LINEAR) {
    view.mip_filter = api::MipFilter::BaseLevel;
  }
}

class Converter {
 public:
  explicit Converter(const InputFile& file) : gltf_(load_gltf(file)) {}

  Model convert() && {
    add_nodes();
    if (!gltf_.animations.empty()) add_animation(gltf_.animations.front());
    std::vector<bool> shown(model_.nodes.size(), gltf_.scenes.empty());
    if (!gltf_.scenes.empty()) {
      for (const int root : item(gltf_.scenes, std::max(gltf_.defaultScene, 0), "scene").nodes) {
        shown[item(places_, root, "node")] = true;
      }
    }
    for (std::size_t i = 0; i < order_.size(); ++i) {
      if (const auto parent = model_.nodes[i].parent; parent && shown[*parent]) shown[i] = true;
      if (shown[i] && gltf_.nodes[order_[i]].mesh >= 0) add_instances(gltf_.nodes[order_[i]], i);
    }
    return std::move(model_);
  }

 private:
  /// Parents first.
  void add_nodes() {
    std::vector<int> parents(gltf_.nodes.size(), -1);
    for (std::size_t i = 0; i < parents.size(); ++i) {
      for (const int child : gltf_.nodes[i].children) {
        if (item(parents, child, "node") >= 0) throw InputError("node {} has two parents", child);
        parents[child] = i;
      }
    }
    for (std::size_t i = 0; i < parents.size(); ++i) {
      if (parents[i] < 0) order_.push_back(i);
    }
    places_.resize(parents.size());
    for (std::size_t place = 0; place < order_.size(); ++place) {
      const int index = order_[place];
      const tinygltf::Node& source = gltf_.nodes[index];
      places_[index] = place;
      Node& node = model_.nodes.emplace_back();
      if (parents[index] >= 0) node.parent = places_[parents[index]];
      assign<16>(node.matrix, source.matrix);
      assign<3>(node.translation, source.translation);
      assign<4>(node.rotation, source.rotation);
      assign<3>(node.scale, source.scale);
      order_.insert(order_.end(), source.children.begin(), source.children.end());
    }
    if (order_.size() != parents.size()) throw InputError("a node is its own ancestor");
  }

  void add_animation(const tinygltf::Animation& animation) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      const std::string& path = channel.target_path;
      if (channel.target_node < 0 || path == "weights") continue;
      Node& node = model_.nodes[item(places_, channel.target_node, "node")];
      const int components = path == "rotation" ? 4 : 3;
      Track& track = components == 4   ? node.rotations
                     : path == "scale" ? node.scales
                                       : node.translations;
      const auto& sampler = item(animation.samplers, channel.sampler, "animation sampler");
      const bool cubic = sampler.interpolation == "CUBICSPLINE";
      track = {.times_seconds = read_elements(gltf_, sampler.input, 1, 1).values,
               .values = read_elements(gltf_, sampler.output, components, components)};
      if (cubic) track.interpolation = Track::Interpolation::kCubic;
      if (sampler.interpolation == "STEP") track.interpolation = Track::Interpolation::kStep;
      if (track.values.size() != track.times_seconds.size() * (cubic ? 3 : 1)) {
        throw InputError("animation sampler {}: its times and values differ in number",
                         channel.sampler);
      }
      model_.duration_seconds = std::max(model_.duration_seconds, track.times_seconds.back());
    }
  }

  void add_instances(const tinygltf::Node& node, std::size_t place) {
    const tinygltf::Mesh& mesh = item(gltf_.meshes, node.mesh, "mesh");
    const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
    const auto [parts, is_new] = parts_.try_emplace({node.mesh, weights});
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      if (!is_new || !primitive.attributes.contains("POSITION")) continue;
      parts->second.push_back(model_.parts.size());
      model_.parts.push_back(part(primitive, weights));
    }
    const std::vector<Joint> skin = node.skin < 0 ? std::vector<Joint>() : joints(node.skin);
    for (const std::size_t index : parts->second) {
      Instance& instance = model_.instances.emplace_back(Instance{index, place});
      const Part& drawn = model_.parts[index];
      if (skin.empty() || !drawn.has(kJoints) || !drawn.has(kWeights)) continue;
      for (const float joint : drawn.attributes[kJoints].values) {
        if (!(joint >= 0 && joint < skin.size())) {
          throw InputError("mesh {}: skin {} has no joint {}", node.mesh, node.skin, joint);
        }
      }
      instance.joints = skin;
    }
  }

  std::vector<Joint> joints(int index) const {
    const tinygltf::Skin& skin = item(gltf_.skins, index, "skin");
    if (skin.joints.size() > kMaxJoints) {
      throw InputError("skin {} has more than {} joints", index, kMaxJoints);
    }
    std::vector<Joint> result(skin.joints.size());
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i].node = item(places_, skin.joints[i], "node");
    }
    if (skin.inverseBindMatrices < 0) return result;
    const Elements matrices = read_elements(gltf_, skin.inverseBindMatrices, 16, 16);
    if (matrices.size() < result.size()) throw InputError("skin {} has too few matrices", index);
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i].inverse_bind = glm::make_mat4(&matrices.values[16 * i]);
    }
    return result;
  }

  Part part(const tinygltf::Primitive& primitive, const std::vector<double>& weights) {
    struct Semantic {
      const char* name;
      int fewest, most;
    };
    constexpr std::array<Semantic, kAttributes> kSemantics{{{"POSITION", 3, 3},
                                                            {"NORMAL", 3, 3},
                                                            {"TANGENT", 4, 4},
                                                            {"COLOR_0", 3, 4},
                                                            {"JOINTS_0", 4, 4},
                                                            {"WEIGHTS_0", 4, 4},
                                                            {"TEXCOORD_0", 2, 2},
                                                            {"TEXCOORD_1", 2, 2},
                                                            {"TEXCOORD_2", 2, 2},
                                                            {"TEXCOORD_3", 2, 2}}};
    if (primitive.mode < 0 || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      throw InputError("there is no primitive mode {}", primitive.mode);
    }
    if (primitive.attributes.contains("JOINTS_1")) {
      throw InputError("JOINTS_1: more than four joints a vertex are not supported");
    }
    Part part{.primitive = static_cast<api::Primitive>(primitive.mode)};
    const Elements& positions = part.attributes[kPosition];
    const auto check_count = [&](const Elements& elements, int accessor) {
      if (elements.size() == positions.size()) return;
      throw InputError("accessor {}: {} elements for {} vertices", accessor, elements.size(),
                       positions.size());
    };
    for (std::size_t i = 0; i < kAttributes; ++i) {
      const auto [name, fewest, most] = kSemantics[i];
      if (!primitive.attributes.contains(name)) continue;
      Elements& elements = part.attributes[i];
      elements = read_elements(gltf_, primitive.attributes.at(name), fewest, most);
      check_count(elements, primitive.attributes.at(name));
      for (std::size_t j = 0; j < std::min(weights.size(), primitive.targets.size()); ++j) {
        if (weights[j] == 0 || !primitive.targets[j].contains(name)) continue;
        const int accessor = primitive.targets[j].at(name);
        const Elements shift = read_elements(gltf_, accessor, 2, elements.components);
        check_count(shift, accessor);
        for (std::size_t k = 0; k < shift.values.size(); ++k) {
          elements.values[k / shift.components * elements.components + k % shift.components] +=
              weights[j] * shift.values[k];
        }
      }
    }
    if (primitive.indices >= 0) {
      part.indices = read_indices(gltf_, primitive.indices, positions.size());
    }
    if (primitive.material >= 0) {
      part.material = material(item(gltf_.materials, primitive.material, "material"));
    }
    return part;
  }

  Material material(const tinygltf::Material& source) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    Material result;
    assign<4>(result.base_color, pbr.baseColorFactor);
    assign<3>(result.emissive, source.emissiveFactor);
    result.emissive *=
        number(field(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1);
    result.metallic = pbr.metallicFactor;
    result.roughness = pbr.roughnessFactor;
    result.normal_scale = source.normalTexture.scale;
    result.occlusion_strength = source.occlusionTexture.strength;
    result.cutoff = source.alphaCutoff;
    if (source.alphaMode == "MASK") result.alpha_mode = AlphaMode::kMask;
    if (source.alphaMode == "BLEND") result.alpha_mode = AlphaMode::kBlend;
    result.double_sided = source.doubleSided;
    result.unlit = source.extensions.contains("KHR_materials_unlit");
    result.maps[kBaseColor] = map(pbr.baseColorTexture);
    result.maps[kMetalRough] = map(pbr.metallicRoughnessTexture);
    result.maps[kNormalMap] = map(source.normalTexture);
    result.maps[kOcclusion] = map(source.occlusionTexture);
    result.maps[kEmissive] = map(source.emissiveTexture);
    return result;
  }

  std::optional<Map> map(const auto& use) {
    if (use.index < 0) return std::nullopt;
    const tinygltf::Texture& texture = item(gltf_.textures, use.index, "texture");
    if (texture.source < 0) throw InputError("texture {} has no PNG or JPEG image", use.index);
    const auto transform = [&](const char* name) {
      return field(use.extensions, "KHR_texture_transform", name);
    };
    const float uv_set = number(transform("texCoord"), use.texCoord);
    if (uv_set < 0 || uv_set >= int{kAttributes - kUv0}) {
      throw InputError("texture {}: TEXCOORD_{} is not supported", use.index, uv_set);
    }
    const float angle = number(transform("rotation"), 0);
    const glm::vec2 scale = pair(transform("scale"), 1);
    Map result{.picture = picture(texture.source),
               .uv_set = static_cast<std::size_t>(uv_set),
               .transform = {scale.x * glm::vec3(std::cos(angle), -std::sin(angle), 0),
                             scale.y * glm::vec3(std::sin(angle), std::cos(angle), 0),
                             glm::vec3(pair(transform("offset"), 0), 1)}};
    if (texture.sampler >= 0) {
      set_sampler(result.sampler, item(gltf_.samplers, texture.sampler, "sampler"));
    }
    return result;
  }

  std::size_t picture(int index) {
    const auto [place, is_new] = pictures_.try_emplace(index, model_.pictures.size());
    if (is_new) {
      const tinygltf::Image& image = item(gltf_.images, index, "image");
      model_.pictures.push_back(decode_picture(
          image.bufferView < 0 ? std::span(image.image) : view_bytes(gltf_, image.bufferView),
          image.uri.empty() ? fmt::format("image {}", index) : image.uri));
    }
    return place->second;
  }

  const tinygltf::Model gltf_;
  Model model_;
  std::vector<int> order_;           ///< The file's number for each of the model's nodes.
  std::vector<std::size_t> places_;  ///< The reverse.
  std::map<int, std::size_t> pictures_;
  /// By mesh and morph weights.
  std::map<std::pair<int, std::vector<double>>, std::vector<std::size_t>> parts_;
};

}  // namespace

Model read_gltf(const InputFile& file) { return Converter(file).convert(); }

}  // namespace rastrum::importer
