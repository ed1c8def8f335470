#include "sim/cli/bundled_traces.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "model/arch/error.hpp"

namespace rastrum::sim {

std::string find_trace(const std::string& argument) {
  namespace fs = std::filesystem;
  if (argument.find_first_of("./") != std::string::npos) return argument;
  std::error_code missing;
  const fs::file_status local = fs::status(argument, missing);
  // A folder does not hide a name: results are often put in one that is named after the trace.
  if (fs::exists(local) && !fs::is_directory(local)) return argument;
  std::string bundled = RASTRUM_TRACES "/" + argument + ".rtrace";
  if (fs::exists(bundled, missing)) return bundled;
  if (fs::exists(local)) return argument;
  throw InputError("{}: no file or bundled trace has this name; see `rastrum trace list`",
                   argument);
}

std::string describe_bundled_traces() {
  const char* const path = RASTRUM_TRACES "/index.tsv";
  std::ifstream index(path);
  if (!index) throw InputError("{}: cannot read: {}", path, std::strerror(errno));
  std::string text;
  std::string name;
  std::string techniques;
  while (std::getline(index, name, '\t') && std::getline(index, techniques)) {
    text += fmt::format("{:<22}{}\n", name, techniques);
  }
  return text;
}

}  // namespace rastrum::sim
