#include "firmware/compiler/tgsi_blocks.hpp"

#include <algorithm>

#include "firmware/compiler/error.hpp"

namespace rastrum::compiler::tgsi {

void match_blocks(std::span<Instruction> code) {
  using enum Opcode;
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
      case kBeginLoop: open.push_back(&code[i]); break;
      case kEndIf: close({kIf, kUif, kElse}, "ENDIF has no IF"); break;
      case kEndLoop: close({kBeginLoop}, "ENDLOOP has no BGNLOOP"); break;
      case kBreak:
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

}  // namespace rastrum::compiler::tgsi
