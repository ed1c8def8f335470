// Seeded programs that use the whole instruction set and keep the rules of docs/isa.md.
#pragma once

#include <random>

#include "tests/numeric/operands.hpp"
#include "tests/shader/shader_bench.hpp"

namespace rastrum::test {

class RandomProgram {
 public:
  /// Registers below this are written before anything reads them. Loop counters come after.
  static constexpr unsigned kRegisters = 24;

  /// It uses the first kRegisters local words, and the last two, if `state` has any.
  RandomProgram(std::mt19937& random, const arch::ShaderState& state, unsigned statements)
      : random_(random), local_words_(state.local_words) {
    const unsigned input_words = 4 * state.input_count;
    for (unsigned i = 0; i < kRegisters; ++i) {
      if (state.local_inputs) {
        code_.push_back(op(kLoadLocal, i, {}, below(input_words)));
      } else if (i >= input_words) {
        code_.push_back(op(kMove, i, {reg(below(i))}));
      }
    }
    for (unsigned i = 0; i < kRegisters && local_words_ != 0; ++i) {
      code_.push_back(op(kStoreLocal, 0, {kZero, reg(i)}, i));
      if (i < 2) code_.push_back(op(kStoreLocal, 0, {kZero, reg(i)}, local_words_ - 1 - i));
    }
    block(statements, 0, nullptr);
    if (state.counted_outputs) {
      code_.push_back(op(kBitAnd, state.output_base, {reg(9), kLiteral}, below(2) == 0 ? 7 : 1));
    }
    if (state.counted_outputs && state.local_outputs) {
      code_.push_back(op(kStoreLocal, 0, {kZero, reg(state.output_base)}, state.output_base));
    }
    code_.push_back(op(kEnd));
    // The next join is always a safe place to skip to.
    unsigned skip = code_.size() - 1;
    for (unsigned address = code_.size(); address-- > 0;) {
      arch::Instruction& jump = code_[address];
      if (jump.opcode == kBranch || jump.opcode == kJoin)
        jump.literal |= arch::jump_literal(0, skip);
      if (jump.opcode == kJoin) skip = address;
    }
  }

  const Code& code() const { return code_; }

 private:
  using enum arch::Opcode;
  using Branches = std::vector<unsigned>;

  unsigned below(unsigned limit) { return random_() % limit; }
  int texel_offset() { return arch::kMinTexelOffset + static_cast<int>(below(16)); }

  arch::Operand source(unsigned registers) {
    const unsigned kind = below(10);
    arch::Operand operand = kind < 7 ? reg(below(registers)) : constant(below(50));
    if (kind == 9) operand = below(4) == 0 ? kZero : kLiteral;
    operand.absolute = below(5) == 0;
    operand.negate = below(5) == 0;
    return operand;
  }

  /// Keeps to the first `registers`.
  void compute(unsigned registers) {
    const auto opcode = static_cast<arch::Opcode>(1 + below(static_cast<unsigned>(kLoadConstant)));
    arch::Instruction instruction =
        op(opcode, below(registers), {source(registers), source(registers), source(registers)},
           golden::random_operand(random_));
    instruction.saturate = below(6) == 0;
    if (opcode == kLoadConstant) instruction.literal = below(20) - 4;
    code_.push_back(instruction);
  }

  /// Each thread has its own word, which may lie outside at either end.
  void access_local() {
    const unsigned index = below(kRegisters);
    code_.push_back(op(kBitAnd, index, {source(kRegisters), kLiteral}, below(4) == 0 ? 0 : 15));
    const unsigned offset = below(4) == 0 ? local_words_ - 2 : below(12) - 4;
    code_.push_back(op(below(2) == 0 ? kLoadLocal : kStoreLocal, below(kRegisters),
                       {reg(index), source(kRegisters)}, offset));
  }

  void fetch_clause() {
    const unsigned fetches = 1 + below(arch::kMaxClauseFetches);
    // Each destination lies below the last, and what follows stays below them all.
    unsigned free = kRegisters;
    for (unsigned i = 0; i < fetches; ++i) {
      const auto operation =
          static_cast<arch::SampleOperation>(below(arch::kNames<arch::SampleOperation>.size()));
      const std::array<int, 3> offset{texel_offset(), texel_offset(), texel_offset()};
      const std::vector sources{source(free), source(free), source(free), source(free)};
      free -= 4 + below(2);
      code_.push_back(
          op(kSample, free, sources, arch::fetch_literal(below(16), below(16), operation, offset)));
      while (below(3) == 0) compute(free);
    }
    code_.push_back(op(kWait));
  }

  arch::Operand condition() {
    const unsigned result = below(kRegisters);
    code_.push_back(op(kSetLess, result, {source(kRegisters), source(kRegisters)}));
    return reg(result);
  }

  unsigned branch(arch::Operand when) {
    code_.push_back(op(kBranch, 0, {when}));
    return code_.size() - 1;
  }

  void join(const Branches& branches) {
    for (const unsigned address : branches) code_[address].literal = code_.size();
    code_.push_back(op(kJoin));
  }

  void choice(unsigned depth, Branches* breaks) {
    const unsigned taken = branch(condition());
    block(below(4), depth + 1, breaks);
    const unsigned skipped = branch(kLiteral);
    join({taken});
    block(below(4), depth + 1, breaks);
    join({skipped});
  }

  void loop(unsigned depth) {
    const unsigned counter = kRegisters + 2 * depth;
    code_.push_back(op(kMove, counter, {kLiteral}, 1 + below(4)));
    const unsigned top = code_.size();
    code_.push_back(op(kIntEqual, counter + 1, {reg(counter), kZero}));
    Branches breaks{branch(reg(counter + 1))};
    code_.push_back(op(kIntAdd, counter, {reg(counter), kLiteral}, -1));
    block(1 + below(4), depth + 1, &breaks);
    code_.push_back(op(kRepeat, 0, {}, top));
    join(breaks);
  }

  void block(unsigned statements, unsigned depth, Branches* breaks) {
    for (unsigned i = 0; i < statements; ++i) {
      const unsigned kind = below(depth < 3 ? 24 : 21);
      if (kind < (local_words_ != 0 ? 6 : 1)) {
        access_local();
      } else if (kind < 15) {
        compute(kRegisters);
      } else if (kind < 17) {
        fetch_clause();
      } else if (kind < 18) {
        code_.push_back(below(2) == 0 ? op(kWait) : op(kDiscard, 0, {condition()}));
      } else if (kind < 21) {
        if (breaks != nullptr) breaks->push_back(branch(condition()));
      } else if (kind < 23) {
        choice(depth, breaks);
      } else {
        loop(depth);
      }
    }
  }

  std::mt19937& random_;
  unsigned local_words_;
  Code code_;
};

}  // namespace rastrum::test
