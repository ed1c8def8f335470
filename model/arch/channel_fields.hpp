// The bits of each channel within an element of an uncompressed format.
#pragma once

#include <array>

#include "model/arch/contract/common.hpp"

namespace rastrum::arch {

/// A channel that the format lacks has no width.
struct ChannelField {
  int start = 0;
  int width = 0;
};

constexpr std::array<ChannelField, 4> equal_fields(int count, int width) {
  std::array<ChannelField, 4> fields{};
  for (int i = 0; i < count; ++i) fields[i] = {i * width, width};
  return fields;
}

constexpr std::array<ChannelField, 4> fields_of(Format format) {
  switch (format) {
    case Format::kR8: return equal_fields(1, 8);
    case Format::kR8g8: return equal_fields(2, 8);
    case Format::kR8g8b8a8: return equal_fields(4, 8);
    case Format::kB8g8r8a8: return {{{16, 8}, {8, 8}, {0, 8}, {24, 8}}};
    case Format::kB5g6r5: return {{{11, 5}, {5, 6}, {0, 5}, {0, 0}}};
    case Format::kB5g5r5a1: return {{{10, 5}, {5, 5}, {0, 5}, {15, 1}}};
    case Format::kB4g4r4a4: return {{{8, 4}, {4, 4}, {0, 4}, {12, 4}}};
    case Format::kZ24s8: return equal_fields(1, 24);
    case Format::kR10g10b10a2: return {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}};
    case Format::kR11g11b10: return {{{0, 11}, {11, 11}, {22, 10}, {0, 0}}};
    case Format::kR9g9b9e5: return equal_fields(3, 9);
    case Format::kZ16:
    case Format::kR16: return equal_fields(1, 16);
    case Format::kR16g16: return equal_fields(2, 16);
    case Format::kR16g16b16a16: return equal_fields(4, 16);
    case Format::kR32: return equal_fields(1, 32);
    case Format::kR32g32: return equal_fields(2, 32);
    case Format::kR32g32b32a32: return equal_fields(4, 32);
    default: return equal_fields(0, 0);
  }
}

}  // namespace rastrum::arch
