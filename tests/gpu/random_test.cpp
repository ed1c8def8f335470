// Seeded random commands.
#include <cmath>
#include <random>
#include <set>

#include "firmware/api/format.hpp"
#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(int limit) { return random_() % limit; }
  bool one_in(int odds) { return below(odds) == 0; }
  float between(float low, float high) { return low + (high - low) * below(4097) / 4096; }
  Vec4 vector(float low, float high) {
    return {between(low, high), between(low, high), between(low, high), between(low, high)};
  }
  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<int>(last) + 1));
  }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <class T>
  std::vector<T> noise(std::size_t count) {
    std::vector<T> values(count);
    for (T& value : values) value = random_();
    return values;
  }

 private:
  std::mt19937 random_;
};

TEST_P(Gpu, UploadsCopiesAndDrawsActAsIfEachRanAtOnce) {
  constexpr int kSide = 16;
  Dice dice(1);
  resize(kSide, kSide);
  std::array<std::uint32_t, 3> ids{};
  for (std::uint32_t& id : ids) id = texture(Format::Rgba8, kSide, kSide);
  std::vector<Words> images(ids.size(), Words(kSide * kSide));
  sample({}, "RECT");
  run(api::SetRasterizer{.scissor = true});
  for (int step = 0; step < 150; ++step) {
    const int from = dice.below(ids.size());
    const int to = dice.below(ids.size());
    const int columns = 1 + dice.below(kSide);
    const int rows = 1 + dice.below(kSide);
    const auto any_box = [&] {
      return api::Box{dice.below(kSide + 1 - columns), dice.below(kSide + 1 - rows), 0, columns,
                      rows};
    };
    const api::Box source = any_box();
    const api::Box target = any_box();
    Words moved;
    for (int i = 0; i < columns * rows; ++i) {
      moved.push_back(images[from][(source.y + i / columns) * kSide + source.x + i % columns]);
    }
    switch (dice.below(4)) {
      case 0:
        moved = dice.noise<std::uint32_t>(moved.size());
        upload_box(ids[to], target, moved);
        break;
      case 1:
        run(api::Copy{.source = ids[from],
                      .source_box = source,
                      .destination = ids[to],
                      .destination_x = target.x,
                      .destination_y = target.y});
        break;
      case 2:
        run(api::Blit{.source = ids[from],
                      .source_box = source,
                      .destination = ids[to],
                      .destination_box = target});
        break;
      default:
        run(api::SetTexture{.resource = ids[from]});
        run(api::SetColorTarget{.resource = ids[to]});
        run(api::SetScissor{.rect = {target.x, target.y, target.x + columns, target.y + rows}});
        const float x = source.x - target.x;
        const float y = source.y - target.y;
        gradient({x, y}, {x + kSide, y + kSide});
    }
    for (int i = 0; i < columns * rows; ++i) {
      images[to][(target.y + i / columns) * kSide + target.x + i % columns] = moved[i];
    }
    if (dice.one_in(6)) {
      ASSERT_EQ(words(ids[from]), images[from]) << step;
    }
  }
  for (std::size_t i = 0; i < ids.size(); ++i) EXPECT_EQ(words(ids[i]), images[i]);
}

void set_random_texture(Scene& scene, Dice& dice, std::uint32_t slot, bool is_cube) {
  using enum Format;
  const Format format = dice.among({Rgba8, Bgra4, L8, L8A8, Bgra8Srgb, Z24S8, Bc1Rgba, Bc3, Etc1});
  const std::uint32_t width = 8 + dice.below(30);
  const std::uint32_t layers = is_cube ? 6 : 1;
  const std::uint32_t id =
      scene.create({.target = is_cube ? api::Target::Cube : api::Target::Texture2D,
                    .format = format,
                    .width = width,
                    .height = is_cube ? width : 1 + dice.below(30),
                    .layers = layers,
                    .levels = 4});
  for (std::uint32_t i = 0; i < 4 * layers; ++i) {
    const std::size_t size_bytes = api::packed_bytes(format, scene.layer_box(id, i % 4));
    scene.upload(id, dice.noise<std::uint8_t>(size_bytes), i % 4, i / 4);
  }
  scene.run(api::SetTexture{.slot = slot,
                            .resource = id,
                            .wrap_s = dice.up_to(api::Wrap::MirrorRepeat),
                            .wrap_t = dice.up_to(api::Wrap::MirrorRepeat),
                            .min_filter = dice.up_to(api::Filter::Linear),
                            .mag_filter = dice.up_to(api::Filter::Linear),
                            .mip_filter = dice.up_to(api::MipFilter::BaseLevel),
                            .lod_bias = dice.between(-2, 1),
                            .border_color = dice.vector(0, 1)});
}

void set_random_state(Scene& scene, Dice& dice) {
  const auto factor = [&] {
    using enum api::BlendFactor;
    return dice.among({One, SrcAlpha, InvSrcAlpha, DstColor, InvDstAlpha, SrcAlphaSaturate});
  };
  const auto mask = [&](int all) -> std::uint8_t { return dice.one_in(4) ? dice.below(all) : all; };
  const auto compare = [&] { return dice.up_to(api::Compare::Always); };
  const auto stencil_op = [&] { return dice.up_to(api::StencilOp::Invert); };
  scene.run(api::SetClipPlane{.slot = static_cast<std::uint32_t>(dice.below(8)),
                              .plane = dice.vector(-0.5F, 1)});
  scene.run(api::SetRasterizer{.cull = dice.up_to(api::Cull::Back),
                               .bottom_edge_rule = dice.one_in(2),
                               .depth_clip = !dice.one_in(3),
                               .clip_plane_mask = static_cast<std::uint8_t>(~mask(255)),
                               .flat_shade = dice.one_in(3),
                               .provoking_first = dice.one_in(2),
                               .offset_fill = dice.one_in(3),
                               .offset_units = 3,
                               .offset_scale = -1,
                               .point_size = dice.between(0, 6),
                               .line_width = dice.between(0, 4)});
  scene.run(api::SetAlphaTest{.enable = dice.one_in(5), .compare = compare(), .reference = 0.5F});
  scene.run(
      api::SetDepthTest{.enable = dice.one_in(2), .write = !dice.one_in(3), .compare = compare()});
  scene.run(api::SetStencilTest{.face = dice.up_to(api::Face::Back),
                                .enable = dice.one_in(3),
                                .compare = compare(),
                                .reference = 1,
                                .write_mask = mask(255),
                                .fail = stencil_op(),
                                .depth_fail = stencil_op(),
                                .pass = stencil_op()});
  scene.run(api::SetBlend{.enable = dice.one_in(2),
                          .color_equation = dice.up_to(api::BlendEquation::Max),
                          .color_source = factor(),
                          .color_destination = factor(),
                          .alpha_source = factor(),
                          .write_mask = mask(15)});
}

void set_random_shader(Scene& scene, Dice& dice) {
  std::string text = R"(DCL IN[0], COLOR, COLOR
      DCL IN[1], GENERIC[0], LINEAR
      DCL IN[2], POSITION, LINEAR
      DCL SAMP[0..1]
      DCL TEMP[0..1]
      )";
  constexpr const char* kBranch = R"(SLT TEMP[1], IN[0], IN[1]
      IF TEMP[1].xxxx
        TEX TEMP[0], IN[1], SAMP[0], 2D
      ELSE
        RSQ TEMP[0].x, IN[1].yyyy
      ENDIF
      )";
  const bool writes_depth = dice.one_in(4);
  if (writes_depth) text += "DCL OUT[1], POSITION\n";
  text += "MOV TEMP[0], IN[0]\n";
  for (int steps = dice.below(5); steps > 0; --steps) {
    text += dice.among({"TEX TEMP[0], TEMP[0], SAMP[0], 2D\n",
                        "TXB TEMP[1], IN[1], SAMP[1], CUBE\nLRP TEMP[0], IN[0], TEMP[0], TEMP[1]\n",
                        "TXP TEMP[1], IN[0], SAMP[0], 2D\nADD TEMP[0], TEMP[0], TEMP[1]\n",
                        "MUL TEMP[0], TEMP[0], IN[2]\nFRC TEMP[0], TEMP[0]\n",
                        "DDX TEMP[1], TEMP[0]\nSIN TEMP[0].y, TEMP[1].xxxx\n",
                        "KILL_IF TEMP[0].zzzz\n", kBranch});
  }
  if (writes_depth) text += "MOV OUT[1].z, TEMP[0].xxxx\n";
  scene.fragment_shader(text + "MOV OUT[0], TEMP[0]");
}

void draw_random_mesh(Scene& scene, Dice& dice) {
  const Vec4 centre = dice.vector(-1, 1);
  const float reach = dice.among({0.1F, 0.3F, 1.0F});
  std::vector<Vertex> vertices(1 + dice.below(100));
  for (Vertex& vertex : vertices) {
    const float w = dice.one_in(20) ? dice.between(-1, 0) : dice.between(0.2F, 3);
    vertex = {dice.vector(-reach, reach), dice.vector(-0.2F, 1.2F)};
    for (int i = 0; i < 3; ++i) vertex.position[i] = (vertex.position[i] + centre[i]) * w;
    vertex.position[3] = w;
    Vec4& spoilt = dice.one_in(2) ? vertex.position : vertex.value;
    const int component = dice.below(4);
    if (dice.one_in(30)) spoilt[component] = dice.among({NAN, INFINITY, -3e38F, 1e5F, 1e-40F});
  }
  scene.bind(vertices);
  Bytes indices(1 + dice.below(reach < 1 ? 150 : 20));
  for (std::uint8_t& index : indices) index = dice.below(vertices.size() + 1);
  scene.run(api::SetIndexBuffer{.buffer = scene.buffer(indices), .index_size_bytes = 1});
  scene.run(api::Draw{.primitive = dice.up_to(Primitive::TriangleFan),
                      .count = static_cast<std::uint32_t>(indices.size()),
                      .indexed = !dice.one_in(4)});
}

/// The colour target's bytes, then the depth target's.
Bytes random_frame(Scene& scene, unsigned seed) {
  using enum Format;
  Dice dice(seed);
  const Format format = dice.among({Rgba8, Bgrx8, B5G6R5, R8});
  scene.resize(37, 29, format, dice.among({Z24S8, Z24S8, Z16}));
  scene.vertex_shader(R"(DCL OUT[1], COLOR
      DCL OUT[2], GENERIC[0]
      MOV OUT[0], IN[0]
      MOV OUT[1], IN[1]
      MAD OUT[2], IN[1].yzwx, IN[1], -IN[0])");
  scene.run(api::Clear{.color_targets = 1, .depth = true, .depth_value = 0.6});
  for (int draw = 0; draw < 12; ++draw) {
    if (draw % 4 == 0) {
      set_random_texture(scene, dice, 0, false);
      set_random_texture(scene, dice, 1, true);
    }
    set_random_state(scene, dice);
    set_random_shader(scene, dice);
    draw_random_mesh(scene, dice);
  }
  Bytes both = scene.bytes(scene.color);
  std::ranges::copy(scene.bytes(scene.depth), std::back_inserter(both));
  return both;
}

// GoogleTest's --gtest_random_seed chooses other frames.
TEST_P(Gpu, RandomFramesAreTheSameInEveryLevelAndConfig) {
  const std::unique_ptr<arch::Device> golden = make_golden();
  Scene reference;
  reference.meter.device = golden.get();
  const unsigned first = 1000 * GTEST_FLAG_GET(random_seed);
  for (unsigned seed = first; seed < first + 8; ++seed) {
    SCOPED_TRACE(seed);
    const Bytes expected = random_frame(reference, seed);
    EXPECT_GT(std::set(expected.begin(), expected.end()).size(), 8U);
    ASSERT_EQ(random_frame(*this, seed), expected);
  }
}

}  // namespace
}  // namespace rastrum::test
