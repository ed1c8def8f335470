#include "firmware/compiler/local_arrays.hpp"

#include <algorithm>
#include <map>

namespace rastrum::compiler {
namespace {

/// An indirect access to an array in registers costs a select for each of its words.
constexpr int kMaxWordsInRegisters = 48;
constexpr int kMaxSelects = 1024;
constexpr int kZeroesPerPass = 8;

struct Usage {
  int accesses = 0;
  bool is_declared = true;
};

std::map<tgsi::Range, Usage> find_indirect_accesses(const tgsi::Shader& shader) {
  std::map<tgsi::Range, Usage> reaches;
  const auto note = [&](const tgsi::Register& name) {
    if (name.file != tgsi::File::kTemporary || !name.indirect) return;
    Usage& usage = reaches[name.reach];
    ++usage.accesses;
    usage.is_declared &= name.names_array;
  };
  for (const tgsi::Instruction& instruction : shader.instructions) {
    note(instruction.destination);
    std::ranges::for_each(instruction.sources, note);
  }
  return reaches;
}

int components_written(const tgsi::Shader& shader, tgsi::Range range) {
  unsigned mask = 0;
  for (const tgsi::Instruction& instruction : shader.instructions) {
    const tgsi::Destination& written = instruction.destination;
    if (written.file == tgsi::File::kTemporary && written.reach.overlaps(range)) {
      mask |= written.mask;
    }
  }
  return static_cast<int>(std::bit_width(mask));
}

void append_zeroing_loop(int first_word, int words, Builder& builder) {
  const Operand done = builder.new_value();
  builder.move_before(builder.flow(Node::Kind::kLoop), done, {});
  for (int i = 0; i < kZeroesPerPass; ++i) builder.store_local(done, first_word + i, {});
  const Operand next = builder.operation(Opcode::kIntAdd, done, literal_bits(kZeroesPerPass));
  builder.flow(Node::Kind::kIf, builder.operation(Opcode::kIntEqual, next, literal_bits(words)));
  builder.flow(Node::Kind::kElse);
  builder.flow(Node::Kind::kBreak);
  builder.flow(Node::Kind::kEndIf);
  builder.move_before(builder.flow(Node::Kind::kEndLoop), done, next);
}

}  // namespace

std::vector<LocalArray> place_local_arrays(const tgsi::Shader& shader, Builder& builder) {
  const std::map<tgsi::Range, Usage> reaches = find_indirect_accesses(shader);
  std::vector<LocalArray> arrays;
  const int first_word = builder.reserve_local(0);
  int words = 0;
  for (const auto& entry : reaches) {
    builder.charge((reaches.size() + shader.instructions.size()) / 64);
    const tgsi::Range range = entry.first;
    const auto overlaps = [&](const auto& other) { return other.first.overlaps(range); };
    if (!entry.second.is_declared || std::ranges::count_if(reaches, overlaps) > 1) continue;
    const LocalArray array{range, components_written(shader, range), first_word + words};
    if (array.words() <= kMaxWordsInRegisters &&
        array.words() * entry.second.accesses <= kMaxSelects) {
      continue;
    }
    words += arrays.emplace_back(array).words();
  }
  if (arrays.empty()) return arrays;
  words = (words + kZeroesPerPass - 1) / kZeroesPerPass * kZeroesPerPass;
  append_zeroing_loop(builder.reserve_local(words), words, builder);
  return arrays;
}

}  // namespace rastrum::compiler
