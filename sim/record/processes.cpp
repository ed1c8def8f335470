#include "sim/record/processes.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <set>

namespace rastrum::record {
namespace {

constexpr auto kTimeToEnd = std::chrono::milliseconds(500);

Descriptor take_signals(sigset_t& old_mask) {
  sigset_t mask;
  sigemptyset(&mask);
  sigaddset(&mask, SIGCHLD);
  std::signal(SIGCHLD, SIG_DFL);  // If it is ignored, exit statuses are lost.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&mask, signal);  // As under nohup.
  }
  ::sigprocmask(SIG_BLOCK, &mask, &old_mask);
  return Descriptor(checked(::signalfd(-1, &mask, SFD_CLOEXEC | SFD_NONBLOCK), "watch signals"));
}

void add_descendants(pid_t parent, pid_t except, std::vector<pid_t>& found) {
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", parent), gone);
       thread != end(thread); thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) {
      if (child == except) continue;
      found.push_back(child);
      add_descendants(child, except, found);
    }
  }
}

}  // namespace

Processes::Processes() : signals_(take_signals(old_mask_)) {
  // Orphans become our children, so a launcher cannot leave one out of sight.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Processes::~Processes() {
  end_program();
  if (server_ > 0) {
    ::kill(server_, SIGTERM);
    ::waitpid(server_, nullptr, 0);
  }
  update();
  ::sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
}

pid_t Processes::start(const std::vector<std::string>& command, const Environment& environment,
                       bool server) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  const Descriptor failure(ends[0]);
  Descriptor failure_input(ends[1]);

  const pid_t child = checked(::fork(), "start a process");
  if (child == 0) {
    ::prctl(PR_SET_PDEATHSIG, server ? SIGTERM : SIGKILL);
    ::sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
    if (server) {
      ::setsid();
      const int nothing = ::open("/dev/null", O_RDWR | O_CLOEXEC);
      for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) ::dup2(nothing, stream);
    }
    for (const auto& [name, value] : environment) ::setenv(name.c_str(), value.c_str(), 1);
    ::execvp(arguments[0], arguments.data());
    const int error = errno;
    ::_exit(::write(failure_input.get(), &error, sizeof(error)) > 0 ? 127 : 126);
  }
  failure_input.close();
  int error = 0;
  if (::read(failure.get(), &error, sizeof(error)) <= 0) return child;
  ::waitpid(child, nullptr, 0);
  errno = error;
  return -1;
}

void Processes::start_program(const std::vector<std::string>& command,
                              const Environment& environment) {
  const std::string action = fmt::format("run '{}'", command.front());
  program_ = checked(start(command, environment, false), action);
}

bool Processes::start_server(const std::vector<std::string>& command) {
  // It loads Mesa only to list its visuals, and softpipe starts fastest.
  server_ = start(command, {{"GALLIUM_DRIVER", "softpipe"}}, true);
  return server_ > 0;
}

void Processes::update() {
  for (signalfd_siginfo signal{}; ::read(signals_.get(), &signal, sizeof(signal)) > 0;) {
    if (signal.ssi_signo != SIGCHLD) interruption_ = static_cast<int>(signal.ssi_signo);
  }
  int status = 0;
  for (pid_t child = 0; (child = ::waitpid(-1, &status, WNOHANG)) > 0;) {
    if (child == server_) server_ = -1;
    if (child != program_) continue;
    program_ = -1;
    program_status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }
}

std::vector<pid_t> Processes::survivors() const {
  std::vector<pid_t> found;
  add_descendants(::getpid(), server_, found);
  return found;
}

void Processes::end_program() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + kTimeToEnd;
  std::set<pid_t> asked;
  for (std::vector<pid_t> alive; update(), !(alive = survivors()).empty();) {
    const bool late = Clock::now() > deadline;
    bool can_wait = false;
    for (const pid_t process : alive) {
      const int signal = late ? SIGKILL : asked.insert(process).second ? SIGTERM : 0;
      can_wait |= ::kill(process, signal) == 0 || errno != EPERM;
    }
    if (!can_wait) return;
    pollfd signals{signals_.get(), POLLIN};
    ::poll(&signals, 1, 10);
  }
}

}  // namespace rastrum::record
