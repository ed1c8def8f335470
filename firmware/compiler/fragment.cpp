// Links a fragment shader to the interpolator before it and the ROP after it.
#include <algorithm>

#include "firmware/compiler/compilation.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/compiler/error.hpp"
#include "model/arch/contract/raster.hpp"

namespace rastrum::compiler {
namespace {

using Source = FragmentInput::Source;

class FragmentLinker {
 public:
  FragmentLinker(std::string_view tgsi, const FragmentKey& key)
      : compilation_(tgsi, tgsi::Stage::kFragment), key_(key) {}

  FragmentProgram link() {
    for (const auto& [index, port] : compilation_.shader().outputs) {
      if (port.semantic != Semantic::kColour && port.semantic != Semantic::kPosition) {
        refuse(port.line, "a fragment shader can write only COLOR and POSITION");
      }
    }
    for (const auto& [index, port] : compilation_.shader().inputs) {
      compilation_.builder().set_line(port.line);
      compilation_.set_input(index, input(port));
    }
    compilation_.translate(compilation_.shader().origin_lower_left &&
                           std::ranges::count(candidates_, Source::kPosition, &Candidate::source) !=
                               0);

    FragmentProgram program;
    Vector colour = compilation_.output(Semantic::kColour);
    for (int i = 0; i < 3; ++i) {
      if ((key_.alpha_copies >> i & 1) != 0) colour[i] = colour[3];
    }
    compilation_.add_output(colour, 0xF, key_.clamp_colour);
    program.writes_depth = compilation_.declares(Semantic::kPosition);
    if (program.writes_depth)
      compilation_.add_output({compilation_.output(Semantic::kPosition)[2]});

    for (const InputSlot& slot : compilation_.finish(program)) describe(slot, program);
    if (program.inputs.empty()) program.inputs.push_back({.source = Source::kFace});
    program.discards =
        std::ranges::count(program.code, Opcode::kDiscard, &arch::Instruction::opcode) != 0;
    if (program.constants > program.user_constants)
      program.height_constant = program.user_constants;
    return program;
  }

 private:
  struct Candidate {
    Source source;
    tgsi::Port port;
    Vector value;
  };

  /// Varyings aside, the hardware has one of each source.
  Vector hardware(Source source, const tgsi::Port& port) {
    const auto known = std::ranges::find(candidates_, source, &Candidate::source);
    if (source != Source::kVarying && known != candidates_.end()) return known->value;
    candidates_.push_back({source, port, compilation_.new_candidate()});
    return candidates_.back().value;
  }

  Vector input(const tgsi::Port& port) {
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
    Builder& builder = compilation_.builder();
    if (compilation_.shader().origin_lower_left) {
      value[1] = builder.operation(Opcode::kAdd, {Operand::Kind::kDriverConstant, 0}, -value[1]);
    }
    for (int i = 0; i < 2 && compilation_.shader().integer_pixel_centre; ++i) {
      value[i] = builder.operation(Opcode::kAdd, value[i], literal(-0.5F));
    }
    return value;
  }

  Vector two_sided(tgsi::Port port) {
    Vector colour = hardware(Source::kVarying, port);
    port.semantic = Semantic::kBackColour;
    const Vector back = hardware(Source::kVarying, port);
    const Operand face = hardware(Source::kFace, port)[0];
    for (int i = 0; i < 4; ++i) {
      colour[i] =
          compilation_.builder().operation(Opcode::kSelectNegative, face, back[i], colour[i]);
    }
    return colour;
  }

  void describe(const InputSlot& slot, FragmentProgram& program) const {
    const auto& [source, port, value] = candidates_[slot.candidate];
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
    program.varyings.push_back(
        {port.semantic, static_cast<std::uint8_t>(port.semantic_index), slot.mask});
  }

  Compilation compilation_;
  FragmentKey key_;
  std::vector<Candidate> candidates_;
};

}  // namespace

FragmentProgram compile_fragment(std::string_view tgsi, const FragmentKey& key) {
  return FragmentLinker(tgsi, key).link();
}

}  // namespace rastrum::compiler
