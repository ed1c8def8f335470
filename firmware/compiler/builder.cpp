#include "firmware/compiler/builder.hpp"

#include "firmware/compiler/error.hpp"
#include "firmware/compiler/fold.hpp"

namespace rastrum::compiler {
namespace {

constexpr std::size_t kMaxSteps = 1 << 18;
constexpr Operand kOne = literal(1);

bool commutes(Opcode opcode) {
  return opcode == Opcode::kAdd || opcode == Opcode::kMultiply || opcode == Opcode::kMultiplyZero ||
         opcode == Opcode::kMultiplyAdd || opcode == Opcode::kSetEqual ||
         opcode == Opcode::kSetNotEqual || opcode == Opcode::kIntAdd;
}

}  // namespace

Builder::Builder() : scopes_(1) {
  function_.nodes.push_back({.kind = Node::Kind::kStart, .line = 1});
}

void Builder::charge(std::size_t steps) {
  steps_ += steps;
  if (steps_ > kMaxSteps) refuse(line_, "the shader expands to more than {} operations", kMaxSteps);
}

Operand Builder::new_value() {
  facts_.emplace_back();
  return value_operand(function_.new_value());
}

std::optional<Node> Builder::definition(Operand a) const {
  if (!a.is_plain_value() || facts_[a.index].place == 0) return std::nullopt;
  return function_.nodes[facts_[a.index].place];
}

bool Builder::is_boolean(Operand a) const {
  return a.is_value() ? !a.negate && facts_[a.index].boolean : a == kOne || a == Operand{};
}

Operand Builder::append(const Node& node) {
  charge(1);
  if (const auto folded = fold(node)) return *folded;
  const auto [entry, is_new] = known_.try_emplace(
      {node.opcode, node.saturate, node.literal, node.source}, function_.value_count);
  if (!is_new) return value_operand(entry->second);
  scopes_.back().push_back(entry);
  return define(node);
}

Operand Builder::define(Node node) {
  const Opcode opcode = node.opcode;
  const bool compares = opcode == Opcode::kSetLess || opcode == Opcode::kSetGreaterEqual ||
                        opcode == Opcode::kSetEqual || opcode == Opcode::kSetNotEqual;
  // Without integers, Mesa spells `and` and `or` this way.
  const bool combines = (opcode == Opcode::kMultiply || opcode == Opcode::kMaximum) &&
                        is_boolean(node.source[0]) && is_boolean(node.source[1]);
  for (int i = 0; i < (node.is_fetch() ? 4 : 1); ++i) {
    node.result[i] = new_value().index;
    facts_.back() = {function_.nodes.size(), compares || combines};
  }
  node.line = line_;
  function_.nodes.push_back(node);
  return value_operand(node.result[0]);
}

// These keep every ordinary result. Only the sign of a zero, a denormal or a NaN's bits can differ.
std::optional<Operand> Builder::simplify(Opcode opcode, Operand a, Operand b, Operand c) {
  switch (opcode) {
    case Opcode::kMultiply:
      if (magnitude(a) == kOne) return a == kOne ? b : -b;
      if (magnitude(b) == kOne) return b == kOne ? a : -a;
      break;
    case Opcode::kAdd:
      if (magnitude(a) == Operand{}) return b;
      if (magnitude(b) == Operand{}) return a;
      break;
    case Opcode::kMultiplyAdd:
      if (magnitude(c) == Operand{}) return operation(Opcode::kMultiply, a, b);
      if (magnitude(a) == kOne || magnitude(b) == kOne || (a.is_literal() && b.is_literal())) {
        return operation(Opcode::kAdd, operation(Opcode::kMultiply, a, b), c);
      }
      break;
    case Opcode::kMaximum:
      // Mesa's spelling of abs().
      if (a == -b) return magnitude(a);
      break;
    case Opcode::kSetLess:
      if (b == Operand{} && is_boolean(-a)) return -a;
      break;
    case Opcode::kSetNotEqual:
      if (a == Operand{} && is_boolean(b)) return b;
      break;
    case Opcode::kSelect:
      if (a.is_literal()) return a.index != 0 ? b : c;
      if (b == c) return b;
      break;
    case Opcode::kSelectNegative:
      if (a.is_literal()) return operation(Opcode::kSelect, operation(Opcode::kSetLess, a), b, c);
      if (b == c) return b;
      break;
    case Opcode::kDerivativeX:
    case Opcode::kDerivativeY:
      if (!a.is_value()) return Operand{};
      break;
    default: break;
  }
  return std::nullopt;
}

Operand Builder::operation(Opcode opcode, Operand a, Operand b, Operand c) {
  if (commutes(opcode) && b < a) std::swap(a, b);
  if (const auto simpler = simplify(opcode, a, b, c)) return *simpler;
  return append({.opcode = opcode, .source = {a, b, c}});
}

Operand Builder::saturate(Operand a) {
  const std::optional<Node> maker = definition(a);
  if (is_boolean(a) || (maker && maker->saturate)) return a;
  return append({.opcode = Opcode::kMove, .saturate = true, .source = {a}});
}

Operand Builder::load_constant(Operand word, std::int32_t offset) {
  return append({.opcode = Opcode::kLoadConstant,
                 .source = {word},
                 .literal = static_cast<std::uint32_t>(offset)});
}

Vector Builder::fetch(std::span<const FetchPart> parts) {
  Value x = 0;
  for (const FetchPart& part : parts) {
    const Node node{.opcode = Opcode::kSample, .source = part.source, .literal = part.literal};
    // A node does not name its operands, so two that look equal may differ.
    x = parts.size() == 1 ? append(node).index : define(node).index;
  }
  charge(parts.size() - 1);
  return {value_operand(x), value_operand(x + 1), value_operand(x + 2), value_operand(x + 3)};
}

void Builder::discard(Operand condition) {
  if (condition == Operand{}) return;
  const auto [entry, is_new] = known_.try_emplace({Opcode::kDiscard, false, 0, {condition}});
  if (!is_new) return;
  scopes_.back().push_back(entry);
  function_.nodes.push_back({.opcode = Opcode::kDiscard, .source = {condition}, .line = line_});
}

Operand Builder::is_true(Operand a) { return operation(Opcode::kSetNotEqual, a, {}); }

Operand Builder::is_false(Operand a) {
  // An ordered comparison has no opposite: both are false for a NaN.
  if (const std::optional<Node> maker = definition(a)) {
    const Vector& source = maker->source;
    if (maker->opcode == Opcode::kSetEqual) {
      return operation(Opcode::kSetNotEqual, source[0], source[1]);
    }
    if (maker->opcode == Opcode::kSetNotEqual) {
      return operation(Opcode::kSetEqual, source[0], source[1]);
    }
  }
  return operation(Opcode::kSetEqual, a, {});
}

std::size_t Builder::flow(Node::Kind kind, Operand condition) {
  using enum Node::Kind;
  if (kind == kElse || kind == kEndIf || kind == kEndLoop) {
    for (const Known::iterator entry : scopes_.back()) known_.erase(entry);
    scopes_.pop_back();
  }
  if (kind == kIf || kind == kElse || kind == kLoop) scopes_.emplace_back();
  function_.nodes.push_back({.kind = kind, .source = {condition}, .line = line_});
  return function_.nodes.size() - 1;
}

void Builder::move_before(std::size_t place, Operand to, Operand from) {
  charge(1);
  if (to != from) moves_.emplace(place, move_node(to.index, from, function_.nodes[place].line));
}

Function Builder::finish(std::vector<Operand> outputs) {
  flow(Node::Kind::kEnd);
  std::vector<Node> nodes;
  nodes.reserve(function_.nodes.size() + moves_.size());
  auto move = moves_.begin();
  for (std::size_t place = 0; place < function_.nodes.size(); ++place) {
    for (; move != moves_.end() && move->first == place; ++move) nodes.push_back(move->second);
    nodes.push_back(function_.nodes[place]);
  }
  return {std::move(nodes), function_.value_count, {}, std::move(outputs)};
}

}  // namespace rastrum::compiler
