#include "sim/rtl/axi_memory.hpp"

#include "model/arch/error.hpp"
#include "model/arch/line_access.hpp"

namespace rastrum::sim {
namespace {

using arch::kLineBytes;

void require(bool holds, const char* rule, timed::Cycle now) {
  if (holds) return;
  throw CheckError(
      "the AXI port breaks a rule at cycle {}\n  unit       memory_port\n  rule       {}", now,
      rule);
}

}  // namespace

std::vector<std::string> AxiMemory::pin_names() {
  return {"ar_valid_o", "ar_ready_i", "ar_o",       "r_valid_i", "r_ready_o", "r_data_i",
          "r_last_i",   "aw_valid_o", "aw_ready_i", "aw_o",      "w_valid_o", "w_ready_i",
          "w_data_o",   "w_strobe_o", "w_last_o",   "b_valid_i", "b_ready_o"};
}

AxiMemory::AxiMemory(const RtlModel& model, const arch::Config& config, arch::Memory& memory)
    : memory_(memory),
      dram_(config),
      beat_bytes_(config.memory_port.width_bits / 8),
      ar_valid_(model.pin("ar_valid_o")),
      ar_(model.pin("ar_o")),
      r_valid_(model.pin("r_valid_i")),
      r_ready_(model.pin("r_ready_o")),
      r_data_(model.pin("r_data_i")),
      r_last_(model.pin("r_last_i")),
      aw_valid_(model.pin("aw_valid_o")),
      aw_(model.pin("aw_o")),
      w_valid_(model.pin("w_valid_o")),
      w_data_(model.pin("w_data_o")),
      w_strobe_(model.pin("w_strobe_o")),
      w_last_(model.pin("w_last_o")),
      b_valid_(model.pin("b_valid_i")),
      b_ready_(model.pin("b_ready_o")) {
  for (const char* ready : {"ar_ready_i", "aw_ready_i", "w_ready_i"}) model.pin(ready).as() = 1;
  r_valid_.as() = b_valid_.as() = 0;
}

std::uint32_t AxiMemory::address_of(const Pin& channel, Cycle now) const {
  constexpr unsigned kIncrementing = 1;
  const auto bits = channel.as<std::uint64_t>();  // An axi_address_t.
  const std::uint64_t beats = (bits >> 32 & 0xff) + 1;
  const std::uint64_t size_bytes = 1U << (bits >> 40 & 7);
  const bool half = beats * size_bytes == kLineBytes / 2;
  require(bits % kLineBytes == 0 && size_bytes == std::min(beat_bytes_, beats * size_bytes) &&
              (half || beats * size_bytes == kLineBytes) && bits >> 43 == kIncrementing,
          "a burst is one aligned line or its first half, in the fewest incrementing beats", now);
  return static_cast<std::uint32_t>(bits) | (half ? arch::kHalfLineFlag : 0);
}

timed::Cycle AxiMemory::access(Cycle now, std::uint32_t address, bool is_write) {
  const Cycle ready = dram_.access(now, address, is_write);
  busy_until_ = std::max(busy_until_, ready);
  return ready;
}

void AxiMemory::take_write_beat(Cycle now) {
  std::uint64_t strobe = 0;
  std::memcpy(&strobe, &w_strobe_.as(), beat_bytes_ / 8);
  std::memcpy(&write_.data[written_bytes_ / 4], &w_data_.as(), beat_bytes_);
  write_.byte_mask |= strobe << written_bytes_;
  written_bytes_ += beat_bytes_;
  require(!write_addresses_.empty(), "a write's address is offered with its data", now);
  write_.address = write_addresses_.front();
  const bool is_last = written_bytes_ >= arch::moved_bytes(write_.address);
  require((w_last_.as() != 0) == is_last, "WLAST marks the last beat", now);
  if (!is_last) return;
  write_addresses_.pop_front();
  arch::write_line(memory_, write_);
  write_replies_.push_back(access(now, write_.address, true));
  write_.byte_mask = written_bytes_ = 0;
}

void AxiMemory::exchange(Cycle now) {
  r_valid_.as() = !reads_.empty() && reads_.front().ready <= now;
  if (r_valid_.as() != 0) {
    std::memcpy(&r_data_.as(), &reads_.front().line.data[read_bytes_ / 4], beat_bytes_);
    r_last_.as() = read_bytes_ + beat_bytes_ >= reads_.front().size_bytes;
    if (r_ready_.as() != 0) {
      read_bytes_ = r_last_.as() != 0 ? 0 : read_bytes_ + beat_bytes_;
      if (read_bytes_ == 0) reads_.pop_front();
    }
  }
  b_valid_.as() = !write_replies_.empty() && write_replies_.front() <= now;
  if (b_valid_.as() != 0 && b_ready_.as() != 0) write_replies_.pop_front();

  if (ar_valid_.as() != 0) {
    const std::uint32_t address = address_of(ar_, now);
    reads_.push_back({access(now, address, false), arch::read_line(memory_, {address}),
                      arch::moved_bytes(address)});
  }
  if (aw_valid_.as() != 0) write_addresses_.push_back(address_of(aw_, now));
  if (w_valid_.as() != 0) take_write_beat(now);
}

}  // namespace rastrum::sim
