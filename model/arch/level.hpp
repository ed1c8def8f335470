#pragma once

#include <functional>

#include "model/arch/contract/pipeline.hpp"
#include "model/arch/device.hpp"
#include "model/arch/statistics.hpp"

namespace rastrum::arch {

/// Sees each item of a stream, with the cycle from which it is offered; golden gives cycle 0.
template <class T>
using Tap = std::function<void(const T&, std::uint64_t)>;
using Taps = Pipeline::Streams<Tap>;

/// The sum of all counters. It stands still only when no unit is working.
std::uint64_t total_events(const Pipeline::Counters& counters);

/// Where the readout's share of `cycles`, or of a counter of the DRAM, goes.
std::string readout_name(const std::string& name);

/// A device that counts, and that can be watched.
class Level : public Device {
 public:
  /// Summed over the submissions since the caller last cleared them.
  Statistics statistics;
  Taps taps;
  /// Told now and then what fraction of the submission's draws have been shaded.
  std::function<void(double)> on_progress;

 protected:
  /// `taps`, and those that charge each draw's texture reads to its resources in `statistics`.
  Taps taps_for(const Submission& submission);
  /// Adds the tap that notes the cycle, and `dram()`, at which the submission's readout starts.
  void watch_readout(Taps& all, const Submission& submission, std::function<Statistics()> dram);
  /// Adds the cycles and the DRAM's counts of a submission that was watched so.
  void account_time(std::uint64_t cycles, Statistics dram);
  void report_progress(const Pipeline::Counters& counters, const Submission& submission) const;
  /// Adds a submission's counters, and throws InputError if one of its shaders never ended.
  void account(const Pipeline::Counters& counters, const Submission& submission, bool timed);

 private:
  Statistics before_readout_;  ///< Empty until one starts.
};

}  // namespace rastrum::arch
