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

HWY_INLINE void weigh(const arch::WeightPlanes& planes, std::span<const arch::RasterQuad> quads,
                      PixelWeights& out) {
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
    const Floats inverse_w = inverse_w_plane.at(x, y);
    const Floats i = i_plane.at(x, y);
    const Floats j = j_plane.at(x, y);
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

}  // namespace

void interpolate(const arch::InterpolatorState& state, const arch::WeightPlanes& weights,
                 const Varyings& varyings, std::span<const arch::RasterQuad> quads,
                 std::span<arch::QuadBeat> beats) {
  PixelWeights pixels;
  weigh(weights, quads, pixels);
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
          beat.lanes = quads[quad].coverage;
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
      } else if (input.varying >= state.varying_count) {
        write([&](std::size_t) { return zero; });
      } else if (input.source == InputSource::kFlat || weights.point) {
        const Floats flat = spread(varying.value[std::min<int>(varying.provoking, 2)], components);
        write([&](std::size_t) { return flat; });
      } else {
        const Floats base = flushed(spread(varying.value[0], components));
        const auto rise = [&](int vertex) {
          return flushed(hn::Sub(flushed(spread(varying.value[vertex], components)), base));
        };
        const Floats rise1 = rise(1);
        const Floats rise2 = rise(2);
        const Weights& by =
            input.source == InputSource::kAffine ? pixels.affine : pixels.perspective;
        write([&](std::size_t quad) {
          return fp::canonical(hn::Add(times(by.j.of_quad(quad), rise2),
                                       plus(times(by.i.of_quad(quad), rise1), base)));
        });
      }
    }
  }
}

}  // namespace rastrum::golden
