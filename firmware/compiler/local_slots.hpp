// Inputs and outputs that pass through local memory.
#pragma once

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

inline Node load_node(Value to, unsigned word, unsigned line) {
  return {.opcode = Opcode::kLoadLocal,
          .result = {to, kNoValue, kNoValue, kNoValue},
          .literal = word,
          .line = line};
}

inline Node store_node(unsigned word, Operand from, unsigned line) {
  return {
      .opcode = Opcode::kStoreLocal, .source = {Operand{}, from}, .literal = word, .line = line};
}

/// Moves the function's own local words behind its inputs, and returns the first of them.
unsigned make_room_for_inputs(Function& function);

/// Replaces `function.outputs` by stores to new local words, and returns the first of those.
unsigned store_outputs(Function& function);

[[noreturn]] void refuse_for_local_words(unsigned line);

}  // namespace rastrum::compiler
