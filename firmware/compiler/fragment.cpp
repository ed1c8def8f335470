// Links a fragment shader to the interpolator before it and the ROP after it.
#include <algorithm>

#include "firmware/compiler/compilation.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/compiler/error.hpp"
#include "model/arch/contract/raster.hpp"

namespace rastrum::compiler {
namespace {

using Source = FragmentInput::Source;

constexpr int kColourOutputs = 8;

class FragmentLinker {
 public:
  FragmentLinker(std::string_view tgsi, const FragmentKey& key)
      : compilation_(tgsi, tgsi::Stage::kFragment), key_(key) {}

  FragmentProgram link() {
    const tgsi::Shader& shader = compilation_.shader();
    FragmentProgram program;
    for (const auto& [index, port] : shader.outputs) declare_output(port, program);
    program.colour_to_all_targets = shader.colour_to_all_targets;
    for (const auto& [index, port] : shader.inputs) {
      compilation_.builder().set_line(port.line);
      compilation_.registers().input(index) = input(port);
    }
    for (const auto& [index, value] : shader.system_values) {
      compilation_.registers().vector(tgsi::File::kSystemValue, index) = system_value(value);
    }
    compilation_.translate();

    std::vector<Vector> outputs;
    for (unsigned n = 0; n < program.colours; ++n) outputs.push_back(colour(n));
    if (program.writes_depth) outputs.push_back({compilation_.output(Semantic::kPosition)[2]});
    compilation_.close(outputs);

    for (const InputSlot& slot : compilation_.finish(values_, program)) describe(slot, program);
    if (program.inputs.empty()) program.inputs.push_back({.source = Source::kFace});
    program.discards =
        std::ranges::count(program.code, Opcode::kDiscard, &arch::Instruction::opcode) != 0;
    return program;
  }

 private:
  struct Candidate {
    Source source;
    tgsi::Port port;
  };

  static void declare_output(const tgsi::Port& port, FragmentProgram& program) {
    if (port.semantic == Semantic::kPosition) {
      program.writes_depth = true;
    } else if (port.semantic != Semantic::kColour) {
      refuse(port.line, "a fragment shader can write only COLOR and POSITION");
    } else if (port.semantic_index < kColourOutputs) {
      program.colours = std::max<unsigned>(program.colours, port.semantic_index + 1);
      program.declared_colours |= 1U << port.semantic_index;
    } else {
      refuse(port.line, "COLOR[{}] is past the limit, COLOR[{}]", port.semantic_index,
             kColourOutputs - 1);
    }
  }

  Operand emit(Opcode opcode, Operand a, Operand b = {}, Operand c = {}) {
    return compilation_.builder().operation(opcode, a, b, c);
  }

  /// Varyings aside, the hardware has one of each source.
  Vector hardware(Source source, const tgsi::Port& port = {.line = 1}) {
    const auto known = std::ranges::find(candidates_, source, &Candidate::source);
    if (source != Source::kVarying && known != candidates_.end()) {
      return values_[known - candidates_.begin()];
    }
    candidates_.push_back({source, port});
    return values_.emplace_back(compilation_.builder().new_vector());
  }

  Vector system_value(tgsi::SystemValue value) {
    if (value == tgsi::SystemValue::kPosition) return position(hardware(Source::kPosition));
    if (value == tgsi::SystemValue::kFace) {
      return replicated(emit(Opcode::kLess, {}, hardware(Source::kFace)[0]));
    }
    return input({.semantic = Semantic::kPrimitiveId, .line = 1});
  }

  Vector colour(unsigned n) {
    if (!compilation_.declares(Semantic::kColour, n)) return {};
    Vector value = compilation_.output(Semantic::kColour, n);
    if (key_.clamp_colour) value = compilation_.saturated(value);
    if (key_.smoothing != FragmentKey::Smoothing::kNone) {
      value[3] = emit(Opcode::kMultiply, value[3], hardware(Source::kCoverage)[0]);
    }
    return value;
  }

  Vector input(tgsi::Port port) {
    if (port.semantic == Semantic::kPrimitiveId || port.semantic == Semantic::kLayer) {
      port.interpolation = Interpolation::kConstant;
      return replicated(hardware(Source::kVarying, port)[0]);
    }
    const bool is_sprite = port.semantic == Semantic::kPointCoord ||
                           (port.semantic == Semantic::kTexcoord && port.semantic_index < 8 &&
                            (key_.sprite_texcoords >> port.semantic_index & 1) != 0);
    if (is_sprite) {
      const Vector sprite = hardware(Source::kSpriteCoordinate, port);
      return {sprite[0], sprite[1], Operand{}, literal(1)};
    }
    if (port.semantic == Semantic::kFace) {
      return {hardware(Source::kFace, port)[0], Operand{}, Operand{}, literal(1)};
    }
    if (port.semantic == Semantic::kPosition) return position(hardware(Source::kPosition, port));
    if (port.semantic == Semantic::kColour && key_.two_sided_colour) return two_sided(port);
    return hardware(Source::kVarying, port);
  }

  Vector position(Vector value) {
    if (compilation_.shader().origin_lower_left) {
      const Operand height =
          compilation_.builder().driver_constant({DriverConstant::Kind::kTargetHeight});
      value[1] = emit(Opcode::kAdd, height, -value[1]);
    }
    for (int i = 0; i < 2 && compilation_.shader().integer_pixel_centre; ++i) {
      value[i] = emit(Opcode::kAdd, value[i], literal(-0.5F));
    }
    return value;
  }

  Vector two_sided(tgsi::Port port) {
    Vector colour = hardware(Source::kVarying, port);
    port.semantic = Semantic::kBackColour;
    const Vector back = hardware(Source::kVarying, port);
    const Operand face = hardware(Source::kFace, port)[0];
    for (int i = 0; i < 4; ++i) {
      colour[i] = emit(Opcode::kSelectNegative, face, back[i], colour[i]);
    }
    return colour;
  }

  void describe(const InputSlot& slot, FragmentProgram& program) const {
    const auto& [source, port] = candidates_[slot.candidate];
    if (program.inputs.size() == arch::kMaxFragmentInputs) {
      refuse(port.line, "the shader reads more than {} inputs", arch::kMaxFragmentInputs);
    }
    FragmentInput& input = program.inputs.emplace_back(FragmentInput{source, slot.mask});
    if (source != Source::kVarying) return;
    if (program.varyings.size() == kMaxVaryings) {
      refuse(port.line, "the shader reads more than {} varyings", kMaxVaryings);
    }
    input.varying = program.varyings.size();
    input.interpolation = port.interpolation;
    input.centroid = port.centroid;
    program.varyings.push_back(
        {port.semantic, static_cast<std::uint8_t>(port.semantic_index), slot.mask});
  }

  Compilation compilation_;
  FragmentKey key_;
  std::vector<Candidate> candidates_;
  std::vector<Vector> values_;  ///< Of each candidate.
};

}  // namespace

FragmentProgram compile_fragment(std::string_view tgsi, const FragmentKey& key) {
  return FragmentLinker(tgsi, key).link();
}

}  // namespace rastrum::compiler
