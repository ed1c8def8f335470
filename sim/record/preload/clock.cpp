// The clock of `record --fps`, which stands still within a frame and advances 1/N s with each. A
// thread that sleeps, or spins on the clock, runs ahead by itself so that its wait comes to an end.

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>

#include "sim/record/preload/preload.hpp"
#include "sim/record/vtest.hpp"

namespace rastrum::record::preload {
namespace {

constexpr std::int64_t kSecondNs = 1'000'000'000;
constexpr std::uint64_t kReadsOfASpin = 1000;
// So many without a frame are a loop that draws off screen, and each further one counts as a frame.
constexpr std::uint64_t kSubmitsOfALoop = 256;

struct Thread {
  std::int64_t elapsed_ns = 0;
  std::int64_t frame_ns = 0;
  std::uint64_t idle_reads = 0;  ///< Since the last frame, sleep or submit.
  std::int64_t last_real_ns = 0;
};

constinit thread_local Thread thread;
constinit std::atomic<std::int64_t> frame_ns = 0;
constinit std::atomic<std::uint64_t> submits_in_frame = 0;
constinit std::array<std::atomic<std::int64_t>, CLOCK_TAI + 1> start_ns{};

/// 0 without --fps.
std::int64_t period_ns() {
  static constinit std::atomic<std::int64_t> period = -1;
  if (period < 0) {
    const char* text = std::getenv(vtest::kFpsVariable);
    const long fps = text != nullptr ? std::strtol(text, nullptr, 10) : 0;
    // Rounded up, so that N frames are never short of a second.
    period = fps > 0 ? (kSecondNs + fps - 1) / fps : 0;
  }
  return period;
}

bool is_replaced(clockid_t clock) {
  return period_ns() != 0 && clock >= 0 && clock <= CLOCK_TAI &&
         clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID;
}

std::int64_t to_ns(const timespec& time) { return time.tv_sec * kSecondNs + time.tv_nsec; }
timespec to_timespec(std::int64_t ns) { return {ns / kSecondNs, ns % kSecondNs}; }

std::int64_t real_ns(clockid_t clock) {
  timespec time{};
  RASTRUM_HIDDEN(clock_gettime)(clock, &time);
  return to_ns(time);
}

void advance() { frame_ns = std::max(frame_ns + period_ns(), thread.elapsed_ns); }

void catch_up() {
  if (thread.frame_ns == frame_ns) return;
  thread.frame_ns = frame_ns;
  thread.elapsed_ns = std::max(thread.elapsed_ns, thread.frame_ns);
  thread.idle_reads = 0;
}

std::int64_t now_ns(clockid_t clock) {
  catch_up();
  if (++thread.idle_reads >= kReadsOfASpin) {
    const std::int64_t real = real_ns(CLOCK_MONOTONIC);
    if (thread.idle_reads > kReadsOfASpin) thread.elapsed_ns += real - thread.last_real_ns;
    thread.last_real_ns = real;
  }
  // Starts on a whole second, so that the program's own rounding is the same in each run.
  if (std::int64_t unset = 0; start_ns[clock] == unset) {
    start_ns[clock].compare_exchange_strong(unset, real_ns(clock) / kSecondNs * kSecondNs);
  }
  return start_ns[clock] + thread.elapsed_ns;
}

int sleep_for(const timespec& duration, timespec* left) {
  timespec unslept{};
  const int error = RASTRUM_HIDDEN(clock_nanosleep)(CLOCK_MONOTONIC, 0, &duration, &unslept);
  if (error == 0 || error == EINTR) {
    catch_up();
    thread.elapsed_ns += to_ns(duration) - to_ns(unslept);
    thread.idle_reads = 0;
  }
  if (error == EINTR && left != nullptr) *left = unslept;
  return error;
}

}  // namespace

void clock_note_submit() {
  thread.idle_reads = 0;
  if (++submits_in_frame > kSubmitsOfALoop) advance();
}

void clock_note_frame() {
  submits_in_frame = 0;
  advance();
}

}  // namespace rastrum::record::preload

using namespace rastrum::record::preload;

RASTRUM_EXPORT int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (!is_replaced(clock)) return RASTRUM_HIDDEN(clock_gettime)(clock, time);
  *time = to_timespec(now_ns(clock));
  return 0;
}

RASTRUM_EXPORT int gettimeofday(timeval* time, void* zone) noexcept {
  const int result = RASTRUM_HIDDEN(gettimeofday)(time, zone);
  // Callers may pass null, though the declaration says that they do not.
  timeval* volatile destination = time;
  if (destination == nullptr || !is_replaced(CLOCK_REALTIME)) return result;
  const timespec now = to_timespec(now_ns(CLOCK_REALTIME));
  *destination = {now.tv_sec, now.tv_nsec / 1000};
  return result;
}

RASTRUM_EXPORT time_t time(time_t* seconds) noexcept {
  if (!is_replaced(CLOCK_REALTIME)) return RASTRUM_HIDDEN(time)(seconds);
  const time_t now = now_ns(CLOCK_REALTIME) / kSecondNs;
  if (seconds != nullptr) *seconds = now;
  return now;
}

RASTRUM_EXPORT int clock_nanosleep(clockid_t clock, int flags, const timespec* time,
                                   timespec* left) {
  if (!is_replaced(clock)) return RASTRUM_HIDDEN(clock_nanosleep)(clock, flags, time, left);
  if ((flags & TIMER_ABSTIME) == 0) return sleep_for(*time, left);
  return sleep_for(to_timespec(std::max<std::int64_t>(to_ns(*time) - now_ns(clock), 0)), nullptr);
}

RASTRUM_EXPORT int nanosleep(const timespec* duration, timespec* left) {
  if (period_ns() == 0) return RASTRUM_HIDDEN(nanosleep)(duration, left);
  const int error = sleep_for(*duration, left);
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

RASTRUM_EXPORT int usleep(useconds_t microseconds) {
  const timespec duration = to_timespec(std::int64_t{microseconds} * 1000);
  return nanosleep(&duration, nullptr);
}

RASTRUM_EXPORT unsigned sleep(unsigned seconds) {
  const timespec duration{seconds, 0};
  timespec left{};
  return nanosleep(&duration, &left) == 0 ? 0 : left.tv_sec;
}
