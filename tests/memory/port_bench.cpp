#include "tests/memory/port_bench.hpp"

#include "model/arch/contract/pipeline.hpp"
#include "model/tlm/memory/memory_port.hpp"
#include "sim/rtl/axi_memory.hpp"
#include "tests/memory/stalling_memory.hpp"

namespace rastrum::test {
namespace {

constexpr Cycle kLimitCycles = 2'000'000;

/// How many replies the port holds for each client of one kind.
std::vector<std::uint32_t> reply_depths(const arch::Config& config, arch::Role role) {
  std::vector<std::uint32_t> depths;
  arch::Pipeline::for_each_stream(config, [&](const arch::StreamInfo& stream) {
    if (stream.role == role) depths.push_back(stream.depth);
  });
  return depths;
}

void run(Clients& clients, const arch::Memory& memory, const std::function<void(Cycle)>& step) {
  for (Cycle now = 0; !clients.done() && !testing::Test::HasFailure(); ++now) {
    ASSERT_LT(now, kLimitCycles) << "the port is stuck";
    clients.drive(now);
    step(now);
  }
  EXPECT_TRUE(memory == clients.written) << "memory differs from the writes";
}

struct DramBus : timed::Bus {
  DramBus(const arch::Config& config, arch::Memory& contents) : dram(config), memory(contents) {}

  Cycle read(Cycle arrival, const arch::ReadRequest& request, arch::ReadReply& reply) override {
    reply = arch::read_line(memory, request);
    return dram.access(arrival, request.address, false);
  }
  Cycle write(Cycle arrival, const arch::WriteRequest& request) override {
    arch::write_line(memory, request);
    return dram.access(arrival, request.address, true);
  }

  timed::Dram dram;
  arch::Memory& memory;
};

/// One client's channels to the TLM, seen as wires.
template <class Request, class Reply>
struct Link {
  Link(timed::Scheduler& scheduler, timed::MemoryPort& port, std::uint32_t depth)
      : requests(scheduler, 1), replies(scheduler, depth) {
    port.attach(requests);
    port.attach(replies);
  }

  void offer(const Client& client, const Request& request, Cycle now) {
    if (client.request_valid && requests.arrivals().known() == 0) requests.push(now, request);
  }
  bool grants(const Client& client) {
    return client.request_valid && requests.arrivals().known() == 0;
  }
  bool answers(const Client& client, Cycle now) {
    if (!client.reply_ready || replies.arrivals().next() > now) return false;
    reply = replies.front();
    replies.pop(now);
    return true;
  }

  timed::Channel<Request> requests;
  timed::Channel<Reply> replies;
  Reply reply{};
};

/// The pins of one kind of client. Each is an array, with an element for each client.
struct ClientPins {
  ClientPins(const sim::RtlModel& model, const std::string& kind)
      : request_valid(&model.pin(kind + "_request_valid_i").as()),
        request_ready(&model.pin(kind + "_request_ready_o").as()),
        request(&model.pin(kind + "_request_i").as<std::uint32_t>()),
        reply_valid(&model.pin(kind + "_reply_valid_o").as()),
        reply_ready(&model.pin(kind + "_reply_ready_i").as()) {}

  void drive(std::size_t i, const Client& client, std::span<const std::uint32_t> words) const {
    request_valid[i] = client.request_valid;
    reply_ready[i] = client.reply_ready;
    std::ranges::copy(words, request + i * words.size());
  }
  bool grants(std::size_t i) const { return request_valid[i] != 0 && request_ready[i] != 0; }
  bool answers(std::size_t i) const { return reply_valid[i] != 0 && reply_ready[i] != 0; }

  std::uint8_t* request_valid;
  std::uint8_t* request_ready;
  std::uint32_t* request;
  std::uint8_t* reply_valid;
  std::uint8_t* reply_ready;
};

sim::Design design() {
  sim::Design port{"memory_port", sim::AxiMemory::pin_names()};
  port.pins.insert(port.pins.end(),
                   {"invalidate_i", "read_reply_o", "l2_hits_count_o", "l2_misses_count_o"});
  for (const std::string kind : {"read", "write"}) {
    for (const char* wire : {"_request_valid_i", "_request_ready_o", "_request_i", "_reply_valid_o",
                             "_reply_ready_i"}) {
      port.pins.push_back(kind + wire);
    }
  }
  return port;
}

template <class Subordinate>
PortBench::Result run_rtl(const PortBench& bench, auto... options) {
  PortBench::Result result{bench.clients};
  Clients& clients = result.clients;
  arch::Memory memory = clients.written;
  sim::RtlModel model(design(), bench.config);
  Subordinate axi(model, bench.config, memory, options...);
  const ClientPins readers(model, "read");
  const ClientPins writers(model, "write");
  const auto* const lines = &model.pin("read_reply_o").as<arch::ReadReply>();
  std::uint8_t& invalidate = model.pin("invalidate_i").as();
  model.reset();
  run(clients, memory, [&](Cycle now) {
    invalidate = now == bench.invalidation;
    for (std::size_t i = 0; i < clients.readers.size(); ++i) {
      readers.drive(i, clients.readers[i], std::array{clients.readers[i].request.address});
    }
    for (std::size_t i = 0; i < clients.writers.size(); ++i) {
      writers.drive(i, clients.writers[i], arch::pack(clients.writers[i].request));
    }
    axi.exchange(now);
    model.settle();
    for (std::size_t i = 0; i < clients.readers.size(); ++i) {
      if (readers.grants(i)) clients.grant_read(i, now);
      if (readers.answers(i)) clients.answer_read(i, now, lines[i]);
    }
    for (std::size_t i = 0; i < clients.writers.size(); ++i) {
      if (writers.grants(i)) clients.grant_write(i, now);
      if (writers.answers(i)) clients.answer_write(i, now);
    }
    model.clock(now);
  });
  const auto count = [&](const char* pin) { return model.pin(pin).as<std::uint64_t>(); };
  result.statistics =
      timed::L2Counters{count("l2_hits_count_o"), count("l2_misses_count_o")}.statistics();
  if constexpr (requires { axi.statistics(); }) arch::add(result.statistics, axi.statistics());
  return result;
}

void expect_same_cycles(const std::vector<Client>& tlm, const std::vector<Client>& rtl) {
  for (std::size_t i = 0; i < tlm.size(); ++i) {
    for (std::size_t j = 0; j < tlm[i].accesses.size(); ++j) {
      ASSERT_EQ(tlm[i].granted[j], rtl[i].granted[j]) << "grant " << j << " of client " << i;
      ASSERT_EQ(tlm[i].answered[j], rtl[i].answered[j]) << "reply " << j << " of client " << i;
    }
  }
}

}  // namespace

PortBench::PortBench() {
  clients.readers.resize(reply_depths(config, arch::Role::kReadReply).size());
  clients.writers.resize(reply_depths(config, arch::Role::kWriteReply).size());
  clients.written.grow_to(std::size_t{kLines} * arch::kLineBytes);
  std::minstd_rand random(3);
  for (std::size_t i = 0; i < clients.written.size(); i += 4) {
    clients.written.store<std::uint32_t>(i, random());
  }
}

PortBench::Result PortBench::tlm() const {
  Result result{clients};
  Clients& all = result.clients;
  arch::Memory memory = all.written;
  timed::Scheduler scheduler;
  DramBus bus(config, memory);
  timed::MemoryPort port(config, memory, scheduler, bus);
  std::deque<Link<arch::ReadRequest, arch::ReadReply>> readers;
  std::deque<Link<arch::WriteRequest, arch::WriteReply>> writers;
  for (const std::uint32_t depth : reply_depths(config, arch::Role::kReadReply)) {
    readers.emplace_back(scheduler, port, depth);
  }
  for (const std::uint32_t depth : reply_depths(config, arch::Role::kWriteReply)) {
    writers.emplace_back(scheduler, port, depth);
  }
  run(all, memory, [&](Cycle now) {
    for (std::size_t i = 0; i < readers.size(); ++i) {
      readers[i].offer(all.readers[i], {all.readers[i].request.address}, now);
    }
    for (std::size_t i = 0; i < writers.size(); ++i) {
      writers[i].offer(all.writers[i], all.writers[i].request, now);
    }
    scheduler.run(now + 1);
    for (std::size_t i = 0; i < readers.size(); ++i) {
      if (readers[i].grants(all.readers[i])) all.grant_read(i, now);
      if (readers[i].answers(all.readers[i], now)) all.answer_read(i, now, readers[i].reply);
    }
    for (std::size_t i = 0; i < writers.size(); ++i) {
      if (writers[i].grants(all.writers[i])) all.grant_write(i, now);
      if (writers[i].answers(all.writers[i], now)) all.answer_write(i, now);
    }
  });
  result.statistics = port.statistics();
  arch::add(result.statistics, bus.dram.statistics());
  return result;
}

PortBench::Result PortBench::rtl() const { return run_rtl<sim::AxiMemory>(*this); }

PortBench::Result PortBench::check_with_stalling_memory(unsigned percent) const {
  return run_rtl<StallingMemory>(*this, percent);
}

PortBench::Result PortBench::check() const {
  const Result modelled = tlm();
  Result actual = rtl();
  if (testing::Test::HasFailure()) return actual;
  expect_same_cycles(modelled.clients.readers, actual.clients.readers);
  expect_same_cycles(modelled.clients.writers, actual.clients.writers);
  EXPECT_EQ(modelled.statistics, actual.statistics);
  return actual;
}

}  // namespace rastrum::test
