// The constants of BC6H and BC7, from the Khronos Data Format Specification. The RTL's copy is
// generated from this file.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace rastrum::golden::texel {

/// The subset of each texel, row by row. A capital is the anchor, whose index lacks its top bit.
inline constexpr std::array<std::string_view, 64> kTwoSubsets{
    "Aabb aabb aabb aabB", "Aaab aaab aaab aaaB", "Abbb abbb abbb abbB", "Aaab aabb aabb abbB",
    "Aaaa aaab aaab aabB", "Aabb abbb abbb bbbB", "Aaab aabb abbb bbbB", "Aaaa aaab aabb abbB",
    "Aaaa aaaa aaab aabB", "Aabb abbb bbbb bbbB", "Aaaa aaab abbb bbbB", "Aaaa aaaa aaab abbB",
    "Aaab abbb bbbb bbbB", "Aaaa aaaa bbbb bbbB", "Aaaa bbbb bbbb bbbB", "Aaaa aaaa aaaa bbbB",
    "Aaaa baaa bbba bbbB", "AbBb aaab aaaa aaaa", "Aaaa aaaa Baaa bbba", "AbBb aabb aaab aaaa",
    "AaBb aaab aaaa aaaa", "Aaaa baaa Bbaa bbba", "Aaaa aaaa Baaa bbaa", "Abbb aabb aabb aaaB",
    "AaBb aaab aaab aaaa", "Aaaa baaa Baaa bbaa", "AbBa abba abba abba", "AaBb abba abba bbaa",
    "Aaab abbb Bbba baaa", "Aaaa bbbb Bbbb aaaa", "AbBb aaab baaa bbba", "AaBb baab baab bbaa",
    "Abab abab abab abaB", "Aaaa bbbb aaaa bbbB", "Abab baBa abab baba", "Aabb aabb Bbaa bbaa",
    "AaBb bbaa aabb bbaa", "Abab abab Baba baba", "Abba baab abba baaB", "Abab baba baba abaB",
    "AbBb aabb bbaa bbba", "Aaab aabb Bbaa baaa", "AaBb aaba abaa bbaa", "AaBb babb bbab bbaa",
    "AbBa baab baab abba", "Aabb bbaa bbaa aabB", "Abba abba baab baaB", "Aaaa abBa abba aaaa",
    "Abaa bbBa abaa aaaa", "AaBa abbb aaba aaaa", "Aaaa aaBa abbb aaba", "Aaaa abaa Bbba abaa",
    "Abba bbaa baab aabB", "Aabb abba bbaa baaB", "AbBa aabb baab bbaa", "AaBb baab bbaa abba",
    "Abba bbaa bbaa baaB", "Abba aabb aabb baaB", "Abbb bbba baaa aaaB", "Aaab baaa bbba abbB",
    "Aaaa bbbb aabb aabB", "AaBb aabb bbbb aaaa", "AaBa aaba bbba bbba", "Abaa abaa abbb abbB"};

inline constexpr std::array<std::string_view, 64> kThreeSubsets{
    "AabB aabb accb cccC", "AaaB aabb Ccbb cccb", "Aaaa caab Ccbb ccbB", "AccC aacc aabb abbB",
    "Aaaa aaaa Bbcc bbcC", "AabB aabb aacc aacC", "AacC aacc bbbb bbbB", "Aabb aabb Ccbb ccbB",
    "Aaaa aaaa Bbbb cccC", "Aaaa bbbb Bbbb cccC", "Aaaa bbBb cccc cccC", "Aabc aaBc aabc aabC",
    "Abbc abBc abbc abbC", "Abcc aBcc abcc abcC", "AabB abbc bbcc bccC", "AabB caab Ccaa ccca",
    "AaaB aabb abbc bbcC", "AbbB aabb Caab ccaa", "Aaaa bbcc Bbcc bbcC", "AacC aacc aacc bbbB",
    "AbbB abbb accc accC", "AaaB aaab Cccb cccb", "Aaaa aaBb abcc abcC", "Aaaa bbaa CcBa ccba",
    "AbcC aBcc aabb aaaa", "Aabc aabc Bbcc cccC", "Abba bcCb Bccb abba", "Aaaa abBa bcCb bccb",
    "Aacc bbac Bbac aacC", "Abba aBba caac cccC", "Aabb abcc abCc aabB", "Aaaa caaa Ccbb cccB",
    "Aaaa aaac Bbcc bccC", "AccC aacc aabc aabB", "AabB aabc aacc accC", "Abca aBca abCa abca",
    "Aaaa bbBb ccCc aaaa", "Abca bcab CaBc abca", "Abca cabc BCab abca", "Aabb ccaa bbCc aabB",
    "Aabb bbCc ccaa aabB", "AbaB abab cccc cccC", "Aaaa aaaa Cbcb cbcB", "Aacc bBcc aacc bbcC",
    "AacC aabb aacc aabB", "Acca bcCb acca bccB", "Abab ccCc cccc abaB", "Aaaa cbcb Cbcb cbcB",
    "AbaB abab abab cccC", "AccC abbb accc abbB", "Aaac bBbc aaac bbbC", "Aaaa cBbc cbbc cbbC",
    "Accc aBbb abbb accC", "Aaac bbbc Bbbc aaaC", "Abba aBba abba cccC", "Aaaa aaaa cbBc cbbC",
    "Abba aBba cccc cccC", "Aacc aabb aaBb aacC", "Aacc bbcc Bbcc aacC", "Aaaa aaaa aaaa cBbC",
    "AaaC aaab aaac aaaB", "Accc bccc accc BccC", "AbaB cccc cccc cccC", "AbbB cabb Ccab ccca"};

/// By 64 (subsets - 1) + partition.
struct Partitions {
  std::array<std::int32_t, 192> subsets{};  ///< Two bits for each texel.
  std::array<std::int32_t, 192> anchors{};  ///< A byte each for b and c; 16 if there is none.
};

inline constexpr Partitions kPartitions = [] {
  Partitions table;
  for (std::size_t i = 0; i < table.subsets.size(); ++i) {
    std::array<int, 3> anchors{0, 16, 16};
    for (int texel = 0; i >= 64 && texel < 16; ++texel) {
      const char letter = (i < 128 ? kTwoSubsets : kThreeSubsets)[i % 64][texel + texel / 4];
      const int subset = letter - (letter < 'a' ? 'A' : 'a');
      table.subsets[i] |= subset << 2 * texel;
      if (letter < 'a') anchors[subset] = texel;
    }
    table.anchors[i] = anchors[1] | anchors[2] << 8;
  }
  return table;
}();

/// By the bits of an index: (index × this + 128) / 256 is its weight, in 64ths.
inline constexpr std::array<std::int32_t, 5> kWeightSteps{0, 0, 5461, 2341, 1092};

/// Bits of each field, in the order in which they follow the mode's own.
struct Bc7Mode {
  int subsets, partition_bits, rotation_bits, selector_bits, color_bits, alpha_bits;
  int parity_bits;  ///< Of a subset: one that its ends share, or one each.
  int index_bits, second_index_bits;
};

inline constexpr std::array<Bc7Mode, 8> kBc7Modes{{
    {3, 4, 0, 0, 4, 0, 2, 3, 0},
    {2, 6, 0, 0, 6, 0, 1, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 2, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 2, 4, 0},
    {2, 6, 0, 0, 5, 5, 2, 2, 0},
}};

/// One field of all modes, a byte each.
constexpr std::uint64_t bc7_column(int Bc7Mode::*member) {
  std::uint64_t column = 0;
  for (std::size_t mode = 0; mode < kBc7Modes.size(); ++mode) {
    column |= static_cast<std::uint64_t>(kBc7Modes[mode].*member) << 8 * mode;
  }
  return column;
}

/// The bits of the ends that follow a mode's own. In `r0[9:0]`, bit 0 of the first end's red comes
/// first, and bit 9 last.
struct Bc6hLayout {
  int mode;
  std::string_view bits;
};

inline constexpr std::array<Bc6hLayout, 14> kBc6hLayouts{{
    {0b00,
     "g2[4] b2[4] b3[4] r0[9:0] g0[9:0] b0[9:0] r1[4:0] g3[4] g2[3:0] g1[4:0] b3[0] g3[3:0] "
     "b1[4:0] b3[1] b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    {0b01,
     "g2[5] g3[4] g3[5] r0[6:0] b3[0] b3[1] b2[4] g0[6:0] b2[5] b3[2] g2[4] b0[6:0] b3[3] b3[5] "
     "b3[4] r1[5:0] g2[3:0] g1[5:0] g3[3:0] b1[5:0] b2[3:0] r2[5:0] r3[5:0]"},
    {0b00010,
     "r0[9:0] g0[9:0] b0[9:0] r1[4:0] r0[10] g2[3:0] g1[3:0] g0[10] b3[0] g3[3:0] b1[3:0] b0[10] "
     "b3[1] b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    {0b00011, "r0[9:0] g0[9:0] b0[9:0] r1[9:0] g1[9:0] b1[9:0]"},
    {0b00110,
     "r0[9:0] g0[9:0] b0[9:0] r1[3:0] r0[10] g3[4] g2[3:0] g1[4:0] g0[10] g3[3:0] b1[3:0] b0[10] "
     "b3[1] b2[3:0] r2[3:0] b3[0] b3[2] r3[3:0] g2[4] b3[3]"},
    {0b00111, "r0[9:0] g0[9:0] b0[9:0] r1[8:0] r0[10] g1[8:0] g0[10] b1[8:0] b0[10]"},
    {0b01010,
     "r0[9:0] g0[9:0] b0[9:0] r1[3:0] r0[10] b2[4] g2[3:0] g1[3:0] g0[10] b3[0] g3[3:0] b1[4:0] "
     "b0[10] b2[3:0] r2[3:0] b3[1] b3[2] r3[3:0] b3[4] b3[3]"},
    {0b01011, "r0[9:0] g0[9:0] b0[9:0] r1[7:0] r0[10:11] g1[7:0] g0[10:11] b1[7:0] b0[10:11]"},
    {0b01110,
     "r0[8:0] b2[4] g0[8:0] g2[4] b0[8:0] b3[4] r1[4:0] g3[4] g2[3:0] g1[4:0] b3[0] g3[3:0] "
     "b1[4:0] b3[1] b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    {0b01111, "r0[9:0] g0[9:0] b0[9:0] r1[3:0] r0[10:15] g1[3:0] g0[10:15] b1[3:0] b0[10:15]"},
    {0b10010,
     "r0[7:0] g3[4] b2[4] g0[7:0] b3[2] g2[4] b0[7:0] b3[3] b3[4] r1[5:0] g2[3:0] g1[4:0] b3[0] "
     "g3[3:0] b1[4:0] b3[1] b2[3:0] r2[5:0] r3[5:0]"},
    {0b10110,
     "r0[7:0] b3[0] b2[4] g0[7:0] g2[5] g2[4] b0[7:0] g3[5] b3[4] r1[4:0] g3[4] g2[3:0] g1[5:0] "
     "g3[3:0] b1[4:0] b3[1] b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    {0b11010,
     "r0[7:0] b3[1] b2[4] g0[7:0] b2[5] g2[4] b0[7:0] b3[5] b3[4] r1[4:0] g3[4] g2[3:0] g1[4:0] "
     "b3[0] g3[3:0] b1[5:0] b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    {0b11110,
     "r0[5:0] g3[4] b3[0] b3[1] b2[4] g0[5:0] g2[5] b2[5] b3[2] g2[4] b0[5:0] g3[5] b3[3] b3[5] "
     "b3[4] r1[5:0] g2[3:0] g1[5:0] g3[3:0] b1[5:0] b2[3:0] r2[5:0] r3[5:0]"},
}};

struct Bc6hMode {
  /// Moves `count` bits of the block to bit `to` of a channel, whose ends take 16 bits each.
  struct Run {
    std::uint8_t from, count, channel, to;
  };
  std::array<Run, 24> runs{};
  int run_count = 0;
  int subsets = 0;                  ///< Zero if the mode is reserved.
  int precision = 0;                ///< Bits of the first end.
  std::array<int, 3> other_bits{};  ///< Of the other ends, which are differences if narrower.

  constexpr void add_bit(int from, int channel, int end, int bit) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    Run& last = runs[std::max(run_count - 1, 0)];
    if (run_count > 0 && last.channel == channel && last.to + last.count == 16 * end + bit) {
      ++last.count;
    } else {
      runs[run_count++] = {byte(from), 1, byte(channel), byte(16 * end + bit)};
    }
    subsets = std::max(subsets, end / 2 + 1);
    int& width = end == 0 ? precision : other_bits[channel];
    width = std::max(width, bit + 1);
  }
};

constexpr Bc6hMode parse_bc6h_layout(const Bc6hLayout& layout) {
  Bc6hMode mode;
  int from = layout.mode < 2 ? 2 : 5;
  for (std::size_t at = 0; at < layout.bits.size(); at += 2) {
    const auto number = [&] {
      int value = 0;
      for (++at; layout.bits[at] <= '9'; ++at) value = 10 * value + layout.bits[at] - '0';
      return value;
    };
    const auto channel = static_cast<int>(std::string_view("rgb").find(layout.bits[at]));
    const int end = number();
    const int last = number();
    int bit = layout.bits[at] == ':' ? number() : last;
    for (; bit != last; bit += bit < last ? 1 : -1) mode.add_bit(from++, channel, end, bit);
    mode.add_bit(from++, channel, end, last);
  }
  return mode;
}

/// By the low five bits of a block.
inline constexpr auto kBc6hModes = [] {
  std::array<Bc6hMode, 32> modes{};
  for (const Bc6hLayout& layout : kBc6hLayouts) {
    for (int code = layout.mode; code < 32; code += layout.mode < 2 ? 4 : 32) {
      modes[code] = parse_bc6h_layout(layout);
    }
  }
  return modes;
}();

}  // namespace rastrum::golden::texel
