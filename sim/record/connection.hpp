#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "sim/record/context.hpp"
#include "sim/record/descriptor.hpp"
#include "sim/record/resources.hpp"

namespace rastrum::record {

/// Serves one instance of Mesa's driver. A process may have several.
class Connection {
 public:
  Connection(Descriptor socket, Recording& recording)
      : socket_(std::move(socket)), recording_(recording), resources_(recording) {}

  int socket() const { return socket_.get(); }

  /// Handles the messages that have arrived whole. False once Mesa has gone.
  bool serve();

 private:
  void handle(vtest::Message message, std::span<const std::uint32_t> body);
  void submit(Words words);
  void reply(vtest::Header header, const void* body = nullptr, std::size_t size_bytes = 0);
  void reply_with(const Descriptor& memory);

  Descriptor socket_;
  Recording& recording_;
  Resources resources_;
  std::map<std::uint32_t, Context> contexts_;
  std::uint32_t current_context_ = 0;
  std::vector<char> received_;
};

}  // namespace rastrum::record
