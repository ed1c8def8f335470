#pragma once

#include <array>
#include <cstdint>

namespace rastrum::api {

using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;

/// Includes x0 and y0, but not x1 and y1.
struct Rect {
  std::int32_t x0 = 0, y0 = 0, x1 = 0, y1 = 0;
  bool operator==(const Rect&) const = default;
};

/// In texels, or in bytes of a buffer. `z` is a slice, a layer or a cube's face.
struct Box {
  std::int32_t x = 0, y = 0, z = 0, width = 1, height = 1, depth = 1;
  bool operator==(const Box&) const = default;
};

struct Capture {
  std::uint32_t output = 0, first_component = 0, components = 0, buffer = 0, offset_words = 0;
  bool operator==(const Capture&) const = default;
};

namespace wire {
struct Capture;
struct Vec3;
struct Vec4;
struct Rect;
struct Box;
}  // namespace wire

}  // namespace rastrum::api

// The generated code converts through these names.
// NOLINTBEGIN(readability-identifier-naming)
namespace flatbuffers {
rastrum::api::wire::Vec3 Pack(const rastrum::api::Vec3& value);
rastrum::api::wire::Vec4 Pack(const rastrum::api::Vec4& value);
rastrum::api::wire::Rect Pack(const rastrum::api::Rect& value);
rastrum::api::wire::Box Pack(const rastrum::api::Box& value);
rastrum::api::wire::Capture Pack(const rastrum::api::Capture& value);
rastrum::api::Capture UnPack(const rastrum::api::wire::Capture& value);
rastrum::api::Vec3 UnPack(const rastrum::api::wire::Vec3& value);
rastrum::api::Vec4 UnPack(const rastrum::api::wire::Vec4& value);
rastrum::api::Rect UnPack(const rastrum::api::wire::Rect& value);
rastrum::api::Box UnPack(const rastrum::api::wire::Box& value);
}  // namespace flatbuffers
// NOLINTEND(readability-identifier-naming)
