#include "model/golden/shader/run_shader.hpp"

#include <memory>

#include "model/golden/shader/interpreter.hpp"

namespace rastrum::golden {

ShaderResult run_shader(const ShaderJob& job) {
  const std::vector<Operation> operations = decode(job.code);
  std::vector<std::uint32_t> constants(job.constants.begin(), job.constants.end());
  constants.push_back(0);
  ShaderResult result;
  Interpreter interpreter(result.counters);
  Fifo<arch::SampleQuad> samples;
  Fifo<FetchTag> tags;
  const auto warp = std::make_unique<Warp>();
  for (auto beat = job.inputs.begin(); beat != job.inputs.end(); warp->clear()) {
    warp->reserve_local(job.state);
    for (Row& row : warp->registers) row.fill(job.stale_bits);
    for (Row& row : warp->local) row.fill(job.stale_bits);
    for (unsigned slot = 0; beat != job.inputs.end() && warp->quads < arch::kWarpQuads; ++beat) {
      slot = warp->load(*beat, slot, job.state);
    }
    interpreter.start(*warp);
    for (;;) {
      const auto stop = interpreter.run({operations, constants}, *warp, true, samples, tags).stop;
      if (stop == Interpreter::Stop::kEnd) break;
      if (stop == Interpreter::Stop::kFetch) continue;
      for (; !tags.empty(); tags.pop(), samples.pop()) {
        write_back(tags.front(), job.sample(samples.front()));
      }
      warp->fetches = 0;
    }
    for (unsigned quad = 0; quad < warp->quads; ++quad) {
      for (unsigned slot = 0; slot < warp->output_beats(job.state, quad); ++slot) {
        warp->unload(job.state, quad, slot, result.outputs.emplace_back());
      }
    }
  }
  return result;
}

}  // namespace rastrum::golden
