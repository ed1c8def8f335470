#include "firmware/driver/query_packets.hpp"

#include "model/arch/bits.hpp"

namespace rastrum::driver {
namespace {

using enum arch::QueryOperation;

constexpr auto kTime = static_cast<std::size_t>(api::Query::Time);
/// By api::Query.
constexpr std::array kAdds{kAddSamples, kAddGenerated, kAddWritten, kAddElapsed};

std::uint32_t packet(arch::QueryOperation operation, std::uint32_t operand) {
  return arch::pack(arch::QueryPacket{arch::PacketOpcode::kQuery, operation, operand})[0];
}

std::uint32_t address_of(const Storage* storage) {
  return storage == nullptr ? 0 : storage->address();
}

}  // namespace

QueryPackets::QueryPackets(std::vector<std::uint32_t>& stream, Heap& heap, std::uint32_t clock_mhz)
    : stream_(stream),
      heap_(heap),
      period_(((1000U << arch::kTimeFractionBits) + clock_mhz / 2) / clock_mhz) {}

void QueryPackets::set_result(api::Query query, Storage* storage) {
  const auto index = static_cast<std::size_t>(query);
  if (address_of(storage) == results_[index].address) return;
  add_result(index);
  results_[index] = {storage, address_of(storage)};
  if (index == kTime) timer_runs_ = false;
}

void QueryPackets::set_condition(Storage* storage, bool inverted) {
  if (address_of(storage) == condition_.address && inverted == inverted_) return;
  condition_ = {storage, address_of(storage)};
  inverted_ = inverted;
}

void QueryPackets::add_uses(DrawKind kind, std::vector<Use>& uses) const {
  for (std::size_t query = kind == DrawKind::kUser ? 0 : kTime; query <= kTime; ++query) {
    if (Storage* result = results_[query].storage) uses.push_back(value_use(*result, true));
  }
  if (kind != DrawKind::kPaint && has_condition()) {
    uses.push_back(value_use(*condition_.storage, false));
  }
}

void QueryPackets::draw(DrawKind kind, std::span<const Use> uses) {
  arch::DrawPacket draw{.opcode = arch::PacketOpcode::kDraw,
                        .conditional = kind != DrawKind::kPaint && has_condition()};
  if (draw.conditional && !std::exchange(condition_.held, true)) {
    emit_in_order(inverted_ ? kDrawIfZero : kDrawIfNonzero, condition_.address);
  }
  for (const Use& use : uses) {
    if (use.client != Client::kCommand) continue;
    emit_in_order(kLoadCount, use.storage->address());
    draw.takes_count = true;
  }
  run_clock();
  if (kind == DrawKind::kUser) {
    for (std::size_t query = 0; query < kTime; ++query) hold(results_[query]);
    draw.counts_samples = results_[0].held;
    draw.counts_generated = results_[1].held;
    draw.counts_written = results_[2].held;
  }
  stream_.push_back(arch::pack(draw)[0]);
}

void QueryPackets::timestamp(const Storage& storage) {
  if (!clock_) clock_.emplace(heap_, kQueryValueBytes);
  run_clock();
  emit_in_order(kStoreTime, storage.address());
  hold(results_[kTime]);
  condition_.held = false;
}

void QueryPackets::before_barrier() {
  for (std::size_t query = 0; query < results_.size(); ++query) add_result(query);
  condition_.held = false;
}

bool QueryPackets::finish() {
  if (timer_runs_) emit(kAddElapsed, results_[kTime].address);
  if (clock_) emit(kStoreTime, clock_->address());
  return timer_runs_ || clock_;
}

void QueryPackets::restart() {
  for (Value& result : results_) result.held = false;
  condition_.held = clock_runs_ = timer_runs_ = false;
  time_addresses_.clear();
}

void QueryPackets::emit(arch::QueryOperation operation, std::uint32_t address) {
  stream_.push_back(packet(operation, address / arch::kLineBytes));
  if (operation == kAddElapsed || operation == kStoreTime) time_addresses_.push_back(address);
}

void QueryPackets::add_result(std::size_t query) {
  if (std::exchange(results_[query].held, false)) emit(kAdds[query], results_[query].address);
}

void QueryPackets::emit_in_order(arch::QueryOperation operation, std::uint32_t address) {
  for (std::size_t query = 0; query < results_.size(); ++query) {
    if (results_[query].address == address) add_result(query);
  }
  emit(operation, address);
}

void QueryPackets::hold(Value& result) {
  if (result.storage == nullptr) return;
  result.held = true;
  if (result.address == condition_.address) condition_.held = false;
}

void QueryPackets::run_clock() {
  const bool is_timed = results_[kTime].storage != nullptr;
  if ((is_timed || clock_) && !std::exchange(clock_runs_, true)) {
    stream_.push_back(packet(kSetPeriod, period_));
    if (clock_) emit(kLoadTime, clock_->address());
  }
  if (is_timed && !std::exchange(timer_runs_, true)) emit(kStartTimer);
  hold(results_[kTime]);
}

}  // namespace rastrum::driver
