// Fills rectangles on the GPU with the driver's own shaders: what clears, blits and copies share.
#pragma once

#include <optional>

#include "firmware/driver/batch.hpp"
#include "firmware/driver/depth_state.hpp"
#include "firmware/driver/formats.hpp"
#include "firmware/driver/layout.hpp"
#include "firmware/driver/programs.hpp"
#include "firmware/driver/surface.hpp"

namespace rastrum::driver {

/// The same tiles, as one pixel for each element, in a format that the texture unit and the ROP
/// pass on unchanged.
View raw(Surface surface);

struct Paint {
  std::string_view shader;  ///< One of firmware/shaders.
  std::array<float, 8> constants{};
  api::Rect area;
  /// Sampled in texels, clamped to its edge; as a volume if it has several slices. Its storage is
  /// not a target's.
  Surface source;
  arch::Number number = arch::Number::kUnorm;
  arch::Filter filter = arch::Filter::kNearest;
  Swizzles swizzle = kIdentity;
  bool decode_srgb = false;
  View color;  ///< Either target is one plane.
  std::uint8_t color_mask = 0xf;
  bool alpha_blend = false;
  Surface depth;
  float depth_value = 0;
  arch::DepthStencilState tests = idle_depth_stencil();  ///< Its target is `depth`.
  bool conditional = false;
};

class Painter {
 public:
  Painter(Heap& heap, Batch& batch, arch::Layout layout);

  void paint(const Paint& paint);

  /// Copies `rect` of `source`, bit for bit, to (x, y) of `target`, which may overlap it.
  void copy(const Surface& source, const api::Rect& rect, const Surface& target, std::int32_t x,
            std::int32_t y);
  void copy(Storage& source, ByteRange range, Storage& target, std::uint32_t offset_bytes);

  /// A copy of `surface`, as the draws so far will leave it, at the start of a new storage.
  Storage snapshot(const Surface& surface);

 private:
  FragmentProgram& program(std::string_view shader);

  Heap& heap_;
  Batch& batch_;
  arch::Layout layout_;
  Storage corners_;
  std::optional<VertexProgram> vertex_;
  std::map<std::string_view, FragmentProgram> fragments_;
  PlacedConstants constants_;
};

}  // namespace rastrum::driver
