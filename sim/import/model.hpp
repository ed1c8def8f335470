// A model in glTF's terms, whatever its file, and the readers. They check every index in it.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <optional>

#include "firmware/api/commands.hpp"
#include "sim/import/picture.hpp"

namespace rastrum::importer {

/// Three vectors each, in what the vertex shader's other constants leave.
inline constexpr std::size_t kMaxJoints = 335;

enum MapSlot { kBaseColor, kOpacity, kMetalRough, kNormalMap, kOcclusion, kEmissive, kMapSlots };

struct Map {
  std::size_t picture = 0;
  std::size_t uv_set = 0;
  glm::mat3 transform{1};
  api::SetTexture sampler{.min_filter = api::Filter::Linear,
                          .mag_filter = api::Filter::Linear,
                          .mip_filter = api::MipFilter::Linear};
};

enum class AlphaMode { kOpaque, kMask, kBlend };

/// Colours are linear.
struct Material {
  glm::vec4 base_color{1};
  glm::vec3 emissive{0};
  float metallic = 0, roughness = 0.7F, normal_scale = 1, occlusion_strength = 1, cutoff = 0.5F;
  AlphaMode alpha_mode = AlphaMode::kOpaque;
  bool double_sided = false;
  bool unlit = false;
  std::array<std::optional<Map>, kMapSlots> maps;
};

/// Also the vertex shader's input numbers. (0, 0) of a texture is its top left corner.
enum Attribute { kPosition, kNormal, kTangent, kColor, kJoints, kWeights, kUv0, kAttributes = 10 };

struct Elements {
  std::size_t size() const { return components == 0 ? 0 : values.size() / components; }
  /// Missing components are (0, 0, 0, 1).
  glm::vec4 operator[](std::size_t index) const {
    glm::vec4 element{0, 0, 0, 1};
    for (int i = 0; i < components; ++i) element[i] = values[index * components + i];
    return element;
  }

  int components = 0;
  std::vector<float> values;
};

/// What one draw takes.
struct Part {
  bool has(std::size_t attribute) const { return attributes[attribute].components != 0; }

  api::Primitive primitive = api::Primitive::Triangles;
  std::array<Elements, kAttributes> attributes;
  std::vector<std::uint32_t> indices;  ///< Empty if the vertices are drawn in order.
  Material material;
};

struct Joint {
  std::size_t node = 0;
  glm::mat4 inverse_bind{1};
};

/// A part's place in the scene: at a node, or wherever its joints take it.
struct Instance {
  std::size_t part = 0;
  std::size_t node = 0;
  std::vector<Joint> joints;
};

/// The keys of one of a node's properties. A cubic key has three values: in, value and out.
struct Track {
  enum class Interpolation { kStep, kLinear, kCubic };
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<float> times_seconds;
  Elements values;
};

struct Node {
  std::optional<std::size_t> parent;  ///< An earlier node.
  glm::mat4 matrix{1};
  glm::vec4 translation{0}, rotation{0, 0, 0, 1}, scale{1};
  Track translations, rotations, scales;
};

struct Model {
  std::vector<Picture> pictures;
  std::vector<Part> parts;
  std::vector<Node> nodes;
  std::vector<Instance> instances;
  float duration_seconds = 0;
};

// The readers' errors do not name the model's own file.
Model read_gltf(const InputFile& file);
Model read_obj(const InputFile& file);

}  // namespace rastrum::importer
