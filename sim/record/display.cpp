#include "sim/record/display.hpp"

#include <fcntl.h>
#include <sys/random.h>

#include <array>

#include "sim/trace/atomic_file.hpp"

namespace rastrum::record {
namespace {

// One Xauthority entry for any address and display: a family, then four counted strings.
std::string new_authority() {
  using namespace std::string_literals;
  std::string cookie(16, 0);
  checked(::getrandom(cookie.data(), cookie.size(), 0), "make a cookie for Xvfb");
  return "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"s + cookie;
}

}  // namespace

Environment start_display(Processes& processes, const std::string& folder) {
  const std::string authority = folder + "/Xauthority";
  trace::write_file(authority, new_authority());
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  const Descriptor output(ends[0]);
  Descriptor input(ends[1]);
  ::fcntl(input.get(), F_SETFD, 0);
  if (!processes.start_server({"Xvfb", "-displayfd", std::to_string(input.get()), "-auth",
                               authority, "-screen", "0", "1920x1200x24", "-nolisten", "tcp",
                               "-noreset"})) {
    return {};
  }
  input.close();
  // Xvfb picks a free display, and writes its number once it is ready.
  std::string display = ":";
  for (char digit = 0; ::read(output.get(), &digit, 1) == 1; display += digit) {
    if (digit == '\n') return {{"DISPLAY", display}, {"XAUTHORITY", authority}};
  }
  return {};
}

}  // namespace rastrum::record
