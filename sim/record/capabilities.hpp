#pragma once

#include <array>
#include <cstdint>

#include "firmware/api/sample_positions.hpp"
#include "firmware/api/state.hpp"
#include "sim/record/formats.hpp"

// What we tell Mesa that the hardware can do, in the layout of virgl's capability sets. Mesa makes
// OpenGL 3.3 and ES 3.0 of it.
namespace rastrum::record {

inline constexpr std::uint32_t kMaxTextureSide = 8192;
inline constexpr std::uint32_t kConstantBytes = 1024 * 16;

inline constexpr std::uint32_t kUniformBlockBytes = 1 << 16;

/// A byte for each sample, x above y. The patterns of 2, 4 and 8 start at bytes 0, 4 and 8.
constexpr std::array<std::uint8_t, 32> packed_sample_positions() {
  std::array<std::uint8_t, 32> bytes{};
  for (std::uint32_t samples = 2; samples <= api::kMaxSamples; samples *= 2) {
    for (std::uint32_t i = 0; i < samples; ++i) {
      const api::SamplePosition position = api::sample_positions(samples)[i];
      bytes[samples / 4 * 4 + i] = position.x << 4 | position.y;
    }
  }
  return bytes;
}

struct CapabilitiesV1 {
  static constexpr std::uint32_t kIndependentBlending = 1U << 0 | 1U << 1;
  static constexpr std::uint32_t kRenderConditions = 1U << 4 | 1U << 28;
  static constexpr std::uint32_t kFirstInstance = 1U << 5;
  static constexpr std::uint32_t kRestart = 1U << 6;
  /// For the context, and for each texture.
  static constexpr std::uint32_t kSeamlessCubes = 1U << 10 | 1U << 17;
  static constexpr std::uint32_t kOcclusionQuery = 1U << 11;
  static constexpr std::uint32_t kPausedStreamOutput = 1U << 13;
  static constexpr std::uint32_t kMultisampleTextures = 1U << 14;
  /// Without it Mesa turns gl_FragCoord over in the shader, yet still declares a lower left origin.
  static constexpr std::uint32_t kLowerLeftOrigin = 1U << 15;
  static constexpr std::uint32_t kDepthClamp = 1U << 16;
  static constexpr std::uint32_t kMirrorClamp = 1U << 21;
  static constexpr std::uint32_t kOffsetClamp = 1U << 30;

  std::uint32_t version = 2;
  FormatMask sampler_formats = texture_formats();
  FormatMask render_formats = target_formats();
  FormatMask unread_masks[2]{};
  /// Without the colour-clamping bit, Mesa clamps in the shaders.
  std::uint32_t features = kIndependentBlending | kRenderConditions | kFirstInstance | kRestart |
                           kSeamlessCubes | kOcclusionQuery | kPausedStreamOutput |
                           kMultisampleTextures | kLowerLeftOrigin | kDepthClamp | kMirrorClamp |
                           kOffsetClamp;
  std::uint32_t glsl_level = 330;
  std::uint32_t array_layers = kMaxTextureSide;
  std::uint32_t stream_output_buffers = api::kStreamOutputs;
  std::uint32_t dual_source_targets = 1;
  std::uint32_t color_targets = api::kColorTargets;
  std::uint32_t samples = api::kMaxSamples;
  std::uint32_t primitives = primitive_mask();
  std::uint32_t texture_buffer_texels = 1 << 24;
  std::uint32_t uniform_blocks = api::kUniformBlocks;
  std::uint32_t viewports = 1;
  std::uint32_t gather_components = 0;
};

struct CapabilitiesV2 {
  struct Range {
    float min = 1, max = 255;
  };

  static constexpr std::uint32_t kSrgbWriteControl = 1U << 15;
  static constexpr std::uint32_t kMixedTargetFormats = 1U << 18;
  static constexpr std::uint32_t kClipHalfZ = 1U << 27;

  CapabilitiesV1 v1;
  Range point_size, smooth_point_size, line_width, smooth_line_width;
  float lod_bias = 15;
  std::uint32_t geometry_vertices = 256;
  std::uint32_t geometry_components = 1024;
  std::uint32_t varyings = 32;
  std::uint32_t vertex_attributes = api::kVertexAttributes;
  std::uint32_t patch_varyings = 0;
  std::int32_t texel_offsets[4] = {-8, 7};
  std::uint32_t texture_buffer_alignment = 16;
  std::uint32_t uniform_buffer_alignment = 16;
  std::uint32_t shader_buffer_alignment = 0;
  std::uint32_t features = kSrgbWriteControl | kMixedTargetFormats | kClipHalfZ;
  std::array<std::uint8_t, 32> sample_locations = packed_sample_positions();
  std::uint32_t vertex_stride_bytes = 2048;
  std::uint32_t image_and_compute_limits[13]{};
  std::uint32_t texture_2d_side = kMaxTextureSide;
  std::uint32_t texture_3d_side = kMaxTextureSide;
  std::uint32_t cube_side = kMaxTextureSide;
  std::uint32_t buffer_and_atomic_limits[15]{};
  std::uint32_t feature_check_version = 13;
  FormatMask read_back_formats = texture_formats();
  FormatMask scanout_formats = window_formats();
  std::uint32_t features_v2 = 0;
  std::uint32_t video_memory = 0;
  char renderer[64] = "Rastrum";
  float anisotropy = 16;
  std::uint32_t samplers = api::kTextureSlots;
  FormatMask multisample_formats = target_formats();
  std::uint32_t constant_bytes[6] = {kConstantBytes, kConstantBytes, kConstantBytes};
  std::uint32_t video[129]{};
  std::uint32_t uniform_block_bytes = kUniformBlockBytes;
};

static_assert(sizeof(CapabilitiesV1) == 308 && sizeof(CapabilitiesV2) == 1376);

}  // namespace rastrum::record
