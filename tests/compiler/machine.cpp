#include "tests/compiler/machine.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <utility>

#include "model/arch/instruction.hpp"
#include "model/golden/shader/run_shader.hpp"

namespace rastrum::compiler::test {
namespace {

using arch::Opcode;

using enum arch::SampleOperation;

bool operands_meet_their_fetches(std::span<const arch::Instruction> code) {
  for (std::size_t i = 0; i + 1 < code.size(); ++i) {
    const auto is = [&](std::size_t at, arch::SampleOperation operation) {
      return arch::is_fetch(code[at].opcode) && arch::operation_of(code[at]) == operation;
    };
    if (is(i, kGradientX) != is(i + 1, kGradientY) || is(i, kGradientY) != is(i + 1, kGradients) ||
        (is(i, kReference) && !is(i + 1, kBias) && !is(i + 1, kGiven))) {
      return false;
    }
  }
  return true;
}

/// What breaks the rules for fetches, or the bounds that `program` states. Empty if nothing does.
std::string find_breach(const Program& program) {
  std::bitset<arch::kShaderRegisters> awaited;
  int fetches = 0;
  for (const arch::Instruction& instruction : program.code) {
    for (const arch::Operand& a : instruction.source) {
      if (a.kind == arch::OperandKind::kConstant && a.index >= program.constants) {
        return "a constant past the count";
      }
      if (a.kind == arch::OperandKind::kRegister && awaited[a.index])
        return "a read before its wait";
    }
    const Opcode opcode = instruction.opcode;
    if (opcode == Opcode::kWait) {
      awaited.reset();
      fetches = 0;
    } else if (opcode == Opcode::kEnd || opcode == Opcode::kBranch || opcode == Opcode::kJoin ||
               opcode == Opcode::kRepeat) {
      if (fetches != 0) return "control flow before a wait";
    } else if (opcode != Opcode::kDiscard && opcode != Opcode::kStoreLocal) {
      const bool is_fetch = arch::is_fetch(opcode);
      if (is_fetch && ++fetches > 4) return "a fifth fetch";
      const unsigned mask = is_fetch ? arch::write_mask_of(instruction) : 1;
      if (instruction.destination + std::bit_width(mask) > program.registers) {
        return "a register past the count";
      }
      const auto written = decltype(awaited)(mask) << instruction.destination;
      if ((written & awaited).any()) return "a write before its wait";
      if (is_fetch) awaited |= written;
    }
  }
  if (!operands_meet_their_fetches(program.code)) return "an operand apart from its fetch";
  return program.output_base % 4 == 0 ? "" : "outputs out of line";
}

bool same_bits(const std::vector<Quad>& a, const std::vector<Quad>& b) {
  using Bits = std::array<std::uint32_t, 16>;
  const auto words = [](const Quad& quad) { return std::bit_cast<Bits>(quad); };
  return std::ranges::equal(a, b, {}, words, words);
}

using Words = decltype(arch::QuadBeat::value);

/// The core keeps a quad by component, and the tests by lane.
template <class To, class From>
To transposed(const From& from) {
  To to;
  using Element = typename To::value_type::value_type;
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) to[i][j] = std::bit_cast<Element>(from[j][i]);
  }
  return to;
}

arch::TexelQuad load(const arch::SampleQuad& fetch) {
  Quad vectors{};
  for (int lane = 0; lane < 4; ++lane) {
    vectors[lane] = uniform(fetch.sampler, std::bit_cast<std::int32_t>(fetch.coordinate[0][lane]));
  }
  return {.value = transposed<Words>(vectors)};
}

/// `counted_slots` is the most that a geometry program emits, and otherwise 0.
Result execute(const Program& program, unsigned counted_slots, const std::vector<Quad>& inputs,
               const std::vector<float>& constants, std::uint32_t garbage) {
  std::vector<std::uint32_t> words(program.constants);
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] = std::bit_cast<std::uint32_t>(constants.at(i));
  }
  std::vector<arch::QuadBeat> beats(std::max<std::size_t>(inputs.size(), 1), {.lanes = 0xF});
  for (std::size_t i = 0; i < inputs.size(); ++i) beats[i].value = transposed<Words>(inputs[i]);

  Result result;
  golden::ShaderJob job{
      .code = program.code, .constants = words, .inputs = beats, .stale_bits = garbage};
  job.state.input_count = beats.size();
  job.state.output_base = program.output_base;
  job.state.output_count = counted_slots + program.output_masks.size();
  job.state.counted_outputs = counted_slots != 0;
  job.state.local_words = program.local_words;
  job.state.local_inputs = program.local_inputs;
  job.state.local_outputs = program.local_outputs;
  std::ranges::copy(program.output_masks, job.state.output_components.begin());
  Quad operands{};
  job.sample = [&](const arch::SampleQuad& fetch) {
    if (fetch.operation == kLoad) return load(fetch);
    Quad texels = result.fetches.emplace_back(transposed<Quad>(fetch.coordinate));
    if (!is_operand(fetch.operation)) {
      for (Vec4& lane : texels) lane = texel(fetch.sampler, lane);
    }
    for (int i = 0; i < 16; ++i) {
      operands[i / 4][i % 4] +=
          (fetch.operation == kGradientY ? 2.0F : 1.0F) * texels[i / 4][i % 4];
    }
    texels = is_operand(fetch.operation) ? Quad{} : std::exchange(operands, {});
    return arch::TexelQuad{.value = transposed<Words>(texels)};
  };
  const golden::ShaderResult shaded = golden::run_shader(job);
  EXPECT_EQ(shaded.counters.runaway_warps, 0U);
  for (const arch::QuadBeat& beat : shaded.outputs) {
    result.outputs.push_back(transposed<Quad>(beat.value));
    result.kept = beat.lanes;
  }
  return result;
}

Result run_twice(const Program& program, unsigned counted_slots, const std::vector<Quad>& inputs,
                 const std::vector<float>& constants) {
  EXPECT_EQ(find_breach(program), "") << disassemble(program.code);
  Result result = execute(program, counted_slots, inputs, constants, 0x7FC12345);
  const Result again = execute(program, counted_slots, inputs, constants, 0xC2F60000);
  EXPECT_TRUE(same_bits(result.outputs, again.outputs) &&
              same_bits(result.fetches, again.fetches) && result.kept == again.kept)
      << "garbage shows in\n"
      << disassemble(program.code);
  return result;
}

}  // namespace

Result run(const Program& program, const std::vector<Quad>& inputs,
           const std::vector<float>& constants) {
  return run_twice(program, 0, inputs, constants);
}

Result run(const GeometryProgram& program, const std::vector<Quad>& inputs,
           const std::vector<float>& constants) {
  const unsigned vertex_slots = program.layout.first_varying_slot + program.layout.varying_count;
  return run_twice(program, 1 + program.max_vertices * vertex_slots, inputs, constants);
}

std::string fragment_shader(const std::string& body) {
  return "FRAG\nDCL IN[0..2], GENERIC[0], PERSPECTIVE\nDCL OUT[0], COLOR\nDCL TEMP[0..7]\n" + body +
         "\nEND\n";
}

Result run_fragment(const std::string& text, const std::vector<Quad>& generics,
                    const std::vector<float>& constants) {
  const FragmentProgram program = compile_fragment(text);
  std::vector<Quad> inputs;
  for (const Varying& varying : program.varyings) {
    for (Vec4& vector : inputs.emplace_back(generics.at(varying.index))) {
      for (int i = 0; i < 4; ++i) vector[i] = (varying.mask >> i & 1) != 0 ? vector[i] : 0;
    }
  }
  return run(program, inputs, constants);
}

}  // namespace rastrum::compiler::test
