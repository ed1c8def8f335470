// Shaders whose values, inputs or outputs do not fit the registers.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "tests/compiler/machine.hpp"

namespace rastrum::compiler::test {
namespace {

Vec4 operator+(const Vec4& a, const Vec4& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
}

/// Vectors that all change, and are all needed, in a loop that each lane runs in its own way.
class CrowdedShader {
 public:
  CrowdedShader(unsigned seed, unsigned vectors) : vectors_(vectors) {
    std::mt19937 random(seed);
    const auto any = [&] { return static_cast<unsigned>(random() % vectors); };
    for (unsigned i = 0; i < vectors; ++i) {
      steps_.push_back({i, any(), any(), any(), random() % 5 == 0, random() % 3 == 0});
    }
  }

  /// IN[1].x counts the passes, and IN[1].y picks an arm.
  std::string text() const {
    std::string text = fmt::format(
        "FRAG\nDCL IN[0..1], GENERIC[0], PERSPECTIVE\nDCL OUT[0], COLOR\nDCL SAMP[0]\n"
        "DCL TEMP[0..{}]\nIMM[0] FLT32 {{1, -1, 0, 0}}\nMOV TEMP[0], IN[0]\n",
        vectors_);
    for (unsigned i = 1; i < vectors_; ++i) {
      text += fmt::format("ADD TEMP[{}], TEMP[{}], IN[0]\n", i, i - 1);
    }
    text += fmt::format(
        "MOV TEMP[{0}], IN[1]\nBGNLOOP\nIF TEMP[{0}].xxxx\nELSE\nBRK\nENDIF\n"
        "ADD TEMP[{0}].x, TEMP[{0}].xxxx, IMM[0].yyyy\n",
        vectors_);
    for (const Step& step : steps_) {
      if (step.diverges) {
        text += fmt::format("IF IN[1].yyyy\nMOV TEMP[{}], TEMP[{}]\nELSE\n", step.to, step.other);
      }
      text += step.fetches
                  ? fmt::format("TEX TEMP[{}], TEMP[{}], SAMP[0], 2D\n", step.to, step.a)
                  : fmt::format("ADD TEMP[{}], TEMP[{}], TEMP[{}]\n", step.to, step.a, step.b);
      if (step.diverges) text += "ENDIF\n";
    }
    text += "ENDLOOP\n";
    for (unsigned i = 1; i < vectors_; ++i)
      text += fmt::format("ADD TEMP[0], TEMP[0], TEMP[{}]\n", i);
    return text + "MOV OUT[0], TEMP[0]\nEND\n";
  }

  Vec4 evaluate(const Vec4& first, const Vec4& choices) const {
    std::vector<Vec4> values(vectors_, first);
    for (unsigned i = 1; i < vectors_; ++i) values[i] = values[i - 1] + first;
    for (int pass = 0; pass < static_cast<int>(choices[0]); ++pass) {
      for (const Step& step : steps_) {
        const Vec4 a = values[step.a];
        values[step.to] = step.diverges && choices[1] != 0 ? values[step.other]
                          : step.fetches                   ? texel(0, {a[0], a[1], 0, 0})
                                                           : a + values[step.b];
      }
    }
    for (unsigned i = 1; i < vectors_; ++i) values[0] = values[0] + values[i];
    return values[0];
  }

 private:
  struct Step {
    unsigned to, a, b, other;
    bool fetches, diverges;
  };

  unsigned vectors_;
  std::vector<Step> steps_;
};

TEST(Spilling, KeepsEachLanesValuesThroughDivergentLoopsAndFetches) {
  const Quad first{{{1, 2, 3, 4}, {-5, 6, 7, 8}, {9, -1, 2, 3}, {4, 5, -6, 7}}};
  const Quad choices{{{2, 0}, {0, 1}, {3, 1}, {1, 0}}};
  for (unsigned seed = 0; seed < 8; ++seed) {
    const CrowdedShader shader(seed, 36 + 12 * seed);
    EXPECT_GT(compile_fragment(shader.text()).local_words, 0U);
    const Result result = run_fragment(shader.text(), {first, choices});
    for (int lane = 0; lane < 4; ++lane) {
      EXPECT_EQ(result.outputs[0][lane], shader.evaluate(first[lane], choices[lane])) << seed;
    }
  }
}

/// Sums 40 inputs into TEMP[0], and then runs `rest`.
std::string sum_of_inputs(const std::string& rest) {
  std::string text =
      "FRAG\nDCL IN[0..39], GENERIC[0], PERSPECTIVE\nDCL OUT[0], COLOR\nDCL TEMP[0]\n"
      "MOV TEMP[0], IN[0]\n";
  for (int i = 1; i < 40; ++i) text += fmt::format("ADD TEMP[0], TEMP[0], IN[{}]\n", i);
  return text + rest + "MOV OUT[0], TEMP[0]\nEND\n";
}

TEST(Spilling, InputsThatOutnumberTheRegistersArriveInLocalMemory) {
  EXPECT_TRUE(compile_fragment(sum_of_inputs("")).local_inputs);
  std::vector<Quad> inputs;
  inputs.reserve(40);
  for (int i = 0; i < 40; ++i) inputs.push_back(same({static_cast<float>(i), 1, 2, -1}));
  EXPECT_EQ(run_fragment(sum_of_inputs(""), inputs).outputs[0], same({780, 40, 80, -40}));
}

TEST(Spilling, ASleepingLaneGivesItsLocalInputToADerivative) {
  std::vector<Quad> inputs(40);
  inputs[0] = {{{1}, {0}, {0}, {0}}};
  inputs[39] = {{{3}, {10}, {0}, {0}}};
  const std::string text = sum_of_inputs("IF IN[0].xxxx\nDDX TEMP[0].x, IN[39].xxxx\nENDIF\n");
  EXPECT_EQ(run_fragment(text, inputs).outputs[0][0][0], 7);
}

TEST(Spilling, OutputsThatOutnumberTheRegistersLeaveFromLocalMemory) {
  std::string text =
      "VERT\nDCL IN[0]\nDCL OUT[0], POSITION\nDCL OUT[1..40], GENERIC[0]\nDCL TEMP[0]\n"
      "MOV OUT[0], IN[0]\nMOV TEMP[0], IN[0]\n";
  VertexKey key;
  for (std::uint8_t i = 0; i < 40; ++i) {
    text += fmt::format("ADD TEMP[0], TEMP[0], IN[0]\nMOV OUT[{}], TEMP[0]\n", i + 1);
    key.varyings.push_back({.index = i, .mask = 0xf});
  }
  const VertexProgram program = compile_vertex(text + "END\n", key);
  EXPECT_TRUE(program.local_outputs);
  EXPECT_EQ(program.local_words, 4U * 41) << "nothing is spilled";
  const Result result = run(program, {same({1, 2, 3, 4})});
  ASSERT_EQ(result.outputs.size(), 41U);
  for (int slot = 0; slot <= 40; ++slot) {
    const auto n = static_cast<float>(slot + 1);
    EXPECT_EQ(result.outputs[slot], same({n, 2 * n, 3 * n, 4 * n}));
  }
}

}  // namespace
}  // namespace rastrum::compiler::test
