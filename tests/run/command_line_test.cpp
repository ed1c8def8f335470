// The program as users run it, on a small recording of the knot scene.
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/run/workspace.hpp"

namespace rastrum::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

class CommandLine : public Workspace {
 protected:
  CommandLine() {
    EXPECT_EQ(rastrum("record -o t.rtrace -- '" RASTRUM_SCENE "' knot 96 60 3"), 0) << output;
  }

  int rastrum(const std::string& arguments, const std::string& environment = "") {
    const int status =
        std::system((environment + " '" RASTRUM_PROGRAM "' " + arguments + " > log 2>&1").c_str());
    output = read("log");
    return WEXITSTATUS(status);
  }

  json stats_of(const std::string& arguments, const std::string& folder = "out") {
    EXPECT_EQ(rastrum(arguments + " --out " + folder), 0) << output;
    return json::parse(read(folder + "/stats.json"));
  }

  /// Co-simulates with a rasterizer in which one piece of text is replaced.
  int cosim_with_fault(const std::string& sound, const std::string& faulty) {
    fs::copy(RASTRUM_SOURCE "/rtl", "rtl", fs::copy_options::recursive);
    std::string source = read("rtl/raster/rasterizer.sv");
    write("rtl/raster/rasterizer.sv", source.replace(source.find(sound), sound.size(), faulty));
    return rastrum("cosim t.rtrace --rtl rasterizer", "RASTRUM_RTL=rtl");
  }

  std::string output;
};

TEST_F(CommandLine, EveryLevelWritesTheSameFramesAndCounts) {
  const json golden = stats_of("run t.rtrace --level golden", "golden");
  const json tlm = stats_of("run t.rtrace", "tlm");
  const json rtl = stats_of("run t.rtrace --level rtl", "rtl");
  const json mixed = stats_of("run t.rtrace --rtl rasterizer,rop", "mixed");
  EXPECT_EQ(tlm["level"], "tlm");
  EXPECT_EQ(tlm["config"]["vertex_cache.entries"], 32);
  ASSERT_EQ(tlm["frames"].size(), 3U);
  // Two knots of 160 × 16 cells, the sky and the floor.
  EXPECT_EQ(golden["frames"][1]["primitive_assembly.primitives"], 2 * 2 * 160 * 16 + 2 + 2);
  EXPECT_EQ(tlm["frames"], rtl["frames"]);
  EXPECT_EQ(tlm["frames"], mixed["frames"]);
  for (const auto& [name, count] : golden["totals"].items())
    EXPECT_EQ(rtl["totals"][name], count) << name;
  EXPECT_NE(read("golden/frame-0001.png"), read("golden/frame-0002.png"));
  for (const std::string level : {"tlm", "rtl", "mixed"}) {
    EXPECT_EQ(read(level + "/frame-0002.png"), read("golden/frame-0002.png")) << level;
  }
}

TEST_F(CommandLine, TheBytesOfTheTwoTexturesAddUpToTheCachesMisses) {
  const json frame = stats_of("run t.rtrace --frames 1")["totals"];
  std::vector<int> bytes;
  for (const auto& [name, count] : frame.items()) {
    if (name.starts_with("resource.")) bytes.push_back(count);
  }
  ASSERT_EQ(bytes.size(), 2U);
  EXPECT_EQ(bytes[0] + bytes[1], 64 * frame["texture_cache.misses"].get<int>());
}

TEST_F(CommandLine, AFrameCountsTheSameAloneAsInTheWholeTrace) {
  const json whole = stats_of("run t.rtrace", "whole");
  const json alone = stats_of("run t.rtrace --frames last", "alone");
  EXPECT_EQ(alone["first_frame"], 2);
  EXPECT_EQ(alone["totals"], whole["frames"][2]);
  EXPECT_FALSE(fs::exists("alone/frame-0001.png"));
}

TEST_F(CommandLine, TheConfigChangesTimeAndNotPixels) {
  const json fast =
      stats_of("run t.rtrace --set dram.model=ideal --set dram.latency_cycles=0", "fast");
  const json slow =
      stats_of("run t.rtrace --set dram.latency_cycles=10000 --set vertex_cache.entries=1", "slow");
  EXPECT_GT(slow["totals"]["cycles"], 10 * fast["totals"]["cycles"].get<int>());
  EXPECT_EQ(read("slow/frame-0002.png"), read("fast/frame-0002.png"));
}

TEST_F(CommandLine, CosimComparesItemsOfEveryUnit) {
  const json stats = stats_of("cosim t.rtrace --frames 1");
  for (const char* unit : {"command_processor", "index_fetch", "vertex_cache", "vertex_fetch",
                           "vertex_shader", "primitive_assembly", "clipper", "setup", "rasterizer",
                           "interpolator", "fragment_shader", "texture", "rop", "memory_port"}) {
    EXPECT_GT(stats["compared"][unit], 0) << unit;
  }
  EXPECT_EQ(stats["totals"]["tlm.cycles"], stats["totals"]["cycles"]);
}

TEST_F(CommandLine, CosimSaysWhereAFaultShowsAndDrawsIt) {
  EXPECT_EQ(cosim_with_fault("tiles.coverage[4*q+:4] != 0", "tiles.coverage[4*q+:3] != 0"), 1);
  EXPECT_THAT(output,
              AllOf(HasSubstr("frame 0"), HasSubstr("in draw 0"), ContainsRegex("unit +rasterizer"),
                    ContainsRegex("primitive [0-9]+, the quad at pixel \\([0-9]+, [0-9]+\\)"),
                    ContainsRegex("field +[a-z]"), ContainsRegex("cycle +[1-9]")));
  EXPECT_TRUE(fs::exists("out/frame-0000-difference.png"));
  EXPECT_FALSE(fs::exists("out/stats.json"));
}

TEST_F(CommandLine, TheWatchdogNamesAUnitThatStops) {
  EXPECT_EQ(
      cosim_with_fault("if (tiles_valid) begin", "if (tiles_valid && quads_count_o < 100) begin"),
      1);
  EXPECT_THAT(output,
              AllOf(HasSubstr("nothing moves"), ContainsRegex("unit +rasterizer is stuck")));
}

TEST_F(CommandLine, BadInputExitsWith2AndWritesNoResults) {
  const std::string whole = read("t.rtrace");
  std::string damaged = whole;
  damaged[whole.size() / 2] ^= 1;
  write("empty.rtrace", "");
  write("short.rtrace", whole.substr(0, whole.size() / 2));
  write("damaged.rtrace", damaged);
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"run missing.rtrace", "missing.rtrace"},
           {"run empty.rtrace", "empty.rtrace"},
           {"cosim short.rtrace", "short.rtrace"},
           {"run damaged.rtrace", "damaged.rtrace"},
           {"run t.rtrace --frames 3", "t.rtrace"},
           {"run t.rtrace --set colour=1", "unknown config key"},
           {"run t.rtrace --config huge", "huge"},
           {"run t.rtrace --rtl raster", "rasterizer"},
           {"run t.rtrace --level rtl --rtl rop", "--rtl"},
           {"run t.rtrace --out t.rtrace", "cannot make the folder"},
           {"cosim t.rtrace --level golden", "--level"}}) {
    EXPECT_EQ(rastrum(arguments), 2) << arguments;
    EXPECT_THAT(output, HasSubstr(cause));
    EXPECT_FALSE(fs::exists("out/stats.json"));
  }
}

TEST_F(CommandLine, ANameFindsABundledTraceUnlessAFileHasIt) {
  fs::create_directory("shadow-volumes");
  EXPECT_EQ(stats_of("run shadow-volumes --level golden --frames 0 --no-images")["trace"]["path"],
            RASTRUM_SOURCE "/traces/shadow-volumes.rtrace");
  EXPECT_EQ(rastrum("trace info mirror"), 0) << output;
  fs::copy("t.rtrace", "mirror");
  EXPECT_EQ(stats_of("run mirror --level golden")["frames"].size(), 3U);
  EXPECT_EQ(rastrum("cosim shadow-volume"), 2);
  EXPECT_THAT(output, ContainsRegex("shadow-volume: .*rastrum trace list"));
}

TEST_F(CommandLine, EverySceneIsBundledAndListed) {
  ASSERT_EQ(std::system("'" RASTRUM_SCENE "' --list > scenes"), 0);
  ASSERT_EQ(rastrum("trace list"), 0) << output;
  EXPECT_THAT(output, ContainsRegex("shadow-volumes +stencil shadow volumes\n"));
  std::istringstream scenes(read("scenes"));
  std::uintmax_t total_bytes = 0;
  for (std::string line; std::getline(scenes, line);) {
    const std::string name = line.substr(0, line.find('\t'));
    EXPECT_THAT("\n" + output, HasSubstr("\n" + name + " ")) << "run ./dev traces";
    total_bytes += fs::file_size(RASTRUM_SOURCE "/traces/" + name + ".rtrace");
  }
  EXPECT_LT(total_bytes, 10'000'000U);
}

TEST_F(CommandLine, TheBundledTraceOpens) {
  EXPECT_EQ(stats_of("run '" RASTRUM_SOURCE "/traces/knot.rtrace' --level golden")["frames"].size(),
            2U);
}

}  // namespace
}  // namespace rastrum::test
