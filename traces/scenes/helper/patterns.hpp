// Patterns that several scenes paint with.
#pragma once

#include "traces/scenes/helper/math.hpp"

namespace rastrum::scenes {

/// Two bricks across and four up, repeating: colour, and height from 0 (mortar) to 1.
vec4 bricks(vec2 uv);

/// Value noise from 0 to 1. Its hash is of integers, so every renderer gets the same.
constexpr const char* kNoise = R"(
  float noise(vec3 at) {
    ivec3 cell = ivec3(floor(at));
    vec3 share = smoothstep(0.0, 1.0, fract(at));
    uvec4 near = uvec4(cell.x + 157 * cell.y + 4099 * cell.z + ivec4(0, 1, 157, 158));
    uvec4 far = near + 4099u;
    near *= 0x9e3779b1u; far *= 0x9e3779b1u;
    near = (near ^ near >> 15) * 0x9e3779b1u; far = (far ^ far >> 15) * 0x9e3779b1u;
    vec4 sheet = mix(vec4(near >> 16), vec4(far >> 16), share.z) / 65535.0;
    vec2 row = mix(sheet.xy, sheet.zw, share.y);
    return mix(row.x, row.y, share.x);
  }
  float fractal(vec3 at) {
    return (4.0 * noise(at) + 2.0 * noise(2.03 * at + 5.0) + noise(4.1 * at + 9.0)) / 7.0;
  }
)";

}  // namespace rastrum::scenes
