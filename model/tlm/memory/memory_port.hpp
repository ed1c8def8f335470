#pragma once

#include "model/arch/contract/config.hpp"
#include "model/arch/contract/memory.hpp"
#include "model/arch/memory.hpp"
#include "model/tlm/common/channel.hpp"
#include "model/tlm/memory/l2_cache.hpp"

namespace rastrum::timed {

/// The far side of the AXI port. Each call moves a line and gives the cycle in which it is ready.
class Bus {
 public:
  virtual ~Bus() = default;
  virtual Cycle read(Cycle arrival, const arch::ReadRequest& request, arch::ReadReply& reply) = 0;
  virtual Cycle write(Cycle arrival, const arch::WriteRequest& request) = 0;
};

/// Takes turns among the clients that have both a request and a place for its reply.
template <class Request, class Reply>
class Arbiter {
 public:
  struct Client {
    Channel<Request>* requests;
    Channel<Reply>* replies;
    Cycle last_job = 0;  ///< The cycle in which a reader's last job ends.
  };

  void attach(Channel<Request>& requests) { clients_.push_back({&requests}); }
  void attach(Channel<Reply>& replies) { clients_.back().replies = &replies; }

  /// For each client, whichever of the two it is going to get later.
  std::span<Timeline* const> awaited() {
    awaited_.resize(clients_.size());
    for (std::size_t i = 0; i < clients_.size(); ++i) awaited_[i] = &later_of(clients_[i]);
    return awaited_;
  }

  /// The winner in cycle `now`, or null.
  Client* grant(Cycle now) {
    for (std::size_t tried = 0, i = first_; tried < clients_.size(); ++tried) {
      Client& client = clients_[i];
      i = i + 1 == clients_.size() ? 0 : i + 1;
      if (later_of(client).next() > now) continue;
      first_ = i;
      return &client;
    }
    return nullptr;
  }

 private:
  static Timeline& later_of(Client& client) {
    Timeline& arrivals = client.requests->arrivals();
    Timeline& credits = client.replies->credits();
    return arrivals.next() >= credits.next() ? arrivals : credits;
  }

  std::vector<Client> clients_;
  std::vector<Timeline*> awaited_;
  std::size_t first_ = 0;
};

/// The timing of rtl/memory/, before a bus that takes an address and a beat in every cycle.
class MemoryPort {
 public:
  /// The L2 cache holds no data here: a hit is answered from `memory`, which `bus` leads to.
  MemoryPort(const arch::Config& config, const arch::Memory& memory, Scheduler& scheduler,
             Bus& bus);

  /// Takes each client's requests and then its replies, in the order of the contract.
  template <class T>
  void attach(Channel<T>& channel) {
    if constexpr (requires { readers_.attach(channel); }) readers_.attach(channel);
    if constexpr (requires { writers_.attach(channel); }) writers_.attach(channel);
  }

  arch::Statistics statistics() const {
    return (l2_ ? l2_->counters() : L2Counters{}).statistics();
  }

 private:
  struct Write {
    arch::WriteRequest request;
    Channel<arch::WriteReply>* replies;
  };

  /// Of the burst for a request with this address.
  Cycle beats(std::uint32_t address) const;
  Task read();
  Task accept_writes();
  Task send_writes();

  const arch::Memory& memory_;
  Scheduler& scheduler_;
  Bus& bus_;
  std::optional<L2Cache> l2_;
  unsigned beat_shift_;  ///< From bytes to beats.
  Arbiter<arch::ReadRequest, arch::ReadReply> readers_;
  Arbiter<arch::WriteRequest, arch::WriteReply> writers_;
  Timeline read_slots_;
  Timeline write_slots_;
  Channel<Write> writes_;
};

}  // namespace rastrum::timed
