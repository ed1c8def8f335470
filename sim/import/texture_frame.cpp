#include "sim/import/texture_frame.hpp"

#include <bit>

#include "firmware/api/format.hpp"

namespace rastrum::importer {
namespace {

using api::Stage;
using api::Target;
using api::Vec4;

constexpr std::uint32_t kTexture = 1, kPicture = 2, kCorners = 3;
constexpr std::uint32_t kVertexShader = 1, kFragmentShader = 2;

constexpr const char* kVertexText = R"(VERT
DCL IN[0]
DCL OUT[0], POSITION
MOV OUT[0], IN[0]
END
)";

/// CONST[0..2] take a pixel to its texel's centre, and CONST[3..4] a texel to its colour.
constexpr const char* kFragmentText = R"(FRAG
DCL IN[0], POSITION, LINEAR
DCL OUT[0], COLOR
DCL SAMP[0]
DCL SVIEW[0], {target}, {number}
DCL CONST[0..4]
DCL TEMP[0]
MAD TEMP[0], IN[0].xxxx, CONST[0], CONST[2]
MAD TEMP[0], IN[0].yyyy, CONST[1], TEMP[0]
TEX TEMP[0], TEMP[0], SAMP[0], {target}
{convert}MAD OUT[0], TEMP[0], CONST[3], CONST[4]
END
)";

std::string fragment_text(const Texture& texture) {
  constexpr std::array kTargets{"BUFFER", "1D", "2D", "3D", "CUBE", "RECT", "1D_ARRAY", "2D_ARRAY"};
  const char* number = "FLOAT";
  const char* convert = "";
  if (texture.format.name().ends_with("Uint")) {
    number = "UINT";
    convert = "U2F TEMP[0], TEMP[0]\n";
  } else if (texture.format.name().ends_with("Sint")) {
    number = "SINT";
    convert = "I2F TEMP[0], TEMP[0]\n";
  }
  return fmt::format(fmt::runtime(kFragmentText),
                     fmt::arg("target", kTargets[static_cast<int>(texture.resource.target)]),
                     fmt::arg("number", number), fmt::arg("convert", convert));
}

/// The steps of the coordinate along x and y, and its origin.
std::array<Vec4, 3> coordinates(const Texture& texture, const api::Box& box) {
  const float s_step = (texture.right_to_left ? -1.0F : 1.0F) / static_cast<float>(box.width);
  const float t_step = (texture.bottom_up ? -1.0F : 1.0F) / static_cast<float>(box.height);
  const float s = texture.right_to_left ? 1 : 0;
  const float t = texture.bottom_up ? 1 : 0;
  if (texture.resource.target == Target::Texture1DArray) return {{{s_step}, {}, {s}}};
  if (texture.resource.target != Target::Cube) return {{{s_step}, {0, t_step}, {s, t}}};
  // The face +X lies in the direction (1, 1 - 2t, 1 - 2s).
  return {{{0, 0, -2 * s_step}, {0, -2 * t_step}, {1, 1 - 2 * t, 1 - 2 * s}}};
}

/// The scale and the bias from a texel to its colour.
std::array<Vec4, 2> colors(const FileFormat& format) {
  const auto all = [](float value) { return Vec4{value, value, value, value}; };
  const std::string_view name = format.name();
  if (name.ends_with("Snorm")) return {all(0.5F), all(0.5F)};
  if (!name.ends_with("int")) return {all(1), all(0)};
  std::array result{all(1 / 255.0F), all(name.ends_with("Sint") ? 128 / 255.0F : 0)};
  // An integer's "one" stands for full, not for 1/255.
  for (std::size_t i = 0; i < 4; ++i) {
    const bool is_absent_alpha = format.swizzle[i] == api::Swizzle::A && !name.starts_with("Rgb");
    if (is_absent_alpha || format.swizzle[i] == api::Swizzle::One) result[1][i] = 1;
  }
  return result;
}

api::SetTexture view(const Texture& texture, std::uint32_t level) {
  std::string_view name = texture.format.name();
  if (name.ends_with("Srgb")) name.remove_suffix(4);
  const Swizzles& swizzle = texture.format.swizzle;
  return {.resource = kTexture,
          .format = named_format(name).value_or(texture.format).format,
          .first_level = level,
          .last_level = level,
          .swizzle_r = swizzle[0],
          .swizzle_g = swizzle[1],
          .swizzle_b = swizzle[2],
          .swizzle_a = swizzle[3],
          .wrap_s = api::Wrap::ClampToEdge,
          .wrap_t = api::Wrap::ClampToEdge,
          .wrap_r = api::Wrap::ClampToEdge};
}

}  // namespace

std::vector<api::Command> texture_frame(Texture texture, std::uint32_t level) {
  std::vector<api::Command> commands;
  const auto add = [&](auto command) { commands.emplace_back(std::move(command)); };
  texture.resource.id = kTexture;
  add(texture.resource);
  for (std::uint32_t i = 0; i < texture.resource.levels; ++i) {
    add(api::Upload{.resource = kTexture,
                    .level = i,
                    .box = api::level_box(texture.resource, i),
                    .data = std::move(texture.levels[i])});
  }
  add(view(texture, level));

  const api::Box box = api::level_box(texture.resource, level);
  add(api::CreateResource{.id = kPicture,
                          .format = api::Format::Rgba8,
                          .width = static_cast<std::uint32_t>(box.width),
                          .height = static_cast<std::uint32_t>(box.height)});
  add(api::SetColorTarget{.resource = kPicture});
  const api::Vec3 half{static_cast<float>(box.width) / 2, static_cast<float>(box.height) / 2, 0};
  add(api::SetViewport{.scale = half, .translate = half});

  // One triangle over the whole picture, so that no quad is shaded twice.
  constexpr std::array<float, 6> kTriangle{-1, -1, 3, -1, -1, 3};
  const auto corners = std::bit_cast<std::array<std::uint8_t, sizeof kTriangle>>(kTriangle);
  add(api::CreateResource{.id = kCorners, .target = Target::Buffer, .width = sizeof corners});
  add(api::Upload{.resource = kCorners,
                  .box = {.width = sizeof corners},
                  .data = {corners.begin(), corners.end()}});
  add(api::SetVertexAttribute{.buffer = kCorners, .stride_bytes = 8, .components = 2});

  add(api::CreateShader{.id = kVertexShader, .stage = Stage::Vertex, .text = kVertexText});
  add(api::CreateShader{
      .id = kFragmentShader, .stage = Stage::Fragment, .text = fragment_text(texture)});
  add(api::SetShader{.stage = Stage::Vertex, .id = kVertexShader});
  add(api::SetShader{.stage = Stage::Fragment, .id = kFragmentShader});
  const auto [along_x, along_y, origin] = coordinates(texture, box);
  const auto [scale, bias] = colors(texture.format);
  const auto constants =
      std::bit_cast<std::array<float, 20>>(std::array{along_x, along_y, origin, scale, bias});
  add(api::SetConstants{.stage = Stage::Fragment, .values = {constants.begin(), constants.end()}});
  add(api::Draw{.count = 3});
  add(api::EndFrame{.resource = kPicture});
  return commands;
}

}  // namespace rastrum::importer
