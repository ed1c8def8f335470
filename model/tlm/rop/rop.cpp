#include "model/tlm/rop/rop.hpp"

#include "model/arch/contract/config.hpp"

namespace rastrum::timed {

using arch::Token;

Rop::Rop(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      quads_(scheduler, arch::kRopWaitingColors),
      colors_(scheduler, arch::kRopWaitingColors),
      passed_samples_(scheduler, arch::kRopVerdicts),
      tested_draws_(scheduler, arch::kRopDraws),
      merger_(ports.memory, writes_),
      cache_(scheduler,
             {ports.config.color_cache.size_bytes, ports.config.color_cache.ways,
              ports.config.rop.waiting_quads, arch::kBlendCycles},
             {ports.color_read,
              ports.color_data,
              ports.color_write,
              ports.color_written,
              ports.memory,
              {ports.counters.color_cache_hits, ports.counters.color_cache_misses,
               ports.counters.color_cache_cleared_fills, ports.counters.color_cache_half_writes,
               ports.counters.color_cache_read_bytes, ports.counters.color_cache_write_bytes,
               ports.counters.color_cache_expand_bytes}}),
      finished_(scheduler, arch::kRopDraws) {
  scheduler.spawn(take_in());
  scheduler.spawn(sort_verdicts());
  scheduler.spawn(issue());
  scheduler.spawn(blend());
  scheduler.spawn(retire());
}

Task Rop::take_in() {
  constexpr Cycle kShadedCycles = 2;  // A register, then the queue.
  for (Cycle now = 0;;) {
    now = co_await ports_.state.valid(now);
    now = co_await finished_.room(now) + 1;
    finished_.claim();
    draws_.push({ports_.state.front()});
    const golden::QuadIntake intake = draws_.items().back().intake;
    std::uint32_t coverage = 0;
    std::size_t beat = 0;
    for (Token token = Token::kData; token == Token::kData; ++now) {
      now = co_await ports_.fragments.valid(now);
      now = co_await ports_.colors.valid(now);
      now = co_await quads_.room(now);
      now = co_await colors_.room(now);
      now = co_await ports_.shaded.room(now);
      const arch::FragmentQuad& quad = ports_.fragments.front();
      const arch::QuadBeat& color = ports_.colors.front();
      token = quad.token;
      if (token != Token::kData) {
        quads_.push(now + 1, {.token = token});
        ports_.shaded.push(now + kShadedCycles, {.token = token});
        ports_.fragments.pop(now);
        ports_.state.pop(now);
      } else {
        if (beat == 0) coverage = intake.coverage(quad, color);
        if (coverage != 0 && (intake.needed_beats() >> beat & 1) != 0) colors_.push(now + 1, color);
        if (++beat == intake.beats()) {
          beat = 0;
          if (coverage != 0) {
            quads_.push(now + 1, {quad.primitive_id, coverage, quad.x, quad.y, quad.layer, token});
          }
          if (coverage != 0 && intake.is_late()) {
            ports_.shaded.push(now + kShadedCycles, intake.shaded(quad, coverage, color));
          }
          ports_.fragments.pop(now);
        }
      }
      ports_.colors.pop(now);
    }
  }
}

Task Rop::sort_verdicts() {
  for (Cycle now = 0;; ++now) {
    now = co_await ports_.verdicts.valid(now);
    const arch::Verdict verdict = ports_.verdicts.front();
    if (verdict.token == Token::kData) {
      now = co_await passed_samples_.room(now);
      passed_samples_.push(now + 1, verdict.coverage);
    } else {
      now = co_await tested_draws_.room(now);
      tested_draws_.push(now + 1, verdict.token);
    }
    ports_.verdicts.pop(now);
  }
}

Task Rop::issue() {
  arch::QuadBeat first_color{};
  for (Cycle now = 0;; ++now) {
    now = co_await quads_.valid(now);
    const golden::QuadIntake intake = draws_.front().intake;
    writes_.configure(0, ports_.color_writes.wanted());
    merger_.open_draw(draws_.front().state, intake.targets());
    for (const auto& target : merger_.targets()) {
      planes_[target.index] = PixelCache::Planes(draws_.front().state.targets[target.index]);
    }
    std::uint32_t passed = 0;
    while (quads_.front().token == Token::kData) {
      std::uint32_t coverage = quads_.front().coverage;
      if (intake.is_late()) {
        now = co_await passed_samples_.valid(now);
        coverage &= passed_samples_.front();
      }
      // Each step takes a cycle, and waits for room whether or not it makes an access.
      if (merger_.targets().empty()) now = co_await cache_.room(now) + 1;
      for (const auto& target : merger_.targets()) {
        if (intake.has_second_color()) {
          now = co_await cache_.room(now);
          first_color = colors_.front();
          colors_.pop(now++);
        }
        std::uint32_t left = coverage;
        do {
          now = co_await cache_.room(now) + 1;
          if (left == 0) break;
          const golden::QuadPlace place = merger_.take_sample(quads_.front(), left);
          const bool dual = intake.has_second_color();
          issue_access(target, place,
                       {dual ? first_color : colors_.front(),
                        dual ? colors_.front() : golden::QuadMerger::kNoSecondColor},
                       now - 1);
        } while (left != 0);
        if (!intake.broadcasts() || &target == &merger_.targets().back()) colors_.pop(now - 1);
      }
      passed += std::popcount(coverage);
      ports_.counters.passed += std::popcount(coverage);
      if (intake.is_late()) passed_samples_.pop(now - 1);
      quads_.pop(now - 1);
      now = co_await quads_.valid(now);
    }
    now = co_await cache_.room(now);
    issue_token(quads_.front().token, passed, now);
    quads_.pop(now);
  }
}

void Rop::issue_access(const golden::QuadMerger::Target& target, const golden::QuadPlace& place,
                       golden::SourceColors colors, Cycle now) {
  target.writer.write(place, colors);
  PixelCache::Access& access = cache_.add(planes_[target.index], place.plane, place.x, place.y);
  access.pixels = place.pixels;
  access.extra_cycles = target.writer.blends_floats() ? arch::kFloatBlendExtraCycles : 0;
  access.reads = target.writer.reads();
  access.writes = access.dirties = true;
  cache_.commit();
  cache_.push(now + arch::kRopIssueCycles);
}

void Rop::issue_token(Token token, std::uint32_t passed, Cycle now) {
  if (writes_.wanted()) writes_.push({.token = token});
  passed_counts_.push(passed);
  cache_.add_token(token, draws_.front().state.cache);
  cache_.push(now + arch::kRopIssueCycles);
  draws_.pop();
}

Task Rop::blend() {
  // A log that nobody wants is deep enough never to stall.
  std::vector<Timeline*> rooms;
  if (ports_.color_writes.wanted()) rooms.push_back(&ports_.color_writes.credits());
  Task serving = cache_.serve(rooms, [this](const PixelCache::Access& access, Cycle ready) {
    if (writes_.wanted()) {
      ports_.color_writes.push(ready, writes_.front());
      writes_.pop();
    }
    if (access.token == Token::kData) return;
    finished_.back() = access.token;
    finished_.deliver(ready);
  });
  co_await serving;
}

Task Rop::retire() {
  for (Cycle now = 0;; ++now) {
    now = co_await finished_.valid(now);
    now = co_await tested_draws_.valid(now);
    now = co_await ports_.retirements.room(now);
    if (finished_.front() == Token::kBarrier) {
      now = co_await cache_.flushed().wait(now);
      cache_.take_flushed(now);
    }
    ports_.retirements.push(now + 1, {passed_counts_.front(), finished_.front()});
    passed_counts_.pop();
    tested_draws_.pop(now);
    finished_.pop(now);
  }
}

}  // namespace rastrum::timed
