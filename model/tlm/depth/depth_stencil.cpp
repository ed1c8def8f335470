#include "model/tlm/depth/depth_stencil.hpp"

#include "model/arch/contract/config.hpp"
#include "model/arch/contract/rop.hpp"

namespace rastrum::timed {
namespace {

using arch::Token;
using Access = PixelCache::Access;

constexpr Cycle kAccessLatencyCycles = arch::kDepthIntakeCycles + 1;

template <class T>
void send_oldest(golden::Fifo<T>& items, Channel<T>& out, Cycle now) {
  out.push(now + 1, items.front());
  items.pop();
}

}  // namespace

DepthStencil::DepthStencil(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      cache_(scheduler,
             {ports.config.depth_cache.size_bytes, ports.config.depth_cache.ways,
              ports.config.rop.waiting_quads, arch::kDepthTestCycles},
             {ports.depth_read,
              ports.depth_data,
              ports.depth_write,
              ports.depth_written,
              ports.memory,
              {ports.counters.depth_cache_hits, ports.counters.depth_cache_misses,
               ports.counters.depth_cache_cleared_fills, ports.counters.depth_cache_half_writes,
               ports.counters.depth_cache_read_bytes, ports.counters.depth_cache_write_bytes,
               ports.counters.depth_cache_expand_bytes}}),
      bounds_(ports.config.depth_stencil.hierarchical != 0),
      draw_places_(scheduler, arch::kRopDraws, arch::kRopDraws),
      early_draws_over_(scheduler, arch::kRopDraws),
      draws_(scheduler, arch::kRopDraws),
      results_(scheduler, arch::kDepthResultQuads) {
  scheduler.spawn(route());
  scheduler.spawn(take_in());
  scheduler.spawn(test());
  scheduler.spawn(send());
}

Task DepthStencil::route() {
  std::size_t early_draws = 0;
  for (Cycle now = 0;;) {
    now = co_await ports_.state.valid(now);
    now = co_await draw_places_.wait(now);
    draw_places_.take();
    const bool early = golden::tests_early(ports_.state.front());
    const bool tests = early || ports_.state.front().late;
    const auto hand_over = [&](Token token) {
      draws_.push(now + 1, {ports_.state.front(), token});
      ports_.state.pop(now);
    };
    if (tests) hand_over(Token::kData);
    ++now;
    if (early) {
      ++early_draws;
      continue;
    }
    for (; early_draws_over_.taken() < early_draws; early_draws_over_.take()) {
      now = co_await early_draws_over_.wait(now);
    }
    for (Token token = Token::kData; token == Token::kData; ++now) {
      now = co_await ports_.quads.valid(now);
      now = co_await ports_.survivors.room(now);
      token = ports_.quads.front().token;
      ports_.survivors.push(now + 1, ports_.quads.front());
      ports_.quads.pop(now);
      if (token != Token::kData && !tests) hand_over(token);
    }
  }
}

Task DepthStencil::take_in() {
  std::size_t owed_tokens = 0;
  for (Cycle now = 0;;) {
    now = co_await draws_.valid(now);
    const Draw& draw = draws_.front();
    // A barrier leaves no earlier token behind.
    const bool settles = draw.state.late || draw.token == Token::kBarrier;
    for (; owed_tokens >= (settles ? 1 : arch::kDepthDraws); --owed_tokens) {
      now = co_await ports_.shaded.valid(now);
      ports_.shaded.pop(now++);
    }
    ++now;
    Token token = draw.token;
    if (draw.state.late) {
      Task taking = take_quads(ports_.shaded, draw.state, now);
      co_await taking;
      token = ports_.shaded.front().token;
      ports_.shaded.pop(now);
    } else if (token == Token::kData) {
      Task taking = take_quads(ports_.quads, draw.state, now);
      co_await taking;
      token = ports_.quads.front().token;
      ports_.quads.pop(now);
    } else {
      now = co_await cache_.room(now);
    }
    owed_tokens += !draw.state.late;
    close(draw, token);
    cache_.push(now + kAccessLatencyCycles);
    // The stages use the state until the token has passed them.
    now += arch::kDepthIntakeCycles;
    draws_.pop(now++);
  }
}

template <class Quad>
Task DepthStencil::take_quads(Channel<Quad>& quads, const arch::DepthStencilState& state,
                              Cycle& now) {
  const bool logs = ports_.depth_writes.wanted();
  const golden::SampleTester tester(state, ports_.memory, logs ? &writes_ : nullptr);
  const PixelCache::Planes planes(state.target);
  bounds_.open(state, tester);
  for (Cycle cycle = now;;) {
    cycle = co_await quads.valid(cycle);
    const Quad& quad = quads.front();
    if (quad.token != Token::kData) {
      now = co_await cache_.room(cycle);
      co_return;
    }
    const golden::DepthTest& test = tester.test_of(quad.front);
    std::uint32_t passed = 0;
    std::uint32_t left = quad.coverage;
    do {
      cycle = co_await cache_.room(cycle);
      const unsigned index = golden::first_sample(left);
      left &= ~(0xfU << 4 * index);
      const golden::QuadSample sample = tester.sample_of(quad, index);
      const bool culled = bounds_.culls(sample);
      ports_.counters.hierarchical_z_culled += culled;
      const std::uint8_t pixels = culled ? 0 : sample.pixels;
      const auto outcome = pixels == 0 ? golden::SampleTester::Outcome{} : tester.test(sample);
      passed |= outcome.passed << 4 * index;

      Access& access = cache_.add(planes, sample.plane, sample.x, sample.y);
      access.pixels = pixels;
      access.reads = pixels != 0 && test.reads();
      access.writes = pixels != 0 && test.writes();
      access.dirties = outcome.wrote;
      access.extra_cycles = 0;
      access.user = (logs && outcome.wrote ? kWrite : 0) | (left == 0 ? conclude(quad, passed) : 0);
      cache_.commit();
      cache_.push(cycle++ + kAccessLatencyCycles);
    } while (left != 0);
    quads.pop(cycle - 1);
  }
}

std::uint8_t DepthStencil::conclude(const arch::RasterQuad& quad, std::uint32_t passed) {
  ports_.counters.early_quads += quad.coverage != 0;
  ports_.counters.early_culled += quad.coverage != 0 && passed == 0;
  if (passed == 0 && !quad.last) return 0;
  golden::write_survivor(quad, passed, survivors_.extend(1)[0]);
  return kSurvivor;
}

std::uint8_t DepthStencil::conclude(const arch::FragmentQuad& /*quad*/, std::uint32_t passed) {
  ++ports_.counters.late_quads;
  verdicts_.push({.coverage = passed});
  return kVerdict;
}

void DepthStencil::close(const Draw& draw, Token token) {
  if (token == Token::kBarrier || draw.state.cache.op == arch::CacheOp::kClear) bounds_.forget();
  cache_.add_token(token, draw.state.cache);
  std::uint8_t outputs = kVerdict;
  verdicts_.push({.token = token});
  if (golden::tests_early(draw.state)) {
    outputs |= kSurvivor;
    survivors_.push({.token = token});
  }
  if (ports_.depth_writes.wanted()) {
    outputs |= kWrite;
    writes_.push({.token = token});
  }
  token_outputs_.push(outputs);
}

Task DepthStencil::test() {
  std::vector<Timeline*> rooms{&results_.credits()};
  Task serving = cache_.serve(rooms, [this](const Access& access, Cycle ready) {
    Result result{access.token, static_cast<std::uint8_t>(access.user)};
    if (access.token != Token::kData) {
      result.outputs = token_outputs_.front();
      token_outputs_.pop();
    }
    results_.push(ready, result);
  });
  co_await serving;
}

Task DepthStencil::send() {
  for (Cycle now = 0;; ++now) {
    now = co_await results_.valid(now);
    const auto [token, outputs] = results_.front();
    if ((outputs & kSurvivor) != 0) now = co_await ports_.survivors.room(now);
    if ((outputs & kVerdict) != 0) now = co_await ports_.verdicts.room(now);
    if ((outputs & kWrite) != 0) now = co_await ports_.depth_writes.room(now);
    if (token == Token::kBarrier) {
      now = co_await cache_.flushed().wait(now);
      cache_.take_flushed(now);
    }
    if ((outputs & kSurvivor) != 0) send_oldest(survivors_, ports_.survivors, now);
    if ((outputs & kVerdict) != 0) send_oldest(verdicts_, ports_.verdicts, now);
    if ((outputs & kWrite) != 0) send_oldest(writes_, ports_.depth_writes, now);
    if (token != Token::kData) {
      draw_places_.give(now + 1);
      if ((outputs & kSurvivor) != 0) early_draws_over_.give(now + 1);
    }
    results_.pop(now);
  }
}

}  // namespace rastrum::timed
