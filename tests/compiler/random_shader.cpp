#include "tests/compiler/random_shader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rastrum::compiler::test {
namespace {

constexpr const char* kLetters = "xyzw";
constexpr int kMaxDepth = 4;
constexpr Vec4 kImmediate = {0, 1, 2, -3};

struct Operation {
  const char* name;
  int sources;
  float (*apply)(const Vec4& a, const Vec4& b, const Vec4& c, int i);
  const char* suffix = "";
};

using V = const Vec4&;
constexpr auto kOperations = std::to_array<Operation>({
    {"MOV", 1, [](V a, V, V, int i) { return a[i]; }},
    {"ADD", 2, [](V a, V b, V, int i) { return a[i] + b[i]; }},
    {"MUL", 2, [](V a, V b, V, int i) { return a[i] * b[i]; }},
    {"MAD", 3, [](V a, V b, V c, int i) { return a[i] * b[i] + c[i]; }},
    {"MAX", 2, [](V a, V b, V, int i) { return std::max(a[i], b[i]); }},
    {"SLT", 2, [](V a, V b, V, int i) { return a[i] < b[i] ? 1.0F : 0.0F; }},
    {"SEQ", 2, [](V a, V b, V, int i) { return a[i] == b[i] ? 1.0F : 0.0F; }},
    {"CMP", 3, [](V a, V b, V c, int i) { return a[i] < 0 ? b[i] : c[i]; }},
    {"DP2", 2, [](V a, V b, V, int) { return a[0] * b[0] + a[1] * b[1]; }},
    {"TEX", 1,
     [](V a, V, V, int i) {
       return texel(1, {a[0], a[1]})[i];
     },
     ", SAMP[1], 2D"},
    {"TXB", 1, [](V a, V, V, int i) { return texel(2, a)[i]; }, ", SAMP[2], CUBE"},
    {"TXD", 3, [](V a, V b, V c, int i) { return (i < 3 ? b[i] + 2 * c[i] : 0) + texel(3, a)[i]; },
     ", SAMP[3], SHADOWCUBE"},
    {"TXL2", 2,
     [](V a, V b, V, int i) { return (i == 0 ? a[3] : 0) + texel(4, {a[0], a[1], a[2], b[0]})[i]; },
     ", SAMP[4], SHADOW2D_ARRAY"},
});

}  // namespace

RandomShader::RandomShader(unsigned seed) : random_(seed) {
  for (const Vec4& vector : random_quad()) {
    constants_.insert(constants_.end(), vector.begin(), vector.end());
  }
  body_ = "DCL CONST[0..3]\nDCL TEMP[0..3], ARRAY(1)\nDCL TEMP[8]\nIMM[0] FLT32 {0, 1, 2, -3}\n";
  main_ = block(0, 0);
  body_ += "MOV OUT[0], TEMP[0]";
}

Quad RandomShader::random_quad() {
  Quad quad;
  for (Vec4& vector : quad) {
    for (float& x : vector) x = static_cast<float>(below(6) - 2);
  }
  return quad;
}

RandomShader::Thread RandomShader::evaluate(const Vec4& first, const Vec4& second) const {
  Thread thread{.inputs = {first, second}};
  main_(thread);
  return thread;
}

// ADDR[0].x is always IN[0].x, set again before each use.
RandomShader::Source RandomShader::place() {
  const int index = below(4);
  const auto constant = [this](int at) {
    if (at < 0 || at >= 4) return Vec4{};
    const float* words = &constants_[4 * at];
    return Vec4{words[0], words[1], words[2], words[3]};
  };
  const auto address = [=](const Thread& t) { return static_cast<int>(t.inputs[0][0]) + index; };
  const int kind = below(20);
  if (kind < 2) body_ += "ARL ADDR[0].x, IN[0].x\n";
  if (kind == 0) {
    return {fmt::format("CONST[ADDR[0].x+{}]", index),
            [=](const Thread& t) { return constant(address(t)); }};
  }
  if (kind == 1) {
    return {fmt::format("TEMP[ADDR[0].x+{}](1)", index), [=](const Thread& t) {
              return address(t) >= 0 && address(t) < 4 ? t.temporaries[address(t)] : Vec4{};
            }};
  }
  if (kind < 4) return {"IMM[0]", [](const Thread&) { return kImmediate; }};
  if (kind < 6)
    return {fmt::format("CONST[{}]", index), [=](const Thread&) { return constant(index); }};
  if (kind < 11)
    return {fmt::format("IN[{}]", index % 2), [=](const Thread& t) { return t.inputs[index % 2]; }};
  return {fmt::format("TEMP[{}]", index), [=](const Thread& t) { return t.temporaries[index]; }};
}

RandomShader::Source RandomShader::source() {
  const Source base = place();
  const std::array swizzle = {below(4), below(4), below(4), below(4)};
  const bool absolute = below(6) == 0;
  const bool negate = below(4) == 0;
  std::string text = base.text + ".";
  for (const int component : swizzle) text += kLetters[component];
  return {fmt::format("{0}{1}{2}{1}", negate ? "-" : "", absolute ? "|" : "", text),
          [=](const Thread& thread) {
            Vec4 result;
            for (int i = 0; i < 4; ++i) {
              const float x = base.read(thread)[swizzle[i]];
              result[i] = (negate ? -1.0F : 1.0F) * (absolute ? std::abs(x) : x);
            }
            return result;
          }};
}

RandomShader::Statement RandomShader::assignment() {
  const Operation& operation = kOperations[below(kOperations.size())];
  const std::array sources = {source(), source(), source()};
  const int index = below(4);
  const int mask = 1 + below(15);
  const bool saturate = below(8) == 0;
  const bool indirect = below(20) == 0;
  if (indirect) body_ += "ARL ADDR[0].x, IN[0].x\n";
  body_ += fmt::format("{}{} ", operation.name, saturate ? "_SAT" : "");
  body_ +=
      indirect ? fmt::format("TEMP[ADDR[0].x+{}](1).", index) : fmt::format("TEMP[{}].", index);
  for (int i = 0; i < 4; ++i) body_.append(mask >> i & 1, kLetters[i]);
  for (int i = 0; i < operation.sources; ++i) body_ += ", " + sources[i].text;
  body_ += fmt::format("{}\n", operation.suffix);
  return [=](Thread& thread) {
    const Vec4 a = sources[0].read(thread);
    const Vec4 b = sources[1].read(thread);
    const Vec4 c = sources[2].read(thread);
    const int target = index + (indirect ? static_cast<int>(thread.inputs[0][0]) : 0);
    for (int i = 0; i < 4 && target >= 0 && target < 4; ++i) {
      if ((mask >> i & 1) == 0) continue;
      const float x = operation.apply(a, b, c, i);
      thread.overflowed |= !std::isfinite(x);
      thread.temporaries[target][i] = saturate ? std::clamp(x, 0.0F, 1.0F) : x;
    }
    return Flow::kNext;
  };
}

RandomShader::Statement RandomShader::conditional(int depth, int loops) {
  const Source a = source();
  const Source b = source();
  const bool compares = below(3) != 0;
  body_ += compares ? fmt::format("SLT TEMP[8].x, {}, {}\nIF TEMP[8].x\n", a.text, b.text)
                    : fmt::format("IF {}\n", a.text);
  const Statement taken = block(depth + 1, loops);
  Statement otherwise = [](Thread&) { return Flow::kNext; };
  if (below(2) == 0) {
    body_ += "ELSE\n";
    otherwise = block(depth + 1, loops);
  }
  body_ += "ENDIF\n";
  return [=](Thread& thread) {
    const float x = a.read(thread)[0];
    return (compares ? x < b.read(thread)[0] : x != 0) ? taken(thread) : otherwise(thread);
  };
}

RandomShader::Statement RandomShader::loop(int depth, int loops) {
  const int counter = 4 + loops;
  const int limit = below(4);
  body_ += fmt::format(
      "MOV TEMP[{0}].x, IMM[0].x\nBGNLOOP\nSGE TEMP[8].x, TEMP[{0}].x, |IN[1].{1}|\n"
      "IF TEMP[8].x\nBRK\nENDIF\nADD TEMP[{0}].x, TEMP[{0}].x, IMM[0].y\n",
      counter, kLetters[limit]);
  const Statement body = block(depth + 1, loops + 1);
  body_ += "ENDLOOP\n";
  return [=](Thread& thread) {
    const int passes = static_cast<int>(std::abs(thread.inputs[1][limit]));
    for (int pass = 0; pass < passes; ++pass) {
      if (body(thread) == Flow::kBreak) break;
    }
    return Flow::kNext;
  };
}

RandomShader::Statement RandomShader::statement(int depth, int loops) {
  const int kind = below(100);
  if (kind < 20 && depth < kMaxDepth) return conditional(depth, loops);
  if (kind < 30 && depth < kMaxDepth) return loop(depth, loops);
  if (kind >= 90 && loops > 0) {
    const bool breaks = kind % 2 == 0;
    body_ += breaks ? "BRK\n" : "CONT\n";
    return [=](Thread&) { return breaks ? Flow::kBreak : Flow::kContinue; };
  }
  if (kind == 30 && depth > 0) {
    const Source tested = source();
    body_ += fmt::format("KILL_IF {}\n", tested.text);
    return [=](Thread& thread) {
      thread.discarded |= std::ranges::min(tested.read(thread)) < 0;
      return Flow::kNext;
    };
  }
  return assignment();
}

RandomShader::Statement RandomShader::block(int depth, int loops) {
  std::vector<Statement> statements(depth == 0 ? 4 + below(12) : below(6));
  for (Statement& next : statements) next = statement(depth, loops);
  return [=](Thread& thread) {
    for (const Statement& next : statements) {
      if (const Flow flow = next(thread); flow != Flow::kNext) return flow;
    }
    return Flow::kNext;
  };
}

}  // namespace rastrum::compiler::test
