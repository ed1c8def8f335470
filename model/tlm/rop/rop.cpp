#include "model/tlm/rop/rop.hpp"

#include "model/arch/contract/config.hpp"

namespace rastrum::timed {
namespace {

using arch::Token;
using Access = PixelCache::Access;

/// Fills `access` in place: copying fields that were just stored would stall the host.
void describe(Access& access, const golden::TiledTarget& target, const arch::FragmentQuad& quad,
              std::uint8_t pixels, const auto& kernel) {
  access.address = target.address_of(quad);
  access.tile_x = quad.x >> target.shape().width_shift;
  access.tile_y = quad.y >> target.shape().height_shift;
  access.token = Token::kData;
  access.pixels = pixels;
  access.reads = pixels != 0 && kernel.reads();
  access.writes = pixels != 0 && kernel.writes();
}

bool is_logged(const Access& access) { return access.dirties || access.token != Token::kData; }

}  // namespace

Rop::Rop(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      depth_cache_(scheduler,
                   {ports.config.depth_cache.size_bytes, ports.config.depth_cache.ways,
                    ports.config.rop.waiting_quads, arch::kDepthTestCycles},
                   {ports.depth_read, ports.depth_data, ports.depth_write, ports.depth_written,
                    ports.counters.depth_cache_hits, ports.counters.depth_cache_misses}),
      color_cache_(scheduler,
                   {ports.config.color_cache.size_bytes, ports.config.color_cache.ways,
                    ports.config.rop.waiting_quads, arch::kBlendCycles},
                   {ports.color_read, ports.color_data, ports.color_write, ports.color_written,
                    ports.counters.color_cache_hits, ports.counters.color_cache_misses}),
      depth_log_(scheduler, ports.depth_writes),
      color_log_(scheduler, ports.color_writes),
      finished_(scheduler, arch::kRopDraws) {
  scheduler.spawn(take_in());
  scheduler.spawn(test_depth());
  scheduler.spawn(blend());
  scheduler.spawn(retire());
}

Task Rop::take_in() {
  constexpr Cycle kLatencyCycles = 2;  // The conversions, then the queue.
  Channel<Access>& accesses = depth_cache_.accesses();
  arch::QuadBeat first_beat{};
  for (Cycle now = 0;; ++now) {
    if (!merger_) {
      now = co_await ports_.state.valid(now);
      now = co_await finished_.room(now) + 1;
      finished_.claim();
      merger_.emplace(ports_.state.front(), ports_.memory,
                      golden::QuadMerger::Logs{depth_log_.entries(), color_log_.entries()});
    }
    now = co_await ports_.fragments.valid(now);
    now = co_await accesses.room(now);
    now = co_await ports_.colors.valid(now);
    if (const Token token = ports_.fragments.front().token; token != Token::kData) {
      close_draw(token);
      ports_.state.pop(now);
    } else if (merger_->beats() == 1) {
      merge(ports_.colors.front());
    } else {
      first_beat = ports_.colors.front();
      for (std::size_t beat = 1; beat < merger_->beats(); ++beat) {
        ports_.colors.pop(now);
        now = co_await ports_.colors.valid(now + 1);
      }
      merge(first_beat);
    }
    accesses.push(now + kLatencyCycles);
    ports_.fragments.pop(now);
    ports_.colors.pop(now);
  }
}

void Rop::merge(const arch::QuadBeat& first_beat) {
  const arch::FragmentQuad& quad = ports_.fragments.front();
  const auto outcome = merger_->merge(quad, first_beat, ports_.colors.front());
  ports_.counters.passed += std::popcount(outcome.passed);
  Access& color = color_accesses_.extend(1)[0];
  describe(color, merger_->color_target(), quad, outcome.passed, merger_->blender());
  color.dirties = color.writes;
  Access& depth = depth_cache_.accesses().back();
  describe(depth, merger_->depth_target(), quad, outcome.tested, merger_->depth_test(quad.front));
  depth.dirties = outcome.wrote_depth;
}

void Rop::close_draw(Token token) {
  merger_.reset();
  for (WriteLog* log : {&depth_log_, &color_log_}) {
    if (log->entries() != nullptr) log->entries()->push({.token = token});
  }
  color_accesses_.push({.token = token});
  depth_cache_.accesses().back() = {.token = token};
}

Task Rop::test_depth() {
  std::vector<Timeline*> rooms{&color_cache_.accesses().credits()};
  depth_log_.add_room_to(rooms);
  Task serving = depth_cache_.serve(rooms, [this](const Access& access, Cycle ready) {
    depth_log_.finish(ready, is_logged(access));
    color_cache_.accesses().push(ready, color_accesses_.front());
    color_accesses_.pop();
  });
  co_await serving;
}

Task Rop::blend() {
  std::vector<Timeline*> rooms;
  color_log_.add_room_to(rooms);
  Task serving = color_cache_.serve(rooms, [this](const Access& access, Cycle ready) {
    color_log_.finish(ready, is_logged(access));
    if (access.token == Token::kData) return;
    finished_.back() = access.token;
    finished_.deliver(ready);
  });
  co_await serving;
}

Task Rop::retire() {
  for (Cycle now = 0;; ++now) {
    now = co_await finished_.valid(now);
    now = co_await ports_.retirements.room(now);
    if (finished_.front() == Token::kBarrier) {
      now = co_await depth_cache_.flushed().wait(now);
      now = co_await color_cache_.flushed().wait(now);
      depth_cache_.take_flushed(now);
      color_cache_.take_flushed(now);
    }
    ports_.retirements.push(now + 1, {finished_.front()});
    finished_.pop(now);
  }
}

}  // namespace rastrum::timed
