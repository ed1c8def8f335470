#include "model/tlm/index/index_fetch.hpp"

#include "model/golden/index/index_fetch.hpp"
#include "model/tlm/common/line_requester.hpp"

namespace rastrum::timed {

IndexFetch::IndexFetch(const Ports& ports, Scheduler& scheduler)
    : Unit(ports), draws_(scheduler, arch::kIndexDrawDepth) {
  scheduler.spawn(request());
  scheduler.spawn(send());
}

Task IndexFetch::request() {
  for (Cycle now = 0;;) {
    now = co_await ports_.state.valid(now);
    arch::IndexFetchState instance = ports_.state.front();
    const golden::IndexList list(instance);
    do {
      now = co_await draws_.room(now);
      draws_.push(now + 1, instance);
      if (instance.later_instances == 0) ports_.state.pop(now);
      ++now;
      co_await request_lines(ports_.index_read, now, list.address_of(0),
                             list.address_of(list.stored()) - list.address_of(0));
    } while (instance.later_instances-- > 0);
  }
}

Task IndexFetch::send() {
  for (Cycle now = 0;;) {
    now = co_await draws_.valid(now);
    const golden::IndexList list(draws_.front());
    for (std::uint32_t position = 0; position < draws_.front().count; ++position) {
      now = co_await ports_.indices.room(now);
      if (position < list.stored()) {
        now = co_await ports_.index_data.valid(now);
        if (position + 1 == list.stored() ||
            list.address_of(position + 1) % arch::kLineBytes == 0) {
          ports_.index_data.pop(now);
        }
      }
      ports_.indices.push(++now, list.at(ports_.memory, position));
      ++ports_.counters.indices;
    }
    now = co_await ports_.indices.room(now);
    ports_.indices.push(now + 1, list.ending(draws_.front().later_instances == 0));
    draws_.pop(now++);
  }
}

}  // namespace rastrum::timed
