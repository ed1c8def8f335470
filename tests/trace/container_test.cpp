#include <sys/resource.h>

#include <csignal>
#include <random>

#include "sim/trace/entry.hpp"
#include "sim/trace/frame_range.hpp"
#include "sim/trace/info.hpp"
#include "tests/trace/support.hpp"

namespace rastrum::trace {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Container = InFolder;
using Output = InFolder;

api::Upload noise(std::uint32_t seed, std::int32_t size_bytes) {
  api::Upload upload{.resource = 1, .box = {.width = size_bytes}};
  upload.data.resize(size_bytes);
  std::generate(upload.data.begin(), upload.data.end(), std::mt19937(seed));
  return upload;
}

Commands two_frames() {
  return {api::CreateResource{.id = 1, .format = api::Format::Rgba8, .width = 3, .height = 5},
          api::CreateShader{.id = 1, .text = "VERT\nEND\n"},
          api::Draw{.count = 3},
          api::EndFrame{.resource = 1},
          api::Draw{.count = 6, .base_vertex = -2},
          api::EndFrame{.resource = 1}};
}

TEST_F(Container, GivesBackWhatWasWrittenAndKnowsItsFramesUpFront) {
  write_trace(path("t"), two_frames());
  EXPECT_EQ(Reader(path("t")).summary().frames, 2U);
  EXPECT_TRUE(read_trace(path("t")) == two_frames());
  EXPECT_THAT(describe(path("t")),
              AllOf(HasSubstr("3x5 (2)"), HasSubstr("vertices              9\n")));
}

TEST_F(Container, HashFollowsTheCommands) {
  Commands commands = two_frames();
  write_trace(path("a"), commands);
  write_trace(path("same"), commands);
  commands[2] = api::Draw{.count = 4};
  write_trace(path("other"), commands);
  EXPECT_EQ(Reader(path("a")).summary().hash, Reader(path("same")).summary().hash);
  EXPECT_NE(Reader(path("a")).summary().hash, Reader(path("other")).summary().hash);
}

TEST_F(Container, UnfinishedFrameIsDroppedEvenIfPartOfItReachedTheFile) {
  Commands commands = two_frames();
  commands.emplace_back(noise(1, 2 * kChunkBytes));
  commands.emplace_back(api::Draw{});
  write_trace(path("t"), commands);
  EXPECT_TRUE(read_trace(path("t")) == two_frames());
}

TEST_F(Container, RepeatedUploadIsStoredOnceButReadEachTime) {
  // Too far apart for zstd to match.
  constexpr std::int32_t kBytes = kChunkBytes;
  const Commands commands{noise(1, kBytes), noise(2, kBytes), noise(1, kBytes), api::EndFrame{}};
  write_trace(path("t"), commands);
  EXPECT_LT(std::filesystem::file_size(path("t")), 2 * kBytes + 4096U);
  EXPECT_TRUE(read_trace(path("t")) == commands);
}

TEST_F(Container, UploadThatHasLeftTheWindowIsStoredAgain) {
  const auto filled = [](std::uint8_t byte) {
    return api::Upload{.data = std::vector<std::uint8_t>(24U << 20, byte)};
  };
  const std::initializer_list<std::uint8_t> fills{1, 2, 3, 1, 3};
  Writer writer(path("t"));
  for (const std::uint8_t fill : fills) writer.write(filled(fill));
  writer.write(api::EndFrame{});
  writer.finish();
  Reader reader(path("t"));
  for (const std::uint8_t fill : fills)
    EXPECT_TRUE(std::get<api::Upload>(*reader.next()) == filled(fill));
}

TEST(UploadWindow, HoldsOnlyTheLatest64MiB) {
  UploadWindow<int> window;
  int forgotten = 0;
  for (int memo = 1; memo <= 10'000; ++memo) {
    ASSERT_EQ(window.add(1U << 20, memo, [&](int old) { EXPECT_EQ(old, ++forgotten); }), memo);
  }
  EXPECT_EQ(forgotten, 10'000 - 64);
  EXPECT_EQ(window.find(forgotten), nullptr);
  EXPECT_EQ(*window.find(forgotten + 1), forgotten + 1);
  EXPECT_EQ(window.find(10'001), nullptr);
}

TEST_F(Container, EveryTruncationIsRefusedOnOpening) {
  write_trace(path("t"), two_frames());
  const std::string whole = read_text(path("t"));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    write_file(path("t"), whole.substr(0, size));
    EXPECT_THAT(
        refusal([&] { return Reader(path("t")).version(); }),
        AllOf(StartsWith(path("t") + ": byte "), HasSubstr(size == 0 ? "empty" : "truncated")));
  }
}

TEST_F(Container, NoFlippedBitChangesTheCommandsUnnoticed) {
  write_trace(path("t"), two_frames());
  const std::string whole = read_text(path("t"));
  for (std::size_t byte = 0; byte < whole.size(); ++byte) {
    std::string damaged = whole;
    damaged[byte] = static_cast<char>(damaged[byte] ^ 1 << byte % 8);
    write_file(path("t"), damaged);
    try {
      EXPECT_TRUE(read_trace(path("t")) == two_frames()) << byte;  // zstd has unused bits.
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), AllOf(StartsWith(path("t")), HasSubstr("byte ")));
    }
  }
}

TEST_F(Container, OtherFilesAreRefusedByCause) {
  const auto cause = [&](const std::string& name) {
    return refusal([&] { read_trace(path(name)); });
  };
  write_trace(path("t"), two_frames());
  std::string newer = read_text(path("t"));
  newer[offsetof(Header, version)] = kVersion + 1;
  write_file(path("newer"), newer);
  write_file(path("json"), R"({"commands": []})");
  write_trace(path("frameless"), {api::Draw{}});
  write_trace(path("enum"),
              {api::Draw{.primitive = static_cast<api::Primitive>(99)}, api::EndFrame{}});
  EXPECT_THAT(cause("newer"), HasSubstr("is newer than this program"));
  EXPECT_THAT(cause("json"), HasSubstr("not a Rastrum trace"));
  EXPECT_THAT(cause("frameless"), HasSubstr("has no frame"));
  EXPECT_THAT(cause("enum"), HasSubstr("frame 0, command 0: Draw has the unknown primitive 99"));
  EXPECT_THAT(cause("missing"), HasSubstr("No such file"));
  EXPECT_THAT(cause(""), HasSubstr("not a regular file"));
}

TEST(Entry, DamagedFlatbufferIsRefusedOrReadWithinItsBounds) {
  flatbuffers::FlatBufferBuilder builder;
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const auto sound = encode(builder, trial % 2 == 0 ? two_frames()[1] : noise(1, 8));
    std::vector<std::uint8_t> bytes(sound.begin(), sound.end());
    bytes[random() % bytes.size()] = random();
    refused += refusal([&] { decode(bytes); }) != "(not refused)" ? 1 : 0;
  }
  EXPECT_GT(refused, 1000);
}

TEST_F(Output, AppearsWholeOrNotAtAll) {
  write_file(path("out"), "old");
  {
    AtomicFile abandoned(path("out"));
    abandoned.write("new");
  }
  EXPECT_EQ(read_text(path("out")), "old");
  AtomicFile file(path("out"));
  file.write("new");
  EXPECT_EQ(read_text(path("out")), "old");
  file.commit();
  EXPECT_EQ(read_text(path("out")), "new");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Output, GoesThroughALinkAndIsRefusedUpFrontIfItCannotBeWritten) {
  write_file(path("real"), "old");
  std::filesystem::create_symlink("real", path("link"));
  write_file(path("link"), "new");
  EXPECT_EQ(read_text(path("real")), "new");
  EXPECT_THAT(refusal([&] { return AtomicFile(path("no/out")).size(); }),
              HasSubstr("no/out: cannot write: No such"));
  EXPECT_THAT(refusal([&] { return AtomicFile(path("")).size(); }), HasSubstr("Is a directory"));
}

TEST_F(Output, IsNotCommittedAfterAFailedWrite) {
  rlimit limit{};
  ::getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit tight{2, limit.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  AtomicFile file(path("out"));
  ::setrlimit(RLIMIT_FSIZE, &tight);
  const std::string message = refusal([&] { file.write("too long"); });
  ::setrlimit(RLIMIT_FSIZE, &limit);
  EXPECT_THAT(message, HasSubstr("File too large"));
  EXPECT_EQ(refusal([&] { file.commit(); }), message);
  EXPECT_FALSE(std::filesystem::exists(path("out")));
}

TEST(FrameRange, IncludesBothEndsAndKnowsLast) {
  const auto range = [](const char* text) { return FrameRange::parse(text).within(10, "t"); };
  EXPECT_EQ(range("2..5"), (FrameRange{2, 5}));
  EXPECT_EQ(range("0"), (FrameRange{0, 0}));
  EXPECT_EQ(range("last"), (FrameRange{9, 9}));
  EXPECT_EQ(range("7..last"), (FrameRange{7, 9}));
  EXPECT_EQ(refusal([&] { range("3..10"); }), "t: there is no frame 10: the last is frame 9");
  for (const char* text :
       {"", "..", "1..", "-1", "5..2", "last..3", "1-3", "1...3", "99999999999999999999"}) {
    EXPECT_THAT(refusal([&] { range(text); }), StartsWith("--frames")) << text;
  }
}

}  // namespace
}  // namespace rastrum::trace
