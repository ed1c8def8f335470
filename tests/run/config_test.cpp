#include "sim/run/config.hpp"

#include "model/arch/error.hpp"
#include "tests/run/workspace.hpp"

namespace rastrum::test {
namespace {

using testing::HasSubstr;

class Config : public Workspace {
 protected:
  static std::string refusal(const std::string& text,
                             const std::vector<std::string>& settings = {}) {
    write("gpu.toml", text);
    try {
      sim::load_config("gpu.toml", settings);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  }
};

TEST_F(Config, TablesDottedKeysAndQuotedKeysMeanTheSame) {
  for (const char* text : {"[dram]\nlatency_cycles = 1_000\n", "dram.latency_cycles = 1000",
                           "\xef\xbb\xbf# note\r\n\"dram.latency_cycles\" = 0x3e8\r\n"}) {
    write("gpu.toml", text);
    EXPECT_EQ(sim::load_config("gpu.toml", {}).dram.latency_cycles, 1000U) << text;
  }
}

TEST_F(Config, SettingsOverrideTheFile) {
  write("gpu.toml", "vertex_cache = { entries = 8, replacement = 'lru' }");
  const arch::Config config = sim::load_config("gpu.toml", {"vertex_cache.entries = 16"});
  EXPECT_EQ(config.vertex_cache.entries, 16U);
  EXPECT_EQ(config.vertex_cache.replacement, arch::Replacement::kLru);
}

TEST_F(Config, FaultsNameTheFileTheLineAndTheCause) {
  EXPECT_THAT(refusal("\n[texture_cache]\nway = 2"),
              AllOf(HasSubstr("gpu.toml:3: unknown config key \"texture_cache.way\""),
                    HasSubstr("texture_cache.ways")));
  EXPECT_EQ(refusal("texture_cache.ways = 3"),
            "gpu.toml:1: texture_cache.ways is \"3\", but must be a power of two from 1 to 16");
  EXPECT_THAT(refusal("dram.model = 'fast'"), HasSubstr("must be one of banked, ideal"));
  EXPECT_THAT(refusal("\n\n[dram"), HasSubstr("gpu.toml:3:"));
  for (const char* value : {"-1", "1.5", "true", "[4]", "4294967300", "''"}) {
    EXPECT_THAT(refusal(std::string("dram.latency_cycles = ") + value),
                HasSubstr("a whole number"));
  }
  EXPECT_THAT(refusal("", {"dram.banks"}), HasSubstr("expected KEY=VALUE"));
}

TEST_F(Config, KeysThatClashAreNamedTogether) {
  EXPECT_THAT(refusal("", {"texture_cache.size_bytes=128"}),
              AllOf(HasSubstr("texture_cache.size_bytes"), HasSubstr("texture_cache.ways")));
}

}  // namespace
}  // namespace rastrum::test
