// What the driver submits, on a device that draws nothing.
#include <gtest/gtest.h>

#include <random>

#include "firmware/api/format.hpp"
#include "firmware/driver/heap.hpp"
#include "firmware/driver/register_image.hpp"
#include "firmware/driver/surface.hpp"
#include "model/arch/error.hpp"
#include "tests/gpu/scene/scene.hpp"

namespace rastrum::test {
namespace {

class Driver : public testing::Test, public Scene {
 public:
  void end_frame() { run(api::EndFrame{.resource = color}); }
};

TEST(Heap, JoinsFreedNeighboursAndHandsThemOutAsZero) {
  driver::Heap heap;
  const std::uint32_t first = heap.allocate(1);
  const std::uint32_t second = heap.allocate(257);
  const std::uint32_t third = heap.allocate(64);
  heap.allocate(64);
  heap.memory().store(second, 7);
  heap.free(first, 1);
  heap.free(third, 64);
  heap.free(second, 257);
  EXPECT_EQ(third % 256, 0U);
  EXPECT_EQ(heap.allocate(1024), first);
  EXPECT_EQ(heap.memory().load<int>(second), 0);
}

TEST(Heap, KeepsRetiredMemoryUntilTheSubmissionEnds) {
  driver::Heap heap;
  const std::uint32_t address = heap.allocate(64);
  heap.retire(address, 64);
  EXPECT_NE(heap.allocate(64), address);
  heap.end_submission();
  EXPECT_EQ(heap.allocate(64), address);
}

TEST(Tiling, PutsEachElementOfAnyBoxAtItsPlace) {
  std::mt19937 random(1);
  using enum arch::Format;
  for (int round = 0; round < 200; ++round) {
    const arch::Format format = std::array{kR8, kZ16, kZ24s8, kEtc1, kBc3}[round % 5];
    const arch::TileShape shape(format);
    const int size = arch::element_bytes(format);
    const int side = 1 << shape.block_shift;
    const int x = random() % 20;
    const int y = random() % 10;
    const int columns = 1 + random() % (37 - x);
    const int rows = 1 + random() % (19 - y);
    Bytes packed(columns * rows * size);
    for (std::uint8_t& byte : packed) byte = random();

    driver::Heap heap;
    driver::Storage storage(heap, shape.size_bytes(37 * side, 19 * side));
    const driver::Surface surface{&storage, 0, 37 * side, 19 * side, format};
    const api::Rect rect{x * side, y * side, (x + columns) * side, (y + rows) * side};
    tile(surface, rect, packed.data());
    Bytes expected(storage.size_bytes());
    for (int i = 0; i < columns * rows; ++i) {
      const std::uint32_t offset =
          shape.offset_bytes(x + i % columns, y + i / columns, shape.tiles_per_row(surface.width));
      std::copy_n(&packed[i * size], size, &expected[offset]);
    }
    ASSERT_TRUE(std::ranges::equal(storage.bytes(), expected)) << round;
    Bytes back(packed.size());
    untile(surface, rect, back.data());
    ASSERT_EQ(back, packed);
  }
}

TEST(RegisterImage, EqualsAFreshPackingWhateverChanged) {
  std::mt19937 random(1);
  driver::RegisterImage image;
  arch::Packed<arch::Registers> words{};
  for (int round = 0; round < 300; ++round) {
    for (int i = 0; i < 1 + round % 20; ++i) words[random() % words.size()] = random();
    const auto registers = arch::unpack<arch::Registers>(words);
    ASSERT_EQ(image.pack(registers), arch::pack(registers)) << round;
  }
}

TEST_F(Driver, OriginNamesTheTextureInEachSlotThatIsRead) {
  using Ids = std::array<std::uint32_t, 16>;
  const std::uint32_t first = texture(Format::R8, 1, 1);
  const std::uint32_t second = texture(Format::R8, 1, 1);
  run(api::SetTexture{.resource = first});
  sample({.slot = 2, .resource = second});
  run(api::SetTexture{.stage = api::Stage::Vertex, .slot = 1, .resource = first});
  vertex_shader("DCL SAMP[1]\nTXL OUT[0], IN[0], SAMP[1], 2D");
  fill({});
  end_frame();
  EXPECT_EQ(meter.last_origin.fragment_textures, (Ids{0, 0, second}));
  EXPECT_EQ(meter.last_origin.vertex_textures, (Ids{0, first}));
  run(api::Blit{.source = first, .destination = color});
  end_frame();
  EXPECT_EQ(meter.last_origin.fragment_textures, Ids{first});
  EXPECT_EQ(meter.last_origin.vertex_textures, Ids{});
}

TEST_F(Driver, FullHdBc1MipmapsHoldTheBytesThatOpenGLCounts) {
  const std::uint32_t id = texture(Format::Bc1Rgb, 1920, 1080, 11);
  std::size_t total = 0;
  for (std::uint32_t level = 0; level < 11; ++level) total += bytes(id, level).size();
  EXPECT_EQ(total, 1383112U);
}

TEST_F(Driver, PictureHasItsTopRowFirst) {
  resize(1, 2, Format::Bgra8);
  upload(color, Bytes{1, 2, 3, 4, 5, 6, 7, 8});
  EXPECT_EQ(driver.frame({.resource = color}).rgba, (Bytes{3, 2, 1, 4, 7, 6, 5, 8}));
  EXPECT_EQ(driver.frame({.resource = color, .top_row_first = false}).rgba,
            (Bytes{7, 6, 5, 8, 3, 2, 1, 4}));
}

TEST_F(Driver, OpaquePictureIgnoresTheStoredAlpha) {
  resize(1, 1);
  upload(color, Bytes{1, 2, 3, 4});
  EXPECT_EQ(driver.frame({.resource = color, .opaque = true}).rgba, (Bytes{1, 2, 3, 255}));
}

TEST_F(Driver, ReadBackChecksItsHash) {
  const std::uint32_t id = buffer(Bytes{1, 2});
  const api::ReadBack read{
      .resource = id, .box = {.width = 2}, .hash = api::hash_bytes(Bytes{1, 2})};
  EXPECT_NO_THROW(run(read));
  upload(id, Bytes{1, 3});
  EXPECT_THROW(run(read), CheckError);
}

TEST_F(Driver, SendsOnlyTheRegistersAndConstantsThatChanged) {
  fragment_shader("DCL CONST[0]\nMOV OUT[0], CONST[0]");
  bind(std::vector<Vertex>(3));
  for (const float value : {1, 1, 2}) {
    run(api::SetConstants{.stage = api::Stage::Fragment, .values = {value}});
    run(api::Draw{.count = 3});
  }
  end_frame();
  ASSERT_EQ(meter.register_words.size(), 3U);
  EXPECT_EQ(meter.register_words[1], 0);
  // The constants' address, which may straddle two words.
  EXPECT_GE(meter.register_words[2], 1);
  EXPECT_LE(meter.register_words[2], 2);
}

TEST_F(Driver, NumbersEachKindOfCommandWithinItsFrame) {
  for (int frame = 0; frame < 2; ++frame) {
    run(api::Clear{.color_targets = 1, .depth = true});
    run(api::Draw{});
    fill(kRed);
    end_frame();
    // Each cache clears its target fast, and expands it at the end.
    EXPECT_EQ(meter.origins, (std::vector<std::string>{"clear 0", "clear 0", "draw 1",
                                                       "expansion 0", "expansion 0"}));
  }
}

TEST_F(Driver, PutsBarriersOnlyBetweenRenderingAndSampling) {
  const std::uint32_t first = color;
  fill(kRed);
  resize(8, 8);
  fill(kRed);
  sample({.resource = first});
  fill(kRed);
  fill(kRed);
  end_frame();
  EXPECT_EQ(meter.barriers, 1);

  // Depth that is tested but not written can be sampled all the while.
  run(api::SetDepthTest{.enable = true, .write = false});
  sample({.resource = depth});
  fill(kRed);
  fill(kRed);
  EXPECT_EQ(bytes(color).size(), 256U);
  EXPECT_EQ(meter.barriers, 1);
  fill(kRed);
  run(api::SetDepthTest{.enable = true});
  sample({});
  fill(kRed);
  end_frame();
  EXPECT_EQ(meter.barriers, 2);
}

TEST_F(Driver, AppendingToAStreamBufferNeitherSubmitsNorCopies) {
  const std::uint32_t stream = bind(std::vector<Vertex>(16384));
  run(api::SetIndexBuffer{.buffer = buffer(Words{0, 1, 2}), .index_size_bytes = 4});
  for (int i = 0; i < 1000; ++i) {
    upload_box(stream, {.x = 96 * i, .width = 96}, Bytes(96, 1));
    run(api::Draw{.count = 3, .indexed = true, .base_vertex = 3 * i});
  }
  end_frame();
  EXPECT_EQ(meter.submissions, 1);
  EXPECT_EQ(meter.origins.size(), 1000U);
  EXPECT_LT(meter.memory_bytes, 2 * 16384 * sizeof(Vertex));
}

TEST_F(Driver, MemoryStaysFlatOverTenThousandFrames) {
  bind(std::vector<Vertex>(3));
  std::mt19937 random(1);
  std::size_t early_bytes = 0;
  for (std::uint32_t frame = 0; frame < 10000; ++frame) {
    const std::uint32_t id = 100 + frame;
    const std::uint32_t side = 8 + random() % 56;
    run(api::CreateResource{
        .id = id, .format = Format::Rgba8, .width = side, .height = side, .levels = 4});
    run(api::CreateShader{.id = id,
                          .stage = api::Stage::Fragment,
                          .text = "FRAG\nDCL OUT[0], COLOR\nDCL SAMP[0]\nDCL CONST[0]\nTEX OUT[0], "
                                  "CONST[0], SAMP[0], 2D\nEND"});
    run(api::SetShader{.stage = api::Stage::Fragment, .id = id});
    run(api::SetTexture{.resource = id});
    run(api::Draw{.count = 3});
    run(api::DestroyShader{.id = id});
    if (frame >= 8) run(api::DestroyResource{.id = id - 8});
    end_frame();
    if (frame == 500) early_bytes = meter.memory_bytes;
  }
  EXPECT_LT(meter.memory_bytes, early_bytes * 5 / 4);
}

TEST_F(Driver, FrameThatNeverEndsHasBoundedMemory) {
  const std::uint32_t id = texture(Format::Rgba8, 256, 256);
  sample({.resource = id});
  bind(std::vector<Vertex>(3));
  // Each upload retires a quarter of a MiB.
  for (int i = 0; i < 600; ++i) {
    run(api::Draw{.count = 3});
    upload_box(id, {}, Words{1});
  }
  EXPECT_EQ(meter.submissions, 2);
  EXPECT_LT(meter.memory_bytes, 66U << 20);
}

}  // namespace
}  // namespace rastrum::test
