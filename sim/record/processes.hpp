#pragma once

#include <sys/types.h>

#include <csignal>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/record/descriptor.hpp"

namespace rastrum::record {

/// Added to our own environment.
using Environment = std::map<std::string, std::string>;

/// The processes that we start, and all that they start in turn: none outlives this object. While
/// it lives, the signals that would end us, and SIGCHLD, arrive through a descriptor.
class Processes {
 public:
  Processes();
  ~Processes();

  /// The program shares our terminal, input and output. Throws InputError if it cannot be run.
  void start_program(const std::vector<std::string>& command, const Environment& environment);
  /// Silent, deaf to the terminal, and ended last. False if it cannot be run.
  bool start_server(const std::vector<std::string>& command);

  int signal_descriptor() const { return signals_.get(); }
  /// Takes the signals that have arrived, and reaps.
  void update();

  /// The signal that asked us to stop, or 0.
  int interruption() const { return interruption_; }
  /// As a shell gives it: 128 + the signal if one ended the program.
  std::optional<int> program_status() const { return program_status_; }
  /// The program's processes that are still alive.
  std::vector<pid_t> survivors() const;

  /// Asks the program's processes to end, and kills those that do not.
  void end_program();

 private:
  /// -1, with errno set, if the command cannot be run.
  pid_t start(const std::vector<std::string>& command, const Environment& environment, bool server);

  sigset_t old_mask_{};
  Descriptor signals_;
  pid_t program_ = -1;
  pid_t server_ = -1;
  int interruption_ = 0;
  std::optional<int> program_status_;
};

}  // namespace rastrum::record
