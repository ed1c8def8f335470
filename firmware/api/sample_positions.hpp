#pragma once

#include <array>
#include <cstdint>

namespace rastrum::api {

inline constexpr std::uint32_t kMaxSamples = 8;

/// In sixteenths of a pixel, from its corner of least x and y.
struct SamplePosition {
  std::uint8_t x = 8, y = 8;
};

/// Direct3D's standard patterns.
constexpr std::array<SamplePosition, kMaxSamples> sample_positions(std::uint32_t samples) {
  switch (samples) {
    case 2: return {{{12, 12}, {4, 4}}};
    case 4: return {{{6, 2}, {14, 6}, {2, 10}, {10, 14}}};
    case 8: return {{{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}}};
    default: return {};
  }
}

}  // namespace rastrum::api
