#pragma once

#include <array>
#include <cstdint>

#include "firmware/api/state.hpp"
#include "sim/record/formats.hpp"

// What we tell Mesa that the hardware can do, in the layout of virgl's capability sets. Mesa makes
// OpenGL 2.1 and ES 2.0 of it.
namespace rastrum::record {

inline constexpr std::uint32_t kMaxTextureSide = 8192;
inline constexpr std::uint32_t kConstantBytes = 1024 * 16;

struct CapabilitiesV1 {
  /// For the context, and for each texture.
  static constexpr std::uint32_t kSeamlessCubes = 1U << 10 | 1U << 17;
  static constexpr std::uint32_t kMirrorClamp = 1U << 21;
  /// OpenGL 1.5 needs it. A query is refused when it is used.
  static constexpr std::uint32_t kOcclusionQuery = 1U << 11;
  /// Without it Mesa turns gl_FragCoord over in the shader, yet still declares a lower left origin.
  static constexpr std::uint32_t kLowerLeftOrigin = 1U << 15;

  std::uint32_t version = 2;
  FormatMask sampler_formats = texture_formats();
  FormatMask render_formats = color_target_formats();
  FormatMask unread_masks[2]{};
  /// Without the colour-clamping bit, Mesa clamps in the shaders.
  std::uint32_t features = kSeamlessCubes | kMirrorClamp | kOcclusionQuery | kLowerLeftOrigin;
  std::uint32_t glsl_level = 120;
  std::uint32_t array_layers = kMaxTextureSide;
  std::uint32_t stream_output_buffers = 0;
  std::uint32_t dual_source_targets = 0;
  std::uint32_t color_targets = api::kColorTargets;
  std::uint32_t samples = 0;
  /// Mesa makes triangles of quads and polygons.
  std::uint32_t primitive_mask = (2U << static_cast<int>(api::Primitive::MAX)) - 1;
  std::uint32_t texture_buffer_texels = 0;
  std::uint32_t uniform_blocks = 1;
  std::uint32_t viewports = 1;
  std::uint32_t gather_components = 0;
};

struct CapabilitiesV2 {
  struct Range {
    float min = 1, max = 255;
  };

  CapabilitiesV1 v1;
  Range point_size, smooth_point_size, line_width, smooth_line_width;
  float lod_bias = 15;
  std::uint32_t geometry_limits[2]{};
  std::uint32_t varyings = 16;
  std::uint32_t vertex_attributes = api::kVertexAttributes;
  std::uint32_t patch_varyings = 0;
  std::int32_t texel_offsets[4]{};
  std::uint32_t texture_buffer_alignment = 0;
  std::uint32_t uniform_buffer_alignment = 16;
  std::uint32_t shader_buffer_alignment = 0;
  std::uint32_t features = 0;
  std::uint32_t sample_locations[8]{};
  std::uint32_t vertex_stride_bytes = 2048;
  std::uint32_t image_and_compute_limits[13]{};
  std::uint32_t texture_2d_side = kMaxTextureSide;
  std::uint32_t texture_3d_side = kMaxTextureSide;
  std::uint32_t cube_side = kMaxTextureSide;
  std::uint32_t buffer_and_atomic_limits[15]{};
  std::uint32_t feature_check_version = 13;
  FormatMask read_back_formats = texture_formats();
  FormatMask scanout_formats = color_target_formats();
  std::uint32_t features_v2 = 0;
  std::uint32_t video_memory = 0;
  char renderer[64] = "Rastrum";
  float anisotropy = 16;
  std::uint32_t samplers = api::kTextureSlots;
  FormatMask multisample_formats{};
  std::uint32_t constant_bytes[6] = {kConstantBytes, kConstantBytes};
  std::uint32_t video[129]{};
  std::uint32_t uniform_block_bytes = kConstantBytes;
};

static_assert(sizeof(CapabilitiesV1) == 308 && sizeof(CapabilitiesV2) == 1376);

}  // namespace rastrum::record
