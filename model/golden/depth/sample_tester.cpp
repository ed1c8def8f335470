#include "model/golden/depth/sample_tester.hpp"

#include <cstring>

namespace rastrum::golden {
namespace {

using arch::Format;
using arch::kLineBytes;

constexpr int kPackedStencilShift = 24;

/// The elements of a quad in a tile: two runs of two.
template <Format kFormat>
struct QuadElements {
  static constexpr arch::TileShape kShape{kFormat};
  static constexpr std::size_t kRunBytes = std::size_t{2} << kShape.element_shift;
  static constexpr std::size_t kRowBytes = kRunBytes / 2 << kShape.width_shift;
  using Words = hn::FixedTag<std::uint16_t, 4>;

  HWY_INLINE explicit QuadElements(const std::uint8_t* first) {
    std::array<std::uint32_t, kRunBytes / 2> words;
    std::memcpy(words.data(), first, kRunBytes);
    std::memcpy(&words[words.size() / 2], first + kRowBytes, kRunBytes);
    if constexpr (kFormat == Format::kZ16) {
      const auto* const halves = reinterpret_cast<const std::uint8_t*>(words.data());
      low = hn::PromoteTo(Uint4Tag{},
                          hn::BitCast(Words{}, hn::LoadU(hn::Full64<std::uint8_t>{}, halves)));
    } else if constexpr (kFormat == Format::kR32g32) {
      hn::LoadInterleaved2(Uint4Tag{}, words.data(), low, high);
    } else {
      const hn::Full64<std::uint32_t> run;
      low = hn::Combine(Uint4Tag{}, hn::LoadU(run, &words[2]), hn::LoadU(run, words.data()));
    }
  }

  HWY_INLINE void store(std::uint8_t* first) const {
    std::array<std::uint32_t, kRunBytes / 2> words;
    if constexpr (kFormat == Format::kZ16) {
      const hn::Full64<std::uint32_t> pairs;
      hn::StoreU(hn::BitCast(pairs, hn::DemoteTo(Words{}, as_ints(low))), pairs, words.data());
    } else if constexpr (kFormat == Format::kR32g32) {
      hn::StoreInterleaved2(low, high, Uint4Tag{}, words.data());
    } else {
      hn::StoreU(low, Uint4Tag{}, words.data());
    }
    std::memcpy(first, words.data(), kRunBytes);
    std::memcpy(first + kRowBytes, &words[words.size() / 2], kRunBytes);
  }

  /// Floats that are not negative sort as their bits do; the others count as zero.
  HWY_INLINE Uint4 depths() const {
    if constexpr (kFormat == Format::kZ24s8) return hn::And(low, each_pixel(kDepthBits));
    return as_uints(hn::Max(as_ints(low), hn::Zero(Int4Tag{})));
  }
  HWY_INLINE Uint4 stencils() const {
    if constexpr (kFormat == Format::kZ24s8) return hn::ShiftRight<kPackedStencilShift>(low);
    return hn::And(high, each_pixel(0xff));
  }

  static constexpr std::uint32_t kDepthBits =
      kFormat == Format::kZ24s8 ? (1U << kPackedStencilShift) - 1 : ~0U;

  Uint4 low;
  Uint4 high = each_pixel(0);
};

}  // namespace

SampleTester::SampleTester(const arch::DepthStencilState& state, arch::Memory& memory,
                           Fifo<arch::PixelQuad>* log)
    : memory_(memory),
      log_(log),
      target_(state.target),
      pattern_(state.samples),
      tests_{DepthTest(state, state.stencil_back), DepthTest(state, state.stencil_front)},
      depth_min_(fp::saturate(state.depth_min)),
      depth_max_(fp::saturate(state.depth_max)),
      unorm_bits_(target_.format == Format::kZ24s8 ? kPackedStencilShift
                  : target_.format == Format::kZ16 ? 16
                                                   : 0) {}

float SampleTester::offset_of(float per_x, float per_y, unsigned sample) const {
  const auto from_centre = [](int sixteenths) { return static_cast<float>(sixteenths - 8) / 16; };
  return fp::add(fp::multiply(per_x, from_centre(pattern_.x[sample])),
                 fp::multiply(per_y, from_centre(pattern_.y[sample])));
}

template <Format kFormat>
HWY_INLINE SampleTester::Outcome SampleTester::test_as(const QuadSample& sample) const {
  using Elements = QuadElements<kFormat>;
  const std::uint32_t address =
      (target_.address & ~(kLineBytes - 1)) + sample.plane * target_.plane_bytes +
      Elements::kShape.offset_bytes(sample.x & ~1U, sample.y & ~1U, target_.tiles_per_row);
  std::array<std::uint8_t, kLineBytes> outside;
  const auto line = memory_.view(address & ~(kLineBytes - 1), kLineBytes);
  const bool exists = line.size() == kLineBytes;
  if (!exists) outside.fill(0);
  std::uint8_t* const first = (exists ? line.data() : outside.data()) + address % kLineBytes;

  Elements elements(first);
  const DepthTest& test = tests_[sample.front];
  const unsigned near = test.test_depth(sample.depths, elements.depths());
  unsigned pixels = sample.pixels;
  unsigned written = 0;
  Uint4 logged = each_pixel(0);
  if (test.tests_stencil()) {
    const auto [value, bits] = test.test_stencil(elements.stencils(), near, pixels);
    written = pixels_of(hn::Ne(bits, each_pixel(0)));
    if constexpr (kFormat == Format::kZ24s8) {
      logged = hn::ShiftLeft<kPackedStencilShift>(value);
      elements.low =
          hn::Or(hn::AndNot(hn::ShiftLeft<kPackedStencilShift>(bits), elements.low), logged);
    } else {
      logged = value;
      elements.high = hn::Or(hn::AndNot(bits, elements.high), value);
    }
  }
  pixels &= near;
  if (test.writes_depth()) {
    const Uint4 bits = hn::IfThenElseZero(lanes_of(pixels), each_pixel(Elements::kDepthBits));
    const Uint4 value = hn::And(sample.depths, bits);
    elements.low = hn::Or(hn::AndNot(bits, elements.low), value);
    logged = hn::Xor(logged, value);
    written |= pixels;
  }
  if (written == 0) return {pixels, false};
  elements.store(first);
  if (log_ != nullptr) {
    arch::PixelQuad entry{
        .primitive_id = sample.primitive_id, .plane = sample.plane, .x = sample.x, .y = sample.y};
    hn::StoreU(logged, Uint4Tag{}, entry.value.data());
    entry.written = written;
    log_->push(entry);
  }
  return {pixels, true};
}

HWY_FLATTEN SampleTester::Outcome SampleTester::test(const QuadSample& sample) const {
  switch (target_.format) {
    case Format::kZ24s8: return test_as<Format::kZ24s8>(sample);
    case Format::kZ16: return test_as<Format::kZ16>(sample);
    case Format::kR32: return test_as<Format::kR32>(sample);
    case Format::kR32g32: return test_as<Format::kR32g32>(sample);
    default: return {sample.pixels, false};
  }
}

}  // namespace rastrum::golden
