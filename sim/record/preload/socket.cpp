// Leads Mesa to this recording's own socket, marks the transfers that show a frame, and keeps the
// messages of several threads apart, which Mesa's end of the socket does not.

#undef _FORTIFY_SOURCE  // It would define read.

#include <fcntl.h>
#include <pthread.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <mutex>

#include "sim/record/preload/preload.hpp"
#include "sim/record/vtest.hpp"

namespace rastrum::record::preload {
namespace {

using vtest::Message;

struct Thread {
  int socket = -1;
  vtest::Header header;  ///< Held back until its body comes.
  bool has_header = false;
  std::size_t awaited_bytes = 0;  ///< Of a reply; the thread holds the lock until then.
  Message last_message{};
  std::uint32_t waited_handle = 0;
  std::uint64_t frames = 0;
};

struct Creator {
  pid_t id = 0;
  clockid_t cpu_clock = 0;
  std::int64_t cpu_ns = 0;
};

constinit thread_local Thread thread;
// By descriptor. The inode shows whether the number has been closed and used again.
constinit std::array<std::atomic<ino_t>, 1 << 16> socket_inodes{};
constinit std::mutex lock;
constinit std::uint32_t last_handle = 0;
constinit Creator last_creator;

ino_t inode(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 ? status.st_ino : 0;
}

bool is_ours(int descriptor) {
  return static_cast<std::size_t>(descriptor) < socket_inodes.size() &&
         socket_inodes[descriptor] != 0 && socket_inodes[descriptor] == inode(descriptor);
}

void send_all(const void* data, std::size_t size_bytes) {
  const char* next = static_cast<const char*>(data);
  while (size_bytes != 0) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(thread.socket, next, size_bytes, MSG_NOSIGNAL));
    if (sent < 0) return;  // Mesa notices at its next read.
    next += sent;
    size_bytes -= sent;
  }
}

std::int64_t cpu_ns(clockid_t clock) {
  timespec time{};
  RASTRUM_HIDDEN(clock_gettime)(clock, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

bool is_running(pid_t id) {
  std::array<char, 128> text{};
  std::snprintf(text.data(), text.size(), "/proc/self/task/%d/stat", id);
  const int file = open(text.data(), O_RDONLY | O_CLOEXEC);
  const bool exists = RASTRUM_HIDDEN(read)(file, text.data(), text.size() - 1) > 0;
  close(file);
  const char* name_end = std::strrchr(text.data(), ')');
  return exists && name_end != nullptr && (name_end[2] == 'R' || name_end[2] == 'D');
}

// Mesa takes a resource's handle from an unlocked counter, reads it again after the reply, and
// only then counts up. So the last thread to create one must have got that far, which it has once
// it sleeps or has run for a while, and the handle in the message may be stale.
std::uint32_t next_handle(std::uint32_t sent) {
  constexpr std::int64_t kAmpleNs = 1'000'000;
  while (last_creator.id != 0 && last_creator.id != gettid() && is_running(last_creator.id) &&
         cpu_ns(last_creator.cpu_clock) - last_creator.cpu_ns < kAmpleNs) {
    sched_yield();
  }
  return last_handle = std::max(sent, last_handle + 1);
}

void note_creator() {
  last_creator.id = gettid();
  pthread_getcpuclockid(pthread_self(), &last_creator.cpu_clock);
  last_creator.cpu_ns = cpu_ns(last_creator.cpu_clock);
}

void note_frame() {
  ++thread.frames;
  clock_note_frame();
}

// To read a resource for the program, Mesa waits on it first; to show it, it does not. Each
// transfer is also followed by a wait.
void mark_present(const void* body, std::size_t size_bytes) {
  Message& message = thread.header.message;
  std::uint32_t handle = 0;
  std::memcpy(&handle, body, std::min(size_bytes, sizeof(handle)));
  const bool present = message == Message::kGet && thread.waited_handle != handle;
  const bool prepares = message == Message::kWait && thread.last_message != Message::kGet;
  thread.waited_handle = prepares ? handle : 0;
  thread.last_message = message;
  if (!present) return;
  message = Message::kPresent;
  note_frame();
}

void send_message(const void* body, std::size_t size_bytes) {
  mark_present(body, size_bytes);
  if (thread.header.message == Message::kSubmit) clock_note_submit();
  lock.lock();
  vtest::CreateResource create{};
  if (thread.header.message == Message::kCreateResource) {
    std::memcpy(&create, body, sizeof(create));
    create.handle = next_handle(create.handle);
    body = &create;
    thread.awaited_bytes = create.size_bytes != 0 ? 1 : 0;
  } else if (thread.header.message == Message::kWait) {
    thread.awaited_bytes = sizeof(vtest::Header) + sizeof(std::uint32_t);
  }
  send_all(&thread.header, sizeof(thread.header));
  send_all(body, size_bytes);
  if (thread.awaited_bytes == 0) lock.unlock();
}

// False for the handshake, whose messages have no body or go two at a time.
bool takes(int descriptor, const void* data, std::size_t size_bytes) {
  if (thread.has_header && descriptor == thread.socket) {
    thread.has_header = false;
    send_message(data, size_bytes);
    return true;
  }
  if (size_bytes != sizeof(vtest::Header) || !is_ours(descriptor)) return false;
  std::memcpy(&thread.header, data, size_bytes);
  thread.socket = descriptor;
  thread.has_header = thread.header.length != 0;
  return thread.has_header;
}

template <class Receive>
ssize_t receive_reply(int descriptor, Receive receive) {
  if (thread.awaited_bytes == 0 || descriptor != thread.socket) return receive();
  // Mesa would take a signal for the end of the connection.
  const ssize_t received = TEMP_FAILURE_RETRY(receive());
  thread.awaited_bytes -= std::min<std::size_t>(thread.awaited_bytes, received > 0 ? received : -1);
  if (thread.awaited_bytes == 0) {
    if (thread.header.message == Message::kCreateResource) note_creator();
    lock.unlock();
  }
  return received;
}

void flush_at_exit() {
  // A signal handler may exit in the middle of a message.
  if (thread.socket >= 0 && !thread.has_header && lock.try_lock()) {
    lock.unlock();
    flush_context();
  }
}

void adopt(int descriptor) {
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  if (static_cast<std::size_t>(descriptor) < socket_inodes.size()) {
    socket_inodes[descriptor] = inode(descriptor);
  }
  const std::lock_guard guard(lock);
  last_handle = 0;  // The driver may have been loaded afresh.
  static const pid_t owner = getpid();
  std::atexit([] {
    if (getpid() == owner) flush_at_exit();
  });
}

}  // namespace

std::uint64_t thread_frames() { return thread.frames; }

void send_swap() {
  if (!is_ours(thread.socket)) return;
  note_frame();
  const vtest::Header header{.message = Message::kSwap};
  const std::lock_guard guard(lock);
  send_all(&header, sizeof(header));
}

}  // namespace rastrum::record::preload

namespace preload = rastrum::record::preload;
namespace vtest = rastrum::record::vtest;

RASTRUM_EXPORT int connect(int descriptor, const sockaddr* address, socklen_t size_bytes) {
  const char* path = std::getenv(vtest::kSocketVariable);
  sockaddr_un local{};
  if (path != nullptr && address != nullptr && size_bytes <= sizeof(local)) {
    std::memcpy(&local, address, size_bytes);
  }
  const auto names = [&](const char* name) {
    return std::strncmp(local.sun_path, name, sizeof(local.sun_path)) == 0;
  };
  if (local.sun_family != AF_UNIX || !(names(vtest::kDefaultSocket) || names(path))) {
    return RASTRUM_HIDDEN(connect)(descriptor, address, size_bytes);
  }
  std::snprintf(local.sun_path, sizeof(local.sun_path), "%s", path);
  const int result =
      RASTRUM_HIDDEN(connect)(descriptor, reinterpret_cast<sockaddr*>(&local), sizeof(local));
  if (result == 0) preload::adopt(descriptor);
  return result;
}

RASTRUM_EXPORT ssize_t write(int descriptor, const void* data, std::size_t size_bytes) {
  if (preload::takes(descriptor, data, size_bytes)) return static_cast<ssize_t>(size_bytes);
  return RASTRUM_HIDDEN(write)(descriptor, data, size_bytes);
}

RASTRUM_EXPORT ssize_t read(int descriptor, void* data, std::size_t size_bytes) {
  return preload::receive_reply(descriptor,
                                [&] { return RASTRUM_HIDDEN(read)(descriptor, data, size_bytes); });
}

RASTRUM_EXPORT ssize_t recvmsg(int descriptor, msghdr* message, int flags) {
  return preload::receive_reply(
      descriptor, [&] { return RASTRUM_HIDDEN(recvmsg)(descriptor, message, flags); });
}
