// The constants of ETC2 and EAC, from the Khronos Data Format Specification. The RTL's copy is
// generated from this file.
#pragma once

#include <array>
#include <cstdint>

namespace rastrum::golden::texel {

using ByteTable = std::array<std::uint8_t, 16>;

/// By 2 × table + the low bit of the index.
alignas(16) inline constexpr ByteTable kEtcModifiers{2,  8,  5,  17, 9,  29,  13, 42,
                                                     18, 60, 24, 80, 33, 106, 47, 183};

/// Of the T and H modes.
alignas(16) inline constexpr ByteTable kEtcDistances{3, 6, 11, 16, 23, 32, 41, 64};

/// By the index less 4, then by table. Indices 0 to 3 give the ones' complement.
alignas(16) inline constexpr std::array<ByteTable, 4> kEacModifiers{{
    {2, 2, 1, 1, 2, 2, 3, 2, 1, 1, 1, 1, 2, 0, 3, 2},
    {5, 6, 4, 3, 5, 6, 6, 4, 5, 4, 3, 4, 3, 1, 5, 4},
    {8, 9, 7, 5, 7, 8, 7, 7, 7, 7, 7, 6, 6, 2, 7, 6},
    {14, 12, 12, 12, 11, 10, 10, 10, 9, 9, 9, 9, 9, 9, 8, 8},
}};

}  // namespace rastrum::golden::texel
