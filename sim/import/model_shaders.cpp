#include "sim/import/model_shaders.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

namespace rastrum::importer {
namespace {

// The vertex shader's constants: the camera's columns in 0..3, the normal matrix's rows in 4..6,
// two rows for each map's coordinates, and three for the part's matrix or for each joint's.
constexpr std::size_t kMapRows = 7, kMatrixRows = kMapRows + 2 * std::size_t{kMapSlots};
static_assert(kMatrixRows + 3 * kMaxJoints <= 1024);

// OUT[n] of the vertex shader is IN[n] of the fragment shader, whose IN[0] is the face.
constexpr std::size_t kWorld = 1, kWorldNormal = 2, kWorldTangent = 3, kTint = 4, kMapUv = 5;

/// TEMP[0..2] take the rows of the weighted joints.
constexpr const char* kAddJoint = R"(ARL ADDR[0].x, TEMP[3].{0}
MAD TEMP[0], CONST[ADDR[0].x+{1}], IN[5].{0}, TEMP[0]
MAD TEMP[1], CONST[ADDR[0].x+{2}], IN[5].{0}, TEMP[1]
MAD TEMP[2], CONST[ADDR[0].x+{3}], IN[5].{0}, TEMP[2]
)";

constexpr const char* kProject = R"(MAD TEMP[4], CONST[0], TEMP[3].xxxx, CONST[3]
MAD TEMP[4], CONST[1], TEMP[3].yyyy, TEMP[4]
MAD OUT[0], CONST[2], TEMP[3].zzzz, TEMP[4]
)";

// The fragment shader's constants: 0 the base colour; 1 metallic, roughness, normal scale and
// occlusion strength; 2 emission and the alpha cutoff; 3 the eye; 4 the way to the light.
// Its temporaries: 0 the base colour, 1 the normal, 2 the way to the eye, 3 metallic and roughness.
constexpr const char* kFragmentStart = R"(DCL OUT[0], COLOR
DCL CONST[0..4]
DCL TEMP[0..9]
IMM[0] FLT32 {0.0, 1.0, 2.0, 0.5}
IMM[1] FLT32 {0.04, 0.06, 0.62, 1e-30}
IMM[2] FLT32 {0.28, 0.28, 0.28, 0.001}
IMM[3] FLT32 {0.14, 0.15, 0.18, 0.0}
MOV TEMP[0], CONST[0]
)";

/// TEMP[5] and TEMP[6] take the directions of growing u and of falling v, from the coordinate {0}.
constexpr const char* kDerivedTangents = R"(DDX TEMP[4].xy, {0}
DDY TEMP[4].zw, {0}.xyxy
MUL TEMP[7].x, TEMP[4].xxxx, TEMP[4].wwww
MAD TEMP[7].x, -TEMP[4].yyyy, TEMP[4].zzzz, TEMP[7].xxxx
CMP TEMP[4], TEMP[7].xxxx, -TEMP[4], TEMP[4]
DDX TEMP[7], IN[1]
DDY TEMP[8], IN[1]
MUL TEMP[5], TEMP[7], TEMP[4].wwww
MAD TEMP[5], -TEMP[8], TEMP[4].yyyy, TEMP[5]
MUL TEMP[6], TEMP[7], TEMP[4].zzzz
MAD TEMP[6], -TEMP[8], TEMP[4].xxxx, TEMP[6]
)";

/// From the texel in TEMP[4].
constexpr const char* kBendNormal = R"(MAD TEMP[4], TEMP[4], IMM[0].zzzz, -IMM[0].yyyy
MUL TEMP[4].xy, TEMP[4], CONST[1].zzzz
MUL TEMP[1], TEMP[1], TEMP[4].zzzz
MAD TEMP[1], TEMP[5], TEMP[4].xxxx, TEMP[1]
MAD TEMP[1], TEMP[6], TEMP[4].yyyy, TEMP[1]
)";

/// GGX with Hammon's visibility and Schlick's Fresnel, from the half vector in TEMP[5]. TEMP[6]
/// holds N.L, N.V, N.H and V.H. It leaves the direct light in TEMP[9] and the sky's in TEMP[8].
constexpr const char* kLight = R"(DP3_SAT TEMP[6].x, TEMP[1], CONST[4]
DP3_SAT TEMP[6].y, TEMP[1], TEMP[2]
DP3_SAT TEMP[6].z, TEMP[1], TEMP[5]
DP3_SAT TEMP[6].w, TEMP[2], TEMP[5]
MAX TEMP[3].y, TEMP[3].yyyy, IMM[1].yyyy
MUL TEMP[3].y, TEMP[3].yyyy, TEMP[3].yyyy
MUL TEMP[3].z, TEMP[3].yyyy, TEMP[3].yyyy
MUL TEMP[4].x, TEMP[6].zzzz, TEMP[6].zzzz
LRP TEMP[4].x, TEMP[4].xxxx, TEMP[3].zzzz, IMM[0].yyyy
MUL TEMP[4].x, TEMP[4].xxxx, TEMP[4].xxxx
MUL TEMP[4].y, TEMP[6].xxxx, TEMP[6].yyyy
MUL TEMP[4].y, TEMP[4].yyyy, IMM[0].zzzz
ADD TEMP[4].z, TEMP[6].xxxx, TEMP[6].yyyy
LRP TEMP[4].y, TEMP[3].yyyy, TEMP[4].zzzz, TEMP[4].yyyy
MAD TEMP[4].y, TEMP[4].yyyy, IMM[0].zzzz, IMM[2].wwww
MUL TEMP[4].x, TEMP[4].xxxx, TEMP[4].yyyy
DIV TEMP[4].x, TEMP[3].zzzz, TEMP[4].xxxx
ADD TEMP[4].y, IMM[0].yyyy, -TEMP[6].wwww
MUL TEMP[4].z, TEMP[4].yyyy, TEMP[4].yyyy
MUL TEMP[4].z, TEMP[4].zzzz, TEMP[4].zzzz
MUL TEMP[4].y, TEMP[4].yyyy, TEMP[4].zzzz
LRP TEMP[7], TEMP[3].xxxx, TEMP[0], IMM[1].xxxx
MAD TEMP[8], -TEMP[0], TEMP[3].xxxx, TEMP[0]
LRP TEMP[9], TEMP[4].yyyy, IMM[0].yyyy, TEMP[7]
MAD TEMP[9], TEMP[9], TEMP[4].xxxx, TEMP[8]
MUL TEMP[6].x, TEMP[6].xxxx, IMM[1].zzzz
MUL TEMP[9], TEMP[9], TEMP[6].xxxx
ADD TEMP[8], TEMP[8], TEMP[7]
MAD TEMP[7], TEMP[1].yyyy, IMM[3], IMM[2]
MUL TEMP[8], TEMP[8], TEMP[7]
)";

std::string name(const char* file, std::size_t index) { return fmt::format("{}[{}]", file, index); }

std::string normalize(std::string_view target, std::string_view source) {
  return fmt::format(
      "DP3 TEMP[9].w, {1}, {1}\nMAX TEMP[9].w, TEMP[9], IMM[1]\nRSQ TEMP[9].w, TEMP[9].wwww\n"
      "MUL {0}, {1}, TEMP[9].wwww\n",
      target, source);
}

std::string cross(std::string_view target, std::string_view a, std::string_view b) {
  return fmt::format("MUL {0}, {1}.zxyw, {2}.yzxw\nMAD {0}, {1}.yzxw, {2}.zxyw, -{0}\n", target, a,
                     b);
}

std::string multiply(const char* dot, const std::string& target, const char* file, std::size_t row,
                     Attribute input, int rows = 3) {
  std::string text;
  for (int i = 0; i < rows; ++i) {
    text += fmt::format("{} {}.{}, {}[{}], IN[{}]{}\n", dot, target, "xyz"[i], file, row + i,
                        int{input}, rows == 2 ? ".xyww" : "");
  }
  return text;
}

/// The first map with the same coordinates, whose varying serves both.
std::size_t uv_owner(const Material& material, std::size_t slot) {
  const Map& map = *material.maps[slot];
  std::size_t first = 0;
  while (first < slot && !(material.maps[first] && material.maps[first]->uv_set == map.uv_set &&
                           material.maps[first]->transform == map.transform)) {
    ++first;
  }
  return first;
}

std::string declare_varyings(const Part& part, const char* file) {
  std::string text;
  const auto declare = [&](std::size_t index, bool used) {
    if (used) text += fmt::format("DCL {0}[{1}], GENERIC[{1}]\n", file, index);
  };
  declare(kWorld, !part.material.unlit);
  declare(kWorldNormal, part.has(kNormal));
  declare(kWorldTangent, part.has(kTangent));
  declare(kTint, part.has(kColor));
  for (std::size_t slot = 0; slot < kMapSlots; ++slot) {
    declare(kMapUv + slot, part.material.maps[slot] && uv_owner(part.material, slot) == slot);
  }
  return text;
}

std::string coordinate(const Material& material, MapSlot slot) {
  return name("IN", kMapUv + uv_owner(material, slot));
}

/// If the material has the map: a fetch into TEMP[4], and then `use`.
std::string fetch(const Material& material, MapSlot slot, const char* use) {
  if (!material.maps[slot]) return {};
  return fmt::format("TEX TEMP[4], {}, SAMP[{}], 2D\n{}", coordinate(material, slot), int{slot},
                     use);
}

std::string surface_normal(const Part& part) {
  const Material& material = part.material;
  std::string text;
  if (part.has(kNormal)) {
    text = normalize("TEMP[1]", "IN[2]");
  } else {
    // Rows run downwards, so this is the side that is seen.
    text = "DDX TEMP[7], IN[1]\nDDY TEMP[8], IN[1]\n" + cross("TEMP[4]", "TEMP[8]", "TEMP[7]") +
           normalize("TEMP[1]", "TEMP[4]");
  }
  if (material.maps[kNormalMap]) {
    if (part.has(kTangent)) {
      text += "MOV TEMP[5], IN[3]\n" + cross("TEMP[6]", "TEMP[1]", "IN[3]") +
              "MUL TEMP[6], TEMP[6], IN[3].wwww\n";
    } else {
      text += fmt::format(fmt::runtime(kDerivedTangents), coordinate(material, kNormalMap));
    }
    text += normalize("TEMP[5]", "TEMP[5]") + normalize("TEMP[6]", "TEMP[6]") +
            fetch(material, kNormalMap, kBendNormal) + normalize("TEMP[1]", "TEMP[1]");
  }
  if (material.double_sided && part.has(kNormal)) {
    text += "CMP TEMP[1], -IN[0].xxxx, TEMP[1], -TEMP[1]\n";
  }
  return text;
}

void append(std::vector<float>& values, const glm::vec4& vector) {
  values.insert(values.end(), glm::value_ptr(vector), glm::value_ptr(vector) + 4);
}

void append_rows(std::vector<float>& values, const glm::mat4& matrix, int rows) {
  const glm::mat4 transposed = glm::transpose(matrix);
  for (int i = 0; i < rows; ++i) append(values, transposed[i]);
}

}  // namespace

void keep_what_is_shaded(Part& part) {
  Material& material = part.material;
  if (part.primitive < api::Primitive::Triangles && !part.has(kNormal)) material.unlit = true;
  if (material.unlit) {
    part.attributes[kNormal] = {};
    for (std::size_t slot = kMetalRough; slot < kMapSlots; ++slot) material.maps[slot].reset();
  }
  if (!material.maps[kNormalMap] || !part.has(kNormal)) part.attributes[kTangent] = {};
  for (std::size_t set = 0; kUv0 + set < kAttributes; ++set) {
    bool used = false;
    for (const std::optional<Map>& map : material.maps) used |= map && map->uv_set == set;
    Elements& uv = part.attributes[kUv0 + set];
    uv.components = used ? 2 : 0;
    uv.values.resize(part.attributes[kPosition].size() * uv.components);
  }
}

std::string vertex_shader(const Part& part, std::size_t joints) {
  const bool skinned = joints > 0;
  std::string text = "VERT\n";
  for (std::size_t i = 0; i < kAttributes; ++i) {
    if (part.has(i)) text += fmt::format("DCL IN[{}]\n", i);
  }
  text += "DCL OUT[0], POSITION\n" + declare_varyings(part, "OUT");
  text += fmt::format("DCL CONST[0..{}]\nDCL TEMP[0..4]\nDCL ADDR[0]\n",
                      kMatrixRows + 3 * (skinned ? joints : 1) - 1);
  if (skinned) {
    text += "IMM[0] FLT32 {0.0, 3.0, 0.0, 0.0}\nMUL TEMP[3], IN[4], IMM[0].yyyy\n";
    for (int i = 0; i < 3; ++i) text += fmt::format("MOV TEMP[{}], IMM[0].xxxx\n", i);
    for (const char* component : {"xxxx", "yyyy", "zzzz", "wwww"}) {
      text += fmt::format(fmt::runtime(kAddJoint), component, kMatrixRows, kMatrixRows + 1,
                          kMatrixRows + 2);
    }
  }
  const char* file = skinned ? "TEMP" : "CONST";
  const std::size_t row = skinned ? 0 : kMatrixRows;
  text += multiply("DP4", "TEMP[3]", file, row, kPosition) + kProject;
  if (!part.material.unlit) text += "MOV OUT[1].xyz, TEMP[3]\n";
  if (part.has(kNormal)) text += multiply("DP3", "OUT[2]", file, skinned ? 0 : 4, kNormal);
  if (part.has(kTangent)) {
    text += multiply("DP3", "OUT[3]", file, row, kTangent) + "MUL OUT[3].w, IN[2], CONST[4]\n";
  }
  if (part.has(kColor)) text += "MOV OUT[4], IN[3]\n";
  for (std::size_t slot = 0; slot < kMapSlots; ++slot) {
    const std::optional<Map>& map = part.material.maps[slot];
    if (!map || uv_owner(part.material, slot) != slot) continue;
    text += multiply("DP3", name("OUT", kMapUv + slot), "CONST", kMapRows + 2 * slot,
                     static_cast<Attribute>(kUv0 + map->uv_set), 2);
  }
  return text + "END\n";
}

std::string fragment_shader(const Part& part) {
  const Material& material = part.material;
  std::string text = "FRAG\n";
  if (material.double_sided && part.has(kNormal)) text += "DCL IN[0], FACE, CONSTANT\n";
  text += declare_varyings(part, "IN");
  for (std::size_t slot = 0; slot < kMapSlots; ++slot) {
    if (material.maps[slot])
      text += fmt::format("DCL SAMP[{0}]\nDCL SVIEW[{0}], 2D, FLOAT\n", slot);
  }
  text += kFragmentStart;
  if (part.has(kColor)) text += "MUL TEMP[0], TEMP[0], IN[4]\n";
  text += fetch(material, kBaseColor, "MUL TEMP[0], TEMP[0], TEMP[4]\n");
  text += fetch(material, kOpacity, "MUL TEMP[0].w, TEMP[0], TEMP[4].yyyy\n");
  if (material.alpha_mode == AlphaMode::kMask) {
    text += "ADD TEMP[4].w, TEMP[0], -CONST[2]\nKILL_IF TEMP[4].wwww\n";
  }
  if (material.unlit) return text + "MOV OUT[0], TEMP[0]\nEND\n";

  text += surface_normal(part) + "MOV TEMP[3], CONST[1]\n";
  text += fetch(material, kMetalRough, "MUL TEMP[3].xy, TEMP[3], TEMP[4].zyyy\n");
  text += "ADD TEMP[2], CONST[3], -IN[1]\n" + normalize("TEMP[2]", "TEMP[2]");
  text += "ADD TEMP[5], TEMP[2], CONST[4]\n" + normalize("TEMP[5]", "TEMP[5]") + kLight;
  text += fetch(material, kOcclusion,
                "LRP TEMP[4].x, CONST[1].wwww, TEMP[4].xxxx, IMM[0].yyyy\n"
                "MUL TEMP[8], TEMP[8], TEMP[4].xxxx\n");
  text += "MOV TEMP[7], CONST[2]\n" + fetch(material, kEmissive, "MUL TEMP[7], TEMP[7], TEMP[4]\n");
  return text +
         "ADD TEMP[9], TEMP[9], TEMP[8]\nADD OUT[0].xyz, TEMP[9], TEMP[7]\n"
         "MOV OUT[0].w, TEMP[0]\nEND\n";
}

std::vector<float> vertex_constants(const Part& part, const Shot& shot,
                                    const std::vector<glm::mat4>& matrices) {
  std::vector<float> values;
  for (int i = 0; i < 4; ++i) append(values, shot.view_projection[i]);
  // Cofactors, which a flattened part has too. A mirror turns them and the bitangent round.
  const glm::mat3 basis = matrices.front();
  const float handedness = glm::determinant(basis) < 0 ? -1 : 1;
  glm::mat4 normals =
      handedness * glm::mat3(glm::cross(basis[1], basis[2]), glm::cross(basis[2], basis[0]),
                             glm::cross(basis[0], basis[1]));
  normals[3][0] = handedness;
  append_rows(values, normals, 3);
  for (const std::optional<Map>& map : part.material.maps) {
    append_rows(values, map ? map->transform : glm::mat3(0), 2);
  }
  for (const glm::mat4& matrix : matrices) append_rows(values, matrix, 3);
  return values;
}

std::vector<float> fragment_constants(const Material& material, const Shot& shot) {
  std::vector<float> values;
  append(values, material.base_color);
  append(values, {material.metallic, material.roughness, material.normal_scale,
                  material.occlusion_strength});
  append(values, {material.emissive, material.cutoff});
  append(values, {shot.eye, 0});
  append(values, {shot.to_light, 0});
  return values;
}

}  // namespace rastrum::importer
