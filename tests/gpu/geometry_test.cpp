// From shaded vertices to covered pixels.
#include <cmath>
#include <random>

#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

TEST_P(Gpu, MeshWithSharedEdgesDrawsEachPixelOnce) {
  for (const bool window : {false, true}) {
    resize(16, 16);
    run(api::SetViewport{.scale = {8, window ? -8.0F : 8.0F, 0.5F}, .translate = {8, 8, 0.5F}});
    run(api::SetRasterizer{.bottom_edge_rule = window});
    add_blending();
    // Inner vertices move by up to a pixel, in halves, so many land on pixel centres.
    std::mt19937 random(1);
    const auto jittered = [&](int i) {
      return i % 4 == 0 ? 4.0F * i : 4.0F * i + 0.5F * static_cast<int>(random() % 4) - 0.5F;
    };
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
    for (int i = 0; i < 25; ++i) {
      const float x = jittered(i % 5);
      vertices.push_back({at(x, jittered(i / 5)), {0.2F, 0, 0, 0}});
      if (i % 5 == 4 || i >= 20) continue;
      for (const int corner : {0, 1, 5, 5, 1, 6}) indices.push_back(i + corner);
    }
    bind(vertices);
    run(api::SetIndexBuffer{.buffer = buffer(indices)});
    run(api::Draw{.count = 96, .indexed = true});
    EXPECT_EQ(channel(0), Values(256, 51));
  }
}

TEST_P(Gpu, PixelsOnAnEdgeFollowTheFillRule) {
  resize(4, 4);
  rect(0.5F, 0.5F, 2.5F, 2.5F, kRed);
  EXPECT_EQ(picture(), "RR.. RR.. .... ....");
  resize(4, 4);
  run(api::SetRasterizer{.bottom_edge_rule = true});
  rect(0.5F, 0.5F, 2.5F, 2.5F, kRed);
  EXPECT_EQ(picture(), ".... RR.. RR.. ....");
  resize(4, 4);
  run(api::SetRasterizer{.half_pixel_center = false});
  rect(0.25F, 0.25F, 2.25F, 2.25F, kRed);
  EXPECT_EQ(picture(), ".... .RR. .RR. ....");
}

TEST_P(Gpu, FloorThatPassesBehindTheEyeShowsOnlyItsVisiblePart) {
  // The floor is at y = -1, so the pixel at (nx, ny) sees it at distance -1 / ny.
  Values across(256);
  Values away(256);
  for (int i = 0; i < 128; ++i) {
    const int row = i / 16;
    const double distance = -1 / ((row + 0.5) / 8 - 1);
    across[i] = std::lround(255 * (((i % 16 + 0.5) / 8 - 1) * distance / 64 + 0.5));
    away[i] = std::lround(255 * distance / 32);
  }
  const auto floor = [](float x, float distance) {
    return Vertex{{x, -1, distance - 0.2F, distance}, {x / 64 + 0.5F, distance / 32, 0, 1}};
  };
  for (const bool depth_clip : {true, false}) {
    run(api::SetRasterizer{.depth_clip = depth_clip});
    for (const std::vector<Vertex>& triangle :
         {std::vector{floor(0, -100), floor(200, 50), floor(-200, 50)},
          std::vector{floor(-100, -10), floor(100, -10), floor(0, 200)},
          std::vector{floor(-100, 0), floor(100, 0), floor(0, 200)}}) {
      SCOPED_TRACE(testing::Message() << depth_clip << " " << triangle[0].position[3]);
      resize(16, 16);
      draw(Primitive::Triangles, triangle);
      EXPECT_TRUE(within(1, channel(0), across));
      EXPECT_TRUE(within(1, channel(1), away));
    }
  }
}

TEST_P(Gpu, QuadThroughNearAndFarIsCutOrClamped) {
  const auto slope = [&](bool depth_clip) {
    resize(8, 1, Format::Rgba8, Format::Z16);
    run(api::SetViewport{.scale = {4, 0.5F, 0.2F}, .translate = {4, 0.5F, 0.4F}});
    run(api::SetRasterizer{.depth_clip = depth_clip});
    run(api::SetDepthTest{.enable = true, .compare = api::Compare::Always});
    draw(Primitive::TriangleStrip, {{{-1, -1, -2, 1}, kRed},
                                    {{1, -1, 2, 1}, kRed},
                                    {{-1, 1, -2, 1}, kRed},
                                    {{1, 1, 2, 1}, kRed}});
    Values depths;
    for (const std::uint32_t pair : words(depth)) {
      depths.insert(depths.end(), {static_cast<int>(pair & 0xffff), static_cast<int>(pair >> 16)});
    }
    return depths;
  };
  // 65535 times 0.25, 0.35, 0.45 and 0.55, in a depth range of 0.2 to 0.6.
  EXPECT_TRUE(within(1, slope(true), {0, 0, 16384, 22937, 29491, 36044, 0, 0}));
  EXPECT_EQ(picture(), "..RRRR..");
  EXPECT_TRUE(within(1, slope(false), {13107, 13107, 16384, 22937, 29491, 36044, 39321, 39321}));
  EXPECT_EQ(picture(), "RRRRRRRR");
}

TEST_P(Gpu, EmptyHugeAndNotFiniteTriangles) {
  resize(4, 4);
  run(api::Clear{.color_targets = 1});
  draw(Primitive::Triangles,
       {{at(0.5F, 0.5F), kRed}, {at(1.5F, 1.5F), kRed}, {at(3.5F, 3.5F), kRed}});
  for (int component = 0; component < 4; ++component) {
    std::vector<Vertex> triangle = {{at(0, 0), kRed}, {at(9, 0), kRed}, {at(0, 9), kRed}};
    triangle[component % 3].position[component] = NAN;
    draw(Primitive::Triangles, triangle);
  }
  EXPECT_EQ(picture(), ".... .... .... ....");
  // A million pixels wide, below the line y = x + 0.5.
  draw(Primitive::Triangles, {{at(-524288, -524287.5F), kGreen},
                              {at(524288, 524288.5F), kGreen},
                              {at(-524288, 524288), kGreen}});
  EXPECT_EQ(picture(), ".... G... GG.. GGG.");
}

TEST_P(Gpu, SubmissionWithoutFragmentsEndsInEveryUnit) {
  resize(1, 1);
  run(api::SetRasterizer{.cull = api::Cull::Front});
  fill(kRed);
  EXPECT_EQ(picture(), ".");
}

TEST_P(Gpu, NothingIsWrittenOutsideATargetOfOddSize) {
  meter.counts_changes = true;
  for (const auto& [columns, rows] : {std::pair{1, 1}, {3, 5}, {1921, 1081}}) {
    resize(columns, rows);
    run(api::SetViewport{.scale = {2048, 2048, 0.5F}, .translate = {1024, 1024, 0.5F}});
    run(api::SetRasterizer{.scissor = true});
    run(api::SetScissor{.rect = {columns - 5, rows - 5, 4000, 4000}});
    run(api::SetDepthTest{.enable = true, .compare = api::Compare::Always});
    meter.changed_bytes = 0;
    fill(kWhite, 1);
    const api::Box corner{.x = columns - 1, .y = rows - 1};
    EXPECT_EQ(driver.read(color, 0, corner), Bytes(4, 255));
    EXPECT_EQ(meter.changed_bytes, (4U + 3U) * std::min(columns, 5) * std::min(rows, 5));
  }
}

TEST_P(Gpu, EachTopologyConnectsItsVertices) {
  const auto drawn = [&](Primitive primitive, float inset, const Values& corners) {
    resize(4, 4);
    run(api::SetRasterizer{.cull = api::Cull::Back});
    run(api::Clear{.color_targets = 1});
    const float far = 4 - inset;
    const std::array clockwise = {at(inset, inset), at(far, inset), at(far, far), at(inset, far)};
    std::vector<Vertex> vertices;
    for (const int corner : corners) vertices.push_back({clockwise[corner], kRed});
    draw(primitive, vertices);
    return picture();
  };
  EXPECT_EQ(drawn(Primitive::Points, 0.5F, {0, 1, 2}), "R..R .... .... ...R");
  // A line leaves out its last pixel, and vertices that complete no primitive are dropped.
  EXPECT_EQ(drawn(Primitive::Lines, 0.5F, {0, 1, 2, 3, 0}), "RRR. .... .... .RRR");
  EXPECT_EQ(drawn(Primitive::LineStrip, 0.5F, {0, 1, 2, 3}), "RRRR ...R ...R .RRR");
  EXPECT_EQ(drawn(Primitive::LineLoop, 0.5F, {0, 1, 2, 3}), "RRRR R..R R..R RRRR");
  EXPECT_EQ(drawn(Primitive::Triangles, 0, {0, 1, 2, 2, 3}), "RRRR .RRR ..RR ...R");
  EXPECT_EQ(drawn(Primitive::TriangleStrip, 0, {0, 1, 3, 2}), "RRRR RRRR RRRR RRRR");
  EXPECT_EQ(drawn(Primitive::TriangleFan, 0, {0, 1, 2, 3}), "RRRR RRRR RRRR RRRR");
  EXPECT_EQ(drawn(Primitive::TriangleFan, 0, {0, 1}), ".... .... .... ....");
}

TEST_P(Gpu, CullingFollowsTheFrontFace) {
  const auto clockwise_survives = [&](api::Cull cull, bool front_ccw) {
    resize(1, 1);
    run(api::Clear{.color_targets = 1});
    run(api::SetRasterizer{.cull = cull, .front_ccw = front_ccw});
    fill(kRed);
    return picture() == "R";
  };
  EXPECT_TRUE(clockwise_survives(api::Cull::Back, false));
  EXPECT_FALSE(clockwise_survives(api::Cull::Back, true));
  EXPECT_FALSE(clockwise_survives(api::Cull::Front, false));
  EXPECT_TRUE(clockwise_survives(api::Cull::Front, true));
  EXPECT_FALSE(clockwise_survives(api::Cull::Both, true));
}

TEST_P(Gpu, UserPlanesCutEachShape) {
  resize(4, 4);
  run(api::SetClipPlane{.slot = 0, .plane = {0, 0, 0, -1}});
  run(api::SetClipPlane{.slot = 1, .plane = {1, 0, 0, 0.375F}});
  run(api::SetClipPlane{.slot = 7, .plane = {0, -1, 0, 0.5F}});
  // Planes 2 to 6 are zero, and cut nothing.
  run(api::SetRasterizer{.clip_plane_mask = 0xfe});
  fill(kRed);
  draw(Primitive::Lines, {{at(-3, 1.5F), kGreen}, {at(9, 1.5F), kGreen}});
  draw(Primitive::Points, {{at(0.5F, 0.5F), kBlue}, {at(3.5F, 0.5F), kBlue}});
  EXPECT_EQ(picture(), ".RRB .GGG .RRR ....");
}

TEST_P(Gpu, ScissorAndViewportBoundTrianglesButAPointLeavesTheViewport) {
  resize(6, 3);
  run(api::SetViewport{.scale = {1.5F, 1.5F, 0.5F}, .translate = {2.5F, 1.5F, 0.5F}});
  run(api::SetScissor{.rect = {-7, 1, 100, 3}});
  run(api::SetRasterizer{.scissor = true, .point_size = 2});
  rect(-20, -20, 20, 20, kRed);
  draw(Primitive::Points, {{{0.9F, -1 / 3.0F, 0, 1}, kGreen}});
  EXPECT_EQ(picture(), "...... .RRGG. .RRR..");
}

TEST_P(Gpu, PointSizeAndLineWidth) {
  resize(8, 4);
  run(api::SetRasterizer{.point_size = 3.4F, .point_size_per_vertex = true, .line_width = 2});
  draw(Primitive::Points, {{at(1.5F, 1.5F), kRed}});
  draw(Primitive::Lines, {{at(4, 0.5F), kGreen}, {at(4, 3.5F), kGreen}});
  vertex_shader(R"(DCL OUT[1], GENERIC[0]
      DCL OUT[2], PSIZE
      MOV OUT[0], IN[0]
      MOV OUT[1], IN[1]
      MOV OUT[2].x, IN[1].zzzz)");
  draw(Primitive::Points, {{at(7, 3), {0, 0, 2, 1}}});
  EXPECT_EQ(picture(), "RRRGG... RRRGG... RRRGG.BB ......BB");
}

TEST_P(Gpu, PolygonOffsetAddsUnitsAndSlope) {
  resize(2, 1, Format::Rgba8, Format::Z16);
  run(api::SetDepthTest{.enable = true, .compare = api::Compare::Always});
  run(api::SetRasterizer{.offset_fill = true, .offset_units = 10, .offset_scale = 2});
  // 0.2 a pixel: depths of 0.2 and 0.4 become 0.6 and 0.8, which are 39321 and 52428.
  draw(Primitive::Triangles,
       {{at(0, -4, 0.1F), kRed}, {at(4, 0, 0.9F), kRed}, {at(0, 4, 0.1F), kRed}});
  EXPECT_EQ(words(depth), Words{52438U << 16 | 39331});
  draw(Primitive::Points, {{at(0.5F, 0.5F, 0.2F), kRed}});
  EXPECT_EQ(words(depth), Words{52438U << 16 | 13107});
}

TEST_P(Gpu, AUnitOfOffsetIsTwoStepsOfA24BitDepth) {
  resize(1, 1);
  run(api::SetDepthTest{.enable = true, .compare = api::Compare::Always});
  run(api::SetRasterizer{.offset_fill = true, .offset_units = 3});
  rect(0, 0, 1, 1, kRed, 0.25F);
  EXPECT_EQ(words(depth), Words{0x400000 + 6});
}

TEST_P(Gpu, OneUnitOfOffsetSettlesADecalAtAnyDepth) {
  resize(4, 1);
  run(api::Clear{.depth = true});
  run(api::SetDepthTest{.enable = true});
  float x = 0;
  for (const float z : {0.01F, 0.3F, 0.5F, 0.999F}) {
    run(api::SetRasterizer{});
    rect(x, 0, x + 1, 1, kRed, z);
    run(api::SetRasterizer{.offset_fill = true, .offset_units = -1});
    rect(x, 0, x + 1, 1, kGreen, z);
    ++x;
  }
  EXPECT_EQ(picture(), "GGGG");
}

}  // namespace
}  // namespace rastrum::test
