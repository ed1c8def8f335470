#include "sim/cli/trace_commands.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "model/arch/error.hpp"
#include "model/golden/gpu.hpp"
#include "sim/cli/bundled_traces.hpp"
#include "sim/trace/atomic_file.hpp"
#include "sim/trace/cutter.hpp"
#include "sim/trace/info.hpp"
#include "sim/trace/json.hpp"

namespace rastrum::sim {
namespace {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError("standard output: cannot write: {}", std::strerror(errno));
  }
}

void refuse_to_replace_input(const auto& options) {
  std::error_code missing;
  if (std::filesystem::equivalent(options.input, options.output, missing)) {
    throw InputError("{}: the output would replace the input", options.output);
  }
}

}  // namespace

void trace_list() { print(describe_bundled_traces()); }

void trace_info(const TraceOptions& options) { print(trace::describe(options.input)); }

void trace_dump(const TraceOptions& options) {
  const auto frames = trace::FrameRange::parse(options.frames);
  if (options.output.empty()) return trace::dump_json(options.input, frames, print);
  refuse_to_replace_input(options);
  trace::AtomicFile file(options.output);
  trace::dump_json(options.input, frames, [&](std::string_view text) { file.write(text); });
  file.commit();
}

void trace_pack(const TraceOptions& options) {
  refuse_to_replace_input(options);
  trace::pack_json(options.input, options.output);
}

void trace_cut(const TraceOptions& options) {
  refuse_to_replace_input(options);
  golden::Gpu gpu{arch::Config{}};
  trace::cut(options.input, trace::FrameRange::parse(options.frames), options.output, gpu);
}

void import_trace(const importer::Options& options) {
  refuse_to_replace_input(options);
  const auto command = importer::replay_command(options);
  if (!command) return importer::import_file(options);
  record::Options replay{.output = options.output, .command = *command};
  if (!options.frames.empty()) replay.frames = options.frames;
  try {
    const int status = record_program(replay);
    if (status != 0) throw InputError("it ended early, with status {}", status);
  } catch (const InputError& error) {
    throw InputError("{}: the replay failed: {}", options.input, error.what());
  }
}

int record_program(const record::Options& options) {
  golden::Gpu gpu{arch::Config{}};
  return record::record(options, gpu);
}

}  // namespace rastrum::sim
