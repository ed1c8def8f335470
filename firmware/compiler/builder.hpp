#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "firmware/compiler/compiler.hpp"
#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

inline constexpr Operand kOne = literal(1);
inline constexpr Operand kAllOnes = literal_bits(~0U);

/// The sources of a TGSI instruction.
using Sources = std::array<Vector, 4>;

/// Appends nodes to a function, except those that are constant, trivial or already computed.
class Builder {
 public:
  Builder();

  void set_line(unsigned line) { line_ = line; }
  unsigned line() const { return line_; }
  /// Refuses the shader once it has caused too much work, however little code that makes.
  void charge(std::size_t steps);

  /// A value that no node defines yet: an input, or the meeting of paths.
  Operand new_value();
  Vector new_vector() { return {new_value(), new_value(), new_value(), new_value()}; }

  Operand operation(Opcode opcode, Operand a, Operand b = {}, Operand c = {});
  /// The same, but never folded or simplified, so that `definition` finds it as it was given.
  Operand verbatim(Opcode opcode, Operand a, Operand b) {
    return share({.opcode = opcode, .source = {a, b}});
  }
  Operand saturate(Operand a);
  Operand load_constant(Operand word, std::int32_t offset);

  Operand driver_constant(DriverConstant constant);
  /// With the index that each has in operands.
  const std::map<DriverConstant, std::uint32_t>& driver_constants() const {
    return driver_constants_;
  }

  /// Returns the first of `words` more words of local memory.
  int reserve_local(int words);
  Operand load_local(Operand word, int offset);
  void store_local(Operand word, int offset, Operand value);

  struct FetchPart {
    Vector source;
    std::uint32_t literal;  ///< With an empty write mask.
  };
  /// The last part gives the result, and those before it are its operands.
  Vector fetch(std::span<const FetchPart> parts);
  void discard(Operand condition);

  /// 1.0 if `a` is not zero, or is zero; else 0.0.
  Operand is_true(Operand a);
  Operand is_false(Operand a);

  /// Appends a control-flow node, and returns its place.
  std::size_t flow(Node::Kind kind, Operand condition = {});
  /// Puts a move right before the node at `place`, after those that are already there.
  void move_before(std::size_t place, Operand to, Operand from);

  /// The operation that makes `a`, if `a` has no modifiers.
  std::optional<Node> definition(Operand a) const;

  Function finish(std::vector<Operand> outputs);

 private:
  using Expression = std::tuple<Opcode, bool, std::uint32_t, Vector>;
  using Known = std::map<Expression, Value>;
  struct Facts {
    std::size_t place = 0;
    bool boolean = false;  ///< Exactly +0.0 or 1.0.
    bool mask = false;     ///< All ones, or zero.
  };

  bool is_boolean(Operand a) const;
  bool is_mask(Operand a) const;
  /// The mask whose complement `a` is.
  std::optional<Operand> inverted_mask(Operand a) const;
  std::optional<Operand> simplify_integer(Opcode opcode, Operand a, Operand b);
  std::optional<Operand> simplify(Opcode opcode, Operand a, Operand b, Operand c);
  /// Returns the first result; a fetch's others follow it.
  Operand append(const Node& node);
  /// The same, but not folded.
  Operand share(const Node& node);
  /// The same, even if an equal node is there already.
  Operand define(Node node);

  Function function_;
  std::vector<Facts> facts_;
  std::map<DriverConstant, std::uint32_t> driver_constants_;
  Known known_;
  std::vector<std::vector<Known::iterator>> scopes_;
  std::multimap<std::size_t, Node> moves_;
  std::size_t steps_ = 0;
  unsigned line_ = 1;
};

}  // namespace rastrum::compiler
