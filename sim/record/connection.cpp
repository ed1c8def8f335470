#include "sim/record/connection.hpp"

#include <sys/socket.h>

#include <array>

#include "sim/record/capabilities.hpp"

namespace rastrum::record {
namespace {

using vtest::Message;

constexpr std::uint64_t kMaxMessageBytes = 16U << 20;

template <class T>
T body_as(std::span<const std::uint32_t> body) {
  T value;
  std::memcpy(&value, Words(body).take(sizeof(T) / sizeof(body[0])).data(), sizeof(T));
  return value;
}

}  // namespace

bool Connection::serve() {
  std::array<char, 1 << 16> block;
  const ssize_t size = ::recv(socket(), block.data(), block.size(), 0);
  if (size <= 0) {
    for (auto& [id, context] : contexts_) context.destroy_objects();
    resources_.destroy_all();
    return false;
  }
  received_.insert(received_.end(), block.begin(), block.begin() + size);

  std::span<const char> rest = received_;
  std::vector<std::uint32_t> body;
  for (vtest::Header header; rest.size() >= sizeof(header) && !recording_.done();) {
    std::memcpy(&header, rest.data(), sizeof(header));
    const std::uint64_t body_bytes = vtest::body_bytes(header);
    if (body_bytes > kMaxMessageBytes)
      throw InputError("Mesa sent a message of {} bytes", body_bytes);
    if (rest.size() < sizeof(header) + body_bytes) break;
    body.resize((body_bytes + 3) / 4);
    std::copy_n(rest.begin() + sizeof(header), body_bytes, reinterpret_cast<char*>(body.data()));
    rest = rest.subspan(sizeof(header) + body_bytes);
    handle(header.message, body);
  }
  received_.erase(received_.begin(), received_.end() - rest.size());
  return true;
}

void Connection::handle(Message message, std::span<const std::uint32_t> body) {
  // The length of a capability set is its bytes plus one, and its version stands as the message.
  const auto reply_capabilities = [&](const auto& capabilities, int version) {
    reply({sizeof(capabilities) + 1, static_cast<Message>(version)}, &capabilities,
          sizeof(capabilities));
  };
  const auto reply_word = [&](std::uint32_t word) { reply({1, message}, &word, sizeof(word)); };
  switch (message) {
    case Message::kCreateRenderer: return;
    case Message::kPing: return reply({0, message});
    case Message::kVersion: return reply_word(vtest::kVersion);
    case Message::kGetCaps: return reply_capabilities(CapabilitiesV1{}, 1);
    case Message::kGetCaps2: return reply_capabilities(CapabilitiesV2{}, 2);
    case Message::kWait:
      resources_.wait(Words(body).word());
      return reply_word(0);  // Nothing is ever busy.
    case Message::kCreateResource:
      return reply_with(resources_.create(body_as<vtest::CreateResource>(body)));
    case Message::kDestroyResource: return resources_.destroy(Words(body).word());
    case Message::kPut: return resources_.put(body_as<vtest::Transfer>(body));
    case Message::kGet: return resources_.get(body_as<vtest::Transfer>(body));
    case Message::kPresent: return resources_.present(body_as<vtest::Transfer>(body));
    case Message::kSwap: return recording_.end_frame();
    case Message::kSubmit: return submit(Words(body));
  }
  throw InputError("Mesa sent the unknown message {}", static_cast<std::uint32_t>(message));
}

void Connection::submit(Words words) {
  while (!words.empty()) {
    Bits header = words.bits();
    const auto command = header.take<VirglCommand>(8);
    const auto type = header.take<VirglObject>(8);
    Words body(words.take(header.take(16)));
    if (command == VirglCommand::kCreateContext) {
      contexts_.try_emplace(body.word(), recording_, resources_);
    } else if (command == VirglCommand::kSetContext) {
      current_context_ = body.word();
    } else if (command == VirglCommand::kDestroyContext) {
      if (auto context = contexts_.extract(body.word())) context.mapped().destroy_objects();
    } else if (const auto context = contexts_.find(current_context_); context != contexts_.end()) {
      context->second.execute(command, type, body);
    } else {
      throw InputError("Mesa used context {}, which does not exist", current_context_);
    }
  }
}

// A failure to send means that Mesa has gone, which the next read shows.
void Connection::reply(vtest::Header header, const void* body, std::size_t size_bytes) {
  std::array<iovec, 2> parts{{{&header, sizeof(header)}, {const_cast<void*>(body), size_bytes}}};
  const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  ::sendmsg(socket(), &message, MSG_NOSIGNAL);
}

void Connection::reply_with(const Descriptor& memory) {
  const int descriptor = memory.get();
  if (descriptor < 0) return;
  char byte = 0;
  iovec part{&byte, sizeof(byte)};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(descriptor))> control{};
  msghdr message{.msg_iov = &part,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  cmsghdr* rights = CMSG_FIRSTHDR(&message);
  rights->cmsg_len = CMSG_LEN(sizeof(descriptor));
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), &descriptor, sizeof(descriptor));
  ::sendmsg(socket(), &message, MSG_NOSIGNAL);
}

}  // namespace rastrum::record
