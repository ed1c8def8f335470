#include "model/tlm/texture/texture_cache.hpp"

#include "model/arch/contract/config.hpp"

namespace rastrum::timed {
namespace {

/// Moves `now` on to `ready`, and counts the cycles between.
void stall(Cycle& now, Cycle ready, std::uint64_t& stall_cycles) {
  stall_cycles += ready - now;
  now = ready;
}

}  // namespace

TextureCache::TextureCache(const Ports& ports, Scheduler& scheduler, Timeline& room,
                           std::function<void(Cycle)> deliver)
    : Unit(ports),
      room_(room),
      deliver_(std::move(deliver)),
      probes_(scheduler, arch::kTextureProbeDepth),
      passes_(scheduler, arch::kTexturePassDepth),
      steps_(scheduler, ports.config.texture_cache.fifo_depth),
      free_misses_(scheduler, ports.config.texture_cache.outstanding_misses,
                   ports.config.texture_cache.outstanding_misses) {
  scheduler.spawn(look_up_lines());
  scheduler.spawn(request_lines());
  scheduler.spawn(read_lines());
}

Task TextureCache::look_up_lines() {
  for (Cycle now = 0;; ++now) {
    now = co_await probes_.valid(now);
    now = co_await passes_.room(now);
    const golden::texture::Pass pass = plan_.passes.front();
    plan_.passes.pop();
    passes_.push(now + arch::kTextureTagCycles, {pass, pass.ends_probe && probes_.front().claims});
    if (pass.ends_probe) probes_.pop(now);
  }
}

Task TextureCache::request_lines() {
  auto& counters = ports_.counters;
  const std::uint32_t line_bytes = ports_.config.texture_cache.line_bytes;
  for (Cycle now = 0;; ++now) {
    now = co_await passes_.valid(now);
    const Pass pass = passes_.front();
    for (unsigned miss = 0; miss < pass.planned.misses; ++miss) {
      const std::uint32_t address = plan_.missed_lines.front() & -arch::kLineBytes;
      plan_.missed_lines.pop();
      for (std::uint32_t offset = 0; offset < line_bytes; offset += arch::kLineBytes) {
        stall(now, co_await steps_.room(now), counters.texture_cache_fifo_stall_cycles);
        if (offset == 0) {
          stall(now, co_await free_misses_.wait(now), counters.texture_cache_miss_stall_cycles);
          free_misses_.take();
        }
        if (offset == 0 || !pass.planned.decodes) {
          now = co_await ports_.texel_read.room(now);
          ports_.texel_read.push(now + 1, {address + offset});
        }
        const bool ends_line = offset + arch::kLineBytes == line_bytes;
        steps_.push(++now, {.fills = true,
                            .ends_reply = ends_line || !pass.planned.decodes,
                            .ends_line = ends_line});
      }
    }
    stall(now, co_await steps_.room(now), counters.texture_cache_fifo_stall_cycles);
    if (pass.planned.is_token) {
      now = co_await ports_.usage.room(now);
      ports_.usage.push(now + 1, plan_.usage.front());
      plan_.usage.pop();
    }
    steps_.push(now + 1, {.claims = pass.claims});
    passes_.pop(now);
  }
}

Task TextureCache::read_lines() {
  for (Cycle now = 0;; ++now) {
    now = co_await steps_.valid(now);
    const Step step = steps_.front();
    if (step.fills) {
      stall(now, co_await ports_.texel_data.valid(now),
            ports_.counters.texture_cache_memory_stall_cycles);
      if (step.ends_reply) ports_.texel_data.pop(now);
      if (step.ends_line) free_misses_.give(now + 1);
    } else if (step.claims) {
      stall(now, co_await room_.wait(now), ports_.counters.output_stall_cycles);
      room_.take();
      deliver_(now + arch::kTextureDataCycles + arch::kTexelDecompressCycles);
    }
    steps_.pop(now);
  }
}

}  // namespace rastrum::timed
