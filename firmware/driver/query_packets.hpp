// Places a submission's query packets among its draws and barriers.
#pragma once

#include <optional>
#include <vector>

#include "firmware/api/state.hpp"
#include "firmware/driver/use.hpp"
#include "model/arch/contract/command.hpp"

namespace rastrum::driver {

/// A count stays in the command processor until its query ends or a barrier comes. Whatever else
/// touches the result needs a barrier first, and so finds it up to date.
class QueryPackets {
 public:
  QueryPackets(std::vector<std::uint32_t>& stream, Heap& heap, std::uint32_t clock_mhz);

  /// Null is none. They must be set again when a storage moves or ends.
  void set_result(api::Query query, Storage* storage);
  void set_condition(Storage* storage, bool inverted);
  bool has_condition() const { return condition_.storage != nullptr; }

  /// Appends the values that a draw of that kind reads and writes. A timestamp is a plain paint.
  void add_uses(DrawKind kind, std::vector<Use>& uses) const;
  /// Appends a draw packet, after the packets that it depends on.
  void draw(DrawKind kind, std::span<const Use> uses);
  void timestamp(const Storage& storage);
  void before_barrier();
  /// After a submission's last barrier. True if it appended packets, which need one more.
  bool finish();
  void restart();

  std::span<const std::uint32_t> time_addresses() const { return time_addresses_; }

 private:
  struct Value {
    Storage* storage = nullptr;
    std::uint32_t address = 0;  ///< Outlives a move or the end of the storage; 0 for none.
    bool held = false;          ///< The command processor has a count for it, or a copy of it.
  };

  void emit(arch::QueryOperation operation, std::uint32_t address = 0);
  void add_result(std::size_t query);
  void emit_in_order(arch::QueryOperation operation, std::uint32_t address);
  void hold(Value& result);
  void run_clock();

  std::vector<std::uint32_t>& stream_;
  Heap& heap_;
  std::uint32_t period_;
  std::array<Value, api::kQueries> results_{};
  Value condition_;
  bool inverted_ = false;
  /// From the first timestamp on, it carries the time from one submission to the next.
  std::optional<Storage> clock_;
  bool clock_runs_ = false;
  bool timer_runs_ = false;
  std::vector<std::uint32_t> time_addresses_;
};

}  // namespace rastrum::driver
