// Golden's decoders and the RTL's, on the sixteen texels of a block.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "model/arch/contract/common.hpp"

namespace rastrum::test {

/// A block or an element, or a texel's channels.
using Words = std::array<std::uint32_t, 4>;
using Texels = std::array<Words, 16>;

struct Encoding {
  arch::Format format;
  arch::Number number = arch::Number::kUnorm;
  bool srgb = false;
};

/// What the decoders take in one cycle.
struct Job {
  Encoding encoding;
  Texels words;
};

inline Job whole_block(Encoding encoding, const Words& block) {
  Job job{encoding};
  job.words.fill(block);
  return job;
}

/// Texel i of block i. Words beyond the element's size are zero.
Texels golden_decompress(const Job& job);
Texels golden_unpack(const Job& job);

/// The jobs go through the pipeline back to back, with random idle cycles of random inputs.
std::vector<Texels> rtl_decompress(std::span<const Job> jobs);
std::vector<Texels> rtl_unpack(std::span<const Job> jobs);

/// The values of a UNORM, SNORM or float texel.
std::array<float, 4> as_color(Encoding encoding, const Words& channels);

/// Every mode is common, and so are extreme bytes.
Words random_block(arch::Format format, std::mt19937_64& random);

/// Each compressed format, with each number that changes its decoding.
std::vector<Encoding> compressed_encodings();

}  // namespace rastrum::test
