#include "model/golden/depth/depth_stencil.hpp"

#include <utility>

#include "model/golden/pixel_cache/cache_command.hpp"

namespace rastrum::golden {

using arch::Token;

void DepthStencil::run() {
  for (bool ended = true; ended && ports_.depth_writes.has_room();) {
    ended = route();
    for (; owed_tokens_ > 0 && !ports_.shaded.empty(); --owed_tokens_) ports_.shaded.pop();
    ended |= finish_late();
  }
}

bool DepthStencil::route() {
  if (ports_.state.empty() || !ports_.survivors.has_room()) return false;
  const arch::DepthStencilState& state = ports_.state.front();
  const bool early = tests_early(state);
  if (early && !waiting_.empty()) return false;
  if (early) open(state);
  if (state.late && !std::exchange(passing_late_, true)) waiting_.push({state, Token::kData});
  const Token token = early ? test_early() : pass_quads();
  if (token == Token::kData) return false;

  if (early) {
    close(state, token);
  } else if (!state.late) {
    waiting_.push({state, token});
  }
  passing_late_ = false;
  ports_.survivors.push({.token = token});
  ports_.quads.pop();
  ports_.state.pop();
  return true;
}

bool DepthStencil::finish_late() {
  if (waiting_.empty()) return false;
  const Draw& draw = waiting_.front();
  Token token = draw.token;
  if (draw.state.late) {
    if (owed_tokens_ > 0) return false;
    open(draw.state);
    token = test_late();
    if (token == Token::kData) return false;
  }
  close(draw.state, token);
  waiting_.pop();
  return true;
}

Token DepthStencil::pass_quads() {
  const auto quads = ports_.quads.items();
  const auto end =
      std::ranges::find_if(quads, [](const auto& quad) { return quad.token != Token::kData; });
  const Token token = end == quads.end() ? Token::kData : end->token;
  const std::size_t count = end - quads.begin();
  std::copy(quads.begin(), end, ports_.survivors.extend(count).begin());
  ports_.quads.pop(count);
  return token;
}

Token DepthStencil::test_early() {
  const SampleTester& tester = *tester_;
  for (; !ports_.quads.empty(); ports_.quads.pop()) {
    const arch::RasterQuad& quad = ports_.quads.front();
    if (quad.token != Token::kData) return quad.token;
    const std::uint32_t passed = tester.test_quad(quad);
    ports_.counters.early_quads += quad.coverage != 0;
    ports_.counters.early_culled += quad.coverage != 0 && passed == 0;
    if (passed != 0 || quad.last) write_survivor(quad, passed, ports_.survivors.extend(1)[0]);
  }
  return Token::kData;
}

Token DepthStencil::test_late() {
  const SampleTester& tester = *tester_;
  for (; !ports_.shaded.empty(); ports_.shaded.pop()) {
    const arch::FragmentQuad& quad = ports_.shaded.front();
    if (quad.token != Token::kData) return quad.token;
    ports_.verdicts.push({.coverage = tester.test_quad(quad)});
    ++ports_.counters.late_quads;
  }
  return Token::kData;
}

void DepthStencil::open(const arch::DepthStencilState& state) {
  if (tester_) return;
  tester_.emplace(state, ports_.memory,
                  ports_.depth_writes.wanted() ? &ports_.depth_writes : nullptr);
}

void DepthStencil::close(const arch::DepthStencilState& state, Token token) {
  execute(state.cache, ports_.memory);
  tester_.reset();
  ++owed_tokens_;
  ports_.verdicts.push({.token = token});
  if (ports_.depth_writes.wanted()) ports_.depth_writes.push({.token = token});
}

}  // namespace rastrum::golden
