#include "model/golden/texture/texture.hpp"

namespace rastrum::golden {

void Texture::run() {
  while (!ports_.state.empty() && !ports_.samples.empty() && ports_.texels.has_room()) {
    const arch::Token token = ports_.samples.front().token;
    if (token == arch::Token::kData) {
      ports_.samples.pop(
          sampling_.sample(ports_.state.front(), ports_.samples.items(), ports_.texels, nullptr));
      continue;
    }
    ports_.usage.push(sampling_.finish_draw(token));
    ports_.texels.push({.token = token});
    ports_.samples.pop();
    ports_.state.pop();
  }
}

}  // namespace rastrum::golden
