#include "model/golden/primitive/clipper.hpp"

namespace rastrum::golden {

void Clipper::run() {
  while (!ports_.state.empty() && !ports_.positions.empty() && ports_.primitives.has_room()) {
    const arch::PrimitiveBeat& beat = ports_.positions.front();
    if (kernel_.take(ports_.state.front(), beat)) {
      std::uint32_t piece = 0;
      for (auto& out : ports_.primitives.extend(kernel_.pieces())) kernel_.write(piece++, out);
    }
    if (beat.token != arch::Token::kData) ports_.state.pop();
    ports_.positions.pop();
  }
}

}  // namespace rastrum::golden
