#pragma once

#include <optional>

#include "model/arch/memory.hpp"
#include "model/golden/common/fifo.hpp"
#include "model/golden/rop/fixed_blender.hpp"
#include "model/golden/rop/float_blender.hpp"
#include "model/golden/rop/tiled_target.hpp"

namespace rastrum::golden {

/// Some pixels of a quad, in one plane.
struct QuadPlace {
  std::uint32_t primitive_id;
  std::uint16_t x;
  std::uint16_t y;
  std::uint16_t plane;
  std::uint8_t pixels;
};

/// All that one draw does to one target, on memory directly.
class ColorWriter {
 public:
  /// `log` lists the writes; it is null if nobody wants to know.
  ColorWriter(const arch::RopState& state, std::size_t target, arch::Memory& memory,
              Fifo<arch::PixelQuad>* log);

  /// Whether the result depends on what is stored, or shares a byte with bits that must stay.
  bool reads() const { return reads_; }
  bool blends_floats() const { return blends_ && !layout_.is_small; }

  void write(const QuadPlace& place, SourceColors colors) const;

 private:
  /// Both return the exclusive-or of the words that they wrote.
  Uint4 write_small(std::uint8_t* first, const QuadPlace& place, SourceColors colors) const;
  Uint4 write_any(std::uint8_t* first, const QuadPlace& place, SourceColors colors) const;
  /// Stores one word under the logic op and the masks, and returns the bits that were written.
  Uint4 store(std::uint8_t* first, std::size_t word, unsigned pixels, Uint4 value,
              Uint4 stored) const;

  std::optional<FixedBlender> fixed_;
  arch::Memory& memory_;
  Fifo<arch::PixelQuad>* log_;
  TiledTarget target_;
  ColorLayout layout_;
  arch::ColorRule rule_;
  std::array<float, 4> constant_;
  bool blends_;
  bool reads_;
  bool alpha_to_one_;
};

}  // namespace rastrum::golden
