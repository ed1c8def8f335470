#pragma once

#include <gtest/gtest.h>

#include <map>

#include "model/arch/contract/config.hpp"
#include "model/arch/difference.hpp"
#include "model/arch/line_access.hpp"
#include "model/golden/common/unit.hpp"
#include "sim/rtl/rtl_unit.hpp"
#include "tests/support/stream_ends.hpp"

namespace rastrum::test {

/// Runs one unit alone. Fill `config`, `memory` and the input streams of `in`, then call `check`.
template <class Golden, class Timed>
class UnitBench {
 public:
  using Contract = typename Golden::Contract;
  using Logs = typename Contract::template Streams<Log>;

  struct Result {
    Logs out;
    typename Contract::Counters counters;
    arch::Memory memory;
    Cycle cycles = 0;  ///< Until the last item left.
  };

  arch::Config config;
  arch::Memory memory;
  Logs in;
  Cycle patience_cycles = 50'000;  ///< The RTL is stuck after this long without an output.

  /// Feeds the input `replies` with an answer to each item of the output `requests`.
  template <class Request, class Reply>
  void serve(std::string_view requests, std::string_view replies,
             std::function<Reply(const Request&)> answer) {
    services_[requests] = {[=](const Directory& fifos, const void* request) {
                             find<golden::Fifo<Reply>>(fifos, replies)
                                 .push(answer(*static_cast<const Request*>(request)));
                           },
                           [=](Rig& rig, Delays delays) {
                             rig.template add_server<Request, Reply>(requests, replies, answer,
                                                                     false, delays);
                           }};
  }

  /// Runs all three levels, expects them to agree, and gives the RTL's result.
  Result check(const Stalls& stalls = {}) {
    const Result expected = golden();
    const Result modelled = tlm(stalls);
    Result actual = rtl(stalls, expected);
    expect_same("TLM against golden", expected, modelled, false);
    expect_same("RTL against golden", expected, actual, false);
    if (!testing::Test::HasFailure()) expect_same("TLM against RTL", actual, modelled, true);
    return actual;
  }

  /// The same without the RTL; gives the TLM's result.
  Result check_models(const Stalls& stalls = {}) {
    Result modelled = tlm(stalls);
    expect_same("TLM against golden", golden(), modelled, false);
    return modelled;
  }

  Result golden() {
    Result result{.memory = memory};
    typename Contract::template Streams<golden::Fifo> streams;
    Directory fifos;
    each_stream(
        [&](const arch::StreamInfo& stream, auto& fifo, const auto& items) {
          fifos[stream.name] = &fifo;
          fifo.configure(stream.depth, true);
          for (const auto& item : items) fifo.push(item);
        },
        streams, in);
    const auto unit =
        std::make_unique<Golden>(streams.ports(config, result.memory, result.counters));
    for (std::size_t moved = ~std::size_t{0}, before = 0; moved != before;) {
      unit->run();
      before = std::exchange(moved, 0);
      each_stream(
          [&](const arch::StreamInfo& stream, auto& fifo, auto& log) {
            for (; stream.producer != "host" && !fifo.empty(); fifo.pop()) {
              log.push_back(fifo.front());
              if (services_.contains(stream.name))
                services_[stream.name].untimed(fifos, &log.back());
            }
            moved += fifo.pushed() - fifo.size();
          },
          streams, result.out);
    }
    return result;
  }

  Result tlm(const Stalls& stalls = {}) {
    Rig rig(*this, stalls);
    const auto unit = std::make_unique<Timed>(rig.ports(), rig.scheduler);
    rig.scheduler.run();
    return rig.finish();
  }

  /// Runs until the RTL has sent as many items as `expected` holds, and a little longer.
  Result rtl(const Stalls& stalls, const Result& expected) {
    constexpr Cycle kStepCycles = 256;
    sim::RtlModel model(sim::RtlUnit<Contract>::design(config), config, stalls.seed);
    Rig rig(*this, stalls);
    const sim::RtlUnit<Contract> unit(rig.ports(), rig.scheduler, model);
    Cycle now = 0;
    while (items_in(rig.result) < items_in(expected) &&
           now < last_cycle(rig.result) + patience_cycles) {
      rig.scheduler.run(now += kStepCycles);
    }
    rig.scheduler.run(now + kStepCycles);
    return rig.finish();
  }

 private:
  using Directory = std::map<std::string_view, void*>;

  template <class T>
  static T& find(const Directory& directory, std::string_view name) {
    return *static_cast<T*>(directory.at(name));
  }

  /// The timed surroundings of the unit.
  struct Rig {
    Rig(UnitBench& owner, const Stalls& stalls) : bench(owner), result{.memory = owner.memory} {
      bench.each_stream(
          [&](const arch::StreamInfo& stream, auto& channel, auto& log) {
            channel.open(scheduler, stream.depth == 0 ? 16 : stream.depth);
            channels[stream.name] = &channel;
            logs[stream.name] = &log;
          },
          streams, result.out);
      std::string_view previous;
      bench.each_stream(
          [&](const arch::StreamInfo& stream, auto& channel, const auto& items, auto& log) {
            const Delays delays(stalls, stream.name);
            if (!stream.is_functional()) {
              serve_memory(stream, std::exchange(previous, stream.name), delays);
            } else if (stream.producer == "host") {
              scheduler.spawn(feed(channel, items, delays));
            } else if (bench.services_.contains(stream.name)) {
              bench.services_[stream.name].timed(*this, delays);
            } else {
              scheduler.spawn(drain(channel, log, delays));
            }
          },
          streams, bench.in, result.out);
    }

    void serve_memory(const arch::StreamInfo& stream, std::string_view requests, Delays delays) {
      if (stream.role == arch::Role::kReadReply) {
        add_server<arch::ReadRequest, arch::ReadReply>(
            requests, stream.name,
            [this](const auto& request) { return arch::read_line(result.memory, request); }, false,
            delays);
      } else if (stream.role == arch::Role::kWriteReply) {
        add_server<arch::WriteRequest, arch::WriteReply>(
            requests, stream.name,
            [this](const auto& request) {
              arch::write_line(result.memory, request);
              return arch::WriteReply{true};
            },
            true, delays);
      }
    }

    template <class Request, class Reply>
    void add_server(std::string_view requests, std::string_view replies,
                    std::function<Reply(const Request&)> answer, bool late, Delays delays) {
      servers.push_back(std::make_shared<Server<Request, Reply>>(
          scheduler, find<Channel<Request>>(channels, requests),
          find<Channel<Reply>>(channels, replies), find<Log<Request>>(logs, requests),
          std::move(answer), late, delays));
    }

    auto ports() { return streams.ports(bench.config, result.memory, result.counters); }
    Result finish() {
      result.cycles = bench.last_cycle(result);
      return result;
    }

    UnitBench& bench;
    Result result;
    timed::Scheduler scheduler;
    typename Contract::template Streams<Channel> streams;
    Directory channels;
    Directory logs;
    std::vector<std::shared_ptr<void>> servers;
  };

  struct Service {
    std::function<void(const Directory&, const void*)> untimed;
    std::function<void(Rig&, Delays)> timed;
  };

  void each_stream(auto&& visit, auto&... owners) const {
    Contract::for_each_stream(config, visit, owners...);
  }

  std::size_t items_in(const Result& result) const {
    std::size_t items = 0;
    each_stream([&](const arch::StreamInfo& stream,
                    const auto& log) { items += stream.is_functional() ? log.size() : 0; },
                result.out);
    return items;
  }

  Cycle last_cycle(const Result& result) const {
    Cycle last = 0;
    each_stream(
        [&](const arch::StreamInfo&, const auto& log) {
          last = std::max(last, log.empty() ? 0 : log.cycles.back());
        },
        result.out);
    return last;
  }

  void expect_same(const char* levels, const Result& expected, const Result& actual,
                   bool with_time) const {
    SCOPED_TRACE(levels);
    EXPECT_GT(items_in(expected), 0U) << "nothing came out";
    each_stream(
        [&](const arch::StreamInfo& stream, const auto& wanted, const auto& got) {
          if (!with_time && !stream.is_functional()) return;
          EXPECT_EQ(got.size(), wanted.size()) << "items of " << stream.name;
          for (std::size_t i = 0; i < std::min(wanted.size(), got.size()); ++i) {
            if (with_time) {
              ASSERT_EQ(got.cycles[i], wanted.cycles[i]) << "cycle of " << stream.name << ' ' << i;
            } else if (!arch::same_bits(wanted[i], got[i])) {
              const arch::Difference difference = *arch::first_difference(wanted[i], got[i]);
              FAIL() << stream.name << ' ' << i << ": " << difference.field << " is "
                     << difference.actual << ", not " << difference.expected;
            }
          }
        },
        expected.out, actual.out);
    Contract::for_each_counter(
        [&](const arch::CounterInfo& counter, std::uint64_t wanted, std::uint64_t got) {
          if (with_time || !counter.timed) {
            EXPECT_EQ(got, wanted) << counter.name;
          }
        },
        expected.counters, actual.counters);
    EXPECT_TRUE(actual.memory == expected.memory) << "memory differs";
  }

  std::map<std::string_view, Service> services_;
};

}  // namespace rastrum::test
