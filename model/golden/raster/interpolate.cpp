#include "model/golden/raster/interpolate.hpp"

#include <algorithm>

#include "model/golden/numeric/transcendental.hpp"
#include "model/golden/raster/plane.hpp"

namespace rastrum::golden {
namespace {

using arch::InputSource;

constexpr FloatTag kFloats;
constexpr IntTag kInts;

/// A value for each pixel of a batch of quads.
struct alignas(64) PixelValues : std::array<float, 4 * kInterpolationBatch> {
  Floats of_quad(std::size_t quad) const { return hn::LoadDup128(kFloats, data() + 4 * quad); }
};

struct Weights {
  PixelValues i;
  PixelValues j;
};

struct PixelWeights {
  Weights perspective;
  Weights affine;
  PixelValues inverse_w;
};

bool is_displaced(const arch::RasterQuad& quad) {
  return std::bit_cast<std::uint32_t>(quad.centroids) != 0;
}

/// Pixels from each quad's first centre to its pixels' centroids.
struct Centroids {
  Centroids(const arch::SamplePattern& samples, std::span<const arch::RasterQuad> quads) {
    for (std::size_t i = 0; i < 4 * quads.size(); ++i) {
      const unsigned sample = quads[i / 4].centroids[i % 4];
      const auto along = [&](const auto& positions, int pixel) {
        return fp::from_int(16 * pixel + (sample == 0 ? 0 : positions[(sample - 1) & 7] - 8)) / 16;
      };
      x[i] = along(samples.x, static_cast<int>(i & 1));
      y[i] = along(samples.y, static_cast<int>(i >> 1 & 1));
      displaced[i] = is_displaced(quads[i / 4]) ? 1 : 0;
    }
  }

  PixelValues x{};
  PixelValues y{};
  PixelValues displaced{};  ///< 0 in a quad whose centroids are all centres.
};

/// At the pixels' centres, if there are no `centroids`.
HWY_INLINE void weigh(const arch::WeightPlanes& planes, std::span<const arch::RasterQuad> quads,
                      const Centroids* centroids, PixelWeights& out) {
  const QuadPlane inverse_w_plane(planes.planes[0]);
  const QuadPlane i_plane(planes.planes[1]);
  const QuadPlane j_plane(planes.planes[2]);
  const Floats w1 = fp::flush(hn::Set(kFloats, planes.w1));
  const Floats w2 = fp::flush(hn::Set(kFloats, planes.w2));
  for (std::size_t lane = 0; lane < 4 * quads.size(); lane += kLanes) {
    Ints places = hn::Zero(kInts);
#pragma GCC unroll 4
    for (std::size_t k = kLanes / 4; k > 0; --k) {
      const arch::RasterQuad& quad = quads[std::min(lane / 4 + k, quads.size()) - 1];
      places =
          hn::IfThenElse(hn::FirstN(kInts, 4 * k), hn::Set(kInts, quad.x | quad.y << 16), places);
    }
    const Floats x = from_anchor(hn::And(places, hn::Set(kInts, 0xffff)), planes.anchor_x);
    const Floats y = from_anchor(hn::ShiftRight<16>(places), planes.anchor_y);
    const auto evaluate = [&](const QuadPlane& plane) {
      if (centroids == nullptr) return plane.at(x, y);
      return choose(hn::Eq(hn::Load(kFloats, &centroids->displaced[lane]), hn::Zero(kFloats)),
                    plane.at(x, y),
                    plane.at(x, y, hn::Load(kFloats, &centroids->x[lane]),
                             hn::Load(kFloats, &centroids->y[lane])));
    };
    const Floats inverse_w = evaluate(inverse_w_plane);
    const Floats i = evaluate(i_plane);
    const Floats j = evaluate(j_plane);
    // Flat geometry is common, and the table's look-up is the slowest step.
    const bool all_ones = hn::AllTrue(kFloats, hn::Eq(inverse_w, hn::Set(kFloats, 1)));
    const Floats w = all_ones ? inverse_w : fp::reciprocal(inverse_w);
    hn::Store(inverse_w, kFloats, &out.inverse_w[lane]);
    hn::Store(times(i, w), kFloats, &out.perspective.i[lane]);
    hn::Store(times(j, w), kFloats, &out.perspective.j[lane]);
    hn::Store(times(i, w1), kFloats, &out.affine.i[lane]);
    hn::Store(times(j, w2), kFloats, &out.affine.j[lane]);
  }
}

/// The components that the lanes of a beat hold, from `first_lane` on.
HWY_INLINE Ints components_at(std::size_t first_lane) {
  return hn::ShiftRight<2>(hn::Iota(kInts, first_lane));
}

HWY_INLINE Floats spread(const std::array<float, 4>& vector, Ints components) {
  return hn::TableLookupLanes(hn::LoadDup128(kFloats, vector.data()),
                              hn::IndicesFromVec(kFloats, components));
}

HWY_INLINE Floats pick(Ints components, Floats x, Floats y, Floats z, Floats w) {
  const auto odd = hn::TestBit(components, hn::Set(kInts, 1));
  return choose(hn::TestBit(components, hn::Set(kInts, 2)), choose(odd, w, z), choose(odd, y, x));
}

/// The centres of the four pixels of a quad along one axis; `lane_bit` is set in the further ones.
HWY_INLINE Floats centres(std::int32_t first, std::int32_t lane_bit) {
  const auto further = hn::TestBit(hn::Iota(kInts, 0), hn::Set(kInts, lane_bit));
  return hn::Add(hn::Set(kFloats, fp::from_int(first)),
                 choose(further, hn::Set(kFloats, 1.5F), hn::Set(kFloats, 0.5F)));
}

/// The pixels with any sample.
std::uint8_t lanes_of(std::uint32_t coverage) {
  coverage |= coverage >> 16;
  coverage |= coverage >> 8;
  return (coverage | coverage >> 4) & 15;
}

HWY_INLINE Floats shares(const arch::RasterQuad& quad) {
  std::array<float, 4> eighths;
  std::ranges::copy(quad.eighths, eighths.begin());
  return hn::Mul(hn::LoadDup128(kFloats, eighths.data()), hn::Set(kFloats, 0.125F));
}

}  // namespace

void interpolate(const arch::InterpolatorState& state, const arch::WeightPlanes& weights,
                 const Varyings& varyings, std::span<const arch::RasterQuad> quads,
                 std::span<arch::QuadBeat> beats) {
  PixelWeights pixels;
  weigh(weights, quads, nullptr, pixels);
  PixelWeights at_centroids;
  const bool displaces = state.samples.count_log2 != 0 &&
                         std::ranges::any_of(quads, is_displaced) &&
                         std::ranges::any_of(std::span(state.inputs).first(state.input_count),
                                             &arch::FragmentInput::centroid);
  if (displaces) {
    const Centroids centroids(state.samples, quads);
    weigh(weights, quads, &centroids, at_centroids);
  }
  Weights of_corner;
  if (weights.corner != 0) {
    of_corner.i.fill(weights.corner == 2 ? 1 : 0);
    of_corner.j.fill(weights.corner == 3 ? 1 : 0);
  }
  std::array<std::uint8_t, kInterpolationBatch> lanes;
  for (std::size_t quad = 0; quad < quads.size(); ++quad)
    lanes[quad] = lanes_of(quads[quad].coverage);
  const Floats zero = hn::Zero(kFloats);
  const Floats one = hn::Set(kFloats, 1);
  const std::size_t input_count = state.input_count;
  for (std::size_t slot = 0; slot < input_count; ++slot) {
    const arch::FragmentInput input = state.inputs[slot];
    const arch::PrimitiveBeat& varying = varyings[input.varying];
    for (std::size_t lane = 0; lane < 16; lane += kLanes) {
      const Ints components = components_at(lane);
      const auto used =
          hn::TestBit(hn::Set(kInts, input.components), hn::Shl(hn::Set(kInts, 1), components));
      const auto write = [&](auto value_of_quad) {
        for (std::size_t quad = 0; quad < quads.size(); ++quad) {
          arch::QuadBeat& beat = beats[quad * input_count + slot];
          hn::StoreU(as_uints(hn::IfThenElseZero(used, as_ints(value_of_quad(quad)))), UintTag{},
                     beat.value[lane / 4].data());
          beat.token = arch::Token::kData;
          beat.lanes = lanes[quad];
          beat.closes_warp = false;
        }
      };
      if (input.source == InputSource::kPosition) {
        write([&](std::size_t quad) {
          return pick(components, centres(quads[quad].x, 1), centres(quads[quad].y, 2),
                      hn::LoadDup128(kFloats, quads[quad].depth.data()),
                      fp::canonical(pixels.inverse_w.of_quad(quad)));
        });
      } else if (input.source == InputSource::kFace) {
        write([&](std::size_t quad) {
          return pick(components, quads[quad].front ? one : hn::Neg(one), zero, zero, one);
        });
      } else if (input.source == InputSource::kSprite) {
        write([&](std::size_t quad) {
          return fp::canonical(pick(components, pixels.affine.i.of_quad(quad),
                                    pixels.affine.j.of_quad(quad), zero, one));
        });
      } else if (input.source == InputSource::kCoverage) {
        write([&](std::size_t quad) {
          return pick(components, shares(quads[quad]), zero, zero, one);
        });
      } else if (input.varying >= state.varying_count) {
        write([&](std::size_t) { return zero; });
      } else if (input.source == InputSource::kFlat || (weights.point && weights.corner == 0)) {
        const Floats flat = spread(varying.value[std::min<int>(varying.provoking, 2)], components);
        write([&](std::size_t) { return flat; });
      } else {
        const Floats base = flushed(spread(varying.value[0], components));
        const auto rise = [&](int vertex) {
          return flushed(hn::Sub(flushed(spread(varying.value[vertex], components)), base));
        };
        const Floats rise1 = rise(1);
        const Floats rise2 = rise(2);
        const PixelWeights& at = displaces && input.centroid ? at_centroids : pixels;
        const Weights& by = weights.corner != 0                    ? of_corner
                            : input.source == InputSource::kAffine ? at.affine
                                                                   : at.perspective;
        write([&](std::size_t quad) {
          return fp::canonical(hn::Add(times(by.j.of_quad(quad), rise2),
                                       plus(times(by.i.of_quad(quad), rise1), base)));
        });
      }
    }
  }
}

}  // namespace rastrum::golden
