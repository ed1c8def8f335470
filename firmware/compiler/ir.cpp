#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

std::vector<std::uint32_t> find_partners(std::span<const Node> nodes) {
  std::vector<std::uint32_t> partners(nodes.size());
  std::vector<std::uint32_t> arms;
  std::vector<std::uint32_t> loops;
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    switch (nodes[i].kind) {
      case Node::Kind::kIf: arms.push_back(i); break;
      case Node::Kind::kElse:
        partners[arms.back()] = i;
        arms.back() = i;
        break;
      case Node::Kind::kEndIf:
        partners[arms.back()] = i;
        arms.pop_back();
        break;
      case Node::Kind::kLoop: loops.push_back(i); break;
      case Node::Kind::kBreak:
      case Node::Kind::kContinue: partners[i] = loops.back(); break;
      case Node::Kind::kEndLoop:
        partners[i] = loops.back();
        partners[loops.back()] = i;
        loops.pop_back();
        break;
      default: break;
    }
  }
  return partners;
}

}  // namespace rastrum::compiler
