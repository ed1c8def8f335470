// The readers and writers of the memory port's bench, one cycle at a time.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "model/arch/line_access.hpp"
#include "model/tlm/common/scheduler.hpp"

namespace rastrum::test {

using timed::Cycle;

struct Access {
  Cycle earliest = 0;
  std::uint32_t line = 0;
  std::uint64_t byte_mask = ~std::uint64_t{0};  ///< Of a write; its bytes are random.
  bool half = false;
};

/// Offers its accesses in order. A port reads its wires, and answers through its functions.
struct Client {
  std::vector<Access> accesses;
  bool request_valid = false;
  arch::WriteRequest request{};  ///< A reader uses only the address.
  bool reply_ready = false;
  std::vector<Cycle> granted;
  std::vector<Cycle> answered;
};

/// Drives the clients, and checks that each byte read is no older than the last write that had been
/// answered when the read was offered.
class Clients {
 public:
  std::vector<Client> readers;
  std::vector<Client> writers;
  unsigned stall_percent = 0;  ///< Of the cycles in which a client refuses a reply.
  arch::Memory written;        ///< Memory after every write granted so far.

  void drive(Cycle now) {
    for (Client& writer : writers) {
      if (!offers(writer, now)) continue;
      for (std::uint32_t& word : writer.request.data) word = random_();
    }
    for (std::size_t i = 0; i < readers.size(); ++i) {
      if (offers(readers[i], now)) reads_[i].push_back(history(readers[i].request).newest_answered);
    }
  }

  void grant_read(std::size_t reader, Cycle now) { grant(readers[reader], now); }

  void grant_write(std::size_t writer, Cycle now) {
    const arch::WriteRequest& request = writers[writer].request;
    std::vector<Line>& versions = history(request).versions;
    arch::write_line(written, request);
    writes_[writer].push_back(versions.size());
    versions.push_back(line_of(request));
    grant(writers[writer], now);
  }

  void answer_write(std::size_t writer, Cycle now) {
    Client& client = writers[writer];
    const std::size_t index = client.answered.size();
    ASSERT_LT(index, client.granted.size()) << "a reply to no write";
    std::size_t& newest = histories_[client.accesses[index].line].newest_answered;
    newest = std::max(newest, writes_[writer][index]);
    client.answered.push_back(now);
  }

  void answer_read(std::size_t reader, Cycle now, const arch::ReadReply& reply) {
    Client& client = readers[reader];
    const std::size_t index = client.answered.size();
    ASSERT_LT(index, client.granted.size()) << "a reply to no read";
    const auto legal =
        std::span(histories_[client.accesses[index].line].versions).subspan(reads_[reader][index]);
    const auto line = std::bit_cast<Line>(reply.data);
    for (std::size_t i = 0; i < line.size() / (client.accesses[index].half ? 2 : 1); ++i) {
      ASSERT_TRUE(std::ranges::any_of(legal, [&](const Line& one) { return one[i] == line[i]; }))
          << "reader " << reader << " gets a wrong byte " << i << " in cycle " << now;
    }
    client.answered.push_back(now);
  }

  bool done() const {
    const auto is_done = [](const Client& one) {
      return one.answered.size() == one.accesses.size();
    };
    return std::ranges::all_of(readers, is_done) && std::ranges::all_of(writers, is_done);
  }

 private:
  using Line = std::array<std::uint8_t, arch::kLineBytes>;
  struct History {
    std::vector<Line> versions;
    std::size_t newest_answered = 0;
  };

  Line line_of(const arch::WriteRequest& request) const {
    return written.load<Line>(arch::line_address(request.address));
  }

  History& history(const arch::WriteRequest& request) {
    History& found = histories_[request.address / arch::kLineBytes];
    if (found.versions.empty()) found.versions.push_back(line_of(request));
    return found;
  }

  /// Whether the client offers a new request.
  bool offers(Client& client, Cycle now) {
    client.reply_ready = random_() % 100 >= stall_percent;
    if (client.request_valid || client.granted.size() == client.accesses.size()) return false;
    const Access& access = client.accesses[client.granted.size()];
    client.request.address =
        access.line * arch::kLineBytes + (access.half ? arch::kHalfLineFlag : 0);
    client.request.byte_mask = access.byte_mask & (access.half ? 0xffffffff : ~std::uint64_t{0});
    client.request_valid = access.earliest <= now;
    return client.request_valid;
  }

  static void grant(Client& client, Cycle now) {
    client.granted.push_back(now);
    client.request_valid = false;
  }

  std::mt19937 random_{1};
  std::map<std::uint32_t, History> histories_;
  std::map<std::size_t, std::vector<std::size_t>> reads_;   ///< The oldest version each may see.
  std::map<std::size_t, std::vector<std::size_t>> writes_;  ///< The version that each makes.
};

}  // namespace rastrum::test
