#include "firmware/compiler/translate.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "firmware/compiler/arithmetic.hpp"
#include "firmware/compiler/integers.hpp"
#include "firmware/compiler/texture_fetch.hpp"

namespace rastrum::compiler {
namespace {

using Kind = Node::Kind;
using Places = std::vector<RegisterFiles::Place>;
/// What each of some places holds.
using Contents = std::vector<Operand>;

/// The instructions from `begin` up to `end`.
struct Block {
  std::size_t begin;
  std::size_t end;
};

/// A path to a meeting point, which it leaves for at the node `place`.
struct Edge {
  std::size_t place;
  Contents contents;
};

struct Loop {
  Places written;
  Contents carried;  ///< The values with which a pass starts.
  std::vector<Edge> exits;
};

bool reads_integers(tgsi::Opcode opcode, std::size_t source) {
  using enum tgsi::Opcode;
  if (opcode == kUcmp) return source == 0;
  return (tgsi::is_integer(opcode) && opcode != kPk2h) || opcode == kUif || opcode == kTxf ||
         opcode == kTxfLz || opcode == kTxq;
}

class Translator {
 public:
  Translator(const tgsi::Shader& shader, RegisterFiles& registers, Builder& builder,
             const Emission& emission)
      : code_(shader.instructions),
        stage_(shader.stage),
        registers_(registers),
        builder_(builder),
        arithmetic_(builder, shader.zero_wins),
        integers_(builder),
        emission_(emission),
        has_float_addresses_(
            std::ranges::count(code_, tgsi::Opcode::kArl, &tgsi::Instruction::opcode) != 0) {}

  /// Whether a thread can reach the end of the block.
  bool translate(Block block) {
    for (std::size_t i = block.begin; i < block.end; ++i) {
      const tgsi::Instruction& instruction = code_[i];
      builder_.set_line(instruction.line);
      switch (instruction.opcode) {
        case tgsi::Opcode::kIf:
        case tgsi::Opcode::kUif: {
          const std::size_t middle = instruction.closer;
          const std::size_t end =
              code_[middle].opcode == tgsi::Opcode::kElse ? code_[middle].closer : middle;
          if (!conditional(instruction, {i + 1, middle}, {std::min(middle + 1, end), end})) {
            return false;
          }
          i = end;
          break;
        }
        case tgsi::Opcode::kBeginLoop:
          if (!loop({i + 1, instruction.closer})) return false;
          i = instruction.closer;
          break;
        case tgsi::Opcode::kBreak:
          loops_.back().exits.push_back({builder_.flow(Kind::kBreak), save(loops_.back().written)});
          return false;
        case tgsi::Opcode::kContinue: carry(builder_.flow(Kind::kContinue)); return false;
        case tgsi::Opcode::kKill: builder_.discard(literal(1)); break;
        case tgsi::Opcode::kKillIf:
          for (const Operand& a : read(instruction, 0)) {
            builder_.discard(builder_.operation(Opcode::kSetLess, a, {}));
          }
          break;
        case tgsi::Opcode::kEmit:
        case tgsi::Opcode::kEndPrimitive: emission_(instruction.opcode); break;
        case tgsi::Opcode::kNop:
        case tgsi::Opcode::kEnd: break;
        default: assign(instruction);
      }
    }
    return true;
  }

 private:
  Vector read(const tgsi::Instruction& instruction, std::size_t index) {
    if (index >= instruction.sources.size()) return {};
    const tgsi::Source& source = instruction.sources[index];
    const bool is_integer = reads_integers(instruction.opcode, index);
    Vector value = registers_.read(source);
    for (Operand& a : value) {
      if (source.absolute) a = is_integer ? integers_.absolute(a) : magnitude(a);
      if (source.negate) a = is_integer ? integers_.negated(a) : -a;
    }
    return value;
  }

  Operand compute(tgsi::Opcode opcode, int i, const Sources& sources) {
    using enum tgsi::Opcode;
    if (has_float_addresses_ && (opcode == kUadd || opcode == kUmul || opcode == kShl)) {
      return arithmetic_.address_term(opcode, sources[0][i], sources[1][i]);
    }
    if (tgsi::is_integer(opcode)) return integers_.component(opcode, i, sources);
    return arithmetic_.component(opcode, i, sources[0], sources[1], sources[2]);
  }

  /// An indirect fetch reads every sampler that it can reach, so that whole quads take part.
  Vector fetch(const tgsi::Instruction& instruction, const Sources& sources) {
    Vector result;
    for (int unit = instruction.samplers().first; unit <= instruction.samplers().last; ++unit) {
      const Operand hit = registers_.names(instruction.sources.back(), unit);
      const Vector texel =
          translate_fetch(instruction, unit, stage_, sources, builder_, arithmetic_);
      for (int i = 0; i < 4; ++i) {
        result[i] = builder_.operation(Opcode::kSelect, hit, texel[i], result[i]);
      }
    }
    return result;
  }

  void assign(const tgsi::Instruction& instruction) {
    const bool fetches = tgsi::is_fetch(instruction.opcode);
    Sources sources;
    for (std::size_t i = 0; i < sources.size(); ++i) sources[i] = read(instruction, i);
    Vector result;
    if (fetches) result = fetch(instruction, sources);
    for (int i = 0; i < 4; ++i) {
      if ((instruction.destination.mask >> i & 1) == 0) continue;
      if (!fetches) result[i] = compute(instruction.opcode, i, sources);
      if (instruction.saturate) result[i] = builder_.saturate(result[i]);
    }
    registers_.write(instruction.destination, result);
  }

  Places written_in(Block block) {
    std::set<RegisterFiles::Place> places;
    for (std::size_t i = block.begin; i < block.end; ++i) {
      const tgsi::Destination& destination = code_[i].destination;
      if (registers_.is_local(destination)) continue;
      builder_.charge(destination.reach.size());
      for (int index = destination.reach.first; index <= destination.reach.last; ++index) {
        for (int component = 0; component < 4; ++component) {
          if (destination.mask >> component & 1)
            places.insert({destination.file, index, component});
        }
      }
    }
    return {places.begin(), places.end()};
  }

  Contents save(const Places& places) {
    builder_.charge(places.size() / 8);
    Contents contents;
    contents.reserve(places.size());
    for (const RegisterFiles::Place& place : places) contents.push_back(registers_.at(place));
    return contents;
  }

  void restore(const Places& places, const Contents& contents) {
    for (std::size_t i = 0; i < places.size(); ++i) registers_.at(places[i]) = contents[i];
  }

  /// Gives each place one value for all `edges`. The moves of the last edge that cannot vanish in
  /// register allocation go before the node `early`, if there is one.
  bool meet(const Places& places, const std::vector<Edge>& edges,
            std::optional<std::size_t> early = std::nullopt) {
    if (edges.empty()) return false;
    for (std::size_t i = 0; i < places.size(); ++i) {
      Operand& held = registers_.at(places[i]);
      held = edges[0].contents[i];
      if (std::ranges::all_of(edges, [&](const Edge& edge) { return edge.contents[i] == held; })) {
        continue;
      }
      held = builder_.new_value();
      for (const Edge& edge : edges) {
        const bool is_early = early && &edge == &edges.back() && !edge.contents[i].is_plain_value();
        builder_.move_before(is_early ? *early : edge.place, held, edge.contents[i]);
      }
    }
    return true;
  }

  bool conditional(const tgsi::Instruction& instruction, Block taken, Block otherwise) {
    const Operand tested = read(instruction, 0)[0];
    const bool is_integer = instruction.opcode == tgsi::Opcode::kUif;
    Operand skip = is_integer ? tested : builder_.is_true(tested);
    if (skip.is_literal()) return translate(skip.index != 0 ? taken : otherwise);

    // A branch sends threads away, so the ELSE arm comes first. A plain IF inverts its condition
    // instead, unless it only jumps: then one branch does it all.
    const tgsi::Opcode opening = code_[taken.begin].opcode;
    const bool inverts = otherwise.begin == otherwise.end && opening != tgsi::Opcode::kBreak &&
                         opening != tgsi::Opcode::kContinue;
    if (inverts) {
      skip = is_integer ? builder_.operation(Opcode::kIntEqual, tested, {})
                        : builder_.is_false(tested);
    }
    const Places written = written_in({taken.begin, otherwise.end});
    const Contents before = save(written);
    const std::size_t start = builder_.flow(Kind::kIf, skip);
    std::vector<Edge> edges;
    const auto arm = [&](Block block, Kind closer) {
      restore(written, before);
      const bool arrives = translate(block);
      const std::size_t place = builder_.flow(closer);
      if (arrives) edges.push_back({place, save(written)});
    };
    arm(inverts ? taken : otherwise, Kind::kElse);
    arm(inverts ? otherwise : taken, Kind::kEndIf);
    return meet(written, edges, inverts ? std::optional(start) : std::nullopt);
  }

  /// Hands the registers to the next pass of the innermost loop, before the node at `place`.
  void carry(std::size_t place) {
    const Loop& loop = loops_.back();
    Contents next = save(loop.written);
    // The moves happen as if at once, so one that reads a carried value reads a copy.
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (next[i].is_value() && next[i] != loop.carried[i] &&
          next[i].index >= loop.carried.front().index &&
          next[i].index <= loop.carried.back().index) {
        const Operand original = std::exchange(next[i], builder_.new_value());
        builder_.move_before(place, next[i], original);
      }
    }
    for (std::size_t i = 0; i < next.size(); ++i) {
      builder_.move_before(place, loop.carried[i], next[i]);
    }
  }

  bool loop(Block body) {
    loops_.push_back({.written = written_in(body)});
    const std::size_t start = builder_.flow(Kind::kLoop);
    for (const RegisterFiles::Place& place : loops_.back().written) {
      const Operand carried = loops_.back().carried.emplace_back(builder_.new_value());
      builder_.move_before(start, carried, std::exchange(registers_.at(place), carried));
    }
    const bool repeats = translate(body);
    const std::size_t end = builder_.flow(Kind::kEndLoop);
    if (repeats) carry(end);
    const bool exits = meet(loops_.back().written, loops_.back().exits);
    loops_.pop_back();
    return exits;
  }

  const std::vector<tgsi::Instruction>& code_;
  tgsi::Stage stage_;
  RegisterFiles& registers_;
  Builder& builder_;
  Arithmetic arithmetic_;
  Integers integers_;
  const Emission& emission_;
  bool has_float_addresses_;
  std::vector<Loop> loops_;
};

}  // namespace

void translate(const tgsi::Shader& shader, RegisterFiles& registers, Builder& builder,
               const Emission& emission) {
  Translator(shader, registers, builder, emission).translate({0, shader.instructions.size()});
}

}  // namespace rastrum::compiler
