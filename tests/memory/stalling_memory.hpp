#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <random>

#include "model/arch/line_access.hpp"
#include "sim/rtl/model.hpp"

namespace rastrum::test {

/// An AXI4 subordinate that stalls all five channels at random and checks the manager's handshakes.
/// It reads as early and writes as late as AXI allows, so that reads pass writes.
class StallingMemory {
 public:
  StallingMemory(const sim::RtlModel& model, const arch::Config& config, arch::Memory& memory,
                 unsigned stall_percent)
      : model_(model),
        memory_(memory),
        beat_bytes_(config.memory_port.width_bits / 8),
        stall_percent_(stall_percent) {
    pin("r_valid_i") = pin("b_valid_i") = 0;
  }

  void exchange(std::uint64_t now) {
    SCOPED_TRACE(testing::Message() << "cycle " << now);
    // Each channel keeps its own pace for a while, so that each is at times the slowest.
    if (now % 256 == 0) {
      for (const char* channel : {"ar", "r", "aw", "w", "b"}) {
        stalls_[channel] = random_() % (stall_percent_ + 1);
      }
    }
    send_read_beat();
    send_write_reply();
    if (const Bytes ar = receive("ar", {{"ar_o", 6}}); !ar.empty()) {
      const Burst burst = burst_of(ar);
      const auto line = memory_.view(burst.address, burst.size_bytes);
      read_bytes_.insert(read_bytes_.end(), line.begin(), line.end());
      unread_bytes_.push_back(burst.size_bytes);
    }
    if (const Bytes aw = receive("aw", {{"aw_o", 6}}); !aw.empty()) {
      write_bursts_.push_back(burst_of(aw));
    }
    const Bytes w =
        receive("w", {{"w_data_o", beat_bytes_}, {"w_strobe_o", beat_bytes_ / 8}, {"w_last_o", 1}});
    if (w.empty()) return;
    for (std::size_t i = 0; i < beat_bytes_; ++i) {
      write_bytes_.emplace_back(w[i], (w[beat_bytes_ + i / 8] >> i % 8 & 1) != 0);
    }
    bytes_since_last_ += beat_bytes_;
    if (w.back() != 0) written_sizes_.push_back(std::exchange(bytes_since_last_, 0));
  }

 private:
  using Bytes = std::vector<std::uint8_t>;
  struct Burst {
    std::uint32_t address = 0;
    std::size_t size_bytes = 0;  ///< Of its beats, used or not.
  };

  std::uint8_t& pin(const std::string& name) const { return model_.pin(name).as(); }
  bool moves(const std::string& channel) { return random_() % 100 >= stalls_[channel]; }

  Burst burst_of(const Bytes& payload) const {
    Burst burst{.size_bytes = (payload[4] + 1) * beat_bytes_};
    std::memcpy(&burst.address, payload.data(), sizeof burst.address);
    return burst;
  }

  /// The payload that the manager hands over on a channel in this cycle, if any.
  Bytes receive(const std::string& channel,
                std::initializer_list<std::pair<const char*, std::size_t>> fields) {
    Bytes payload;
    if (pin(channel + "_valid_o") != 0) {
      for (const auto& [name, size] : fields) {
        std::copy_n(&pin(name), size, std::back_inserter(payload));
      }
    }
    Bytes& refused = refused_[channel];
    if (!refused.empty()) {
      EXPECT_EQ(payload, refused) << channel << " must stay valid and stable until it is taken";
    }
    const bool ready = moves(channel);
    pin(channel + "_ready_i") = ready;
    refused = ready ? Bytes{} : payload;
    return ready ? payload : Bytes{};
  }

  void send_read_beat() {
    r_offered_ |= !read_bytes_.empty() && moves("r");
    pin("r_valid_i") = r_offered_;
    pin("r_last_i") = r_offered_ ? unread_bytes_.front() == beat_bytes_ : random_() % 2 == 0;
    if (!r_offered_) return;
    std::copy_n(read_bytes_.begin(), beat_bytes_, &pin("r_data_i"));
    if (pin("r_ready_o") == 0) return;
    for (std::size_t i = 0; i < beat_bytes_; ++i) read_bytes_.pop_front();
    unread_bytes_.front() -= beat_bytes_;
    if (unread_bytes_.front() == 0) unread_bytes_.pop_front();
    r_offered_ = false;
  }

  void send_write_reply() {
    const bool is_whole = !write_bursts_.empty() && !written_sizes_.empty();
    if (!b_offered_ && is_whole && moves("b")) {
      const auto [address, size_bytes] = write_bursts_.front();
      ASSERT_EQ(written_sizes_.front(), size_bytes) << "WLAST";
      for (std::uint8_t& byte : memory_.view(address, size_bytes)) {
        if (write_bytes_.front().second) byte = write_bytes_.front().first;
        write_bytes_.pop_front();
      }
      write_bursts_.pop_front();
      written_sizes_.pop_front();
      b_offered_ = true;
    }
    pin("b_valid_i") = b_offered_;
    b_offered_ &= pin("b_ready_o") == 0;
  }

  const sim::RtlModel& model_;
  arch::Memory& memory_;
  std::size_t beat_bytes_;
  unsigned stall_percent_;
  std::mt19937 random_{2};
  std::map<std::string, unsigned> stalls_;
  std::map<std::string, Bytes> refused_;
  std::deque<std::uint8_t> read_bytes_;
  std::deque<std::size_t> unread_bytes_;  ///< Of each burst.
  std::deque<Burst> write_bursts_;
  std::deque<std::size_t> written_sizes_;  ///< Up to each WLAST.
  std::size_t bytes_since_last_ = 0;
  std::deque<std::pair<std::uint8_t, bool>> write_bytes_;  ///< Each with its strobe.
  bool r_offered_ = false;
  bool b_offered_ = false;
};

}  // namespace rastrum::test
