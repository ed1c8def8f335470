#include "sim/cosim/checker.hpp"

#include <memory>

#include "model/arch/error.hpp"
#include "model/arch/line_access.hpp"

namespace rastrum::sim {
namespace {

using arch::Pipeline;

/// A level runs on after a mismatch, for the picture; this stops one that would never end.
constexpr std::size_t kSurplusLimit = 1'000'000;

template <class T>
bool is_data(const T& item) {
  if constexpr (requires { item.token; }) return item.token == arch::Token::kData;
  return true;
}

template <class T>
std::string place_of(const T& item) {
  std::string place;
  if (!is_data(item)) return place;
  if constexpr (requires { item.primitive_id; })
    place = fmt::format("primitive {}", item.primitive_id);
  if constexpr (requires { item.x + item.y; }) {
    place += fmt::format(", the quad at pixel ({}, {})", item.x, item.y);
  }
  return place;
}

}  // namespace

Checker::Checker(const arch::Config& config, const arch::Memory& start,
                 const arch::Submission& submission, arch::Level& level, bool check_port,
                 arch::Statistics& compared)
    : config_(config), level_(level), golden_memory_(start) {
  Pipeline::for_each_stream(
      config,
      [&]<class T>(const arch::StreamInfo& stream, Expected<T>& expected, arch::Tap<T>& golden_tap,
                   arch::Tap<T>& tap) {
        expected.stream = stream;
        if (stream.producer.empty() || stream.producer == "host") return;
        const bool is_read_data = check_port && stream.role == arch::Role::kReadReply;
        if (!stream.is_functional() && !is_read_data) return;
        expected.compared = &compared[std::string(stream.producer)];
        golden_tap = [&](const T& item, std::uint64_t) { expected.items.push(item); };
        tap = [&](const T& item, std::uint64_t cycle) { compare(expected, item, cycle); };
      },
      expected_, golden_taps_, level.taps);
  if (check_port) {
    requested_memory_ = start;
    watch_port();
  }
  golden_.emplace(config, golden_memory_, submission, golden_taps_);
}

void Checker::watch_port() {
  arch::Tap<arch::ReadRequest>* requests = nullptr;
  Pipeline::for_each_stream(
      config_,
      [&]<class T>(const arch::StreamInfo&, Expected<T>& expected, arch::Tap<T>& tap) {
        if constexpr (std::is_same_v<T, arch::ReadRequest>) {
          requests = &tap;
        } else if constexpr (std::is_same_v<T, arch::ReadReply>) {
          const auto halves = std::make_shared<golden::Fifo<std::uint8_t>>();
          *requests = [&, halves](const arch::ReadRequest& request, std::uint64_t) {
            halves->push(arch::moved_bytes(request.address) < arch::kLineBytes);
            expected.items.push(arch::read_line(requested_memory_, request));
          };
          tap = [&, halves](T reply, std::uint64_t cycle) {
            if (!halves->empty()) {
              if (halves->front() != 0) arch::keep_half(reply);
              halves->pop();
            }
            compare(expected, reply, cycle);
          };
        } else if constexpr (std::is_same_v<T, arch::WriteRequest>) {
          tap = [&](const T& request, std::uint64_t) {
            arch::write_line(requested_memory_, request);
          };
        }
      },
      expected_, level_.taps);
}

template <class T>
void Checker::note(const Expected<T>& expected, const T& item, std::uint64_t cycle,
                   arch::Difference difference) {
  if (mismatch_) return;
  // Memory traffic has no tokens; it is charged to the oldest draw in flight.
  const std::size_t launch =
      expected.stream.is_functional() ? expected.launch : expected_.rop_retirements.launch;
  mismatch_ = {expected.stream, launch,         expected.item,
               cycle,           place_of(item), std::move(difference)};
}

template <class T>
void Checker::compare(Expected<T>& expected, const T& actual, std::uint64_t cycle) {
  while (expected.items.empty() && expected.stream.is_functional() && golden_->step()) {
  }
  if (expected.items.empty()) {
    note(expected, actual, cycle, {"the item", "none", "one more"});
    if (++surplus_items_ > kSurplusLimit) throw CheckError("{} never ends", expected.stream.name);
    return;
  }
  const T& wanted = expected.items.front();
  if (!mismatch_ && !arch::same_bits(wanted, actual)) {
    note(expected, wanted, cycle, *arch::first_difference(wanted, actual));
  }
  *expected.compared += is_data(wanted) ? 1 : 0;
  const bool ends_launch = !is_data(wanted) || expected.stream.role == arch::Role::kState;
  expected.launch += ends_launch ? 1 : 0;
  expected.item = ends_launch ? 0 : expected.item + 1;
  expected.items.pop();
}

void Checker::finish(bool completed, std::uint64_t cycle) {
  for (bool more = true; more;) {
    more = golden_->step();
    Pipeline::for_each_stream(
        config_,
        [&](const arch::StreamInfo&, auto& expected) {
          if (completed && !expected.items.empty()) {
            note(expected, expected.items.front(), cycle, {"the item", "one more", "none"});
          }
          expected.items.pop(expected.items.size());
        },
        expected_);
  }
}

}  // namespace rastrum::sim
