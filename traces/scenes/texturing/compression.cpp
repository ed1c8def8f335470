// One small picture, magnified until the blocks of each compressed format show.
#include <array>
#include <cstdint>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kWidth = 64;
constexpr int kHeight = 40;

vec4 sunset(vec2 uv) {
  vec3 color = glm::mix(vec3(1, 0.55, 0.2), vec3(0.2, 0.2, 0.6), uv.y);
  const auto disc = [&](vec2 centre, float radius, vec3 paint) {
    const float reach = glm::length((uv - centre) * vec2(1.6, 1));
    color = glm::mix(paint, color, glm::smoothstep(radius - 0.015F, radius + 0.015F, reach));
  };
  disc({0.25, 0.45}, 0.17F, {1, 0.95, 0.6});
  disc({0.68, 0.66}, 0.22F, rainbow(4 * uv.x));
  for (int ridge = 0; ridge < 3; ++ridge) {
    const float top = 0.2F - 0.1F * ridge + 0.3F * fractal({uv.x, 0.3F * ridge}, 4);
    color = glm::mix(vec3(0.4, 0.25, 0.45) - vec3(0.16, 0.01, 0.11) * vec3(ridge), color,
                     glm::smoothstep(top, top + 0.025F, uv.y));
  }
  return {color, 1};
}

/// The bits of one half, two texels wide, of an ETC block in individual mode: its mean colour, and
/// the table and modifiers that fit best.
std::uint64_t etc_half(const std::vector<Texel>& texels, ivec2 corner, int half) {
  constexpr std::array<std::array<float, 2>, 8> kTables = {
      {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};
  const int first = 8 * half;  // Texels are numbered down the columns.
  const auto texel = [&](int i) {
    return vec3(texels[(corner.y + i % 4) * kWidth + corner.x + i / 4]);
  };
  vec3 sum(0);
  for (int i = first; i < first + 8; ++i) sum += texel(i);
  const vec3 base = glm::round(sum / (8.0F * 17));

  std::uint64_t best = 0;
  float best_error = 1e9F;
  for (std::uint64_t table = 0; table < kTables.size(); ++table) {
    const auto [small, large] = kTables[table];
    std::uint64_t bits = table << (37 - 3 * half);
    float error = 0;
    for (int i = first; i < first + 8; ++i) {
      const float wanted = glm::dot(texel(i) - 17.0F * base, vec3(1.0F / 3));
      const bool is_large = 2 * glm::abs(wanted) > small + large;
      const float miss = glm::abs(wanted) - (is_large ? large : small);
      error += miss * miss;
      bits |= std::uint64_t{is_large} << i | std::uint64_t{wanted < 0} << (16 + i);
    }
    if (error >= best_error) continue;
    best = bits;
    best_error = error;
  }
  for (int c = 0; c < 3; ++c)
    best |= static_cast<std::uint64_t>(base[c]) << (60 - 8 * c - 4 * half);
  return best;
}

/// OpenGL compresses to the BC formats itself, but not to ETC.
GLuint upload(GLenum format, const std::vector<Texel>& texels) {
  const GLuint texture = new_texture(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
  if (format != GL_COMPRESSED_RGB8_ETC2) {
    glTexImage2D(GL_TEXTURE_2D, 0, format, kWidth, kHeight, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels.data());
    return texture;
  }
  std::vector<GLubyte> bytes;
  for (int y = 0; y < kHeight; y += 4) {
    for (int x = 0; x < kWidth; x += 4) {
      const std::uint64_t block = etc_half(texels, {x, y}, 0) | etc_half(texels, {x, y}, 1);
      for (int shift = 56; shift >= 0; shift -= 8) bytes.push_back(block >> shift);
    }
  }
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, kWidth, kHeight, 0, bytes.size(), bytes.data());
  return texture;
}

DrawFrame texture_compression(ivec2 size) {
  const std::vector<Texel> texels = paint_texels({kWidth, kHeight}, sunset);
  const std::array<GLuint, 4> textures = {
      upload(GL_RGBA8, texels), upload(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, texels),
      upload(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, texels), upload(GL_COMPRESSED_RGB8_ETC2, texels)};
  const std::array<const char*, 4> names = {"RGBA8", "BC1", "BC3", "ETC2"};
  const Program program(kScreenVertex, R"(
    uniform sampler2D image;
    void main() { gl_FragColor = texture(image, place + 0.0001); }  // Off the texels' edges.
  )");
  const Panels panels(size, {2, 2}, /*has_gaps=*/true);
  return [=](int /*frame*/) {
    for (int i = 0; i < 4; ++i) {
      panels.select(i);
      program.use().bind("image", 0, textures[i]);
      draw_screen();
      caption(names[i]);
    }
  };
}

const Registration kTextureCompression({"texture-compression",
                                        {"BC", "ETC"},
                                        "The block decoders, beside the same picture uncompressed.",
                                        texture_compression});

}  // namespace
}  // namespace rastrum::scenes
