#include "sim/record/record.hpp"

#include <sys/wait.h>

#include <csignal>
#include <numeric>

#include "firmware/api/format.hpp"
#include "model/golden/gpu.hpp"
#include "sim/trace/cutter.hpp"
#include "tests/trace/support.hpp"

namespace rastrum::record {
namespace {

using driver::Image;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using trace::all_of;
using trace::refusal;

int red(const Image& image, int x, int y) { return image.rgba.at(4 * (y * image.width + x)); }
int green(const Image& image, int x, int y) { return image.rgba.at(4 * (y * image.width + x) + 1); }

void expect_green_top_half_on_red_1(const Image& image) {
  for (const std::uint32_t x : {0U, image.width - 1}) {
    EXPECT_EQ(green(image, x, 0), 255);
    EXPECT_EQ(green(image, x, image.height / 2 - 1), 255);
    EXPECT_EQ(green(image, x, image.height / 2), 0);
    EXPECT_EQ(red(image, x, image.height - 1), 1);
  }
  EXPECT_EQ(image.rgba.back(), 255) << "the picture is opaque, though alpha was cleared to 0";
}

class Record : public trace::InFolder {
 protected:
  // Programs that need no X are given a display that they never open, which saves starting one.
  Record() { ::setenv("DISPLAY", "unused", 1); }

  int run(Options options) {
    options.output = path("t");
    options.preload_library = RASTRUM_PRELOAD;
    const auto expect_no_process = [] { EXPECT_EQ(::waitpid(-1, nullptr, WNOHANG), -1); };
    try {
      const int status = record(options, gpu_);
      expect_no_process();
      return status;
    } catch (const InputError&) {
      expect_no_process();
      throw;
    }
  }
  int run(const char* program, const char* frames = "0..last", unsigned fps = 0) {
    return run({.frames = frames, .fps = fps, .command = {RASTRUM_PROGRAMS, program}});
  }
  /// In the script, "$0" is the programs' file.
  int run_script(const char* script) {
    return run({.command = {"sh", "-c", script, RASTRUM_PROGRAMS}});
  }

  trace::Commands commands(const char* name = "t") const { return trace::read_trace(path(name)); }

  /// Also checks each ReadBack's hash.
  std::vector<Image> replay(const char* name = "t") {
    driver::Driver driver(gpu_);
    std::vector<Image> images;
    for (const api::Command& command : commands(name)) {
      const auto* end = std::get_if<api::EndFrame>(&command);
      end != nullptr ? images.push_back(driver.frame(*end)) : driver.execute(command);
    }
    return images;
  }

  /// Of each frame's bottom left pixel.
  std::vector<int> reds() {
    std::vector<int> found;
    for (const Image& image : replay()) found.push_back(red(image, 0, image.height - 1));
    return found;
  }

  /// The formats of the textures that were uploaded to, in order.
  std::vector<api::Format> uploaded_formats() const {
    const std::vector resources = all_of<api::CreateResource>(commands());
    std::vector<api::Format> formats;
    for (const api::Upload& upload : all_of<api::Upload>(commands())) {
      const api::Format format =
          std::ranges::find(resources, upload.resource, &api::CreateResource::id)->format;
      if (format != api::Format::Default) formats.push_back(format);
    }
    return formats;
  }

  /// Each upload is two blocks, whose bytes count up from 1.
  void expect_undecoded(const std::vector<api::Format>& formats) const {
    ASSERT_EQ(uploaded_formats(), formats);
    const std::vector uploads = all_of<api::Upload>(commands());
    for (std::size_t i = 0; i < formats.size(); ++i) {
      std::vector<std::uint8_t> blocks(2 * api::info(formats[i]).block_bytes);
      std::iota(blocks.begin(), blocks.end(), 1);
      EXPECT_EQ(uploads[i].data, blocks) << i;
    }
  }

  golden::Gpu gpu_{arch::Config{}};
};

using FullRecord = Record;

TEST_F(Record, OffersOpenGl33AndEs30AndPassesOnTheOutputOfAProgramThatNeverDraws) {
  testing::internal::CaptureStdout();
  const std::string message = refusal([&] { run("version"); });
  EXPECT_THAT(testing::internal::GetCapturedStdout(),
              testing::MatchesRegex("3\\.3 .*Mesa .*\nOpenGL ES 3\\.0 Mesa .*"));
  EXPECT_THAT(message, HasSubstr("never drew anything"));
  EXPECT_EQ(file_count(), 0);
}

TEST_F(Record, ProgramThatBypassesMesaOrCannotRunLeavesAnOldTraceAlone) {
  trace::write_file(path("t"), "old");
  EXPECT_THAT(refusal([&] { run_script("exit 3"); }),
              HasSubstr("status 3 and never used OpenGL through Mesa"));
  EXPECT_THAT(refusal([&] { run({.command = {path("missing")}}); }),
              AllOf(HasSubstr("cannot run"), HasSubstr("No such file")));
  EXPECT_EQ(trace::read_text(path("t")), "old");
}

TEST_F(Record, SwapOfAPbufferEndsAFrameHoweverItIsFoundAndAFlushDoesNot) {
  for (const char* program : {"three_frames", "finds_swap_three_ways"}) {
    EXPECT_EQ(run(program), 0);
    EXPECT_THAT(reds(), ElementsAre(1, 2, 3)) << program;
  }
}

TEST_F(Record, TheFrontBufferHoldsWhatWasLastSwapped) {
  ::unsetenv("DISPLAY");
  EXPECT_EQ(run("reads_front_buffer"), 0);
}

TEST_F(Record, WindowOnOurOwnDisplayIsUprightIsReadBackAndHasEachFramesOwnSize) {
  ::unsetenv("DISPLAY");
  EXPECT_EQ(run("reads_and_resizes_window"), 0);
  EXPECT_EQ(all_of<api::ReadBack>(commands()).size(), 6U);
  const std::vector<Image> images = replay();
  ASSERT_EQ(images.size(), 3U);
  expect_green_top_half_on_red_1(images[0]);
  EXPECT_EQ(std::pair(images[0].width, images[0].height), std::pair(16U, 16U));
  EXPECT_EQ(std::pair(images[2].width, images[2].height), std::pair(24U, 20U));
}

TEST_F(Record, ProgramThatNeverSwapsHasOneUprightFrameAtExit) {
  for (const char* program : {"never_flushes", "draws_off_screen_and_tidies_up"}) {
    EXPECT_EQ(run(program), 0);
    const std::vector<Image> images = replay();
    ASSERT_EQ(images.size(), 1U) << program;
    expect_green_top_half_on_red_1(images[0]);
  }
}

TEST_F(Record, LauncherWithProbesAndTwoProgramsGivesOneTraceAndItsStatus) {
  EXPECT_EQ(run_script(R"("$0" version > /dev/null; "$0" probes_first; "$0" three_frames; exit 7)"),
            7);
  EXPECT_THAT(reds(), ElementsAre(1, 2, 3, 1, 2, 3));
}

TEST_F(Record, ProgramThatOutlivesItsLauncherIsRecordedAndAStragglerIsEnded) {
  EXPECT_EQ(run_script(R"((sleep 0.1; "$0" three_frames; exec sleep 1000) &)"), 0);
  EXPECT_THAT(reds(), ElementsAre(1, 2, 3));
}

TEST_F(Record, SharedContextsOnTwoThreadsReplayInOneOrder) {
  EXPECT_EQ(run("two_threads"), 0);
  EXPECT_EQ(all_of<api::ReadBack>(commands()).size(), 200U);
  EXPECT_THAT(reds(), ElementsAre(222));
}

TEST_F(Record, CrashOrInterruptionKeepsOnlyTheFinishedFrames) {
  EXPECT_EQ(run("two_frames_then<crash>"), 128 + SIGABRT);
  EXPECT_THAT(reds(), ElementsAre(1, 2));
  std::signal(SIGINT, SIG_DFL);  // A shell ignores it for a job in the background.
  EXPECT_EQ(run("two_frames_then<interrupt_recorder>"), 128 + SIGINT);
  EXPECT_THAT(reds(), ElementsAre(1, 2));
}

TEST_F(Record, WhatTheHardwareLacksIsRefusedByNameAndTheFinishedFramesAreKept) {
  EXPECT_THAT(refusal([&] { run("two_frames_then<endless_shader>"); }),
              AllOf(HasSubstr("frame 2: "), HasSubstr("fragment shader of draw 0 does not end"),
                    HasSubstr("holds frames 0..1")));
  EXPECT_THAT(reds(), ElementsAre(1, 2));
}

TEST_F(Record, QueriesAndStreamOutputCarryIntoACutFrame) {
  EXPECT_EQ(run("counts_and_captures_across_frames", "1"), 0);
  EXPECT_THAT(reds(), ElementsAre(2));
  EXPECT_EQ(all_of<api::ReadBack>(commands()).size(), 2U);
}

TEST_F(Record, EachDrawSeesTheBytesOfItsOwnTime) {
  EXPECT_EQ(run("rewrites_between_draws"), 0);
  const Image image = replay().at(0);
  for (int x = 0; x < 16; ++x)
    EXPECT_EQ(std::pair(red(image, x, 0), red(image, x, 15)), std::pair(10 * x, 10 * x));
}

TEST_F(Record, RangesOfTheProgramsOwnIndicesAreFound) {
  EXPECT_EQ(run("draws_ranges_of_indices"), 0);
  expect_green_top_half_on_red_1(replay().at(0));
}

TEST_F(Record, FragmentPositionCountsFromTheBottomInEitherKindOfTarget) {
  EXPECT_EQ(run("uses_fragment_position"), 0);
  const std::vector<Image> images = replay();
  ASSERT_EQ(images.size(), 2U);
  for (const Image& image : images) expect_green_top_half_on_red_1(image);
}

TEST_F(Record, VariableIndexFindsItsUniformMatrix) {
  EXPECT_EQ(run("indexes_uniform_matrices"), 0);
  EXPECT_THAT(reds(), ElementsAre(36));
}

TEST_F(Record, CompressedBlocksArriveUndecoded) {
  EXPECT_EQ(run("uploads_compressed_blocks"), 0);
  using enum api::Format;
  expect_undecoded({Bc1Rgb,  Bc1Rgba,    Bc2,   Bc3,        Bc1RgbSrgb, Bc1RgbaSrgb,
                    Bc2Srgb, Bc3Srgb,    Bc4,   Bc4Snorm,   Bc5,        Bc5Snorm,
                    Latc1,   Latc1Snorm, Latc2, Latc2Snorm, Bc6hUfloat, Bc6hSfloat,
                    Bc7,     Bc7Srgb,    Etc1});
  EXPECT_EQ(run("uploads_etc2_blocks"), 0);
  expect_undecoded({Etc2Rgb, Etc2RgbSrgb, Etc2RgbA1, Etc2RgbA1Srgb, Etc2Rgba, Etc2RgbaSrgb, EacR11,
                    EacR11Snorm, EacRg11, EacRg11Snorm});
}

TEST_F(Record, EachKindOfTextureReachesTheHardware) {
  using enum api::Format;
  EXPECT_EQ(run("samples_each_kind_of_texture"), 0);
  EXPECT_THAT(uploaded_formats(),
              testing::IsSupersetOf({Rgba16, Rgba16Snorm, Rgb10A2, Rgb9E5Float}));
  EXPECT_THAT(all_of<api::SetTexture>(commands()),
              testing::Contains(testing::Field(&api::SetTexture::max_anisotropy, 16)));
  EXPECT_EQ(all_of<api::Blit>(commands()).size(), 1U);
  EXPECT_EQ(run("uploads_floats_in_es"), 0);
  EXPECT_THAT(uploaded_formats(), testing::IsSupersetOf({Rgba32Float, Rgba16Float}));
}

TEST_F(Record, FramesKeepsItsRangeAndEndsTheProgram) {
  EXPECT_EQ(run("endless", "2..3"), 0);
  EXPECT_THAT(reds(), ElementsAre(3, 4));
  EXPECT_EQ(run("three_frames", "last"), 0);
  EXPECT_THAT(reds(), ElementsAre(3));
  EXPECT_EQ(run("three_frames", "1..9"), 0);
  EXPECT_THAT(reds(), ElementsAre(2, 3));
  EXPECT_THAT(refusal([&] { run("three_frames", "3"); }), HasSubstr("before it finished frame 3"));
}

TEST_F(Record, CutFrameEqualsThatOfTheWholeTraceAndKeepsOnlyWhatItNeeds) {
  run("builds_on_earlier_frames");
  const Image whole = replay().at(5);
  EXPECT_THAT((std::array{red(whole, 0, 8), red(whole, 5, 8), red(whole, 6, 8), red(whole, 15, 8)}),
              ElementsAre(200, 200, 0, 50));
  trace::cut(path("t"), {5, 5}, path("cut"), gpu_);
  run("builds_on_earlier_frames", "5");
  for (const char* name : {"cut", "t"}) {
    const std::vector<Image> images = replay(name);
    ASSERT_EQ(images.size(), 1U);
    EXPECT_EQ(images[0].rgba, whole.rgba) << name;
    for (const auto& resource : all_of<api::CreateResource>(commands(name)))
      EXPECT_NE(resource.width, 128U);
  }
}

TEST_F(Record, ClockAdvancesOnlyWithTheFrames) {
  EXPECT_EQ(run("shows_the_time", "0..last", 25), 0);
  EXPECT_THAT(reds(), ElementsAre(0, 40, 80));
}

TEST_F(Record, ProgramThatSpinsSleepsOrDrawsUntilTheClockMovesDoesNotHang) {
  EXPECT_EQ(run("waits_for_the_clock", "0..last", 60), 0);
  EXPECT_THAT(reds(), ElementsAre(1));
}

TEST_F(FullRecord, TenThousandFramesThatCreateAndDeleteKeepFewResourcesAlive) {
  EXPECT_EQ(run("creates_and_deletes"), 0);
  int alive = 0;
  int most_alive = 0;
  trace::Reader reader(path("t"));
  while (const auto command = reader.next()) {
    alive += std::holds_alternative<api::CreateResource>(*command) ? 1 : 0;
    alive -= std::holds_alternative<api::DestroyResource>(*command) ? 1 : 0;
    most_alive = std::max(most_alive, alive);
  }
  EXPECT_EQ(reader.summary().frames, 10'000U);
  EXPECT_LT(most_alive, 10);
}

}  // namespace
}  // namespace rastrum::record
