#include "sim/record/server.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace rastrum::record {
namespace {

// How long we wait for processes that a launcher has left behind to start drawing.
constexpr int kOrphanStartMs = 10'000;
constexpr int kOrphanRestartMs = 1000;

}  // namespace

Server::Server(const std::string& socket_path, Recording& recording)
    : recording_(recording),
      listener_(checked(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "make a socket")) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (socket_path.size() >= sizeof(address.sun_path)) {
    throw InputError("{}: too long for a socket's path; set TMPDIR to a shorter one", socket_path);
  }
  socket_path.copy(address.sun_path, socket_path.size());
  const std::string action = "listen on " + socket_path;
  checked(::bind(listener_.get(), reinterpret_cast<sockaddr*>(&address), sizeof(address)), action);
  checked(::listen(listener_.get(), SOMAXCONN), action);
}

void Server::run(Processes& processes) {
  while (!recording_.done() && processes.interruption() == 0) {
    int timeout_ms = -1;
    if (processes.program_status() && connections_.empty()) {
      const int patience_ms = recording_.has_drawn() ? kOrphanRestartMs : kOrphanStartMs;
      timeout_ms = processes.survivors().empty() ? 0 : patience_ms;
    }
    if (!serve(processes, timeout_ms)) return;
  }
}

bool Server::serve(Processes& processes, int timeout_ms) {
  std::vector<pollfd> polled{{processes.signal_descriptor(), POLLIN}, {listener_.get(), POLLIN}};
  for (const Connection& connection : connections_) polled.push_back({connection.socket(), POLLIN});
  const auto ready = TEMP_FAILURE_RETRY(::poll(polled.data(), polled.size(), timeout_ms));
  if (checked(ready, "wait for the program") == 0) return false;

  // The oldest connection goes first, so a process that has ended precedes the one after it.
  auto connection = connections_.begin();
  for (std::size_t index = 2; index < polled.size(); ++index, ++connection) {
    if (polled[index].revents == 0) continue;
    if (!connection->serve()) connections_.erase(connection);
    break;
  }
  if (polled[1].revents != 0) {
    const int socket = ::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC);
    connections_.emplace_back(Descriptor(checked(socket, "accept Mesa's connection")), recording_);
    was_reached_ = true;
  }
  if (polled[0].revents != 0) processes.update();
  return true;
}

}  // namespace rastrum::record
