#include "sim/rtl/builder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <sstream>

#include "model/arch/contract/config.hpp"
#include "model/arch/error.hpp"
#include "sim/rtl/toolchain.hpp"

namespace rastrum::sim {
namespace {

namespace fs = std::filesystem;

/// The text of each file, by its name. A build works on a copy, so it matches its key.
using Sources = std::map<std::string, std::string>;

std::string read_text(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

Sources gather_sources(const Design& design) {
  const char* const chosen = std::getenv("RASTRUM_RTL");
  Sources sources;
  for (const char* folder : {chosen != nullptr ? chosen : kRtlDir, kGeneratedRtlDir, kPluginDir}) {
    if (!fs::is_directory(folder)) throw InputError("{}: no such folder of RTL sources", folder);
    for (const auto& file : fs::recursive_directory_iterator(folder)) {
      if (file.is_regular_file()) sources[file.path().filename()] = read_text(file);
    }
  }
  for (const std::string& pin : design.pins) sources["pins.inc"] += fmt::format("PIN({})\n", pin);
  return sources;
}

/// Adds a package after those that it uses.
void add_package(const Sources& sources, const std::string& file, std::vector<std::string>& order) {
  if (std::ranges::find(order, file) != order.end()) return;
  for (const auto& [other, text] : sources) {
    if (other == file || !other.ends_with("_pkg.sv")) continue;
    if (sources.at(file).find(fs::path(other).stem().string() + "::") != std::string::npos) {
      add_package(sources, other, order);
    }
  }
  order.push_back(file);
}

std::vector<std::string> verilator_command(const Design& design, const arch::Config& config,
                                           const Sources& sources) {
  std::vector<std::string> command = {
      kVerilator,
      "--cc",
      "--exe",
      "--build",
      "-j",
      "0",
      "--prefix",
      "Vmodel",
      "--top-module",
      design.top,
      "-O3",
      "--assert",
      "--x-assign",
      "fast",
      "--x-initial",
      "unique",
      "-Wno-fatal",
      "-Wno-lint",
      "-Wno-style",
      "-DRASTRUM_taps",
      "--Mdir",
      ".",
      "-o",
      "model.so",
      "-CFLAGS",
      fmt::format("-fPIC -fvisibility=hidden -march={} -DVL_PRINTF=rastrum_capture "
                  "-include plugin.hpp",
                  kCpu),
      "-LDFLAGS",
      "-shared",
      "-MAKEFLAGS",
      fmt::format("-s CXX={0} LINK={0} OBJCACHE={1} OPT_FAST=-O2 OPT_GLOBAL=-O1", kCompiler,
                  kObjectCache),
      "plugin.cpp"};
  arch::Config::for_each_key(
      [&](const arch::KeyInfo& key, auto value) {
        if (!key.in_rtl) return;
        std::string name(key.name);
        std::ranges::replace(name, '.', '_');
        command.push_back(fmt::format("-DRASTRUM_{}={}", name, static_cast<unsigned>(value)));
      },
      config);
  for (const auto& [file, text] : sources) {
    if (file.ends_with("_pkg.sv")) add_package(sources, file, command);
  }
  command.push_back(design.top + ".sv");
  return command;
}

bool run_in(const fs::path& folder, std::vector<std::string> command, const fs::path& log) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0644);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  int status = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (status == 0) waitpid(child, &status, 0);
  return status == 0;
}

}  // namespace

std::string build_rtl(const Design& design, const arch::Config& config) {
  const Sources sources = gather_sources(design);
  const std::vector<std::string> command = verilator_command(design, config, sources);
  std::string identity = fmt::format("{}\n{}\n", kVerilatorVersion, fmt::join(command, " "));
  for (const auto& [file, text] : sources)
    identity += fmt::format("{}\n{}\n{}", file, text.size(), text);
  const fs::path folder =
      fs::path(kRtlCacheDir) /
      fmt::format("{}-{:016x}", design.top, XXH3_64bits(identity.data(), identity.size()));
  std::string library = folder.string() + ".so";
  if (fs::exists(library)) return library;

  fs::create_directories(kRtlCacheDir);
  const std::unique_ptr<FILE, int (*)(FILE*)> lock(
      std::fopen((folder.string() + ".lock").c_str(), "we"), std::fclose);
  if (!lock) throw InputError("{}: cannot write to the cache of RTL builds", kRtlCacheDir);
  flock(fileno(lock.get()), LOCK_EX);
  if (fs::exists(library)) return library;

  fmt::print(stderr, "Building {} with Verilator, once for this config and source...\n",
             design.top);
  fs::remove_all(folder);
  fs::create_directories(folder);
  for (const auto& [file, text] : sources) std::ofstream(folder / file) << text;
  if (!run_in(folder, command, folder / "build.log")) {
    throw InputError("the RTL of {} does not build in {}:\n{}", design.top, folder.string(),
                     read_text(folder / "build.log").substr(0, 8000));
  }
  fs::rename(folder / "model.so", library);
  if (std::getenv("RASTRUM_KEEP_RTL_BUILD") == nullptr) fs::remove_all(folder);
  return library;
}

}  // namespace rastrum::sim
