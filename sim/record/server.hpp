#pragma once

#include <list>
#include <string>

#include "sim/record/connection.hpp"
#include "sim/record/processes.hpp"
#include "sim/record/recording.hpp"

namespace rastrum::record {

/// The socket that Mesa connects to.
class Server {
 public:
  Server(const std::string& socket_path, Recording& recording);

  /// Until the program is over, the recording has its frames, or a signal asks us to stop.
  void run(Processes& processes);

  bool was_reached() const { return was_reached_; }

 private:
  /// False if nothing happened in that time.
  bool serve(Processes& processes, int timeout_ms);

  Recording& recording_;
  Descriptor listener_;
  std::list<Connection> connections_;
  bool was_reached_ = false;
};

}  // namespace rastrum::record
