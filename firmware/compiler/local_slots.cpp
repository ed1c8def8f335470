#include "firmware/compiler/local_slots.hpp"

#include <map>
#include <utility>

#include "firmware/compiler/error.hpp"
#include "firmware/compiler/legalise.hpp"

namespace rastrum::compiler {

unsigned make_room_for_inputs(Function& function) {
  const unsigned words = function.inputs.size();
  for (Node& node : function.nodes) {
    if (node.is_local_access()) node.literal += words;
  }
  function.local_words += words;
  return words;
}

unsigned store_outputs(Function& function) {
  const std::vector<Node> old = std::exchange(function.nodes, {});
  const std::vector<std::uint32_t> partners = find_partners(old);
  // An output is stored as soon as it is final, which frees its register.
  std::vector<std::size_t> final_after(function.value_count);
  for (std::size_t i = 0; i < old.size();) {
    for (const std::size_t last = end_of_block(old, partners, i); i <= last; ++i) {
      for_each_result(old[i], [&](Value value) { final_after[value] = last; });
    }
  }
  const unsigned base = (function.local_words + 3) / 4 * 4;
  std::multimap<std::size_t, Node> stores;
  for (unsigned i = 0; i < function.outputs.size(); ++i) {
    const Operand& output = function.outputs[i];
    if (output == Operand{}) continue;
    const std::size_t place = output.is_value() ? final_after[output.index] : 0;
    stores.emplace(place, store_node(base + i, output, old[place].line));
  }
  auto store = stores.begin();
  for (std::size_t i = 0; i < old.size(); ++i) {
    function.nodes.push_back(old[i]);
    for (; store != stores.end() && store->first == i; ++store) {
      function.nodes.push_back(store->second);
    }
  }
  function.local_words = base + function.outputs.size();
  function.outputs.clear();
  return base;
}

void refuse_for_local_words(unsigned line) {
  refuse(line, "the shader needs more than {} words of local memory", arch::kShaderLocalWords);
}

}  // namespace rastrum::compiler
