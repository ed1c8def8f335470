#include "sim/run/run.hpp"

#include <algorithm>
#include <filesystem>

#include "firmware/driver/driver.hpp"
#include "model/golden/gpu.hpp"
#include "model/tlm/memory/dram.hpp"
#include "model/tlm/memory/l2_cache.hpp"
#include "sim/cosim/cosim.hpp"
#include "sim/run/config.hpp"
#include "sim/run/png.hpp"
#include "sim/run/progress.hpp"
#include "sim/trace/atomic_file.hpp"
#include "sim/trace/frame_range.hpp"
#include "sim/trace/reader.hpp"

namespace rastrum::sim {
namespace {

namespace fs = std::filesystem;

/// Frames stand alone, so each can go to a different level.
struct Switch : arch::Device {
  void execute(arch::Memory& memory, const arch::Submission& submission) override {
    current->execute(memory, submission);
  }

  arch::Device* current = nullptr;
};

LevelChoice choose_level(const RunOptions& options) {
  const bool is_mixed = !options.rtl_units.empty();
  const std::string fallback = options.cosim && !is_mixed ? "rtl" : "tlm";
  const std::string& level = options.level.empty() ? fallback : options.level;
  if (is_mixed && level != "tlm") {
    throw InputError("--rtl runs units inside the TLM, so it cannot go with --level {}", level);
  }
  if (level == "golden" && options.cosim) {
    throw InputError("cosim compares a level with golden, so --level must be tlm or rtl");
  }
  if (level == "golden") return {LevelKind::kGolden};
  return {level == "rtl" ? LevelKind::kRtl : LevelKind::kTlm, options.rtl_units};
}

/// A frame that submits nothing still has every counter.
arch::Statistics zero_statistics(const LevelChoice& choice, bool cosim) {
  arch::Statistics zeros;
  const bool timed = choice.kind != LevelKind::kGolden;
  arch::Pipeline::for_each_counter([&](const arch::CounterInfo& counter) {
    if (timed || !counter.timed) zeros[std::string(counter.name)] = 0;
  });
  if (timed) {
    arch::Statistics timing = timed::Dram({}).statistics();
    timing["cycles"] = 0;
    for (const auto& [name, zero] : timing) zeros[name] = zeros[arch::readout_name(name)] = zero;
    arch::add(zeros, timed::L2Counters{}.statistics());
  }
  if (cosim) zeros["tlm.cycles"] = 0;
  return zeros;
}

class Replay {
 public:
  Replay(const RunOptions& options, const arch::Config& config, const LevelChoice& choice)
      : options_(options),
        reader_(options.trace),
        range_(trace::FrameRange::parse(options.frames)
                   .within(reader_.summary().frames, options.trace)),
        zeros_(zero_statistics(choice, options.cosim)),
        results_{options.trace, reader_.summary().hash, choice.name(), choice.rtl_units, config,
                 range_.first} {
    std::error_code error;
    fs::create_directories(options.out, error);
    if (error) throw InputError("{}: cannot make the folder: {}", options.out, error.message());
  }

  Results run(arch::Level& level) {
    golden::Gpu fast_forward(results_.config);
    Switch device;
    driver::Driver driver(device, results_.config);
    Progress progress(range_.first, range_.last - range_.first + 1);
    level.on_progress = [&](double fraction) { progress.update(reader_.frame(), fraction); };
    level.statistics = zeros_;
    while (const std::optional<api::Command> command = reader_.next()) {
      const bool wanted = range_.contains(reader_.frame());
      const auto* const end = std::get_if<api::EndFrame>(&*command);
      device.current = wanted ? &level : &fast_forward;
      if (end != nullptr && wanted && !options_.no_images) {
        write_png(frame_path(""), reader_.at_place([&] { return driver.frame(*end); }));
      } else {
        reader_.at_place([&] { driver.execute(*command); });
      }
      if (end == nullptr) continue;
      progress.update(reader_.frame(), 1);
      if (wanted) results_.frames.push_back(std::exchange(level.statistics, zeros_));
      // Reading on to the end of the trace checks its hash.
      if (reader_.frame() == range_.last && range_.last + 1 < reader_.summary().frames) break;
    }
    return std::move(results_);
  }

  std::string frame_path(std::string_view suffix) const {
    return fs::path(options_.out) / fmt::format("frame-{:04}{}.png", reader_.frame(), suffix);
  }

 private:
  const RunOptions& options_;
  trace::Reader reader_;
  trace::FrameRange range_;
  arch::Statistics zeros_;
  Results results_;
};

Results cosimulate(Replay& replay, Cosim& cosim) {
  Results results;
  try {
    results = replay.run(cosim);
  } catch (const CheckError& error) {
    if (!cosim.difference()) throw;
    const std::string path = replay.frame_path("-difference");
    write_png(path, *cosim.difference());
    throw CheckError("{}\n  picture    {}", error.what(), path);
  }
  results.compared = cosim.compared();
  if (results.totals().at("command_processor.draws") == 0) {
    throw CheckError("{}: these frames draw nothing, so nothing was compared", results.trace_path);
  }
  return results;
}

}  // namespace

Results run(const RunOptions& options) {
  const arch::Config config = load_config(options.config, options.settings);
  const LevelChoice choice = choose_level(options);
  Replay replay(options, config, choice);
  Results results;
  if (options.cosim) {
    Cosim cosim(config, choice);
    results = cosimulate(replay, cosim);
  } else {
    results = replay.run(*make_level(choice, config));
  }
  trace::write_file(fs::path(options.out) / "stats.json", to_json(results));
  return results;
}

}  // namespace rastrum::sim
