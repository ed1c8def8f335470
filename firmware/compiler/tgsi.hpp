// A TGSI shader as it was written.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "firmware/compiler/compiler.hpp"

namespace rastrum::compiler::tgsi {

inline constexpr int kMaxInstructions = 65536;
inline constexpr int kMaxNesting = 64;
/// Words for the driver's clip planes, sample counts and target height.
inline constexpr int kReservedConstants = 64;
/// More than the 1,024 that a program is promised, since Mesa appends uniforms of its own.
inline constexpr int kMaxConstantVectors = (arch::kShaderConstants - kReservedConstants) / 4;
inline constexpr int kMaxBlockVectors = 4096;
inline constexpr int kMaxEmittedVertices = 1024;

enum class Stage : std::uint8_t { kVertex, kGeometry, kFragment };

enum class File : std::uint8_t {
  kInput,
  kOutput,
  kTemporary,
  kAddress,
  kConstant,
  kImmediate,
  kSystemValue,
  kSampler,
  kSamplerView,
  kEmitter,  ///< No text names it. EMIT and ENDPRIM keep their progress in its x and y.
};
inline constexpr int kFileCount = 10;

enum class SystemValue : std::uint8_t {
  kVertexId,
  kInstanceId,
  kPrimitiveId,
  kInvocationId,
  kFace,
  kPosition,
};

// clang-format off
enum class Opcode : std::uint8_t {
  kMov, kAdd, kMul, kMad, kDiv, kLrp, kMin, kMax, kCmp, kSsg,
  kFlr, kCeil, kTrunc, kRound, kFrc,
  kSlt, kSle, kSgt, kSge, kSeq, kSne,
  kDp2, kDp3, kDp4, kDst, kLit, kExp, kLog,
  kRcp, kRsq, kSqrt, kEx2, kLg2, kPow, kSin, kCos,
  kDdx, kDdy,
  kArl, kArr, kF2i, kF2u, kFslt, kFsge, kFseq, kFsne, kUcmp,
  kPk2h, kUp2h, kUarl, kI2f, kU2f,
  kUadd, kUmul, kUmad, kUmulHi, kImulHi, kUdiv, kUmod, kIdiv, kMod,
  kIneg, kIabs, kIssg, kImin, kImax, kUmin, kUmax,
  kUseq, kUsne, kIslt, kIsge, kUslt, kUsge,
  kNot, kAnd, kOr, kXor, kShl, kIshr, kUshr,
  kIbfe, kUbfe, kBfi, kBrev, kPopc, kLsb, kImsb, kUmsb,
  kTex, kTex2, kTexLz, kTxp, kTxb, kTxb2, kTxl, kTxl2, kTxd, kTxf, kTxfLz, kTxq,
  kKill, kKillIf, kIf, kUif, kElse, kEndIf, kBeginLoop, kEndLoop, kBreak, kContinue,
  kSwitch, kCase, kDefault, kEndSwitch, kEmit, kEndPrimitive, kNop, kEnd,
};
// clang-format on

constexpr bool is_integer(Opcode opcode) {
  return opcode >= Opcode::kPk2h && opcode <= Opcode::kUmsb;
}
constexpr bool is_fetch(Opcode opcode) { return opcode >= Opcode::kTex && opcode <= Opcode::kTxq; }

struct TextureTarget {
  SamplerTarget target = SamplerTarget::k2D;
  bool shadow = false;
  bool operator==(const TextureTarget&) const = default;
};

/// Both ends are included.
struct Range {
  int first = 0;
  int last = -1;

  auto operator<=>(const Range&) const = default;
  int size() const { return last - first + 1; }
  bool overlaps(Range other) const { return first <= other.last && other.first <= last; }
};

/// One component of a register, whose integer is added to an index.
struct Indirect {
  File file = File::kAddress;
  int index = 0;
  int component = 0;
};

struct Subscript {
  int index = 0;
  std::optional<Indirect> indirect;
};

struct Register : Subscript {
  File file = File::kTemporary;
  Subscript row;  ///< The uniform block of a constant, or the vertex of a geometry shader's input.
  Range reach;    ///< The registers that it can name: one, or the array of an indirect access.
  bool names_array = false;  ///< If not, an indirect access reaches the whole file.

  bool is_in_block() const { return file == File::kConstant && (row.index != 0 || row.indirect); }
};

inline Register plain_register(File file, int index) {
  return {{.index = index}, file, {}, {index, index}};
}

struct Source : Register {
  std::array<std::uint8_t, 4> swizzle = {0, 1, 2, 3};
  bool absolute = false;
  bool negate = false;
};

struct Destination : Register {
  ComponentMask mask = 0;  ///< Empty if the instruction writes nothing.
};

struct Instruction {
  Opcode opcode = Opcode::kNop;
  bool saturate = false;
  Destination destination;
  std::vector<Source> sources;  ///< A fetch's last source is its sampler.
  TextureTarget texture;
  std::optional<std::array<int, 3>> offset;  ///< In texels.
  /// The index of an IF's ELSE or ENDIF, an ELSE's ENDIF or a BGNLOOP's ENDLOOP.
  std::size_t closer = 0;
  unsigned line = 0;

  Range samplers() const { return sources.back().reach; }
};

/// A declared input or output.
struct Port {
  Semantic semantic = Semantic::kGeneric;
  int semantic_index = 0;
  Interpolation interpolation = Interpolation::kPerspective;
  bool centroid = false;
  unsigned line = 0;
};

struct Shader {
  Stage stage = Stage::kVertex;
  std::map<int, Port> inputs;
  std::map<int, Port> outputs;
  std::map<int, SystemValue> system_values;
  std::map<int, arch::Number> view_numbers;  ///< What each SVIEW returns.
  std::vector<std::array<std::uint32_t, 4>> immediates;
  std::array<int, kFileCount> file_sizes{};
  std::array<int, arch::kMaxUniformBlocks> block_sizes{};  ///< Block 0 is File::kConstant instead.
  std::vector<Instruction> instructions;  ///< Nested, free of SWITCH, and ended by END.
  bool origin_lower_left = false;
  bool integer_pixel_centre = false;
  bool zero_wins = false;  ///< Zero times anything is zero.
  bool colour_to_all_targets = false;
  int input_vertices = 0;
  int output_corners = 0;
  int max_vertices = 0;

  int size_of(File file) const { return file_sizes[static_cast<int>(file)]; }
};

/// Throws InputError unless `text` is a shader of `stage` that uses only what we compile.
Shader parse(std::string_view text, Stage stage);

}  // namespace rastrum::compiler::tgsi
