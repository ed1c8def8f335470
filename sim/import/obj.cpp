// Turns an OBJ file and its MTL files into a Model.

#include <tiny_obj_loader.h>
#include <unistd.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <sstream>
#include <utility>

#include "sim/import/model.hpp"

namespace rastrum::importer {
namespace {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

/// The library cuts the names of materials and of their files at spaces, and keeps blanks at a
/// line's end. This hides both from it, and collects the lines that name files.
std::string tidy(const InputFile& file, std::vector<std::string>& libraries) {
  std::istringstream lines(read_text(file));
  std::string text;
  for (std::string whole; std::getline(lines, whole); text += '\n') {
    const std::string_view line = trimmed(whole);
    const std::string_view keyword = line.substr(0, line.find_first_of(" \t"));
    if (keyword != "mtllib" && keyword != "usemtl" && keyword != "newmtl") {
      text += line;
      continue;
    }
    std::string name(trimmed(line.substr(keyword.size())));
    if (keyword == "mtllib" && !name.empty()) libraries.push_back(std::exchange(name, "all"));
    std::ranges::replace(name, ' ', '\1');
    text += fmt::format("{} {}", keyword, name);
  }
  return text;
}

/// Of a line that names one file, perhaps with spaces, or several.
std::vector<std::string> library_paths(const std::string& model, const std::string& line) {
  const auto exists = [](const std::string& path) { return access(path.c_str(), F_OK) == 0; };
  const std::string whole = locate(model, line);
  std::vector<std::string> paths;
  std::istringstream words(line);
  for (std::string word; words >> word;) paths.push_back(locate(model, word));
  return exists(whole) || !exists(paths.front()) ? std::vector{whole} : paths;
}

glm::vec3 element(const std::vector<float>& values, int components, int index, const char* what) {
  if (index < 0 || static_cast<std::size_t>(index) >= values.size() / components) {
    throw InputError("there is no {} {}", what, index + 1);
  }
  const float* first = &values[static_cast<std::size_t>(index) * components];
  return {first[0], first[1], components == 3 ? first[2] : 0};
}

void append(Elements& elements, int components, const glm::vec3& value) {
  elements.components = components;
  elements.values.insert(elements.values.end(), glm::value_ptr(value),
                         glm::value_ptr(value) + components);
}

class ObjConverter {
 public:
  explicit ObjConverter(const InputFile& file) {
    std::vector<std::string> libraries, nested;
    const std::string text = tidy(file, libraries);
    std::string materials;
    for (const std::string& line : libraries) {
      for (const std::string& path : library_paths(file.path(), line)) {
        const std::string library = tidy(InputFile(path), nested);
        materials += library;
        std::istringstream words(library);
        for (std::string word; words >> word;) {
          if (word == "newmtl" && words >> word) library_of_.try_emplace(word, path);
        }
      }
    }
    if (!reader_.ParseFromString(text, materials)) {
      throw InputError("not valid OBJ: {}", reader_.Error().substr(0, reader_.Error().find('\n')));
    }
    // The library drops such a polygon, with a warning.
    if (reader_.Warning().find("indices out of bounds") != std::string::npos) {
      throw InputError("a face names a vertex, a normal or a coordinate that the file lacks");
    }
    has_colors_ = std::ranges::any_of(reader_.GetAttrib().colors, [](float c) { return c != 1; });
  }

  Model convert() && {
    model_.nodes.emplace_back();
    for (const tinyobj::shape_t& shape : reader_.GetShapes()) {
      for (std::size_t i = 0; i < shape.mesh.material_ids.size(); ++i) smooth(shape.mesh, i);
    }
    for (const tinyobj::shape_t& shape : reader_.GetShapes()) {
      for (std::size_t i = 0; i < shape.mesh.material_ids.size(); ++i) add_face(shape.mesh, i);
      std::size_t first = 0;
      for (const int count : shape.lines.num_line_vertices) {
        for (int i = 0; i < 2 * (count - 1); ++i) {
          add_corner({api::Primitive::Lines}, shape.lines.indices[first + (i + 1) / 2]);
        }
        first += count;
      }
      for (const auto& point : shape.points.indices) add_corner({api::Primitive::Points}, point);
    }
    return std::move(model_);
  }

 private:
  struct Kind {
    api::Primitive primitive;
    int material = -1;
    bool has_normals = false;
    auto operator<=>(const Kind&) const = default;
  };
  struct Group {
    std::size_t part = 0;
    std::map<std::array<int, 4>, std::uint32_t> vertices;
  };

  glm::vec3 position(const tinyobj::index_t& corner) const {
    return element(reader_.GetAttrib().vertices, 3, corner.vertex_index, "vertex");
  }

  static bool lists_normals(const tinyobj::mesh_t& mesh, std::size_t face) {
    return std::ranges::all_of(std::span(mesh.indices).subspan(3 * face, 3),
                               [](const auto& corner) { return corner.normal_index >= 0; });
  }

  /// Where a smoothing group lists no normals, they are sums over its faces, weighted by area.
  void smooth(const tinyobj::mesh_t& mesh, std::size_t face) {
    const int group = mesh.smoothing_group_ids[face];
    if (group == 0 || lists_normals(mesh, face)) return;
    const std::span corners(&mesh.indices[3 * face], 3);
    const glm::vec3 origin = position(corners[0]);
    const glm::vec3 area = glm::cross(position(corners[1]) - origin, position(corners[2]) - origin);
    for (const tinyobj::index_t& corner : corners) {
      smooth_normals_.try_emplace({corner.vertex_index, group}, 0).first->second += area;
    }
  }

  void add_face(const tinyobj::mesh_t& mesh, std::size_t face) {
    const bool listed = lists_normals(mesh, face);
    const int group = listed ? 0 : mesh.smoothing_group_ids[face];
    for (std::size_t i = 3 * face; i < 3 * face + 3; ++i) {
      add_corner({api::Primitive::Triangles, mesh.material_ids[face], listed || group != 0},
                 mesh.indices[i], group);
    }
  }

  void add_corner(const Kind& kind, const tinyobj::index_t& corner, int smoothing = 0) {
    const auto [group, is_new_part] = groups_.try_emplace(kind);
    if (is_new_part) {
      group->second.part = model_.parts.size();
      model_.instances.push_back({.part = model_.parts.size()});
      model_.parts.push_back({.primitive = kind.primitive, .material = material(kind.material)});
    }
    Part& part = model_.parts[group->second.part];
    const auto [vertex, is_new] = group->second.vertices.try_emplace(
        {corner.vertex_index, corner.normal_index, corner.texcoord_index, smoothing},
        group->second.vertices.size());
    part.indices.push_back(vertex->second);
    if (!is_new) return;

    const tinyobj::attrib_t& lists = reader_.GetAttrib();
    append(part.attributes[kPosition], 3, position(corner));
    if (kind.has_normals) {
      const glm::vec3 normal = smoothing != 0
                                   ? smooth_normals_.at({corner.vertex_index, smoothing})
                                   : element(lists.normals, 3, corner.normal_index, "normal");
      append(part.attributes[kNormal], 3, normal / std::max(glm::length(normal), 1e-30F));
    }
    if (has_colors_) {
      append(part.attributes[kColor], 3,
             glm::convertSRGBToLinear(element(lists.colors, 3, corner.vertex_index, "colour")));
    }
    const glm::vec3 uv = corner.texcoord_index < 0
                             ? glm::vec3(0)
                             : element(lists.texcoords, 2, corner.texcoord_index, "coordinate");
    append(part.attributes[kUv0], 2, {uv.x, 1 - uv.y, 0});
  }

  Material material(int index) {
    // OBJ promises no winding.
    Material result{.base_color = {0.8F, 0.8F, 0.8F, 1}, .double_sided = true};
    if (index < 0) return result;
    const tinyobj::material_t& source = reader_.GetMaterials()[index];
    const std::string& library = library_of_[source.name];
    auto& maps = result.maps;
    maps[kBaseColor] = map(library, source.diffuse_texname, source.diffuse_texopt);
    maps[kOpacity] = map(library, source.alpha_texname, source.alpha_texopt);
    maps[kEmissive] = map(library, source.emissive_texname, source.emissive_texopt);
    maps[kNormalMap] = map(library, source.normal_texname, source.normal_texopt);
    // Exporters put normal maps here too; a grey one holds heights.
    const std::optional<Map> bump = map(library, source.bump_texname, source.bump_texopt);
    if (bump && !maps[kNormalMap] && !model_.pictures[bump->picture].is_grey()) {
      maps[kNormalMap] = bump;
      result.normal_scale = source.bump_texopt.bump_multiplier;
    }
    const auto factor = [&](const float* color, MapSlot slot) {
      const glm::vec3 value = glm::make_vec3(color);
      return maps[slot] && value == glm::vec3(0) ? glm::vec3(1) : value;
    };
    result.base_color = {factor(source.diffuse, kBaseColor), source.dissolve};
    result.emissive = factor(source.emission, kEmissive);
    result.metallic = source.metallic;
    // A Blinn-Phong exponent n has about the lobe of a roughness of (2 / (n + 2))^(1/4).
    result.roughness = source.roughness > 0
                           ? source.roughness
                           : std::pow(2 / (std::max(source.shininess, 0.0F) + 2), 0.25F);
    if (maps[kOpacity]) result.alpha_mode = AlphaMode::kMask;
    if (source.dissolve < 1) result.alpha_mode = AlphaMode::kBlend;
    return result;
  }

  std::optional<Map> map(const std::string& library, const std::string& name,
                         const tinyobj::texture_option_t& options) {
    if (name.empty()) return std::nullopt;
    const std::string path = locate(library, name);
    const auto [place, is_new] = pictures_.try_emplace(path, model_.pictures.size());
    if (is_new) model_.pictures.push_back(decode_picture(read_whole(InputFile(path)), path));
    const float* scale = options.scale;
    const float* offset = options.origin_offset;
    // The file's v runs upwards.
    Map result{
        .picture = place->second,
        .transform = {scale[0], 0, 0, 0, scale[1], 0, offset[0], 1 - scale[1] - offset[1], 1}};
    if (options.clamp) result.sampler.wrap_s = result.sampler.wrap_t = api::Wrap::ClampToEdge;
    return result;
  }

  tinyobj::ObjReader reader_;
  bool has_colors_ = false;
  Model model_;
  std::map<std::string, std::string> library_of_;
  std::map<std::string, std::size_t> pictures_;
  std::map<std::pair<int, int>, glm::vec3> smooth_normals_;
  std::map<Kind, Group> groups_;
};

}  // namespace

Model read_obj(const InputFile& file) { return ObjConverter(file).convert(); }

}  // namespace rastrum::importer
