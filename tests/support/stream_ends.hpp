// Timed processes that stand at the far ends of a unit's streams.
#pragma once

#include <functional>
#include <random>

#include "model/tlm/common/channel.hpp"

namespace rastrum::test {

using timed::Channel;
using timed::Cycle;
using timed::Task;

/// How the unit's surroundings behave.
struct Stalls {
  unsigned percent = 0;  ///< Of the items that are late.
  unsigned longest_cycles = 20;
  unsigned latency_cycles = 30;  ///< Of memory, and of anything else that serves requests.
  unsigned seed = 1;
};

/// The delays of one stream's items: the same at every level.
class Delays {
 public:
  Delays(const Stalls& stalls, std::string_view stream)
      : stalls_(stalls), random_(stalls.seed + std::hash<std::string_view>()(stream)) {}

  Cycle next() {
    return random_() % 100 < stalls_.percent ? random_() % stalls_.longest_cycles : 0;
  }
  Cycle latency() { return 1 + stalls_.latency_cycles + next(); }

 private:
  Stalls stalls_;
  std::minstd_rand random_;
};

/// The items of a stream, and the cycle in which each was taken from the unit.
template <class T>
struct Log : std::vector<T> {
  using std::vector<T>::vector;
  std::vector<Cycle> cycles;
};

template <class T>
Task feed(Channel<T>& channel, const std::vector<T>& items, Delays delays) {
  Cycle now = 0;
  for (const T& item : items) {
    now = co_await channel.room(now + delays.next());
    channel.push(++now, item);
  }
}

template <class T>
Cycle take(Channel<T>& channel, Cycle now, Log<T>& log) {
  log.push_back(channel.front());
  log.cycles.push_back(now);
  channel.pop(now);
  return now + 1;
}

template <class T>
Task drain(Channel<T>& channel, Log<T>& log, Delays delays) {
  for (Cycle now = 0;;) {
    now = co_await channel.valid(now);
    now = take(channel, now + delays.next(), log);
  }
}

/// Answers requests in order. It computes an answer as early as it can, or else as late: reads are
/// early and writes late, so that a read which passes a write is seen.
template <class Request, class Reply>
class Server {
 public:
  using Answer = std::function<Reply(const Request&)>;

  Server(timed::Scheduler& scheduler, Channel<Request>& requests, Channel<Reply>& replies,
         Log<Request>& log, Answer answer, bool late, Delays delays)
      : scheduler_(scheduler), answer_(std::move(answer)), late_(late), pending_(scheduler, 1024) {
    scheduler.spawn(accept(requests, replies, log, delays));
    scheduler.spawn(finish(replies));
  }

 private:
  Task accept(Channel<Request>& requests, Channel<Reply>& replies, Log<Request>& log,
              Delays delays) {
    for (Cycle now = 0;;) {
      now = co_await requests.valid(now);
      now = co_await replies.room(now + delays.next());
      now = co_await pending_.room(now);
      co_await scheduler_.until(now);
      replies.claim();
      pending_.push(now + delays.latency(),
                    {requests.front(), late_ ? Reply{} : answer_(requests.front())});
      now = take(requests, now, log);
    }
  }

  Task finish(Channel<Reply>& replies) {
    for (Cycle now = 0;; ++now) {
      now = co_await pending_.valid(now);
      co_await scheduler_.until(now);
      replies.back() = late_ ? answer_(pending_.front().first) : pending_.front().second;
      replies.deliver(now + 1);
      pending_.pop(now);
    }
  }

  timed::Scheduler& scheduler_;
  Answer answer_;
  bool late_;
  Channel<std::pair<Request, Reply>> pending_;
};

}  // namespace rastrum::test
