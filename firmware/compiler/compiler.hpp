// Compiles TGSI text to programs for the shader core. docs/compiler.md describes the linking.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/arch/contract/common.hpp"
#include "model/arch/contract/isa.hpp"
#include "model/arch/contract/texture.hpp"
#include "model/arch/contract/vertex_fetch.hpp"

namespace rastrum::compiler {

using arch::kMaxAttributes;
using arch::kMaxSamplers;
using arch::kMaxVaryings;
inline constexpr unsigned kMaxClipPlanes = 8;

/// Bit 0 is x and bit 3 is w.
using ComponentMask = std::uint8_t;

enum class Semantic : std::uint8_t {
  kPosition,
  kColour,
  kBackColour,
  kFog,
  kPointSize,
  kGeneric,
  kNormal,
  kFace,
  kEdgeFlag,
  kClipDistance,
  kClipVertex,
  kTexcoord,
  kPointCoord,
};

/// kColour is constant under flat shading, and perspective otherwise.
enum class Interpolation : std::uint8_t { kPerspective, kLinear, kConstant, kColour };

/// k1D and k1DArray are fetched as a flat texture and an array, one texel high, at t = 0.5.
enum class SamplerTarget : std::uint8_t {
  k1D,
  k2D,
  kRectangle,
  kCube,
  k3D,
  k1DArray,
  k2DArray,
  kBuffer,
};

struct Varying {
  Semantic semantic = Semantic::kGeneric;
  std::uint8_t index = 0;
  ComponentMask mask = 0;  ///< What the fragment program reads.
  auto operator<=>(const Varying&) const = default;
};

struct SamplerUse {
  std::uint8_t unit = 0;  ///< SAMP[unit], and the sampler number of its fetches.
  SamplerTarget target = SamplerTarget::k2D;
  bool shadow = false;                         ///< Its fetches bring a reference to compare with.
  arch::Number number = arch::Number::kFloat;  ///< Or kUint or kSint, if its SVIEW says so.
  bool names_levels = false;  ///< It has a TXF or a TXQ, which see all levels whatever the filter.
};

struct Program {
  std::vector<arch::Instruction> code;
  unsigned registers = 0;    ///< Every register that is used, slots included, is below this.
  unsigned output_base = 0;  ///< A register number, and a multiple of 4.
  std::vector<ComponentMask> output_masks;  ///< One for each output slot; never empty.
  unsigned user_constants = 0;  ///< 32-bit words that are read from the start of constant buffer 0.
  unsigned constants = 0;       ///< Those, and the words that the driver puts right after them.
  std::vector<SamplerUse> samplers;  ///< Those that the code uses, by rising unit.
};

struct FragmentKey {
  bool two_sided_colour = false;
  bool clamp_colour = false;
  std::uint8_t sprite_texcoords = 0;  ///< Bit i: TEXCOORD[i] is the sprite coordinate.
  ComponentMask alpha_copies = 0;     ///< Components of the colour that hold its alpha instead.
  auto operator<=>(const FragmentKey&) const = default;
};

struct FragmentInput {
  enum class Source : std::uint8_t { kVarying, kPosition, kFace, kSpriteCoordinate };
  Source source = Source::kVarying;
  ComponentMask mask = 0;
  std::uint8_t varying = 0;  ///< For kVarying, an index into FragmentProgram::varyings.
  Interpolation interpolation = Interpolation::kPerspective;
};

/// Output slot 0 is the colour. Slot 1, if `writes_depth`, has the depth in x.
struct FragmentProgram : Program {
  /// One for each input slot. A shader that reads nothing gets a kFace with an empty mask.
  std::vector<FragmentInput> inputs;
  std::vector<Varying> varyings;  ///< For VertexKey::varyings.
  bool writes_depth = false;
  bool discards = false;
  /// The constant that the driver sets to the target's height in pixels, as a float.
  std::optional<unsigned> height_constant;
};

struct VertexKey {
  std::vector<Varying> varyings;
  bool per_vertex_point_size = false;
  bool clamp_colour = false;
  std::uint8_t clip_planes = 0;  ///< Bit i enables user plane i.
  auto operator<=>(const VertexKey&) const = default;
};

struct VertexInput {
  std::uint8_t attribute = 0;  ///< IN[attribute]
  ComponentMask mask = 0;
};

/// Output slots, in order: position, point size, clip distances, the key's varyings.
struct VertexProgram : Program {
  /// One for each input slot. A shader that reads nothing gets attribute 0 with an empty mask.
  std::vector<VertexInput> inputs;
  /// The key asks for a size and the shader declares one. Otherwise there is no such slot.
  bool has_point_size = false;
  unsigned clip_distances = 0;  ///< One for each enabled plane, four to a slot.
  unsigned first_varying_slot = 0;
  /// Where the driver puts the enabled planes: four floats each, lowest plane first, no gaps.
  std::optional<unsigned> clip_plane_constant;
};

/// Both throw InputError, with the line and the cause.
FragmentProgram compile_fragment(std::string_view tgsi, const FragmentKey& key = {});
VertexProgram compile_vertex(std::string_view tgsi, const VertexKey& key = {});

/// One line for each instruction, after its address.
std::string disassemble(std::span<const arch::Instruction> code);

}  // namespace rastrum::compiler
