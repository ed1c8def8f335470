#include "firmware/compiler/tgsi_blocks.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "firmware/compiler/error.hpp"

namespace rastrum::compiler::tgsi {
namespace {

using enum Opcode;

void find_closers(std::span<Instruction> code) {
  std::vector<Instruction*> open;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const unsigned line = code[i].line;
    const auto close = [&](std::initializer_list<Opcode> openers, std::string_view fault) {
      if (open.empty() || std::ranges::count(openers, open.back()->opcode) == 0) {
        refuse(line, "{}", fault);
      }
      open.back()->closer = i;
      open.pop_back();
    };
    switch (code[i].opcode) {
      case kElse: close({kIf, kUif}, "ELSE has no IF"); [[fallthrough]];
      case kIf:
      case kUif:
      case kSwitch:
      case kBeginLoop: open.push_back(&code[i]); break;
      case kEndIf: close({kIf, kUif, kElse}, "ENDIF has no IF"); break;
      case kEndLoop: close({kBeginLoop}, "ENDLOOP has no BGNLOOP"); break;
      case kEndSwitch: close({kSwitch}, "ENDSWITCH has no SWITCH"); break;
      case kCase:
      case kDefault:
        if (open.empty() || open.back()->opcode != kSwitch) {
          refuse(line, "{} is not directly inside a SWITCH",
                 code[i].opcode == kCase ? "CASE" : "DEFAULT");
        }
        break;
      case kBreak:
        if (std::ranges::count(open, kSwitch, &Instruction::opcode) != 0) break;
        [[fallthrough]];
      case kContinue:
        if (std::ranges::count(open, kBeginLoop, &Instruction::opcode) == 0) {
          refuse(line, "{} is outside any loop", code[i].opcode == kBreak ? "BRK" : "CONT");
        }
        break;
      default: break;
    }
    if (open.size() > kMaxNesting) refuse(line, "blocks nest deeper than {}", kMaxNesting);
  }
  if (!open.empty()) refuse(open.back()->line, "this block never ends");
}

/// A SWITCH becomes a loop of one pass, with an IF for each label. Its state is in two temporaries.
class SwitchLowering {
 public:
  explicit SwitchLowering(Shader& shader) : shader_(shader) {
    const int index = shader.file_sizes[static_cast<int>(File::kImmediate)]++;
    shader.immediates.push_back({0, ~0U});
    false_ = {plain_register(File::kImmediate, index), {0, 0, 0, 0}};
    true_ = {plain_register(File::kImmediate, index), {1, 1, 1, 1}};
  }

  void run() {
    const std::vector<Instruction> code = std::exchange(shader_.instructions, {});
    for (std::size_t i = 0; i < code.size(); ++i) {
      line_ = code[i].line;
      switch (code[i].opcode) {
        case kSwitch: open(std::span(code).first(code[i].closer), i); break;
        case kCase:
        case kDefault: label(code[i]); break;
        case kEndSwitch: close(); break;
        case kContinue: next_pass(); break;
        default:
          if (code[i].opcode == kBeginLoop) blocks_.emplace_back();
          if (code[i].opcode == kEndLoop) blocks_.pop_back();
          shader_.instructions.push_back(code[i]);
      }
    }
  }

 private:
  enum Word : std::uint8_t { kSelector, kRuns, kContinues, kUnmatched, kScratch };
  struct Block {
    std::optional<int> state;  ///< A loop has none.
    bool continues = false;
  };

  Register holder(Word word) const {
    return plain_register(File::kTemporary, *blocks_.back().state + word / 4);
  }
  Source get(Word word) const {
    const std::uint8_t i = word % 4;
    return {holder(word), {i, i, i, i}};
  }
  void add(Opcode opcode, std::vector<Source> sources = {}) {
    for (Source& source : sources) source.swizzle.fill(std::uint8_t{source.swizzle[0]});
    shader_.instructions.push_back(
        {.opcode = opcode, .sources = std::move(sources), .line = line_});
  }
  void set(Word word, Opcode opcode, std::vector<Source> sources) {
    add(opcode, std::move(sources));
    shader_.instructions.back().destination = {holder(word), ComponentMask(1 << word % 4)};
  }

  void open(std::span<const Instruction> code, std::size_t start) {
    int& temporaries = shader_.file_sizes[static_cast<int>(File::kTemporary)];
    blocks_.push_back({std::exchange(temporaries, temporaries + 2)});
    set(kSelector, kMov, code[start].sources);
    set(kRuns, kMov, {false_});
    set(kContinues, kMov, {false_});
    set(kUnmatched, kMov, {true_});
    for (std::size_t i = start + 1; i < code.size(); i = std::max(i + 1, code[i].closer)) {
      if (code[i].opcode != kCase) continue;
      set(kScratch, kUsne, {get(kSelector), code[i].sources[0]});
      set(kUnmatched, kAnd, {get(kUnmatched), get(kScratch)});
    }
    add(kBeginLoop);
    add(kUif, {false_});
  }

  void label(const Instruction& instruction) {
    add(kEndIf);
    const bool is_case = instruction.opcode == kCase;
    if (is_case) set(kScratch, kUseq, {get(kSelector), instruction.sources[0]});
    set(kRuns, kOr, {get(kRuns), get(is_case ? kScratch : kUnmatched)});
    add(kUif, {get(kRuns)});
  }

  void close() {
    for (const Opcode opcode : {kEndIf, kBreak, kEndLoop}) add(opcode);
    const bool continues = blocks_.back().continues;
    if (continues) add(kUif, {get(kContinues)});
    blocks_.pop_back();
    if (!continues) return;
    next_pass();
    add(kEndIf);
  }

  void next_pass() {
    if (!blocks_.back().state) return add(kContinue);
    blocks_.back().continues = true;
    set(kContinues, kMov, {true_});
    add(kBreak);
  }

  Shader& shader_;
  std::vector<Block> blocks_;
  Source false_;
  Source true_;
  unsigned line_ = 0;
};

}  // namespace

void match_blocks(Shader& shader) {
  find_closers(shader.instructions);
  if (std::ranges::count(shader.instructions, kSwitch, &Instruction::opcode) == 0) return;
  SwitchLowering(shader).run();
  find_closers(shader.instructions);
}

}  // namespace rastrum::compiler::tgsi
