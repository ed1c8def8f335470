#include "sim/record/record.hpp"

#include <cstdlib>
#include <filesystem>
#include <optional>

#include "sim/record/display.hpp"
#include "sim/record/server.hpp"
#include "sim/trace/cutter.hpp"

namespace rastrum::record {
namespace {

namespace fs = std::filesystem;
using trace::FrameRange;

constexpr int kSignalled = 128;  ///< An exit status above this names a signal.

// Mesa offers these whatever we advertise. It would decode the formats on the CPU, which falsifies
// the traffic.
constexpr const char* kHiddenExtensions =
    "-GL_KHR_texture_compression_astc_ldr -GL_KHR_texture_compression_astc_sliced_3d ";

/// A folder that only this user can enter, removed with its contents.
class PrivateFolder {
 public:
  PrivateFolder() : path_(fs::absolute(fs::temp_directory_path()) / "rastrum-XXXXXX") {
    checked(::mkdtemp(path_.data()) != nullptr ? 0 : -1, "make " + path_);
  }
  PrivateFolder(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Through a link, because LD_PRELOAD cannot hold a path with a space in it.
std::string link_preload_library(fs::path library, const std::string& folder) {
  if (library.empty())
    library = fs::read_symlink("/proc/self/exe").replace_filename("librastrum_preload.so");
  if (!fs::exists(library))
    throw InputError("{}: missing; it is built with rastrum", library.string());
  std::string link = folder + "/preload.so";
  if (link.find_first_of(" :") != std::string::npos) {
    throw InputError("{}: LD_PRELOAD cannot hold a space or a colon; set TMPDIR to another folder",
                     link);
  }
  fs::create_symlink(library, link);
  return link;
}

Environment mesa_environment(const Options& options, const std::string& folder,
                             const std::string& socket) {
  const std::string preloaded = variable("LD_PRELOAD");
  return {{"LIBGL_ALWAYS_SOFTWARE", "1"},
          {"GALLIUM_DRIVER", "virpipe"},
          {"MESA_EXTENSION_OVERRIDE", kHiddenExtensions + variable("MESA_EXTENSION_OVERRIDE")},
          {"__GLX_VENDOR_LIBRARY_NAME", "mesa"},
          {"LD_PRELOAD", (preloaded.empty() ? "" : preloaded + ":") +
                             link_preload_library(options.preload_library, folder)},
          {vtest::kSocketVariable, socket},
          {vtest::kFpsVariable, std::to_string(options.fps)}};
}

struct Outcome {
  int status = 0;
  bool interrupted = false;
  bool reached_mesa = false;
  bool lacked_display = false;
  std::optional<std::string> refusal;
};

Outcome run(const Options& options, Recording& recording) {
  Outcome outcome;
  const PrivateFolder folder;
  const std::string socket = folder.path() + "/socket";
  // It outlives the processes: Mesa aborts, loudly, if its socket closes.
  Server server(socket, recording);
  Processes processes;
  Environment environment = mesa_environment(options, folder.path(), socket);
  if (variable("DISPLAY").empty()) {
    environment.merge(start_display(processes, folder.path()));
    outcome.lacked_display = !environment.contains("DISPLAY");
  }
  processes.start_program(options.command, environment);
  try {
    server.run(processes);
    outcome.interrupted = processes.interruption() != 0;
    if (outcome.interrupted) {
      outcome.status = kSignalled + processes.interruption();
    } else if (!recording.done()) {
      outcome.status = processes.program_status().value();
      if (outcome.status <= kSignalled || outcome.status > kSignalled + SIGRTMAX)
        recording.end_program();
    }
  } catch (const InputError& error) {
    outcome.refusal = fmt::format("frame {}: {}", recording.frame(), error.what());
  }
  outcome.reached_mesa = server.was_reached();
  return outcome;
}

std::string why_nothing_is_kept(const Outcome& outcome, const Recording& recording,
                                FrameRange frames) {
  if (outcome.refusal) return *outcome.refusal;
  const std::string ending =
      outcome.interrupted ? "was interrupted" : fmt::format("ended with status {}", outcome.status);
  if (!outcome.reached_mesa) {
    return fmt::format(
        "{} and never used OpenGL through Mesa{}", ending,
        outcome.lacked_display ? " (there is no display, and Xvfb could not be started)" : "");
  }
  if (!recording.has_drawn()) return ending + " and never drew anything";
  return fmt::format("{} before it finished frame {} (it finished {} frames)", ending, frames.first,
                     recording.frame());
}

}  // namespace

int record(const Options& options, arch::Device& device) {
  const FrameRange wanted = FrameRange::parse(options.frames);
  // Which frame is the last is known only afterwards.
  const bool cut_afterwards = wanted.first == FrameRange::kLast;
  const FrameRange frames = cut_afterwards ? FrameRange{} : wanted;
  Recording recording(options.output, frames, device);
  const Outcome outcome = run(options, recording);

  const std::string& program = options.command.front();
  const std::uint64_t kept = recording.frames_kept();
  if (kept == 0 || !recording.has_drawn()) {
    throw InputError("{}: {}; no trace was written", program,
                     why_nothing_is_kept(outcome, recording, frames));
  }
  recording.finish();
  if (cut_afterwards) trace::cut(options.output, wanted, options.output, device);

  const std::uint64_t last = frames.first + kept - 1;
  const std::string holds = fmt::format("{} holds frames {}..{}", options.output,
                                        cut_afterwards ? last : frames.first, last);
  if (outcome.refusal) throw InputError("{}: {}; {}", program, *outcome.refusal, holds);
  const bool short_of_range = frames.last != FrameRange::kLast && last < frames.last;
  fmt::print(stderr, "rastrum: {}{}\n", holds, short_of_range ? "; the program drew no more" : "");
  return outcome.status;
}

}  // namespace rastrum::record
