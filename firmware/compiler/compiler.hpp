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
  kPrimitiveId,
  kLayer,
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
  kMultisample,  ///< Both are fetched as an array of planes: layer × samples + sample.
  kMultisampleArray,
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

/// A word that the driver puts among a program's constants.
struct DriverConstant {
  enum class Kind : std::uint8_t {
    kTargetHeight,  ///< In pixels, as a float.
    kClipPlane,     ///< Component `word` of plane `slot`.
    kSamples,       ///< Of the texture in sampler `slot`, as an integer.
    kUniform,       ///< Word `word` of uniform block `slot`.
  };
  Kind kind = Kind::kTargetHeight;
  std::uint8_t slot = 0;
  std::uint16_t word = 0;
  auto operator<=>(const DriverConstant&) const = default;
};

struct Program {
  std::vector<arch::Instruction> code;
  unsigned registers = 0;    ///< Every register that is used, slots included, is below this.
  unsigned output_base = 0;  ///< A register number, and a multiple of 4.
  std::vector<ComponentMask> output_masks;  ///< One for each output slot; never empty.
  unsigned user_constants = 0;  ///< 32-bit words that are read from the start of constant buffer 0.
  std::vector<DriverConstant> driver_constants;  ///< They follow those words directly.
  unsigned constants = 0;                        ///< Both together.
  std::uint16_t loaded_blocks = 0;               ///< Bit n: it has a `load` of uniform block n.
  unsigned local_words = 0;
  bool local_inputs = false;
  bool local_outputs = false;
  std::vector<SamplerUse> samplers;  ///< Those that the code uses, by rising unit.
};

struct FragmentKey {
  bool two_sided_colour = false;
  bool clamp_colour = false;
  std::uint8_t sprite_texcoords = 0;  ///< Bit i: TEXCOORD[i] is the sprite coordinate.
  /// kCoverage multiplies each alpha by the coverage input.
  enum class Smoothing : std::uint8_t { kNone, kCoverage } smoothing = Smoothing::kNone;
  auto operator<=>(const FragmentKey&) const = default;
};

struct FragmentInput {
  enum class Source : std::uint8_t { kVarying, kPosition, kFace, kSpriteCoordinate, kCoverage };
  Source source = Source::kVarying;
  ComponentMask mask = 0;
  std::uint8_t varying = 0;  ///< For kVarying, an index into FragmentProgram::varyings.
  Interpolation interpolation = Interpolation::kPerspective;
  bool centroid = false;
};

/// Output slot n is COLOR[n], for each n under `colours`. Then, if `writes_depth`, x of one more
/// slot is the depth.
struct FragmentProgram : Program {
  /// One for each input slot. A shader that reads nothing gets a kFace with an empty mask.
  std::vector<FragmentInput> inputs;
  std::vector<Varying> varyings;  ///< For VertexKey::varyings.
  bool writes_depth = false;
  bool discards = false;
  unsigned colours = 1;               ///< 1 or more; one that is not declared has an empty mask.
  std::uint8_t declared_colours = 0;  ///< Bit n: COLOR[n].
  bool colour_to_all_targets = false;
};

/// Of a vertex or a geometry shader.
struct VertexKey {
  std::vector<Varying> varyings;
  /// Numbers of OUT registers, for stream output. Each leaves whole, in the varying that has it
  /// already or else in one more.
  std::vector<std::uint8_t> captured_outputs;
  bool feeds_geometry = false;  ///< The outputs are `varyings` alone, with no position slots.
  bool per_vertex_point_size = false;
  bool edge_flag = false;
  bool clamp_colour = false;
  std::uint8_t clip_planes = 0;  ///< Bit i enables user plane i.
  auto operator<=>(const VertexKey&) const = default;
};

/// A shaded vertex's slots, in order: position, extras if any, clip distances, varyings. The extras
/// are the point size, the edge flag (0.0 hides the edge), the layer as an integer, and from a
/// geometry shader, which always has this slot, 1 in a strip's first vertex. Absent ones are zero.
struct VertexLayout {
  bool has_extras = false;
  bool has_point_size = false;  ///< The key asks for it, and the shader declares it.
  bool has_edge_flag = false;   ///< Likewise.
  bool has_layer = false;
  unsigned clip_distances = 0;  ///< One for each enabled plane, four to a slot.
  unsigned first_varying_slot = 0;
  unsigned varying_count = 0;
  std::vector<std::uint8_t> captured_varyings;  ///< One for each of the key's `captured_outputs`.
};

struct VertexInput {
  /// Stands for the integers (vertex id, instance id, 0, 0).
  static constexpr std::uint8_t kIds = 0xff;
  std::uint8_t attribute = 0;  ///< IN[attribute], or kIds.
  ComponentMask mask = 0;
};

struct VertexProgram : Program {
  /// One for each input slot. A shader that reads nothing gets attribute 0 with an empty mask.
  std::vector<VertexInput> inputs;
  VertexLayout layout;
};

/// A thread is a primitive. Input slot 0 has its id in x; then come `inputs` of each vertex in
/// turn. The outputs are counted: slot 0, and then each emitted vertex. `output_masks` is empty.
struct GeometryProgram : Program {
  std::vector<Varying> inputs;  ///< For VertexKey::varyings; never empty.
  unsigned input_vertices = 0;  ///< 1, 2, 3, 4 or 6.
  unsigned output_corners = 0;  ///< 1 for points, 2 for line strips, 3 for triangle strips.
  unsigned max_vertices = 0;
  VertexLayout layout;
};

/// All throw InputError, with the line and the cause.
FragmentProgram compile_fragment(std::string_view tgsi, const FragmentKey& key = {});
VertexProgram compile_vertex(std::string_view tgsi, const VertexKey& key = {});
GeometryProgram compile_geometry(std::string_view tgsi, const VertexKey& key = {});

/// One line for each instruction, after its address.
std::string disassemble(std::span<const arch::Instruction> code);

}  // namespace rastrum::compiler
