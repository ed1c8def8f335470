#include "sim/run/results.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace rastrum::sim {
namespace {

double percent(std::uint64_t part, std::uint64_t whole) {
  return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

std::string cache_line(const arch::Statistics& totals) {
  std::string text;
  for (const std::string cache : {"vertex", "texture", "depth", "color", "l2"}) {
    const auto hits = totals.find(cache + "_cache.hits");
    if (hits == totals.end()) continue;
    const std::uint64_t lookups = hits->second + totals.at(cache + "_cache.misses");
    if (lookups == 0) continue;
    text += fmt::format("{}{} {:.1f}%", text.empty() ? "  hit rates  " : ", ", cache,
                        percent(hits->second, lookups));
  }
  return text.empty() ? text : text + "\n";
}

std::string timing_lines(const Results& results, const arch::Statistics& totals) {
  const auto per_frame = [&](const char* name) {
    return static_cast<double>(totals.at(name)) / static_cast<double>(results.frames.size());
  };
  const std::uint32_t clock_mhz = results.config.gpu.clock_mhz;
  return fmt::format(
      "  cycles     {} ({:.3f} ms a frame at {} MHz)\n"
      "  DRAM       {:.2f} MB read and {:.2f} MB written a frame\n",
      totals.at("cycles"), per_frame("cycles") / clock_mhz / 1e3, clock_mhz,
      per_frame("dram.read_bytes") / 1e6, per_frame("dram.write_bytes") / 1e6);
}

std::string comparison_lines(const Results& results) {
  std::string text = "The levels agree bit for bit. Items compared:\n";
  for (const auto& [unit, items] : results.compared)
    text += fmt::format("  {:<20}{:>12}\n", unit, items);
  if (results.level == "tlm") return text;
  double worst = 0;
  for (const arch::Statistics& frame : results.frames) {
    if (frame.at("cycles") == 0) continue;
    worst = std::max(worst, std::abs(percent(frame.at("tlm.cycles"), frame.at("cycles")) - 100));
  }
  return text + fmt::format("The TLM takes {} cycles; on the worst frame it is {:.3f}% off.\n",
                            results.totals().at("tlm.cycles"), worst);
}

}  // namespace

arch::Statistics Results::totals() const {
  arch::Statistics sum;
  for (const arch::Statistics& frame : frames) arch::add(sum, frame);
  return sum;
}

std::string to_json(const Results& results) {
  nlohmann::ordered_json json = {
      {"version", RASTRUM_VERSION},
      {"trace",
       {{"path", results.trace_path}, {"hash", fmt::format("{:016x}", results.trace_hash)}}},
      {"level", results.level},
      {"rtl_units", results.rtl_units}};
  arch::Config::for_each_key(
      [&]<class Value>(const arch::KeyInfo& key, Value value) {
        auto& entry = json["config"][std::string(key.name)];
        if constexpr (std::is_enum_v<Value>) {
          entry = arch::name_of(value);
        } else {
          entry = value;
        }
      },
      results.config);
  if (!results.compared.empty()) json["compared"] = results.compared;
  json["totals"] = results.totals();
  json["first_frame"] = results.first_frame;
  json["frames"] = results.frames;
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string summarize(const Results& results) {
  const arch::Statistics totals = results.totals();
  const std::size_t frames = results.frames.size();
  std::string text = fmt::format(
      "{}: {} frame{} at level {}\n  work       {} draws, {} primitives, {} fragments\n",
      results.trace_path, frames, frames == 1 ? "" : "s", results.level,
      totals.at("command_processor.draws"), totals.at("primitive_assembly.primitives"),
      totals.at("rasterizer.fragments"));
  text += cache_line(totals);
  if (totals.contains("cycles")) text += timing_lines(results, totals);
  if (!results.compared.empty()) text += comparison_lines(results);
  return text;
}

}  // namespace rastrum::sim
