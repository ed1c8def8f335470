#pragma once

#include <functional>

#include "model/tlm/common/unit.hpp"
#include "sim/rtl/model.hpp"

namespace rastrum::sim {

/// The ports of a stream, as the unit's module names them.
struct StreamPinNames {
  explicit StreamPinNames(const arch::StreamInfo& stream)
      : is_input(stream.producer == "host"),
        item(std::string(stream.name) + (is_input ? "_i" : "_o")),
        valid(std::string(stream.name) + (is_input ? "_valid_i" : "_valid_o")),
        ready(std::string(stream.name) + (is_input ? "_ready_o" : "_ready_i")) {}

  bool is_input;
  std::string item;
  std::string valid;
  std::string ready;
};

/// One unit's RTL in the place of its TLM: it is clocked cycle by cycle between the same channels.
template <class Contract>
class RtlUnit {
 public:
  using Ports = typename timed::Unit<Contract>::Ports;
  using Cycle = timed::Cycle;

  static Design design(const auto& config) {
    Design design{std::string(Contract::kName)};
    Contract::for_each_stream(config, [&](const arch::StreamInfo& stream) {
      const StreamPinNames names(stream);
      design.pins.insert(design.pins.end(), {names.item, names.valid, names.ready});
    });
    Contract::for_each_counter(
        [&](const arch::CounterInfo& counter) { design.pins.push_back(pin_name(counter)); });
    return design;
  }

  RtlUnit(const Ports& ports, timed::Scheduler& scheduler, RtlModel& model)
      : scheduler_(scheduler), model_(model) {
    Contract::for_each_stream(
        ports.config,
        [&](const arch::StreamInfo& stream, auto& channel) {
          const StreamPinNames names(stream);
          names.is_input ? link_input(names, channel) : link_output(names, channel);
        },
        ports);
    Contract::for_each_counter(
        [&](const arch::CounterInfo& counter, std::uint64_t& count) {
          const Pin pin = model.pin(pin_name(counter));
          after_edge_.emplace_back([pin, &count](Cycle) { count = pin.as<std::uint64_t>(); });
        },
        ports.counters);
    model.reset();
    scheduler.spawn(run());
  }
  RtlUnit(const RtlUnit&) = delete;

 private:
  using Step = std::function<void(Cycle)>;

  static std::string pin_name(const arch::CounterInfo& counter) {
    return std::string(counter.name) + "_count_o";
  }

  template <class T>
  void link_input(const StreamPinNames& names, timed::Channel<T>& channel) {
    std::uint8_t& valid = model_.pin(names.valid).as();
    const std::uint8_t& ready = model_.pin(names.ready).as();
    valid = 0;
    drive_.emplace_back(
        [&, item = model_.pin(names.item), shown = std::size_t{0}](Cycle now) mutable {
          valid = channel.arrivals().next() <= now;
          if (valid != 0 && shown == channel.arrivals().taken()) {
            item.write(channel.front());
            ++shown;
          }
        });
    before_edge_.emplace_back([&](Cycle now) {
      if (valid != 0 && ready != 0) channel.pop(now);
    });
  }

  template <class T>
  void link_output(const StreamPinNames& names, timed::Channel<T>& channel) {
    const std::uint8_t& valid = model_.pin(names.valid).as();
    std::uint8_t& ready = model_.pin(names.ready).as();
    ready = 0;
    // The queue is inside the RTL, so the channel shows only its head.
    channel.open(scheduler_, 1, channel.consumed());
    drive_.emplace_back(
        [&](Cycle now) { ready = valid != 0 && channel.credits().next() <= now + 1; });
    after_edge_.emplace_back([&, item = model_.pin(names.item)](Cycle now) {
      if (valid != 0 && channel.credits().next() <= now + 1) channel.push(now + 1, item.read<T>());
    });
  }

  timed::Task run() {
    for (Cycle now = 0;; ++now) {
      co_await scheduler_.until(now, /*late=*/true);
      for (Step& step : drive_) step(now);
      model_.settle();
      for (Step& step : before_edge_) step(now);
      model_.clock(now);
      for (Step& step : after_edge_) step(now);
    }
  }

  timed::Scheduler& scheduler_;
  RtlModel& model_;
  std::vector<Step> drive_;
  std::vector<Step> before_edge_;
  std::vector<Step> after_edge_;
};

}  // namespace rastrum::sim
