#include "sim/record/shader_text.hpp"

namespace rastrum::record {

// A shader that reads its facing starts by making a boolean of it with SGE. That gives 1.0 where
// the rest of the shader expects all ones, so its inverse would be true too.
void mend_shader(std::string& text) {
  const std::size_t declared = text.find("], FACE");
  const std::size_t comparison = text.find(" SGE ");
  if (declared == std::string::npos || comparison == std::string::npos) return;
  const std::size_t name = text.rfind("IN[", declared);
  if (text.find(text.substr(name, declared + 1 - name), comparison) < text.find('\n', comparison)) {
    text.insert(comparison + 1, 1, 'F');
  }
}

}  // namespace rastrum::record
