// The compiler's own form of a program: scalar, in static single assignment, with nested blocks.
//
// Where paths meet, a value is defined by one move at the end of each path. Every other value has
// one definition.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "model/arch/instruction.hpp"

namespace rastrum::compiler {

using arch::Opcode;

using Value = std::uint32_t;
inline constexpr Value kNoValue = ~Value{0};
inline constexpr std::uint32_t kSignBit = 0x80000000;

/// A source. The default is zero. A literal has its modifiers applied to its bits.
struct Operand {
  enum class Kind : std::uint8_t { kLiteral, kValue, kUserConstant, kDriverConstant };
  Kind kind = Kind::kLiteral;
  std::uint32_t index = 0;  ///< The bits, the value, or the constant's word.
  bool absolute = false;
  bool negate = false;

  auto operator<=>(const Operand&) const = default;
  bool is_literal() const { return kind == Kind::kLiteral; }
  bool is_value() const { return kind == Kind::kValue; }
  bool is_plain_value() const { return is_value() && !absolute && !negate; }
};

using Vector = std::array<Operand, 4>;

constexpr Operand value_operand(Value value) { return {Operand::Kind::kValue, value}; }
constexpr Operand literal_bits(std::uint32_t bits) { return {Operand::Kind::kLiteral, bits}; }
constexpr Operand literal(float number) {
  return literal_bits(std::bit_cast<std::uint32_t>(number));
}

inline Operand operator-(Operand a) {
  return a.is_literal() ? literal_bits(a.index ^ kSignBit)
                        : Operand{a.kind, a.index, a.absolute, !a.negate};
}

inline Operand magnitude(Operand a) {
  return a.is_literal() ? literal_bits(a.index & ~kSignBit) : Operand{a.kind, a.index, true, false};
}

struct Node {
  /// Every kIf has a kElse. Threads whose source 0 has any bit set skip to it.
  enum class Kind : std::uint8_t {
    kStart,
    kOperation,
    kIf,
    kElse,
    kEndIf,
    kLoop,
    kEndLoop,
    kBreak,
    kContinue,
    kEnd,
  };
  Kind kind = Kind::kOperation;
  Opcode opcode = Opcode::kEnd;
  bool saturate = false;
  Vector source{};
  std::array<Value, 4> result = {kNoValue, kNoValue, kNoValue, kNoValue};  ///< A fetch has four.
  std::uint32_t literal = 0;  ///< A fetch's, less its write mask; or a load's or store's offset.
  unsigned line = 0;

  bool is_fetch() const { return arch::is_fetch(opcode); }
  /// A gradient or a reference. Every pass keeps it directly before the fetch that it belongs to.
  bool is_fetch_operand() const {
    return is_fetch() && arch::is_operand(arch::operation_of({.literal = literal}));
  }
  /// Its word is source 0 plus `literal`. A store has its value in source 1, and no result.
  bool is_local_access() const {
    return opcode == Opcode::kLoadLocal || opcode == Opcode::kStoreLocal;
  }
  bool is_copy() const {
    return opcode == Opcode::kMove && !saturate && source[0].is_plain_value();
  }
  bool is_jump() const { return kind == Kind::kBreak || kind == Kind::kContinue; }
};

inline Node move_node(Value to, Operand from, unsigned line) {
  return {.opcode = Opcode::kMove,
          .source = {from},
          .result = {to, kNoValue, kNoValue, kNoValue},
          .line = line};
}

/// Appends `node`, but before the operands of a fetch that is still to come.
inline void append_before_operands(std::vector<Node>& nodes, const Node& node) {
  auto place = nodes.end();
  while (place != nodes.begin() && place[-1].is_fetch_operand()) --place;
  nodes.insert(place, node);
}

struct Function {
  std::vector<Node> nodes;  ///< From kStart to kEnd.
  Value value_count = 0;
  std::vector<Value> inputs;     ///< What arrives in each register, or kNoValue.
  std::vector<Operand> outputs;  ///< What kEnd reads, four to a slot. Zero is masked off.
  /// The nodes use the local words from 0 up to this, or else a word near 2³⁰, which is nowhere.
  /// So the back end may move them all, by adding a multiple of 4 to each access's `literal`.
  unsigned local_words = 0;
  /// A geometry shader's outputs are its first local words, and `outputs` is empty. Every one of
  /// its candidates gets an input slot, read or not.
  bool counted_outputs = false;

  Value new_value() { return value_count++; }

  /// Calls `visit` with each value that `node` reads.
  template <class Visit>
  void for_each_use(const Node& node, Visit visit) const {
    using Operands = std::span<const Operand>;
    for (const Operand& a : node.kind == Node::Kind::kEnd ? Operands(outputs) : node.source) {
      if (a.is_value()) visit(a.index);
    }
  }

  /// Replaces each value in the nodes and the outputs by `new_name(value)`.
  template <class NewName>
  void rename(NewName new_name) {
    const auto rename_all = [&](std::span<Operand> operands) {
      for (Operand& a : operands) {
        if (a.is_value()) a.index = new_name(a.index);
      }
    };
    rename_all(outputs);
    for (Node& node : nodes) {
      rename_all(node.source);
      for (Value& result : node.result) {
        if (result != kNoValue) result = new_name(result);
      }
    }
  }
};

template <class Visit>
void for_each_result(const Node& node, Visit visit) {
  for (const Value value : node.result) {
    if (value != kNoValue) visit(value);
  }
}

/// For each node: a kIf's kElse, a kElse's kEndIf, a kLoop's kEndLoop, and the kLoop of a
/// kEndLoop, a kBreak or a kContinue.
std::vector<std::uint32_t> find_partners(std::span<const Node> nodes);

}  // namespace rastrum::compiler
