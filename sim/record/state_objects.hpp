#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "firmware/api/state.hpp"
#include "sim/record/words.hpp"

// virgl's state objects, each decoded from the words that follow its handle. A field that has no
// effect keeps its default, so that it causes no command in the trace.
namespace rastrum::record {

struct Blending {
  std::array<api::SetBlend, api::kColorTargets> targets{};
  bool alpha_to_coverage = false;
  bool alpha_to_one = false;
};

struct FragmentTests {
  api::SetAlphaTest alpha;
  api::SetDepthTest depth;
  std::array<api::SetStencilTest, 2> stencil;  ///< The back is off if it follows the front.
};

/// Each `buffer` is the number of a vertex buffer slot.
using VertexElements = std::vector<api::SetVertexAttribute>;

struct View {
  std::uint32_t handle = 0;
  std::uint32_t virgl_format = 0;
  std::uint32_t first_level = 0;
  std::uint32_t last_level = 0;
  std::uint32_t layer = 0;
  std::uint32_t last_layer = 0;
  std::uint32_t first_element = 0;  ///< Of a buffer, in place of levels and layers.
  std::uint32_t last_element = 0;
  std::array<api::Swizzle, 4> swizzle{};
};

/// Takes the stream output table that comes before a shader's text, if there is one.
void decode_captures(Words& words, api::CreateShader& shader);
Blending decode_blend(Words words);
api::SetRasterizer decode_rasterizer(Words words);
FragmentTests decode_fragment_tests(Words words);
VertexElements decode_vertex_elements(Words words);
/// With only the sampler's fields set.
api::SetTexture decode_sampler(Words words);
View decode_sampler_view(Words words);
View decode_surface(Words words);

}  // namespace rastrum::record
