// Operands for the float tests: every pair of corner cases, then seeded random ones.
#pragma once

#include <bit>
#include <cstdint>
#include <random>
#include <vector>

namespace rastrum::golden {

inline std::uint32_t bits_of(float x) { return std::bit_cast<std::uint32_t>(x); }
inline float float_of(std::uint32_t bits) { return std::bit_cast<float>(bits); }

struct Operands {
  float a;
  float b;
  float c;
  int bits;  // 1 to 24
};

inline std::vector<float> corner_cases() {
  std::vector<float> values;
  for (const std::uint32_t exponent :
       {0, 1, 2, 101, 102, 103, 125, 126, 127, 128, 133, 134, 149, 150, 157, 158, 253, 254, 255}) {
    for (const std::uint32_t fraction : {0, 1, 0x400000, 0x7c0000, 0x7ffffe, 0x7fffff}) {
      values.push_back(float_of(exponent << 23 | fraction));
      values.push_back(-values.back());
    }
  }
  return values;
}

/// Any bits, or a number near 1; often with a run of zeros or ones, to cause ties and carries.
inline std::uint32_t random_operand(std::mt19937& random) {
  std::uint32_t bits = random();
  if (random() % 2 == 0) bits = (bits & 0x807fffff) | (100 + random() % 60) << 23;
  const std::uint32_t run = (1U << random() % 24) - 1;
  switch (random() % 8) {
    case 0:
    case 1: return bits & ~run;
    case 2: return bits | run;
    case 3: return static_cast<std::int32_t>(bits) >> random() % 32;
    default: return bits;
  }
}

inline std::vector<Operands> test_operands(int random_count, std::uint32_t seed = 1) {
  std::mt19937 random(seed);
  std::vector<Operands> all;
  const auto append = [&](float a, float b) {
    all.push_back({a, b, float_of(random_operand(random)), static_cast<int>(1 + random() % 24)});
  };
  const std::vector<float> corners = corner_cases();
  for (const float a : corners) {
    for (const float b : corners) append(a, b);
  }
  for (int i = 0; i < random_count; ++i) {
    const std::uint32_t a = random_operand(random);
    const std::uint32_t other = random_operand(random);
    // One pair in four nearly cancels.
    append(float_of(a), float_of(i % 4 == 0 ? a ^ other >> random() % 32 : other));
  }
  return all;
}

}  // namespace rastrum::golden
