#include "firmware/compiler/builder.hpp"

#include <algorithm>

#include "firmware/compiler/error.hpp"
#include "firmware/compiler/fold.hpp"

namespace rastrum::compiler {
namespace {

constexpr std::size_t kMaxSteps = 1 << 20;

bool is_one_of(Opcode opcode, std::initializer_list<Opcode> opcodes) {
  return std::ranges::find(opcodes, opcode) != opcodes.end();
}

bool commutes(Opcode opcode) {
  using enum Opcode;
  return is_one_of(opcode, {kAdd, kMultiply, kMultiplyZero, kMultiplyAdd, kSetEqual, kSetNotEqual,
                            kEqual, kNotEqual, kIntAdd, kIntEqual, kIntMultiply, kUintMultiplyHigh,
                            kBitAnd, kBitOr, kBitXor});
}

/// A literal word joins the offset. An access that is then certain to miss has no node.
std::optional<Node> local_access(Opcode opcode, Operand word, int offset, Operand value = {}) {
  Node node{.opcode = opcode, .source = {word, value}, .literal = static_cast<unsigned>(offset)};
  if (!word.is_literal()) return node;
  if (word.index >= arch::kShaderLocalWords) return std::nullopt;
  node.literal += std::exchange(node.source[0], {}).index;
  return node;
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

bool Builder::is_mask(Operand a) const {
  return a.is_plain_value() ? facts_[a.index].mask : a == kAllOnes || a == Operand{};
}

std::optional<Operand> Builder::inverted_mask(Operand a) const {
  if (!is_mask(a)) return std::nullopt;
  const std::optional<Node> maker = definition(a);
  if (!maker || maker->opcode != Opcode::kBitXor || maker->source[0] != kAllOnes)
    return std::nullopt;
  return maker->source[1];
}

Operand Builder::append(const Node& node) {
  const std::optional<Operand> folded = fold(node);
  if (folded) charge(1);
  return folded ? *folded : share(node);
}

Operand Builder::share(const Node& node) {
  charge(1);
  const auto [entry, is_new] = known_.try_emplace(
      {node.opcode, node.saturate, node.literal, node.source}, function_.value_count);
  if (!is_new) return value_operand(entry->second);
  scopes_.back().push_back(entry);
  return define(node);
}

Operand Builder::define(Node node) {
  using enum Opcode;
  const Opcode opcode = node.opcode;
  const Operand a = node.source[0];
  const Operand b = node.source[1];
  // Without integers, Mesa spells `and` and `or` as a product and a maximum.
  const bool boolean =
      is_one_of(opcode, {kSetLess, kSetGreaterEqual, kSetEqual, kSetNotEqual}) ||
      (is_one_of(opcode, {kMultiply, kMaximum}) && is_boolean(a) && is_boolean(b)) ||
      (opcode == kBitAnd && a == kOne && is_mask(b));
  const bool mask = is_one_of(opcode, {kLess, kGreaterEqual, kEqual, kNotEqual, kIntEqual, kIntLess,
                                       kUintLess}) ||
                    (is_one_of(opcode, {kBitAnd, kBitOr, kBitXor}) && is_mask(a) && is_mask(b));
  for (int i = 0; i < (node.is_fetch() ? 4 : 1); ++i) {
    node.result[i] = new_value().index;
    facts_.back() = {function_.nodes.size(), boolean, mask};
  }
  node.line = line_;
  function_.nodes.push_back(node);
  return value_operand(node.result[0]);
}

// Where the operands commute, a literal is `a`.
std::optional<Operand> Builder::simplify_integer(Opcode opcode, Operand a, Operand b) {
  using enum Opcode;
  const std::optional<Node> maker = definition(b);
  const auto remade = [&](Opcode other) {
    return operation(other, maker->source[0], maker->source[1]);
  };
  switch (opcode) {
    case kIntAdd:
      if (a == Operand{}) return b;
      if (maker && maker->opcode == kIntSubtract && maker->source[0] == Operand{}) {
        return operation(kIntSubtract, a, maker->source[1]);
      }
      break;
    case kIntSubtract:
    case kShiftLeft:
    case kShiftRight:
    case kShiftRightSigned:
      if (b == Operand{}) return a;
      break;
    case kIntMultiply:
      if (a == Operand{}) return a;
      if (a == literal_bits(1)) return b;
      break;
    case kBitOr:
      if (a == Operand{} || a == b) return b;
      if (a == kAllOnes) return a;
      break;
    case kBitAnd:
      if (a == Operand{}) return a;
      if (a == kAllOnes || a == b) return b;
      if (a != kOne || !maker) break;
      if (maker->opcode == kLess) return remade(kSetLess);
      if (maker->opcode == kGreaterEqual) return remade(kSetGreaterEqual);
      if (maker->opcode == kEqual) return remade(kSetEqual);
      if (maker->opcode == kNotEqual) return remade(kSetNotEqual);
      break;
    case kBitXor:
      if (a == Operand{}) return b;
      if (a != kAllOnes || !maker) break;
      if (maker->opcode == kEqual) return remade(kNotEqual);
      if (maker->opcode == kNotEqual) return remade(kEqual);
      return inverted_mask(b);
    case kIntEqual:
      if (a == Operand{} && is_mask(b)) return operation(kBitXor, kAllOnes, b);
      break;
    default: break;
  }
  return std::nullopt;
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
      if (const auto opposite = inverted_mask(a)) return operation(opcode, *opposite, c, b);
      break;
    case Opcode::kSelectNegative:
      if (a.is_literal()) return operation(Opcode::kSelect, operation(Opcode::kSetLess, a), b, c);
      if (b == c) return b;
      break;
    case Opcode::kDerivativeX:
    case Opcode::kDerivativeY:
      if (!a.is_value()) return Operand{};
      break;
    default: return simplify_integer(opcode, a, b);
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

Operand Builder::driver_constant(DriverConstant constant) {
  return {Operand::Kind::kDriverConstant,
          driver_constants_.try_emplace(constant, driver_constants_.size()).first->second};
}

int Builder::reserve_local(int words) {
  if (function_.local_words + words > arch::kShaderLocalWords) {
    refuse(line_, "the shader needs more than {} words of local memory", arch::kShaderLocalWords);
  }
  return std::exchange(function_.local_words, function_.local_words + words);
}

Operand Builder::load_local(Operand word, int offset) {
  charge(1);
  const std::optional<Node> node = local_access(Opcode::kLoadLocal, word, offset);
  return node ? define(*node) : Operand{};
}

void Builder::store_local(Operand word, int offset, Operand value) {
  charge(1);
  if (const std::optional<Node> node = local_access(Opcode::kStoreLocal, word, offset, value)) {
    function_.nodes.emplace_back(*node).line = line_;
  }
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
  function_.nodes = std::move(nodes);
  function_.outputs = std::move(outputs);
  return std::move(function_);
}

}  // namespace rastrum::compiler
