#include "sim/cosim/cosim.hpp"

#include "model/arch/error.hpp"
#include "sim/cosim/checker.hpp"
#include "sim/cosim/survey.hpp"

namespace rastrum::sim {
namespace {

std::string row(std::string_view label, std::string_view value) {
  return value.empty() ? "" : fmt::format("\n  {:<10} {}", label, value);
}

std::string describe(const Mismatch& mismatch, const Survey& survey, const std::string& level) {
  const bool is_functional = mismatch.stream.is_functional();
  return fmt::format("{} differs from {} in {}", level, is_functional ? "golden" : "memory",
                     survey.name_of(mismatch.launch)) +
         row("unit", mismatch.stream.producer) +
         row("stream", fmt::format("{}, item {}", mismatch.stream.name, mismatch.item)) +
         row("place", survey.place()) + row("field", mismatch.difference.field) +
         row(is_functional ? "golden" : "memory", mismatch.difference.expected) +
         row(level, mismatch.difference.actual) + row("cycle", std::to_string(mismatch.cycle));
}

std::string describe_memory(const arch::Memory& expected, const arch::Memory& actual,
                            const char* unit, const std::string& level, std::uint64_t cycle) {
  if (expected == actual) return "";
  std::uint32_t address = 0;
  while (expected.load<std::uint32_t>(address) == actual.load<std::uint32_t>(address)) address += 4;
  const auto word = [&](const arch::Memory& memory) {
    return fmt::format("{:#010x}", memory.load<std::uint32_t>(address));
  };
  return fmt::format("{} leaves the wrong bytes in memory", level) + row("unit", unit) +
         row("address", fmt::format("{:#x}", address)) + row("expected", word(expected)) +
         row(level, word(actual)) + row("cycle", std::to_string(cycle));
}

/// Timed counters are compared with the TLM's, if there are any yet, and the others with golden's.
std::string describe_counters(const arch::Pipeline::Counters& golden, const arch::Statistics& tlm,
                              const arch::Statistics& actual, const std::string& level) {
  std::string text;
  arch::Pipeline::for_each_counter(
      [&](const arch::CounterInfo& counter, std::uint64_t golden_count) {
        const std::string name(counter.name);
        const std::uint64_t expected = counter.timed ? tlm.at(name) : golden_count;
        if (!text.empty() || actual.at(name) == expected) return;
        text = fmt::format("{} counts differently", level) + row("counter", name) +
               row(counter.timed ? "tlm" : "golden", std::to_string(expected)) +
               row(level, std::to_string(actual.at(name)));
      },
      golden);
  return text;
}

}  // namespace

Cosim::Cosim(const arch::Config& config, const LevelChoice& last) : config_(config) {
  const LevelChoice tlm{LevelKind::kTlm};
  levels_.push_back({tlm.name(), make_level(tlm, config)});
  if (last.name() != tlm.name()) levels_.push_back({last.name(), make_level(last, config)});
  // The last level takes nearly all of the time.
  levels_.back().level->on_progress = [this](double fraction) {
    if (on_progress) on_progress(fraction);
  };
}

arch::Memory Cosim::check(Checked& checked, const arch::Memory& start,
                          const arch::Submission& submission) {
  auto& [name, level] = checked;
  const bool check_port = name == "rtl";
  arch::Memory memory = start;
  Checker checker(config_, start, submission, *level, check_port, compared_);
  std::string failure;
  level->statistics.clear();
  try {
    level->execute(memory, submission);
  } catch (const CheckError& error) {
    failure = fmt::format("{}: {}", name, error.what());
  } catch (const InputError&) {
    if (!checker.mismatch()) throw;
  }
  const std::uint64_t cycles = level->statistics["cycles"];
  checker.finish(failure.empty(), cycles);

  if (failure.empty() && check_port) {
    failure = describe_memory(checker.requested_memory(), memory, "memory_port", name, cycles);
  }
  // Each level has its own time. All go on with golden's.
  for (const std::uint32_t address : submission.time_addresses) {
    memory.store(address, checker.golden_memory().load<std::uint64_t>(address));
  }
  if (failure.empty())
    failure = describe_memory(checker.golden_memory(), memory, "rop", name, cycles);
  if (failure.empty() && !checker.mismatch()) {
    failure = describe_counters(checker.golden_counters(), levels_[0].level->statistics,
                                level->statistics, name);
    if (failure.empty()) return memory;
  }

  const Survey survey(config_, start, submission, checker.mismatch());
  if (checker.mismatch()) failure = describe(*checker.mismatch(), survey, name);
  if (auto targets = survey.compare_targets(checker.golden_memory(), memory)) {
    failure += row("pixels", targets->summary);
    difference_ = std::move(targets->picture);
  }
  throw CheckError("{}", failure);
}

void Cosim::execute(arch::Memory& memory, const arch::Submission& submission) {
  arch::Memory result;
  for (Checked& checked : levels_) result = check(checked, memory, submission);
  std::ranges::copy(result.view(0, result.size()), memory.view(0, memory.size()).begin());
  arch::add(statistics, levels_.back().level->statistics);
  statistics["tlm.cycles"] += levels_.front().level->statistics["cycles"];
}

}  // namespace rastrum::sim
