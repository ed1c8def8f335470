#include "firmware/compiler/texture_fetch.hpp"

#include <algorithm>
#include <bitset>
#include <map>

#include "firmware/compiler/error.hpp"
#include "firmware/compiler/integers.hpp"
#include "firmware/compiler/tgsi_names.hpp"

namespace rastrum::compiler {
namespace {

using arch::SampleOperation;
using enum tgsi::Opcode;
using enum SamplerTarget;

/// Where a target keeps its operands in TGSI's first source: its axes, its layer, its reference.
struct Shape {
  int axes;
  bool has_layer = false;
  bool has_levels = true;
  bool has_samples = false;

  int coordinates() const { return axes + (has_layer ? 1 : 0); }
  int reference() const { return std::max(coordinates(), 2); }
  bool is_flat() const { return axes < 3 && !has_layer; }
};

Shape shape_of(SamplerTarget target) {
  switch (target) {
    case k1D: return {1};
    case k2D: return {2};
    case kRectangle: return {.axes = 2, .has_levels = false};
    case k1DArray: return {.axes = 1, .has_layer = true};
    case k2DArray: return {.axes = 2, .has_layer = true};
    case kBuffer: return {.axes = 1, .has_levels = false};
    case kMultisample: return {.axes = 2, .has_levels = false, .has_samples = true};
    case kMultisampleArray:
      return {.axes = 2, .has_layer = true, .has_levels = false, .has_samples = true};
    default: return {3};
  }
}

bool is_defined(tgsi::Opcode opcode, tgsi::TextureTarget texture) {
  if (opcode == kTxq) return true;
  if (opcode == kTxf || opcode == kTxfLz) return !texture.shadow && texture.target != kCube;
  const bool reads_w = opcode == kTxp || opcode == kTxb || opcode == kTxl;
  const bool compares_w = texture.shadow && shape_of(texture.target).reference() == 3;
  return texture.target != kBuffer && !shape_of(texture.target).has_samples &&
         !(reads_w && compares_w);
}

bool is_load(const arch::Instruction& instruction) {
  return arch::is_fetch(instruction.opcode) &&
         arch::operation_of(instruction) == SampleOperation::kLoad;
}

class Fetch {
 public:
  Fetch(const tgsi::Instruction& instruction, int sampler, const Sources& sources, Builder& builder)
      : instruction_(instruction),
        sampler_(sampler),
        shape_(shape_of(instruction.texture.target)),
        sources_(sources),
        builder_(builder) {
    if (!is_defined(instruction.opcode, instruction.texture)) {
      refuse(
          instruction.line, "{} cannot read a {} texture",
          std::ranges::find(tgsi::kOpcodes, instruction.opcode, &tgsi::OpcodeName::opcode)->name,
          std::ranges::find(tgsi::kTargets, instruction.texture, &tgsi::TargetName::value)->name);
    }
    if (instruction.offset) check_offset(*instruction.offset);
  }

  Vector size() {
    Vector size = send(SampleOperation::kSize, {shape_.has_levels ? sources_[0][0] : Operand{}});
    const Operand layers =
        shape_.has_samples ? Integers(builder_).divide(size[2], samples()).quotient : size[2];
    const int sides = instruction_.texture.target == kCube ? 2 : shape_.axes;
    std::fill(size.begin() + sides, size.begin() + 3, Operand{});
    if (shape_.has_layer) size[sides] = layers;
    return size;
  }

  Vector texel() {
    Vector at = place(sources_[0], {});
    if (instruction_.opcode == kTxf && shape_.has_levels) at[3] = sources_[0][3];
    if (shape_.has_samples) {
      const Operand first_plane = builder_.operation(Opcode::kIntMultiply, at[2], samples());
      const Operand sample = instruction_.opcode == kTxf ? sources_[0][3] : Operand{};
      at[2] = builder_.operation(Opcode::kIntAdd, first_plane, sample);
    }
    return send(SampleOperation::kFetch, at);
  }

  Vector sample(tgsi::Stage stage, Arithmetic& arithmetic) {
    Vector given = sources_[0];
    for (int i = 0; i < 3 && instruction_.opcode == kTxp; ++i) {
      given[i] = arithmetic.divide(given[i], given[3]);
    }
    Vector at = place(given, literal(0.5F));
    at[3] = level_of_detail();
    const SampleOperation operation = sampling(stage);
    if (operation == SampleOperation::kGradients) {
      add_operand(SampleOperation::kGradientX, along_axes(sources_[1]));
      add_operand(SampleOperation::kGradientY, along_axes(sources_[2]));
    }
    if (instruction_.texture.shadow) {
      const Operand reference = given[shape_.reference()];
      if (shape_.is_flat()) {
        at[2] = reference;
      } else if (operation == SampleOperation::kBias || operation == SampleOperation::kGiven) {
        add_operand(SampleOperation::kReference, {reference});
      } else {
        at[3] = reference;
      }
    }
    return send(operation, at);
  }

 private:
  Operand samples() {
    return builder_.driver_constant(
        {DriverConstant::Kind::kSamples, static_cast<std::uint8_t>(sampler_)});
  }

  void check_offset(const std::array<int, 3>& offset) {
    const SamplerTarget target = instruction_.texture.target;
    if (instruction_.opcode == kTxq || target == kCube || target == kBuffer) {
      refuse(instruction_.line, "TXQ, cubes and buffers take no texel offset");
    }
    for (int axis = 0; axis < shape_.axes; ++axis) {
      if (offset[axis] < arch::kMinTexelOffset || offset[axis] > arch::kMaxTexelOffset) {
        refuse(instruction_.line, "a texel offset must be an integer from {} to {}",
               arch::kMinTexelOffset, arch::kMaxTexelOffset);
      }
      offset_[axis] = offset[axis];
    }
  }

  Vector along_axes(Vector vector) const {
    std::fill(vector.begin() + shape_.axes, vector.end(), Operand{});
    return vector;
  }

  /// A texture with one axis is one texel high, and `row` lies in that texel.
  Vector place(const Vector& given, Operand row) const {
    Vector at = along_axes(given);
    if (shape_.axes == 1) at[1] = row;
    if (shape_.has_layer) at[2] = given[shape_.axes];
    return at;
  }

  Operand level_of_detail() const {
    const tgsi::Opcode opcode = instruction_.opcode;
    if (opcode == kTxb || opcode == kTxl) return sources_[0][3];
    return opcode == kTxb2 || opcode == kTxl2 ? sources_[1][0] : Operand{};
  }

  // The vertices or primitives of a quad are not neighbours, so their own level of detail is 0.
  SampleOperation sampling(tgsi::Stage stage) const {
    const tgsi::Opcode opcode = instruction_.opcode;
    if (opcode == kTxd) return SampleOperation::kGradients;
    if (stage != tgsi::Stage::kFragment || opcode == kTxl || opcode == kTxl2 || opcode == kTexLz) {
      return SampleOperation::kGiven;
    }
    return opcode == kTxb || opcode == kTxb2 ? SampleOperation::kBias
                                             : SampleOperation::kDerivatives;
  }

  void add_operand(SampleOperation operation, const Vector& source) {
    parts_.push_back({source, arch::fetch_literal(sampler_, 0, operation)});
  }

  Vector send(SampleOperation operation, const Vector& source) {
    parts_.push_back({source, arch::fetch_literal(sampler_, 0, operation, offset_)});
    return builder_.fetch(parts_);
  }

  const tgsi::Instruction& instruction_;
  int sampler_;
  Shape shape_;
  const Sources& sources_;
  Builder& builder_;
  std::array<int, 3> offset_{};
  std::vector<Builder::FetchPart> parts_;
};

}  // namespace

Vector translate_fetch(const tgsi::Instruction& instruction, int sampler, tgsi::Stage stage,
                       const Sources& sources, Builder& builder, Arithmetic& arithmetic) {
  Fetch fetch(instruction, sampler, sources, builder);
  if (instruction.opcode == kTxq) return fetch.size();
  if (instruction.opcode == kTxf || instruction.opcode == kTxfLz) return fetch.texel();
  return fetch.sample(stage, arithmetic);
}

std::uint16_t find_loaded_blocks(std::span<const arch::Instruction> code) {
  std::uint16_t blocks = 0;
  for (const arch::Instruction& instruction : code) {
    if (is_load(instruction)) blocks |= 1U << arch::sampler_of(instruction);
  }
  return blocks;
}

std::vector<SamplerUse> find_samplers(const tgsi::Shader& shader,
                                      std::span<const arch::Instruction> code) {
  std::map<int, SamplerTarget> targets;
  std::map<int, bool> shadows;
  for (const tgsi::Instruction& instruction : shader.instructions) {
    if (!tgsi::is_fetch(instruction.opcode)) continue;
    const auto [target, shadow] = instruction.texture;
    for (int unit = instruction.samplers().first; unit <= instruction.samplers().last; ++unit) {
      // A size is the same with or without comparison.
      if (targets.try_emplace(unit, target).first->second != target ||
          (instruction.opcode != kTxq &&
           shadows.try_emplace(unit, shadow).first->second != shadow)) {
        refuse(instruction.line, "SAMP[{}] is used with two texture targets", unit);
      }
    }
  }
  std::bitset<kMaxSamplers> used;
  std::bitset<kMaxSamplers> names_levels;
  for (const arch::Instruction& instruction : code) {
    if (!arch::is_fetch(instruction.opcode) || is_load(instruction)) continue;
    used.set(arch::sampler_of(instruction));
    const SampleOperation operation = arch::operation_of(instruction);
    if (operation == SampleOperation::kFetch || operation == SampleOperation::kSize) {
      names_levels.set(arch::sampler_of(instruction));
    }
  }
  std::vector<SamplerUse> samplers;
  for (std::uint8_t unit = 0; unit < kMaxSamplers; ++unit) {
    if (!used[unit]) continue;
    const auto view = shader.view_numbers.find(unit);
    samplers.push_back({unit, targets[unit], shadows[unit],
                        view == shader.view_numbers.end() ? arch::Number::kFloat : view->second,
                        names_levels[unit]});
  }
  return samplers;
}

}  // namespace rastrum::compiler
