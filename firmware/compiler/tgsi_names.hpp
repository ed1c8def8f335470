// The words of TGSI text.
#pragma once

#include <array>
#include <string_view>

#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler::tgsi {

template <class T>
struct Named {
  std::string_view name;
  T value;
};

struct StageName {
  std::string_view header;
  std::string_view noun;
};

constexpr StageName name_of(Stage stage) {
  constexpr auto kNames =
      std::to_array<StageName>({{"VERT", "vertex"}, {"GEOM", "geometry"}, {"FRAG", "fragment"}});
  return kNames[static_cast<int>(stage)];
}

struct FileName {
  std::string_view name;
  File file;
  int limit;
};

/// In the order of File.
inline constexpr std::array<FileName, kFileCount - 1> kFiles = {{
    {"IN", File::kInput, 80},
    {"OUT", File::kOutput, 80},
    {"TEMP", File::kTemporary, kMaxInstructions},
    {"ADDR", File::kAddress, 4},
    {"CONST", File::kConstant, kMaxConstantVectors},
    {"IMM", File::kImmediate, 4096},
    {"SV", File::kSystemValue, 32},
    {"SAMP", File::kSampler, kMaxSamplers},
    {"SVIEW", File::kSamplerView, kMaxSamplers},
}};

struct OpcodeName {
  std::string_view name;
  Opcode opcode;
  int sources;
};

// clang-format off
inline constexpr auto kOpcodes = std::to_array<OpcodeName>({
    {"MOV", Opcode::kMov, 1},     {"ADD", Opcode::kAdd, 2},       {"MUL", Opcode::kMul, 2},
    {"MAD", Opcode::kMad, 3},     {"FMA", Opcode::kMad, 3},       {"DIV", Opcode::kDiv, 2},
    {"LRP", Opcode::kLrp, 3},     {"MIN", Opcode::kMin, 2},       {"MAX", Opcode::kMax, 2},
    {"CMP", Opcode::kCmp, 3},     {"SSG", Opcode::kSsg, 1},       {"FLR", Opcode::kFlr, 1},
    {"CEIL", Opcode::kCeil, 1},   {"TRUNC", Opcode::kTrunc, 1},   {"ROUND", Opcode::kRound, 1},
    {"FRC", Opcode::kFrc, 1},     {"SLT", Opcode::kSlt, 2},       {"SLE", Opcode::kSle, 2},
    {"SGT", Opcode::kSgt, 2},     {"SGE", Opcode::kSge, 2},       {"SEQ", Opcode::kSeq, 2},
    {"SNE", Opcode::kSne, 2},     {"DP2", Opcode::kDp2, 2},       {"DP3", Opcode::kDp3, 2},
    {"DP4", Opcode::kDp4, 2},     {"DST", Opcode::kDst, 2},       {"LIT", Opcode::kLit, 1},
    {"EXP", Opcode::kExp, 1},     {"LOG", Opcode::kLog, 1},       {"RCP", Opcode::kRcp, 1},
    {"RSQ", Opcode::kRsq, 1},     {"SQRT", Opcode::kSqrt, 1},     {"EX2", Opcode::kEx2, 1},
    {"LG2", Opcode::kLg2, 1},     {"POW", Opcode::kPow, 2},       {"SIN", Opcode::kSin, 1},
    {"COS", Opcode::kCos, 1},     {"DDX", Opcode::kDdx, 1},       {"DDX_FINE", Opcode::kDdx, 1},
    {"DDY", Opcode::kDdy, 1},     {"DDY_FINE", Opcode::kDdy, 1},  {"ARL", Opcode::kArl, 1},
    {"ARR", Opcode::kArr, 1},     {"UARL", Opcode::kUarl, 1},     {"F2I", Opcode::kF2i, 1},
    {"I2F", Opcode::kI2f, 1},     {"UADD", Opcode::kUadd, 2},     {"UMUL", Opcode::kUmul, 2},
    {"SHL", Opcode::kShl, 2},     {"USEQ", Opcode::kUseq, 2},     {"UCMP", Opcode::kUcmp, 3},
    {"TEX", Opcode::kTex, 2},     {"TXP", Opcode::kTxp, 2},       {"TXB", Opcode::kTxb, 2},
    {"TXL", Opcode::kTxl, 2},     {"KILL", Opcode::kKill, 0},     {"KILL_IF", Opcode::kKillIf, 1},
    {"IF", Opcode::kIf, 1},       {"UIF", Opcode::kUif, 1},       {"ELSE", Opcode::kElse, 0},
    {"ENDIF", Opcode::kEndIf, 0}, {"BRK", Opcode::kBreak, 0},     {"BGNLOOP", Opcode::kBeginLoop, 0},
    {"NOP", Opcode::kNop, 0},     {"CONT", Opcode::kContinue, 0}, {"ENDLOOP", Opcode::kEndLoop, 0},
    {"END", Opcode::kEnd, 0},     {"F2U", Opcode::kF2u, 1},       {"U2F", Opcode::kU2f, 1},
    {"TEX2", Opcode::kTex2, 3},   {"TXB2", Opcode::kTxb2, 3},     {"TXL2", Opcode::kTxl2, 3},
    {"TXD", Opcode::kTxd, 4},     {"TEX_LZ", Opcode::kTexLz, 2},  {"TXF", Opcode::kTxf, 2},
    {"TXQ", Opcode::kTxq, 2},     {"TXF_LZ", Opcode::kTxfLz, 2},
    {"FSLT", Opcode::kFslt, 2},   {"FSGE", Opcode::kFsge, 2},     {"FSEQ", Opcode::kFseq, 2},
    {"FSNE", Opcode::kFsne, 2},   {"PK2H", Opcode::kPk2h, 1},     {"UP2H", Opcode::kUp2h, 1},
    {"UMAD", Opcode::kUmad, 3},   {"UMUL_HI", Opcode::kUmulHi, 2}, {"IMUL_HI", Opcode::kImulHi, 2},
    {"UDIV", Opcode::kUdiv, 2},   {"UMOD", Opcode::kUmod, 2},     {"IDIV", Opcode::kIdiv, 2},
    {"MOD", Opcode::kMod, 2},     {"INEG", Opcode::kIneg, 1},     {"IABS", Opcode::kIabs, 1},
    {"ISSG", Opcode::kIssg, 1},   {"IMIN", Opcode::kImin, 2},     {"IMAX", Opcode::kImax, 2},
    {"UMIN", Opcode::kUmin, 2},   {"UMAX", Opcode::kUmax, 2},     {"USNE", Opcode::kUsne, 2},
    {"ISLT", Opcode::kIslt, 2},   {"ISGE", Opcode::kIsge, 2},     {"USLT", Opcode::kUslt, 2},
    {"USGE", Opcode::kUsge, 2},   {"NOT", Opcode::kNot, 1},       {"AND", Opcode::kAnd, 2},
    {"OR", Opcode::kOr, 2},       {"XOR", Opcode::kXor, 2},       {"ISHR", Opcode::kIshr, 2},
    {"USHR", Opcode::kUshr, 2},   {"IBFE", Opcode::kIbfe, 3},     {"UBFE", Opcode::kUbfe, 3},
    {"BFI", Opcode::kBfi, 4},     {"BREV", Opcode::kBrev, 1},     {"POPC", Opcode::kPopc, 1},
    {"LSB", Opcode::kLsb, 1},     {"IMSB", Opcode::kImsb, 1},     {"UMSB", Opcode::kUmsb, 1},
    {"SWITCH", Opcode::kSwitch, 1}, {"CASE", Opcode::kCase, 1},     {"DEFAULT", Opcode::kDefault, 0},
    {"EMIT", Opcode::kEmit, 1},   {"ENDSWITCH", Opcode::kEndSwitch, 0},
    {"ENDPRIM", Opcode::kEndPrimitive, 1},
});
// clang-format on

inline constexpr auto kSemantics = std::to_array<Named<Semantic>>({
    {"POSITION", Semantic::kPosition},
    {"COLOR", Semantic::kColour},
    {"BCOLOR", Semantic::kBackColour},
    {"FOG", Semantic::kFog},
    {"PSIZE", Semantic::kPointSize},
    {"GENERIC", Semantic::kGeneric},
    {"NORMAL", Semantic::kNormal},
    {"FACE", Semantic::kFace},
    {"EDGEFLAG", Semantic::kEdgeFlag},
    {"CLIPDIST", Semantic::kClipDistance},
    {"CLIPVERTEX", Semantic::kClipVertex},
    {"TEXCOORD", Semantic::kTexcoord},
    {"PCOORD", Semantic::kPointCoord},
    {"PRIM_ID", Semantic::kPrimitiveId},
    {"PRIMID", Semantic::kPrimitiveId},
    {"LAYER", Semantic::kLayer},
});

constexpr unsigned stage_bit(Stage stage) { return 1U << static_cast<int>(stage); }

struct SystemValueName {
  std::string_view name;
  SystemValue value;
  unsigned stages;
};

inline constexpr auto kSystemValues = std::to_array<SystemValueName>({
    {"VERTEXID", SystemValue::kVertexId, stage_bit(Stage::kVertex)},
    {"INSTANCEID", SystemValue::kInstanceId, stage_bit(Stage::kVertex)},
    {"PRIM_ID", SystemValue::kPrimitiveId, ~stage_bit(Stage::kVertex)},
    {"PRIMID", SystemValue::kPrimitiveId, ~stage_bit(Stage::kVertex)},
    {"INVOCATIONID", SystemValue::kInvocationId, stage_bit(Stage::kGeometry)},
    {"FACE", SystemValue::kFace, stage_bit(Stage::kFragment)},
    {"POSITION", SystemValue::kPosition, stage_bit(Stage::kFragment)},
});

/// With their vertices.
inline constexpr auto kInputPrimitives = std::to_array<Named<int>>({
    {"POINTS", 1},
    {"LINES", 2},
    {"TRIANGLES", 3},
    {"LINES_ADJACENCY", 4},
    {"TRIANGLES_ADJACENCY", 6},
});

inline constexpr auto kOutputPrimitives =
    std::to_array<Named<int>>({{"POINTS", 1}, {"LINE_STRIP", 2}, {"TRIANGLE_STRIP", 3}});

inline constexpr auto kInterpolations = std::to_array<Named<Interpolation>>({
    {"PERSPECTIVE", Interpolation::kPerspective},
    {"LINEAR", Interpolation::kLinear},
    {"CONSTANT", Interpolation::kConstant},
    {"COLOR", Interpolation::kColour},
});

using TargetName = Named<TextureTarget>;

inline constexpr auto kTargets = std::to_array<TargetName>({
    {"1D", {SamplerTarget::k1D}},
    {"2D", {SamplerTarget::k2D}},
    {"RECT", {SamplerTarget::kRectangle}},
    {"3D", {SamplerTarget::k3D}},
    {"CUBE", {SamplerTarget::kCube}},
    {"1D_ARRAY", {SamplerTarget::k1DArray}},
    {"2D_ARRAY", {SamplerTarget::k2DArray}},
    {"BUFFER", {SamplerTarget::kBuffer}},
    {"2D_MSAA", {SamplerTarget::kMultisample}},
    {"2D_ARRAY_MSAA", {SamplerTarget::kMultisampleArray}},
    {"SHADOW1D", {SamplerTarget::k1D, true}},
    {"SHADOW2D", {SamplerTarget::k2D, true}},
    {"SHADOWRECT", {SamplerTarget::kRectangle, true}},
    {"SHADOWCUBE", {SamplerTarget::kCube, true}},
    {"SHADOW1D_ARRAY", {SamplerTarget::k1DArray, true}},
    {"SHADOW2D_ARRAY", {SamplerTarget::k2DArray, true}},
});

inline constexpr auto kReturnTypes = std::to_array<Named<arch::Number>>({
    {"FLOAT", arch::Number::kFloat},
    {"UNORM", arch::Number::kFloat},
    {"SNORM", arch::Number::kFloat},
    {"UINT", arch::Number::kUint},
    {"SINT", arch::Number::kSint},
});

/// The entry of `table` that is called `name`, or null.
template <class Entry, std::size_t kSize>
constexpr const Entry* find_name(const std::array<Entry, kSize>& table, std::string_view name) {
  for (const Entry& entry : table) {
    if (entry.name == name) return &entry;
  }
  return nullptr;
}

}  // namespace rastrum::compiler::tgsi
